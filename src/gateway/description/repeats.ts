import { visit } from "jsonc-parser";
import type { Json } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";

/** Of repeated keys the last counts, unless that would drop a `security`, which could make an operation public. */
export function repeatedSecurity(name: string, line: number): SyntaxError {
  return new SyntaxError(
    `repeats the key "${printable(name, 100)}" at line ${line}, which would hide a security requirement. Make the two into one`,
  );
}

export function holdsSecurity(name: string, value: Json | undefined): boolean {
  return value !== undefined && (name === "security" || JSON.stringify(value).includes('"security":'));
}

/** `JSON.parse` drops a repeated member without a word. */
export function checkJsonRepeats(text: string): void {
  const open: { name: string; secured: Set<string> }[] = [];
  visit(text, {
    onObjectBegin: () => void open.push({ name: "", secured: new Set() }),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name: string, _offset: number, _length: number, line: number): void {
      const object = open.at(-1);
      if (object?.secured.has(name)) throw repeatedSecurity(name, line + 1);
      if (object) object.name = name;
      if (name === "security") for (const each of open) each.secured.add(each.name);
    },
  });
}
