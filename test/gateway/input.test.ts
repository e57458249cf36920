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
