import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { json, openWorld, type Sent } from "../support/mock-company.ts";

const text = { type: "string" };
const ref = (path: string) => ({ $ref: `#/components/${path}` });
const body = (schema: object, type = "application/json", more = {}) => ({ content: { [type]: { schema, ...more } } });
const object = (properties: object, required?: string[]) => ({ type: "object", properties, required });

async function connectTo(description: object) {
  const { company, connect } = openWorld();
  Object.assign(company.description, description);
  const shop = await connect();
  const send = async (input: Record<string, unknown>) => {
    having("done", await shop.call(shop.tools[0]?.name ?? "", input));
    return company.calls.at(-1) as Sent;
  };
  return { shop, company, send, schema: shop.tools[0]?.inputSchema };
}
const withOperation = (operation: object, { path = "/things", method = "post", components = {} } = {}) =>
  connectTo({ paths: { [path]: { [method]: operation } }, components });

describe("reading a description", () => {
  test("gives each operation a name, its texts, its scopes and whether it only reads", async () => {
    const { shop } = await connectTo({
      security: [{ key: [] }, { oauth: ["read"] }],
      paths: {
        "/a/{id}": {
          get: { summary: "Get one.", description: "By its ID." },
          delete: { operationId: "orders.remove all", security: [{ oauth: ["write"] }, {}] },
          options: {},
        },
        "/b": { post: { operationId: "same" }, put: { operationId: "same" }, patch: { operationId: "x".repeat(80) } },
        "x-note": "not a path",
      },
    });
    expect(shop.tools.map(({ name, description, scopes, readOnly }) => [name, description, scopes, readOnly])).toEqual([
      ["get_a_id", "Get one.\n\nBy its ID.", ["read"], true],
      ["orders_remove_all", "DELETE /a/{id}", [], false],
      ["same", "POST /b", ["read"], false],
      ["same_2", "PUT /b", ["read"], false],
      ["x".repeat(64), "PATCH /b", ["read"], false],
    ]);
  });

  test("follows $ref in path items, parameters, bodies and schemas, and keeps cycles finite", async () => {
    const { schema } = await connectTo({
      paths: { "/trees/{id}": ref("pathItems/Tree") },
      components: {
        pathItems: { Tree: { parameters: [ref("parameters/Alias")], put: { requestBody: ref("requestBodies/Tree") } } },
        parameters: {
          Alias: ref("parameters/Id"),
          Id: { name: "id", in: "path", description: "Which", schema: ref("schemas/a~1b") },
        },
        requestBodies: { Tree: body({ allOf: [ref("schemas/Node"), object({ label: text }, ["label"])] }) },
        schemas: {
          "a/b": text,
          Node: object({ children: { type: "array", items: ref("schemas/Node") } }),
          Unused: text,
        },
      },
    });
    const children = { type: "array", items: { $ref: "#/$defs/Node" } };
    expect(schema).toEqual({
      type: "object",
      properties: { id: { $ref: "#/$defs/a_1b", description: "Which" }, children, label: text },
      required: ["id", "label"],
      $defs: { a_1b: text, Node: { type: "object", properties: { children } } },
    });
  });

  test("turns 3.0's schemas into JSON Schema, without what only the server sends", async () => {
    const properties = {
      id: { ...text, readOnly: true },
      note: { ...text, nullable: true, example: "hi", "x-internal": 1 },
      count: { type: "integer", minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
      nullable: text,
    };
    const { schema } = await withOperation({ requestBody: body(object(properties, ["id", "count"])) });
    expect(schema).toEqual({
      type: "object",
      properties: {
        note: { type: ["string", "null"], examples: ["hi"] },
        count: { type: "integer", exclusiveMinimum: 0, maximum: 9 },
        nullable: text,
      },
      required: ["count"],
    });
  });

  test("offers the model none of the protocol's headers, and lets it set none", async () => {
    const names = [
      "Poppy-Session",
      "poppy-approval",
      "Authorization",
      "DPoP",
      "Idempotency-Key",
      "Cookie",
      "Host",
      "Accept-Language",
    ];
    const parameters = names.map((name) => ({ name, in: "header", required: true, schema: text }));
    const { schema, shop, send } = await withOperation({ parameters }, { method: "get" });
    expect(Object.keys(schema?.properties ?? {})).toEqual(["Accept-Language"]);
    expect((await send({ "Accept-Language": "de" })).headers.get("accept-language")).toBe("de");
    expect(
      having("failed", await shop.call("get_things", { "Accept-Language": "de", "poppy-approval": "x" })).code,
    ).toBe("invalid_input");
  });

  test("leaves out what cannot be used, says why, and keeps the rest", async () => {
    const { shop } = await connectTo({
      paths: {
        "/lost": { get: { parameters: [ref("parameters/Gone")] } },
        "/loop": ref("pathItems/Loop"),
        "/upload": { post: { requestBody: body({}, "image/png") } },
        "@evil.example/": { get: {} },
        "/fine": { get: {} },
      },
      components: { pathItems: { Loop: ref("pathItems/Loop") } },
    });
    expect(shop.tools.map(({ name }) => name)).toEqual(["get_fine"]);
    expect(shop.warnings.join("\n")).toMatch(/points at itself.*points at nothing.*image\/png.*begin with a slash/s);
  });

  test.each([
    [() => json({ swagger: "2.0" }), /Swagger 2.0/],
    [() => json({}, 500), /status 500/],
  ])("a description that cannot be read is a warning, and is named when a tool is missed", async (answer, message) => {
    const { company, connect } = openWorld();
    company.routes.set("https://shop.example/openapi.json", answer);
    const shop = await connect();
    expect(shop.warnings).toEqual([expect.stringMatching(message)]);
    await expect(shop.call("menu")).rejects.toThrow(message);
  });

  test.each([
    [undefined, "https://shop.example/api/things"],
    [[{ url: "./" }], "https://shop.example/api/things"],
    [
      [
        { url: "http://localhost:3000" },
        { url: "https://{region}.shop.example/", variables: { region: { default: "eu" } } },
      ],
      "https://eu.shop.example/api/things",
    ],
  ])("with the servers %j it calls %s", async (servers, url) => {
    const { send } = await connectTo({ servers, paths: { "/api/things": { get: {} } } });
    expect((await send({})).url.href).toBe(url);
  });
});

describe("building a request", () => {
  test.each([
    [{}, ["a b", "c&d"], "q=a%20b&q=c%26d"],
    [{ explode: false }, ["a", "b"], "q=a,b"],
    [{ style: "pipeDelimited" }, ["a", "b"], "q=a%7Cb"],
    [{}, { r: 1, g: true }, "r=1&g=true"],
    [{ style: "deepObject" }, { price: { max: 5 } }, "q%5Bprice%5D%5Bmax%5D=5"],
    [{ content: { "application/json": { schema: {} } } }, { a: 1 }, "q=%7B%22a%22%3A1%7D"],
    [{ content: { "application/json": {} } }, "a", "q=%22a%22"],
    [{ content: { "text/plain": {} } }, "a b", "q=a%20b"],
    [{ allowReserved: true }, "a/b:c?%2F 5%&x=#+", "q=a/b:c?%2F%205%25%26x%3D%23%2B"],
    [{}, null, ""],
  ])("a query parameter with %j writes %j as %s", async (declared, q, query) => {
    const { send } = await withOperation({ parameters: [{ name: "q", in: "query", ...declared }] }, { method: "get" });
    const sent = await send({ q });
    expect([sent.url.search.slice(1), sent.claims.htu]).toEqual([query, "https://shop.example/api/things"]);
  });

  test.each([
    ["simple", false, ["7", "a,b", "x,1,y,2"]],
    ["simple", true, ["7", "a,b", "x=1,y=2"]],
    ["label", false, [".7", ".a,b", ".x,1,y,2"]],
    ["label", true, [".7", ".a.b", ".x=1.y=2"]],
    ["matrix", false, [";p=7", ";p=a,b", ";p=x,1,y,2", ";p"]],
    ["matrix", true, [";p=7", ";p=a;p=b", ";x=1;y=2", ";p"]],
  ])("a path parameter in the style %s, with explode %s, is written as %j", async (style, explode, segments) => {
    const parameters = [{ name: "p", in: "path", style, explode }];
    const { send } = await withOperation({ parameters }, { path: "/{p}", method: "get" });
    const values = [7, ["a", "b"], { x: 1, y: 2 }, ""];
    for (const [index, segment] of segments.entries())
      expect((await send({ p: values[index] })).url.pathname).toBe(`/api/${segment}`);
  });

  test("an operation's header replaces the path's, in any case", async () => {
    const header = (name: string, required: boolean) => [{ name, in: "header", required, schema: text }];
    const item = { parameters: header("X-Store", true), get: { parameters: header("x-store", false) } };
    const { schema } = await connectTo({ paths: { "/things": item } });
    expect(schema).toEqual({
      type: "object",
      properties: { "x-store": text },
      required: [],
      additionalProperties: false,
    });
  });

  test.each([
    ["application/x-www-form-urlencoded", "application/json", ["a", "b"], '["a","b"]'],
    ["application/x-www-form-urlencoded", "text/plain", "a", "a"],
    ["multipart/form-data", "application/json", "a", '"a"'],
  ])("a field of %s whose contentType is %s writes %j as %s", async (type, contentType, field, written) => {
    const { send } = await withOperation({
      requestBody: body(object({ field: {} }), type, { encoding: { field: { contentType } } }),
    });
    const sent = await send({ field });
    expect([...(await new Response(sent.body, { headers: sent.headers }).formData())]).toEqual([["field", written]]);
  });

  test("an argument stays inside its path segment", async () => {
    const { send, shop } = await withOperation({ operationId: "get" }, { path: "/things/{id}/parts", method: "get" });
    expect((await send({ id: "../admin?x=1#%2e" })).url.pathname).toBe("/api/things/..%2Fadmin%3Fx%3D1%23%252e/parts");
    for (const id of ["..", ".", "", undefined])
      expect(having("failed", await shop.call("get", { id })).code).toBe("invalid_input");
  });

  test("an argument cannot add a header", async () => {
    const { shop } = await withOperation({ parameters: [{ name: "X-Note", in: "header" }] }, { method: "get" });
    expect(having("failed", await shop.call("get_things", { "X-Note": "a\r\nAuthorization: b" })).message).toMatch(
      /one line of ASCII/,
    );
  });

  test("names that clash each get an argument of their own", async () => {
    const operation = { parameters: [{ name: "id", in: "query" }], requestBody: body(object({ id: text })) };
    const { send, schema } = await withOperation(operation, { path: "/things/{id}" });
    expect(Object.keys(schema?.properties ?? {})).toEqual(["id", "query_id", "body"]);
    const sent = await send({ id: "1", query_id: "2", body: { id: "3" } });
    expect([sent.url.href, sent.body]).toEqual(["https://shop.example/api/things/1?id=2", '{"id":"3"}']);
  });

  test.each(["application/x-www-form-urlencoded", "multipart/form-data"])(
    "a body of %s reads back as it was given",
    async (type) => {
      const { send } = await withOperation({
        requestBody: body(object({ note: text, tags: { type: "array" } }), type),
      });
      const sent = await send({ note: 'ü & "x"=1\r\n--', tags: ["a", "b"] });
      const form = await new Response(sent.body, { headers: sent.headers }).formData();
      expect([...form]).toEqual([
        ["note", 'ü & "x"=1\r\n--'],
        ["tags", "a"],
        ["tags", "b"],
      ]);
    },
  );

  test("a body that is no object is one argument", async () => {
    const { send } = await withOperation({ requestBody: body({ type: "array" }, "application/json-patch+json") });
    const sent = await send({ body: [{ op: "add" }] });
    expect([sent.headers.get("content-type"), sent.body]).toEqual(["application/json-patch+json", '[{"op":"add"}]']);
  });

  test.each([
    [new Response("plain words"), "plain words"],
    [new Response(null, { status: 204 }), null],
  ])("an answer that is not JSON is still a result", async (answer, result) => {
    const { shop, company } = await withOperation({}, { method: "get" });
    company.answers.push(answer);
    expect(await shop.call("get_things")).toEqual({ status: "done", result });
  });
});

test("an integer from 2⁵³ on keeps its digits, and other values stay as they are", async () => {
  const { shop, company } = await withOperation({}, { method: "get" });
  const rest = '"small":9007199254740991,"real":0.12345678901234567891,"note":"\\"9007199254740993\\\\"';
  company.answers.push(new Response(`{${rest},"ids":[9007199254740993,-1234567890123456789,1234567890123456800]}`));
  expect(having("done", await shop.call("get_things")).result).toEqual({
    ...JSON.parse(`{${rest}}`),
    ids: ["9007199254740993", "-1234567890123456789", "1234567890123456800"],
  });
});
