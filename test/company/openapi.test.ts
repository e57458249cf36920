import { validate } from "@scalar/openapi-parser";
import { action, Refusal } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";

const echo = (http: string, input?: z.ZodType, more: object = {}) =>
  action({ name: "echo", description: "Echo.", http: http as never, input, run: (call) => call.input, ...more });

async function expectValid(description: object) {
  expect(await validate(structuredClone(description) as never)).toMatchObject({ valid: true, errors: [] });
  for (const [, pointer = ""] of JSON.stringify(description).matchAll(/"\$ref":"([^"]*)"/g)) {
    expect(pointer).toMatch(/^#\/components\/schemas\//);
    expect(description, pointer).toHaveProperty(pointer.split("/").slice(1));
  }
}

describe("the description", () => {
  test("is valid OpenAPI 3.1, with each action's scopes and none of the protocol's headers", async () => {
    const { openapi, issuer } = (await visitShop(PUBLIC)).user.company;
    await expectValid(openapi);
    expect(openapi.openapi).toMatch(/^3\.1\./);
    expect(openapi.paths["/menu"].get).toMatchObject({ operationId: "menu", security: [] });
    const change = openapi.paths["/orders/{order_id}"].patch;
    expect(change).toMatchObject({ security: [{ oauth: ["orders:write"] }], "x-needs-approval": true });
    expect(change.parameters).toEqual([{ name: "order_id", in: "path", required: true, schema: { type: "string" } }]);
    expect(change.requestBody.content["application/json"].schema).toEqual({
      type: "object",
      properties: { slot_id: { type: "string" } },
      required: ["slot_id"],
    });
    expect(openapi.components.securitySchemes.oauth.flows.authorizationCode).toEqual({
      authorizationUrl: issuer.authorization_endpoint,
      tokenUrl: issuer.token_endpoint,
      scopes: { "orders:read": "See your orders", "orders:write": "Change your orders" },
    });
  });

  const Tree = z.object({
    id: z.string(),
    get children() {
      return z.array(Tree).optional();
    },
  });
  const named = (id: string) => {
    const Node = z
      .object({
        id: z.string(),
        get next() {
          return Node.optional();
        },
      })
      .meta({ id });
    return Node;
  };
  const Money = z.object({ cents: z.int() }).meta({ id: "Money" });
  const Id = z.string().meta({ id: "Id" });

  test.for<[string, z.ZodType]>([
    ["refers to its own root", Tree],
    ["holds a recursive one", z.object({ id: z.string(), tree: Tree })],
    ["shares a definition", z.object({ id: Id, price: Money, tax: Money })],
    ["has an ID and refers to itself", named("Node")],
    ["has an ID that needs escaping", named("a/b c~d")],
    ["holds one whose ID needs escaping", z.object({ id: z.string(), node: named("100% /é") })],
    ["holds any JSON", z.object({ id: z.string(), data: z.json() })],
  ])("stays valid, and the path still works, for a schema that %s", async ([, schema]) => {
    const actions = ["a", "b"].map((name) => echo(`PUT /${name}/{id}`, schema, { name, output: schema }));
    const { openapi } = (await visitShop({ ...PUBLIC, actions })).user.company;
    await expectValid(openapi);
    expect(openapi.paths["/a/{id}"].put.parameters).toMatchObject([{ name: "id", in: "path" }]);
    expect(openapi.paths["/a/{id}"].put.responses[200].content["application/json"].schema.type).toBe("object");
  });

  test("leaves example data alone, even if it looks like a reference", async () => {
    const data = { $ref: "#/not/a/schema" };
    const actions = [echo("POST /a", z.object({ default: z.json().default(data) }))];
    const { openapi } = (await visitShop({ ...PUBLIC, actions })).user.company;
    const { properties } = openapi.paths["/a"].post.requestBody.content["application/json"].schema;
    expect(properties.default.default).toEqual(data);
    expect(JSON.stringify(properties.default)).toContain("#/components/schemas/echo.input");
  });
});

describe("input", () => {
  const Search = z.object({
    shelf: z.int(),
    text: z.string().optional(),
    open: z.boolean().optional(),
    tags: z.array(z.string()).optional(),
    sizes: z.array(z.number()).optional(),
    limit: z.union([z.literal("all"), z.int()]).optional(),
    kind: z.enum(["1", "2"]).optional(),
    page: z.int().meta({ id: "Page/Number" }).nullish(),
  });
  const search = () => visitShop({ actions: [echo("GET /shelves/{shelf}", Search)] });

  test.for<[string, object]>([
    ["", {}],
    ["?text=007", { text: "007" }],
    ["?text=a+b%2B%C3%A9", { text: "a b+é" }],
    ["?text=", { text: "" }],
    ["?open=false", { open: false }],
    ["?tags=a", { tags: ["a"] }],
    ["?tags=a,b&tags=c", { tags: ["a,b", "c"] }],
    ["?sizes=1.5&sizes=-2e1", { sizes: [1.5, -20] }],
    ["?limit=all", { limit: "all" }],
    ["?limit=5", { limit: 5 }],
    ["?kind=1", { kind: "1" }],
    ["?page=2", { page: 2 }],
    ["?unknown=1&shelf=9", {}],
  ])("is read from the query %j by the schema's types", async ([query, input]) => {
    const { user } = await search();
    expect((await user.call(`GET /shelves/3${query}`)).body).toEqual({ shelf: 3, ...input });
  });

  test.for([
    ["/shelves/three", /shelf/],
    ["/shelves/0x10", /shelf/],
    ["/shelves/%ff", /UTF-8/],
    ["/shelves/3?open=yes", /open/],
    ["/shelves/3?page=", /page/],
    ["/shelves/3?sizes=1e999", /sizes/],
    ["/shelves/3?text=a&text=b", /more than once/],
    ["/shelves/3?text=%ff", /UTF-8/],
  ] as const)("in %s is refused", async ([path, says]) => {
    const { user } = await search();
    expectError(await user.call(`GET ${path}`), 400, "invalid_request", says);
  });

  const put = () => visitShop({ actions: [echo("PUT /a/{id}", z.object({ id: z.string(), n: z.int().default(1) }))] });

  test("is joined from path and body, and unknown members are ignored (1.0/3.3-j)", async () => {
    const { user } = await put();
    expect((await user.call("PUT /a/x%2Fy%20z?n=3", { json: { n: 2, new: true } })).body).toEqual({
      id: "x/y z",
      n: 2,
    });
    expect((await user.call("PUT /a/x")).body).toEqual({ id: "x", n: 1 });
  });

  test("cannot have one value in the path and another in the body", async () => {
    const { user } = await put();
    expect((await user.call("PUT /a/x", { json: { id: "x" } })).status).toBe(200);
    expectError(await user.call("PUT /a/x", { json: { id: "y" } }), 400, "invalid_request", /id has one value/);
  });

  test("that is wrong is answered with the path of each issue", async () => {
    const { user } = await put();
    const reply = await user.call("PUT /a/x", { json: { n: "2" } });
    expectError(reply, 400, "invalid_request");
    expect(reply.body.issues).toEqual([{ path: "n", message: expect.any(String) }]);
  });

  test("goes to a fixed path before one with a parameter", async () => {
    const fixed = echo("GET /a/new", undefined, { name: "fixed", run: () => "fixed" });
    const { user } = await visitShop({ actions: [echo("GET /a/{id}", z.object({ id: z.string() })), fixed] });
    expect((await user.call("GET /a/new")).body).toBe("fixed");
    expect((await user.call("GET /a/old")).body).toEqual({ id: "old" });
  });
});

describe("a result", () => {
  const answering = (more: object) => visitShop({ actions: [echo("GET /a", undefined, more)] });

  test("loses the members that its schema strips, and is not cached", async () => {
    const { shop, user } = await signInAtShop();
    const reply = await user.call("GET /orders");
    expect(shop.orderOf("alice")).toHaveProperty("version");
    expect(reply.body).toEqual({ orders: [{ id: "o1", slot_id: "friday" }] });
    expect(reply.headers.get("cache-control")).toBe("no-store");
  });

  test("that breaks its schema is reported to the Company, and never sent", async () => {
    const { shop, user } = await answering({ output: z.object({ n: z.int() }), run: () => ({ n: "private" }) });
    const reply = await user.call("GET /a");
    expectError(reply, 500, "server_error");
    expect(reply.text).not.toContain("private");
    expect(shop.takeFaults()).toMatchObject([{ code: "invalid_output" }]);
  });

  test("that is nothing gives 204", async () => {
    const { user } = await answering({ run: () => {} });
    expect(await user.call("GET /a")).toMatchObject({ status: 204, text: "" });
  });

  test("that is a Refusal keeps its status, code and message", async () => {
    const { user } = await answering({ run: () => Promise.reject(new Refusal("gone", "Café shut.", { status: 410 })) });
    const body = { error: "gone", error_description: "Café shut." };
    expect(await user.call("GET /a")).toMatchObject({ status: 410, body });
  });

  test("that is any other throw tells the Agent nothing about it", async () => {
    const error = new Error("private");
    const { shop, user } = await answering({ run: () => Promise.reject(error) });
    const reply = await user.call("GET /a");
    expectError(reply, 500, "server_error");
    expect(reply.text).not.toContain("private");
    expect(shop.takeFaults()).toEqual([error]);
  });
});
