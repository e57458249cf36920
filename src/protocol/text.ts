/** Lengths are in Unicode code points, as JSON Schema counts them. */
export function isLongerThan(text: string, limit: number): boolean {
  return text.length > limit && (text.length > 2 * limit || [...text].length > limit);
}

/** Whether every database keeps the text as it is: PostgreSQL refuses NUL, and UTF-8 has no lone surrogates. */
export function isStorable(text: string): boolean {
  return !text.includes("\0") && text.isWellFormed();
}

export const UNPRINTABLE: RegExp = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Makes a peer's text fit for one line of a page, log or terminal. */
export function printable(text: string, limit = 200): string {
  const points = [...text.slice(0, 2 * limit + 2).replace(UNPRINTABLE, " ")];
  return points.length > limit ? `${points.slice(0, limit - 1).join("")}…` : points.join("");
}

/** "1 step" or "2 steps", for a noun whose plural adds an s. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Each UTF-16 unit as JSON would escape it, such as `\u001b`. */
export function unicodeEscapes(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A media type in lower case, without its parameters. */
export function essenceOf(mediaType: string): string {
  return mediaType.split(";")[0]?.trim().toLowerCase() ?? "";
}
