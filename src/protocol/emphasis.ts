/* The inline Markdown of an operation's summary (Operations 3): emphasis, strong emphasis and backslash escapes. */

const SIGN = "[!-/:-@[-`{-~]";
/** As in CommonMark, no space may follow an opening mark or precede a closing one, so `2 * 3 * 4` keeps its signs. */
const INSIDE = String.raw`(?!\s)(?:\\[^]|[^*\\])+(?<!\s)`;
const PIECE = new RegExp(String.raw`(\\${SIGN}|\*\*${INSIDE}\*\*|\*${INSIDE}\*)`);
const ESCAPE = new RegExp(String.raw`\\(${SIGN})`, "g");
const MARK = new RegExp(String.raw`\*|\\(?=${SIGN})`, "g");

export interface Span {
  text: string;
  style: "plain" | "em" | "strong";
}

/** All else, such as a link, an image or HTML, stays the text it is. */
export function spansOf(markdown: string): Span[] {
  // Splitting on a group leaves the matches at the odd places.
  return markdown.split(PIECE).map((piece, index): Span => {
    if (index % 2 === 0) return { text: piece, style: "plain" };
    if (piece.startsWith("\\")) return { text: piece.slice(1), style: "plain" };
    const marks = piece.startsWith("**") ? 2 : 1;
    return { text: piece.slice(marks, -marks).replace(ESCAPE, "$1"), style: marks === 2 ? "strong" : "em" };
  });
}

/** The words without their marks. A list reads well as it is. */
export function withoutEmphasis(markdown: string): string {
  return spansOf(markdown).reduce((words, { text }) => words + text, "");
}

/** Markdown that reads as `text`. */
export function escapeEmphasis(text: string): string {
  return text.replace(MARK, "\\$&");
}
