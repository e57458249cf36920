import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { OwnFileParser } from "../../src/gateway/description/parser.ts";
import { FileParser } from "../../src/openapi/syntax.ts";

const read = (text: string) => new OwnFileParser().parse(text);

test("what is written as YAML, in either style, reads back the same", async () => {
  const readsBack = fc.asyncProperty(fc.jsonValue({ maxDepth: 3 }), fc.boolean(), async (a, isFlow) => {
    const value = JSON.parse(JSON.stringify({ a }));
    const text = stringify({ ...value, again: value.a }, { collectionStyle: isFlow ? "flow" : "any" });
    expect(await read(text)).toEqual({ ...value, again: value.a });
  });
  await fc.assert(readsBack, { seed: 1, numRuns: 300 });
});

test.each([
  '# note\n---\na:   # why\n\n  - b: 1\n    c: [x,\n      y, ]\n  -\n  - - 0x1F\nd: {\n  "e":1\n}',
  "a:\n  enum: [\n    x,\n    y\n  ] # all\nb: |\n  {\n  }\n",
  "a: &a\n  b: *a\nc:\n  <<: [*a, {d: 1}]\n  d: 2",
  "a: >-\n  one\n  two\n\n   # three\n# four\nb: http://x/#y #z\noperationId: 1.10",
  "---\n---\na: [no, 2026-01-01, .inf, ~, !!str 1, !Sub x, {{name}}]\n1.10: x\n__proto__: { b: 1 }\n---\nc: 1",
  "a: 1\na: 2\n'<<': { b: 1 }",
])("the gateway reads %j as an Agent does", async (text) => {
  expect(await read(text)).toEqual(await new FileParser().parse(text));
});

test.each([
  ["security", "get:\n  security: [{ key: [] }]\n  security: []"],
  ["get", "x: &x { security: [{ key: [] }] }\nget: *x\nget: {}"],
  ["/a", "paths:\n  /a: { get: { security: [{ key: [] }] } }\n  /a: { get: {} }"],
  ["<<", "get:\n  <<: { security: [] }\n  <<: { security: [{ key: [] }] }"],
  ["security", '{\n"security": [{ "key": [] }],\n"s\\u0065curity": [] }'],
  ["/a", '{\n"/a": { "get": { "security": [{ "key": [] }] } },\n"/a": { "get": {} } }'],
])("a repeated %s may not hide a security requirement (%#)", async (key, text) => {
  await expect(read(text)).rejects.toThrow(`repeats the key "${key}" at line 3`);
});

test("an operation may override the security that it merges, and JSON may repeat other keys", async () => {
  expect(await read("<<: { security: [{ key: [] }] }\nsecurity: []")).toEqual({ security: [] });
  expect(await read('{ "a": 1, "security": [], "a": 2 }')).toEqual({ a: 2, security: [] });
});

test("deep nesting is refused", async () => {
  await expect(read(`a: ${"[".repeat(10_000)}`)).rejects.toThrow("at line 1: nesting exceeded");
});
