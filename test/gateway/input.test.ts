import { expect, test } from "vitest";
import { inputSchema } from "../../src/gateway/input/schema.ts";
import type { JsonObject } from "../../src/protocol/json.ts";

async function accepts(schema: JsonObject, input: object) {
  return !(await inputSchema(schema, () => undefined)["~standard"].validate(input)).issues;
}

test("a subtype that extends its own base takes its members and the base's, and no sibling's", async () => {
  const subtype = (kind: string, own: string) => ({
    allOf: [{ $ref: "#/$defs/Item" }, { properties: { kind: { const: kind }, [own]: { type: "integer" } } }],
  });
  const Item = {
    properties: { title: { type: "string" } },
    oneOf: [{ $ref: "#/$defs/Book" }, { $ref: "#/$defs/Film" }],
  };
  const $defs = { Item, Book: subtype("book", "pages"), Film: subtype("film", "minutes") };
  const schema = { type: "object", properties: { items: { type: "array", items: { $ref: "#/$defs/Item" } } }, $defs };
  expect(await accepts(schema, { items: [{ kind: "book", title: "Emma", pages: 4 }] })).toBe(true);
  expect(await accepts(schema, { items: [{ kind: "book", title: 1 }] })).toBe(false);
  expect(await accepts(schema, { items: [{ kind: "book", minutes: 4 }] })).toBe(false);
});

test("a map takes any name, and a pattern of another dialect refuses nothing", async () => {
  const labels = { type: "object", additionalProperties: { type: "string", pattern: "(?i)\\A[a-z]++\\z" } };
  const schema = { type: "object", properties: { labels } };
  expect(await accepts(schema, { labels: { colour: "red" } })).toBe(true);
  expect(await accepts(schema, { labels: { colour: 1 } })).toBe(false);
});

test("slips in a description neither break the check nor weaken the rest of it", async () => {
  const count = { type: "integer", required: true, minimum: "1", maximum: 5, id: "count", enum: [] };
  const schema = { type: "object", properties: { count, id: { format: "uuid" }, price: { multipleOf: 0.01 } } };
  expect(await accepts(schema, { count: 5, price: 19.99 })).toBe(true);
  for (const input of [{ count: 6 }, { id: "7" }, { price: 0.001 }]) expect(await accepts(schema, input)).toBe(false);
});

test("unevaluatedProperties sees through a reference", async () => {
  const $defs = { Named: { properties: { name: { type: "string" } } } };
  const schema = { type: "object", $ref: "#/$defs/Named", unevaluatedProperties: { type: "integer" }, $defs };
  expect(await accepts(schema, { name: "Emma", pages: 4 })).toBe(true);
  expect(await accepts(schema, { name: "Emma", pages: "4" })).toBe(false);
});
