import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isLongerThan, isStorable, printable } from "../../src/protocol/text.ts";

test("lengths are in code points", () => {
  expect(["🍜🍜", "🍜🍜a", "ab", "abc"].map((text) => isLongerThan(text, 2))).toEqual([false, true, false, true]);
});

test("NUL and lone surrogates are not storable", () => {
  expect(["🍜", "a\0", "\ud83c"].map(isStorable)).toEqual([true, false, false]);
});

test("printable blanks line breaks, terminal escapes and changes of direction", () => {
  expect(printable("a\r\nb\u001b[2Jc\u009bd\u202ee\u2028f\ud800 é🍜")).toBe("a  b [2Jc d e f  é🍜");
});

test("printable cuts only what is too long, and between code points", () => {
  expect([printable("🍜🍜🍜", 3), printable("🍜🍜🍜🍜", 3)]).toEqual(["🍜🍜🍜", "🍜🍜…"]);
});

test("printable text is always well formed, within its limit and free of controls", () => {
  const unit = fc.constantFrom("a", "\n", "\0", "\ud83c", "\udf5c", "🍜");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), fc.integer({ min: 1, max: 8 }), (text, limit) => {
      expect(printable(text, limit)).toMatch(new RegExp(`^[a 🍜…]{0,${limit}}$`, "u"));
    }),
    { seed: 1, numRuns: 500 },
  );
});
