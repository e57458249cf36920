import { plain } from "./summary.ts";

/** HTML or XML that is ready to be written. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

/** A template whose values stay text, in an element or in a quoted attribute. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((text, next, index) => text + write(parts[index - 1]) + next));
}

function write(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(write).join("");
  if (typeof part !== "string" && typeof part !== "number") return "";
  // XML 1.0 §2.2 has no way to write a control character, a lone surrogate, U+FFFE or U+FFFF.
  return plain(String(part))
    .replace(/\p{Noncharacter_Code_Point}/gu, "\uFFFD")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
