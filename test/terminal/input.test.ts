import type { Tool } from "papaver/agent";
import { expect, test } from "vitest";
import { readJsonInput, withPairs } from "../../src/terminal/input.ts";

const properties = {
  id: { type: "string" },
  count: { $ref: "#/$defs/count" },
  gift: { anyOf: [{ type: "boolean" }, { type: "null" }] },
  size: { enum: [1, 2] },
  tags: { type: "array", items: { type: "string" } },
  address: { properties: {} },
};
const $defs = { count: { type: "integer", allOf: [{ $ref: "#/$defs/count" }] } };
const tool: Tool = {
  name: "buy",
  description: "",
  scopes: [],
  readOnly: false,
  inputSchema: { type: "object", properties, required: ["id"], $defs },
};

test.each([
  [["id=007"], { id: "007" }],
  [["id=a=b", "count=3", "size=2"], { id: "a=b", count: 3, size: 2 }],
  [["gift=null", "tags=1"], { gift: null, tags: ["1"] }],
  [["gift=false", "tags=a", "tags=b,c"], { gift: false, tags: ["a", "b,c"] }],
  [["tags=[]", 'address={"zip":"01"}'], { tags: [], address: { zip: "01" } }],
])("%j is typed by the schema", (pairs, input) => {
  expect(withPairs(tool, { id: "given" }, pairs)).toEqual({ id: "given", ...input });
});

test.each([
  [[], "buy needs id"],
  [["id"], "is not name=value"],
  [["__proto__=1"], "It takes id, count"],
  [["id=1", "id=2"], "takes one value"],
  [["count=1.5"], "count must be of type integer"],
  [["count="], "count must be of type integer"],
  [["count=9007199254740993"], "too large to send exactly"],
  [["gift=yes"], "boolean or null"],
  [["address={"], "is not valid JSON"],
])("%j is refused", (pairs, message) => {
  expect(() => withPairs(tool, {}, pairs)).toThrow(message);
});

test.each([
  ["[]", "must be a JSON object"],
  ['{"a":1,"a":2}', "repeats the member"],
  ["[".repeat(100), "nested deeper"],
])("JSON input %# is refused", (text, message) => {
  expect(() => readJsonInput(text, "--input")).toThrow(message);
});
