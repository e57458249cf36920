import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadApi } from "../../src/gateway/description/load.ts";
import { inputSchema } from "../../src/gateway/input/schema.ts";
import { buildRequest } from "../../src/openapi/requests.ts";

type File = string | Uint8Array | object;

const scratch = mkdtempSync(join(tmpdir(), "papaver-description-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function save(root: File, others: Record<string, File> = {}) {
  const folder = mkdtempSync(join(scratch, "my api-"));
  for (const [name, file] of Object.entries({ "api.yaml": root, ...others })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof file === "string" || file instanceof Uint8Array ? file : JSON.stringify(file),
    );
  }
  return join(folder, "api.yaml");
}

const load = (root: File, others?: Record<string, File>) => loadApi(save(root, others));
const api = (paths: object, more = {}) => ({ openapi: "3.1.0", paths, ...more });
const json = (schema: object) => ({ content: { "application/json": { schema } } });
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const allows = (schema: object | undefined, value: unknown) =>
  new Ajv2020({ strict: false, logger: false }).validate(schema ?? false, value);

const BOOKS = `openapi: 3.0.3
info: { title: Bücher, description: Books }
servers: [{ url: /v1/ }]
x-usual: &usual
  tags: [books]
  security: [{ login: [read] }]
paths:
  /books:
    get: { <<: *usual, operationId: listBooks, security: [], deprecated: true }
    post:
      <<: *usual
      requestBody: &book
        content: { application/json: { schema: { $ref: "#/components/schemas/Book" } } }
      responses: { 201: *book }
components:
  securitySchemes:
    login: { type: oauth2, flows: { implicit: { scopes: { read: Read } } } }
    id: { type: openIdConnect, openIdConnectUrl: "https://login.example/a/.well-known/openid-configuration" }
  schemas:
    Book:
      type: object
      properties:
        id: { type: string, readOnly: true }
        pin: { type: string, writeOnly: true }
        sequel: { $ref: "#/components/schemas/Book" }
`;

describe("files", () => {
  test.each([
    ["UTF-8", BOOKS],
    ["a BOM and CRLF", `\ufeff${BOOKS.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${BOOKS}`, "utf16le")],
    ["a directive and a tag", `%YAML 1.2\n---\n${BOOKS.replace("Books }", "!!str Books }")}`],
  ])("reads anchors, merge keys and cycles, saved with %s", async (_, file) => {
    const found = await load(file);
    expect(found).toMatchObject({
      title: "Bücher",
      description: "Books",
      issuer: "https://login.example/a",
      basePath: "/v1",
      scopes: new Map([["read", "Read"]]),
      warnings: [],
      operations: [
        { name: "listBooks", isOpen: true, isDeprecated: true, tags: ["books"], servers: [] },
        { name: "post_books", isOpen: false, scopes: ["read"] },
      ],
    });
    const post = found.operations[1];
    expect(Object.keys(post?.inputSchema().properties ?? {})).toEqual(["pin", "sequel"]);
    expect(allows(post?.inputSchema(), { sequel: { sequel: { pin: 1 } } })).toBe(false);
    expect(allows(post?.outputSchema(), { id: 1 })).toBe(false);
    expect(allows(post?.outputSchema(), { id: "1", pin: 1 })).toBe(true);
  });

  test("follows references through folders, and warns of what is missing", async () => {
    const paths = {
      "/a": { $ref: "the paths/a.yml" },
      "/b": { $ref: "gone.yaml" },
      "/c": { trace: {}, GET: {}, put: { requestBody: json(ref("Typo")) } },
    };
    const { operations, warnings } = await load(api(paths), {
      "the paths/a.yml": "get:\n  responses:\n    200:\n      $ref: ../all%20parts.json#/ok",
      "all parts.json": { ok: json({ $ref: "#/n" }), n: { type: "integer" } },
    });
    expect(operations.map(({ name }) => name)).toEqual(["get_a"]);
    expect(operations[0]?.outputSchema()).toEqual({ $ref: "#/$defs/n", $defs: { n: { type: "integer" } } });
    expect(warnings).toEqual([
      expect.stringContaining("gone.yaml, which a $ref names, does not exist."),
      "The reference #/components/schemas/Typo points at nothing.",
      "/b was left out: gone.yaml# points at nothing.",
      "TRACE /c was left out: its method cannot be served.",
      "GET /c was left out: its method must be written in lower case.",
      "PUT /c was left out: #/components/schemas/Typo points at nothing.",
    ]);
  });

  const bomb = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");
  test.each([
    ["", "api.yaml is empty"],
    ["openapi: 3.0.0\npaths:\n  a: b: c", "api.yaml is not valid YAML at line 3"],
    ['{"openapi": "3.0.0",\n"paths": nope}', "api.yaml is not valid JSON at line 2: invalid symbol"],
    ["<html>", "api.yaml is HTML"],
    ["paths: {}", "give its main file"],
    ["openapi: 4.0.0", "its version is 4.0.0"],
    [api({ "/a": { $ref: "bad.yaml" } }), "bad.yaml is not valid YAML at line 2"],
    [`a0: &a0 ${"x".repeat(100_000)}\n${bomb}`, "counting what aliases repeat"],
  ])("names the file and the cause (%#)", async (file, message) => {
    await expect(load(file, { "bad.yaml": "get:\n\tsummary: x" })).rejects.toThrow(message);
  });

  test("says when there is no file", async () => {
    await expect(loadApi(join(scratch, "no.yaml"))).rejects.toThrow("no.yaml does not exist.");
    await expect(loadApi(scratch)).rejects.toThrow("is a folder");
  });
});

describe("URLs", () => {
  const asked: string[] = [];
  const local = pathToFileURL(save({ get: {} })).href;
  const files: Record<string, object> = {
    "/v2/api": { swagger: "2.0", basePath: "/v2", paths: { "/a": { $ref: "a" }, "/b": { $ref: local } } },
    "/v2/a": { get: {} },
  };
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    if (url === "/docs") response.writeHead(302, { location: "/v2/api" }).end();
    else response.writeHead(files[url] ? 200 : 404).end(JSON.stringify(files[url]));
  });
  let origin = "";
  beforeAll(async () => {
    await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
    origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return () => server.close();
  });

  test("a remote description reads no local file", async () => {
    const { operations, warnings } = await loadApi(`${origin}/docs`);
    expect(operations).toMatchObject([{ name: "get_a", servers: [`${origin}/v2`] }]);
    expect(warnings[0]).toContain(`only to files at ${origin}`);
    await expect(loadApi(`${origin}/no?key=secret`)).rejects.toThrow(`${origin}/no answered with status 404.`);
  });

  test("a local description fetches nothing", async () => {
    asked.length = 0;
    const { operations, warnings } = await load(api({ "/a": { $ref: `${origin}/v2/a` } }));
    expect([operations, asked]).toEqual([[], []]);
    expect(warnings[0]).toContain("only to local files");
  });
});

test("names are valid and unique, and depend on neither order nor other operations", async () => {
  const ids = { "/a": "same", "/b": "same", "/c": "get_d", "/d": undefined, "/e/{id}": "", "/e/id": "一覧" };
  const all = Object.entries({ ...ids, "/f": `${"x".repeat(70)}1`, "/g": `${"x".repeat(70)}2` });
  const namesOf = async (entries: typeof all) => {
    const paths = Object.fromEntries(entries.map(([path, operationId]) => [path, { get: { operationId } }]));
    return Object.fromEntries((await load(api(paths))).operations.map(({ path, name }) => [path, name]));
  };
  const names = await namesOf(all);
  expect(new Set(Object.values(names).filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(8);
  expect(names["/c"]).toBe("get_d");
  expect(Object.values(names)).not.toContain("same");
  expect(await namesOf([["/new", "same"], ...all.toReversed()])).toMatchObject(names);
});

describe("what is open", () => {
  const secured = { security: [{ key: [] }] };
  const taking = (name: string, place: string) => ({ security: [], parameters: [{ name, in: place }] });
  const isOpen = async (get: object, root = {}, item = {}) =>
    (await load(api({ "/a": { get, ...item } }, root))).operations[0]?.isOpen;

  test.each<[object, object?]>([
    [{}],
    [{ security: [] }, secured],
    [{ security: [{ key: [] }, {}], responses: { 401: {} } }],
    [{ "x-internal": false, "x-author": "us" }],
    ...["author", "authorId", "pageToken", "next_token", "keyword"].map((name): [object] => [taking(name, "query")]),
  ])("open: %j", async (get, root) => expect(await isOpen(get, root)).toBe(true));

  test.each<[object, object?, object?]>([
    [secured],
    [{}, secured],
    ...[null, {}, "", false, [[]], [null], [{}, { key: null }]].map((security): [object] => [{ security }]),
    [{}, { security: null }],
    [{}, { Security: secured.security }],
    [{}, {}, secured],
    [{}, { components: secured }],
    [{ securty: secured.security }],
    [{ "<<": secured }],
    [{ "x-amazon-apigateway-auth": { type: "AWS_IAM" } }],
    [{ "x-internal": true }],
    [{ responses: { 401: {} } }],
    [{ parameters: { name: "Authorization", in: "header" } }],
    [{}, {}, { parameters: [{ name: "AUTHORIZATION", in: "Header" }] }],
    [taking("theme", "cookie")],
    ...["Cookie", "X-API-Key", "X-User-Id"].map((name): [object] => [taking(name, "header")]),
    ...["access_token", "apiKey", "key"].map((name): [object] => [taking(name, "query")]),
  ])("closed: %j %j %j", async (get, root, item) => expect(await isOpen(get, root, item)).toBe(false));

  test("open, with a warning: a read beside schemes that are never applied", async () => {
    const components = { securitySchemes: { key: { type: "http" } } };
    expect(await load(api({ "/a": { get: {} } }, { components }))).toMatchObject({
      operations: [{ isOpen: true }],
      warnings: [expect.stringContaining("never applied")],
    });
  });

  test("closed: a twin of a secured operation, and one from a secured file", async () => {
    const paths = { "/a/{x}": { get: {} }, "/a/{y}": { get: secured }, "/b": { $ref: "b.json#/paths/~1b" } };
    const { operations, warnings } = await load(api(paths), { "b.json": api({ "/b": { get: {} } }, secured) });
    expect(operations.map((each) => each.isOpen)).toEqual([false, false, false]);
    expect(warnings).toContain('GET /b is not taken for public: it comes from a file with its own "security".');
  });
});

test("converts Swagger 2.0 that is split over files", async () => {
  const list = (name: string, place: string, collectionFormat?: string) => ({
    name,
    in: place,
    type: "array",
    collectionFormat,
  });
  const root = {
    swagger: "2.0",
    host: "api.example",
    basePath: "/v1",
    schemes: ["http", "https"],
    securityDefinitions: { $ref: "parts.json#/schemes" },
    paths: { "/pets/{id}": { $ref: "paths/pet.json" } },
  };
  const pet = { $ref: "../parts.json#/Pet" };
  const { operations, scopes, warnings } = await load(root, {
    "paths/pet.json": {
      parameters: [{ $ref: "../parts.json#/id" }],
      get: {
        parameters: [undefined, "ssv", "tsv", "pipes", "multi"].map((format) => list(format ?? "csv", "query", format)),
        responses: { 200: { schema: pet } },
      },
      put: { security: [{ login: ["write"] }], parameters: [{ name: "pet", in: "body", required: true, schema: pet }] },
      post: {
        parameters: [{ name: "name", in: "formData", type: "string", required: true }, list("tags", "formData")],
      },
    },
    "parts.json": {
      id: { name: "id", in: "path", type: "integer" },
      Pet: { type: "object", properties: { name: { type: "string", "x-nullable": true }, mate: { $ref: "#/Pet" } } },
      schemes: { login: { type: "oauth2", flow: "accessCode", scopes: { write: "Change pets" } } },
    },
  });
  const inputs = [
    { csv: [1, 2], ssv: [1, 2], tsv: [1, 2], pipes: [1, 2], multi: [1, 2] },
    { name: null },
    { name: "Rex", tags: ["a", "b"] },
  ];
  const requests = operations.map((each, n) =>
    buildRequest(each, each.servers[0] ?? "", { id: 7, ...inputs[n] } as never),
  );
  expect(requests).toMatchObject([
    { url: "https://api.example/v1/pets/7?csv=1,2&ssv=1%202&tsv=1%092&pipes=1%7C2&multi=1&multi=2" },
    { body: '{"name":null}', headers: { "content-type": "application/json" } },
    { body: "name=Rex&tags=a,b", headers: { "content-type": "application/x-www-form-urlencoded" } },
  ]);
  const [get, put] = operations;
  expect([scopes, warnings, put?.scopes]).toEqual([new Map([["write", "Change pets"]]), [], ["write"]]);
  expect([7, "x"].map((id) => allows(put?.inputSchema(), { id, name: null }))).toEqual([true, false]);
  expect(allows(get?.outputSchema(), { mate: { name: 1 } })).toBe(false);
});

test("a schema keeps to its share, and what is cut from it refuses nothing valid", async () => {
  const kind = (name: string) => ({ type: "object", required: [name], description: "x".repeat(5000) });
  const linked = Array.from({ length: 2000 }, (_, n) => [
    `T${n}`,
    {
      type: "object",
      properties: { n: { type: "integer" }, a: ref(`T${(n + 1) % 2000}`), b: ref(`T${(n * 7) % 2000}`) },
    },
  ]);
  const schemas = { ...Object.fromEntries(linked), Cat: kind("purrs"), Dog: kind("barks") };
  const properties = {
    pet: { oneOf: [ref("Cat"), ref("Dog")] },
    other: { not: ref("Cat") },
    t: ref("T1"),
    mix: { allOf: [ref("T2"), ref("Dog")] },
  };
  const { operations } = await load(
    api({ "/a": { post: { requestBody: json({ properties }) } } }, { components: { schemas } }),
  );
  const [roomy, tight] = [operations[0]?.inputSchema(), operations[0]?.inputSchema(1000)];
  expect(JSON.stringify(roomy).length).toBeLessThan(32_000);
  expect(JSON.stringify(tight).length).toBeLessThan(4000);
  expect(allows(tight, { pet: { purrs: true }, other: {} })).toBe(true);
  expect(allows(tight, { t: { a: { n: "one" } } })).toBe(false);
  const input = { mix: { n: 1, barks: true } };
  expect(inputSchema(tight ?? {}, () => undefined)["~standard"].validate(input)).toEqual({ value: input });
  expect(allows(roomy, { pet: {} })).toBe(false);
});
