import { expect, test } from "vitest";
import { escapeEmphasis, spansOf, withoutEmphasis } from "../../src/protocol/emphasis.ts";

test("emphasis is read, with the escapes in it", () => {
  expect(spansOf(String.raw`**1 \* 2** or *3*`).filter(({ text }) => text)).toEqual([
    { text: "1 * 2", style: "strong" },
    { text: " or ", style: "plain" },
    { text: "3", style: "em" },
  ]);
});

test.each(["2 * 3 * 4", "Cards ****1234 and ****5678", "* one\n* two", "$5* or $6 *", String.raw`C:\temp`])(
  "%j has no emphasis, and keeps every sign",
  (text) => expect(withoutEmphasis(text)).toBe(text),
);

test.each(["2*3*4", "**free**", String.raw`"a \"b\" \\* \n"`, "\\"])("%j is the same once escaped and read", (text) => {
  expect(withoutEmphasis(escapeEmphasis(text))).toBe(text);
});
