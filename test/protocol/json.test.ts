import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { canonicalJson, firstDifference, type Json, parseJson, toJson } from "../../src/protocol/json.ts";

const lenient = { maxDepth: 64 };
const strict = { maxDepth: 64, strict: true };
const runs = { seed: 1, numRuns: 500 };

afterEach(() => vi.restoreAllMocks());

function outcomeOf(parse: () => unknown) {
  try {
    return { value: parse() };
  } catch (error) {
    return { error: (error as Error).name };
  }
}

describe("parseJson", () => {
  test("gives what JSON.parse gives for any document", () => {
    const documents = fc.jsonValue({ maxDepth: 6, stringUnit: "binary" });
    fc.assert(
      fc.property(documents, fc.nat(2), (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        expect(parseJson(text, strict)).toEqual(JSON.parse(text));
      }),
      runs,
    );
  });

  test("accepts and refuses the same scraps of JSON as JSON.parse", () => {
    const scrap = fc.constantFrom("{", "}", "[", "]", ":", ",", '"', "\\", '"a"', '"\\""', '"{"', "1", " ", '"b":');
    fc.assert(
      fc.property(fc.string({ unit: scrap, maxLength: 6 }), (text) => {
        const expected = outcomeOf(() => JSON.parse(text));
        expect(outcomeOf(() => parseJson(text, lenient))).toEqual(expected);
        expect(outcomeOf(() => parseJson(text, strict))).toEqual(expected);
      }),
      { ...runs, numRuns: 3000 },
    );
  });

  test("allows exactly maxDepth levels, and names the limit", () => {
    const nested = (depth: number) => `${'{"a":['.repeat(depth / 2)}1${"]}".repeat(depth / 2)}`;
    expect(parseJson(nested(64), strict)).toEqual(JSON.parse(nested(64)));
    expect(() => parseJson(`[${nested(64)}]`, strict)).toThrow("deeper than 64 levels (limit jsonDepth)");
    expect(() => parseJson("[".repeat(1e6), lenient)).toThrow("deeper than 64 levels");
  });

  test("does not count brackets in strings, or siblings, as depth", () => {
    expect(parseJson('["[[[\\"[[[", "\\\\", [], []]', { maxDepth: 2 })).toEqual(['[[["[[[', "\\", [], []]);
  });

  test.each([
    ['{"a":1,"a":2}', 'repeats the member "a"'],
    ['{"a":1,"\\u0061" : 2}', 'repeats the member "a"'],
    ['[{"a":{"b":1},"c":[{}],"a":2}]', 'repeats the member "a"'],
    ['{"__proto__":1,"__proto__":2}', "repeats the member"],
    ['["\\ud800"]', "lone surrogate"],
    ['{"\\udc00":1}', "lone surrogate"],
    ['{"a":[1e999]}', "too large"],
  ])("refuses %s only when strict", (text, problem) => {
    expect(() => parseJson(text, strict)).toThrow(problem);
    expect(parseJson(text, lenient)).toEqual(JSON.parse(text));
  });

  test("lets different objects have the same member", () => {
    expect(parseJson('{"a":{"a":"a"},"b":[{"a":1},{"a":":"}]}', strict)).toHaveProperty("b.1.a", ":");
  });

  test("does not parse one long string again for each colon that follows", () => {
    const text = `["${"a".repeat(10_000)}"${"{:}".repeat(1000)}]`;
    const parse = vi.spyOn(JSON, "parse");
    expect(() => parseJson(text, strict)).toThrow("is not valid JSON");
    expect(parse.mock.calls.reduce((sum, [parsed]) => sum + parsed.length, 0)).toBeLessThanOrEqual(2 * text.length);
  });

  test("says when it was given a web page", () => {
    expect(() => parseJson("\n<!doctype html><p>Hello", lenient)).toThrow("is HTML, not JSON");
  });
});

describe("comparing JSON", () => {
  test("canonical text ignores the order of members and the spelling of numbers", () => {
    expect(canonicalJson(JSON.parse('{"b":1.0,"a":[1e2,"\\u0041"],"toJSON":1}'))).toBe(
      '{"a":[100,"A"],"b":1,"toJSON":1}',
    );
  });

  test("toJson gives what a peer would receive", () => {
    expect(toJson({ at: new Date(0), gone: undefined })).toStrictEqual({ at: "1970-01-01T00:00:00.000Z" });
    expect(toJson(undefined)).toBeNull();
  });

  test.each<[Json, Json, string | undefined]>([
    [{ a: 1, b: [2] }, { b: [2], a: 1 }, undefined],
    [{ total: { amount: 1 } }, { total: { amount: 2 } }, "terms.total.amount"],
    [{ a: [1] }, { a: [1, 2] }, "terms.a.1"],
    [{}, { constructor: null }, "terms.constructor"],
    [[], {}, "terms"],
  ])("the first difference of %j and %j is %s", (a, b, path) => {
    expect(firstDifference(a, b, "terms")).toBe(path);
  });
});
