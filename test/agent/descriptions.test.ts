import type { AgentOptions } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { openWorld, redirectTo } from "../support/mock-company.ts";

type File = string | Uint8Array<ArrayBuffer> | object;

/** Serves the description, and other files beside it, with no telling media type. */
async function read(root: File, others: Record<string, File> = {}, options?: Partial<AgentOptions>) {
  const { company, connect, sent } = openWorld(options);
  for (const [name, file] of Object.entries({ "openapi.json": root, ...others })) {
    const body = typeof file === "string" || file instanceof Uint8Array ? file : JSON.stringify(file);
    company.routes.set(`https://shop.example/${name}`, () =>
      file instanceof Response ? file : new Response(body as BodyInit),
    );
  }
  const shop = await connect();
  const fetched = sent.map(({ url }) => url.href).filter((url) => !url.includes(".well-known"));
  return {
    shop,
    company,
    fetched,
    names: shop.tools.map(({ name }) => name),
    schema: shop.tools[0]?.inputSchema,
    warning: shop.warnings.join("\n"),
  };
}

const times = <Item>(length: number, make: (n: number) => Item) => Array.from({ length }, (_, n) => make(n));
const posting = (schema: unknown) => ({ post: { requestBody: { content: { "application/json": { schema } } } } });
const openapi = (paths: object, components = {}) => ({ openapi: "3.1.0", paths, components });

const YAML = `# Crêpes
---
openapi: 3.0
servers:
  - url: /api/v{version}
    variables: { version: { default: 1.10 } }
x-shared:
  id: &id { name: id, in: path, schema: { type: string } }
  one: &one { summary: One, description: From one }
  two: &two { summary: Two, operationId: merged }
paths:
  /crêpes/{id}:
    post:
      operationId: first
      <<: [*one, *two]
      operationId: 007
      description: Its own
      parameters: [*id]
      requestBody:
        content:
          application/json:
            schema: &node
              properties:
                200: { enum: [no, 2026-01-01, 1.5] }
                __proto__: { type: string }
                next: *node
`;

describe("YAML", () => {
  test.each([
    ["UTF-8", YAML],
    ["a byte order mark and CRLF", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
    ["UTF-16", new Uint8Array(Buffer.from(`\ufeff${YAML}`, "utf16le"))],
    ["a YAML 1.1 directive", `%YAML 1.1\n${YAML}`],
  ])("with %s is read as it was meant", async (_, file) => {
    const { shop, company, schema, warning } = await read(file);
    expect([warning, shop.tools[0]?.description]).toEqual(["", "One\n\nIts own"]);
    expect(Object.entries(schema?.properties ?? {})).toEqual([
      ["200", { enum: ["no", "2026-01-01", 1.5] }],
      ["id", { type: "string" }],
      ["__proto__", { type: "string" }],
      ["next", { $ref: "#/$defs/schema" }],
    ]);
    expect(schema).toHaveProperty("$defs.schema.properties.next.$ref", "#/$defs/schema");
    having("done", await shop.call("007", { id: "a" }));
    expect(company.calls[0]?.url.pathname).toBe("/api/v1.10/cr%C3%AApes/a");
  });

  test.each([
    ["openapi: 3.1.0\npaths:\n  /a: b: c\n", /not valid YAML at line 3/],
    ["openapi: 3.1.0\npaths: *gone\n", /\*gone has no anchor/],
    ['{\n// a note\n"openapi": "3.1.0"}', /not valid JSON/],
    ["<!doctype html>", /is HTML/],
    ["", /not OpenAPI 3/],
  ])("%j is refused with its reason", async (file, reason) => {
    expect((await read(file)).warning).toMatch(reason);
  });
});

test("a bound in quotes is a number, and one that is no number is dropped", async () => {
  const { schema } = await read(
    openapi({ "/a": posting({ properties: { n: { minimum: "1", maximum: null, maxLength: "n/a" } } }) }),
  );
  expect(schema?.properties).toEqual({ n: { minimum: 1 } });
});

test("keywords are read in any case, and a type that JSON Schema lacks is dropped", async () => {
  const parameters = [{ name: "q", in: "Query", schema: { type: ["String", null] } }];
  const { post } = posting({ type: " Object", properties: { a: { type: "Integer" }, b: { type: "file" } } });
  const { schema } = await read(openapi({ "/a": { parameters, post } }));
  expect(schema?.properties).toEqual({ q: { type: ["string", "null"] }, a: { type: "integer" }, b: {} });
});

describe("references to other files", () => {
  test("are relative to their own file, and may stand for maps and lists, and form cycles", async () => {
    const { schema, names, warning, fetched } = await read(
      { openapi: "3.0.3", paths: { $ref: "moved.yaml" }, components: { schemas: { $ref: "parts/schemas.yaml" } } },
      {
        "moved.yaml": redirectTo("/parts/paths.yaml"),
        "parts/paths.yaml": "/trees: { $ref: 'tree.json#/default' }",
        "parts/tree.json": {
          default: {
            parameters: { $ref: "./query.yaml" },
            ...posting({ $ref: "../openapi.json#/components/schemas/Tree" }),
          },
        },
        "parts/query.yaml": "- { name: dry, in: query, schema: { type: boolean } }",
        "parts/schemas.yaml":
          "Tree: { properties: { example: { $ref: '#/Leaf' } } }\nLeaf: { items: { $ref: '#/Tree' } }",
      },
    );
    expect([warning, names, fetched.length]).toEqual(["", ["post_trees"], 6]);
    expect(schema).toMatchObject({
      properties: { dry: { type: "boolean" }, example: { $ref: "#/$defs/Leaf" } },
      $defs: { Leaf: { items: { $ref: "#/$defs/Tree" } } },
    });
  });

  test("are data inside an example, and are not fetched for an answer", async () => {
    const data = { $ref: "data.json" };
    const schema = { properties: { a: { example: data, default: data, enum: [data] } } };
    const found = await read(openapi({ "/a": { post: { ...posting(schema).post, responses: { 200: data } } } }));
    expect(found.schema?.properties).toEqual({ a: { examples: [data], default: data, enum: [data] } });
    expect(found.fetched).toHaveLength(1);
  });

  test("that are lost or not public spoil only what needs them", async () => {
    const paths = { "/a": { $ref: "gone.yaml" }, "/b": { $ref: "http://shop.example/b" }, "/c": { get: {} } };
    const { names, warning, fetched } = await read(openapi(paths));
    expect([names, fetched.length]).toEqual([["get_c"], 2]);
    expect(warning).toMatch(/gone.yaml answered with status 404/);
  });

  test("are bounded in number and in total size", async () => {
    const root = openapi(Object.fromEntries(times(300, (n) => [`/${n}`, { $ref: `item.json?${n}` }])));
    const item = { "item.json": { get: { summary: "x".repeat(1000) } } };
    const { names, fetched, warning } = await read(root, item);
    expect([names.length, fetched.length, warning]).toEqual([199, 200, expect.stringMatching(/first 200 files/)]);
    expect((await read(root, item, { limits: { descriptionBytes: 50_000 } })).warning).toMatch(
      /limit descriptionBytes/,
    );
  });
});

describe("a hostile description", () => {
  const levels = times(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const towers = times(30, (n) => `a${n + 1}: &a${n + 1} ${"[".repeat(100)}*a${n}${"]".repeat(100)}`);
  const wide = { get: { parameters: times(5000, (n) => ({ name: `p${n}`, in: "query" })) } };
  test.each<[string, File, RegExp]>([
    ["aliases that double", ["a0: &a0 x", ...levels].join("\n"), /what aliases repeat/],
    ["aliases that nest", ["a0: &a0 x", ...towers].join("\n"), /nested deeper/],
    ["deep YAML", `a: ${"[".repeat(100_000)}`, /nested deeper/],
    ["a scalar of millions of lines", `a: |\n${" x\n".repeat(4_100_000)}`, /tokens/],
    ["deep JSON", '{"a":'.repeat(100_000), /nested deeper/],
    ["millions of values", `{"a":[${"{},".repeat(2_000_000)}0]}`, /tokens/],
    [
      "one large part used everywhere",
      openapi(Object.fromEntries(times(5000, (n) => [`/${n}`, { $ref: "#/components/wide" }])), { wide }),
      /repeat too much/,
    ],
    [
      "a pointer through itself",
      openapi({ "/a": { $ref: "#/components/a/b" } }, { a: { $ref: "#/components/a/b" } }),
      /points at nothing/,
    ],
    [
      "members called toString",
      openapi({ "/a": { get: { parameters: [{ name: "a", in: { toString: 1 }, required: true }] } } }),
      /left out/,
    ],
  ])("with %s gives a warning", async (_, file, reason) => {
    expect((await read(file)).warning).toMatch(reason);
  });

  test("with a long chain of schemas needs no stack, and gives no schema as long", async () => {
    const link = (n: number) => ({ $ref: `#/components/${n}` });
    const chain = Object.fromEntries(times(20_000, (n) => [n, { allOf: [link((n + 1) % 20_000)] }]));
    const { schema } = await read(openapi({ "/a": posting({ ...link(0), properties: { next: link(1) } }) }, chain));
    expect(schema?.properties).toEqual({ next: {} });
  });
});
