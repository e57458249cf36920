import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { isWindows, papaver, temporaryFolder } from "../cli/process.ts";
import { localFetch } from "../support/server.ts";
import {
  bodyOf,
  connect,
  freePort,
  json,
  openGateway,
  parameter,
  startUpstream,
  TEXT,
  writeDescription,
} from "./running.ts";

const get = (operationId: string, ...parameters: object[]) => ({ get: { operationId, parameters } });
const post = (operationId: string, requestBody: object) => ({ post: { operationId, requestBody } });
const HEADERS = ["X-Api-Key", "X_Forwarded_For", "X-User-Id", "Papaver-Identity", "X-Original-URL", "X-Auth-Token"];
const PATHS = {
  "/books": get(
    "listBooks",
    parameter("query", "limit", { type: "integer", maximum: 50 }),
    parameter("query", "tags", { type: "array", items: { type: "string", pattern: "^[a-z\\_]+$" } }),
    ...[...HEADERS, "X-HTTP-Method-Override", "X-Shop", "Accept-Language"].map((name) => parameter("header", name)),
  ),
  "/books/{id}": { ...get("getBook"), delete: { operationId: "deleteBook" } },
  "/books/export": { get: { operationId: "exportBooks", security: [{ key: [] }] } },
  "/books/{id}:purge": { post: { operationId: "purgeBook" } },
  "/books/import": post("importBooks", { content: { "application/zip": {} } }),
  "/books/{isbn}/": get("getByIsbn"),
  "/covers/{book-id}.{format}": get("getCover"),
  "/": get("home"),
  "/search": get("search", parameter("query", "filter", { type: "object" })),
  "/notes": post(
    "addNote",
    bodyOf({ text: TEXT, by: { type: "object", properties: { name: TEXT } }, n: { type: "integer" } }),
  ),
  "/forms": post("addForm", { content: { "application/x-www-form-urlencoded": { schema: { type: "object" } } } }),
};
const READS = ["listBooks", "getBook", "getByIsbn", "getCover", "home", "search"];

async function open(home?: string, port?: number) {
  const upstream = await startUpstream((_, response) => json(response, {}));
  const served = [...READS, "addNote", "addForm"].map((name) => [name, { scopes: [], approval: false }]);
  const config = {
    upstream: { url: upstream.url, headers: { "x-shop": "the-shop-key" } },
    operations: Object.fromEntries(served),
  };
  const gateway = await openGateway(PATHS, config, home, port);
  /** As an ordinary MCP client, which checks nothing before it sends. */
  async function call(name: string, input: object = {}, headers = {}) {
    const response = await localFetch(`${gateway.origin}/poppy/mcp`, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
    });
    return { headers: response.headers, text: await response.text() };
  }
  return { upstream, gateway, call, urls: () => upstream.seen.map(({ url }) => url) };
}

test("given only a description, the command serves its open reads and nothing else", async () => {
  const upstream = await startUpstream((_, response) => json(response, { title: "Emma" }));
  const port = String(await freePort());
  const origin = `http://books.localhost:${port}`;
  const flags = ["--openapi", writeDescription(PATHS), "--upstream", upstream.url, "--origin", origin, "--port", port];
  const run = papaver(["gateway", ...flags, "--json"]);
  expect(JSON.parse(await run.printed("\n"))).toMatchObject({ ok: true, origin });
  expect((await localFetch(`${origin}/healthz`)).status).toBe(200);

  const shop = await connect(origin);
  // listBooks declares headers that are credentials, so it is not open.
  expect(shop.tools.map(({ name }) => name).sort()).toEqual(READS.slice(1).sort());
  for (const path of ["/books/1", "/v1/books/1", "/poppy/api/books/1", "/poppy/api/books/export", "/poppy/api/notes"]) {
    for (const method of ["GET", "POST", "DELETE", "OPTIONS"]) {
      expect((await localFetch(origin + path, { method })).ok, `${method} ${path}`).toBe(false);
    }
  }
  expect(await shop.call("getBook", { id: "1" })).toEqual({ status: "done", result: { title: "Emma" } });
  expect(upstream.seen).toMatchObject([{ method: "GET", url: "/v1/books/1" }]);
  expect((await run.stop()).status).toBe(isWindows ? null : 0);
});

test("no value in a path leads anywhere else", async () => {
  const { gateway, call, urls } = await open();
  const shop = await connect(gateway.origin);
  const ids = [
    ...["", ".", "..", "...", ".. ", "../admin", "%2e%2e", "a/b", "a%2Fb", "a%252Fb", "%u002f", "a\\b", "a／b", "．．"],
    ...["..;", "a;b", "a?b", "a#b", "a\0", "a\r\nHost: b", "a".repeat(9000)],
    ...["export", "EXPORT", "Export ", "export.json", "export.", "ｅxport", "%65xport", "import", "ımport", "1:purge"],
  ];
  for (const id of ids) {
    expect((await call("getBook", { id })).text, id).toContain("invalid_request");
    expect((await shop.call("getBook", { id })).status, id).toBe("failed");
  }
  expect(urls()).toEqual([]);
  for (const id of ["exports", "é 50%", "a.b@c"]) await shop.call("getBook", { id });
  expect(urls()).toEqual(["/v1/books/exports", "/v1/books/%C3%A9%2050%25", "/v1/books/a.b%40c"]);
});

test("paths that a Company cannot spell are served under another", async () => {
  const { gateway, urls } = await open();
  const shop = await connect(gateway.origin);
  await shop.call("getByIsbn", { isbn: "978" });
  await shop.call("getCover", { "book-id": "7", format: "txt" });
  await shop.call("home");
  await shop.call("listBooks", { limit: 5, tags: ["a_b", "c"] });
  expect(urls()).toEqual(["/v1/books/978/", "/v1/covers/7.txt", "/v1/", "/v1/books?limit=5&tags=a_b&tags=c"]);
});

test("input must fit, and no undeclared member or method field passes", async () => {
  const { call, upstream } = await open();
  const refused: [string, object][] = [
    ["listBooks", { limit: 51 }],
    ["listBooks", { tags: ["A"] }],
    ["listBooks", { admin: true }],
    ["listBooks", { "Accept-Language": "en\r\nX-User-Id: 1" }],
    ...[...HEADERS, "X-HTTP-Method-Override", "X-Shop"].map((name): [string, object] => ["listBooks", { [name]: "x" }]),
    ["addNote", { text: "a", admin: true }],
    ["addNote", { by: { name: "a", admin: true } }],
    ["addNote", { by: { constructor: {} } }],
    ["addNote", { n: 2 ** 60 }],
    ...["_method", "_METHOD", ".method", "_method[]"].flatMap((name): [string, object][] => [
      ["search", { filter: { [name]: "DELETE" } }],
      ["addForm", { body: { [name]: "DELETE" } }],
    ]),
  ];
  for (const [name, input] of refused) {
    expect((await call(name, input)).text, JSON.stringify(input)).toContain("invalid_request");
  }
  expect(upstream.seen).toEqual([]);
  await call("addNote", { by: { name: "a" } });
  await call("search", { filter: { method: "a&b=c" } });
  expect(upstream.seen).toMatchObject([{ body: '{"by":{"name":"a"}}' }, { url: "/v1/search?method=a%26b%3Dc" }]);
});

test("no header passes in either direction, and an ordinary MCP client is marked as unverified", async () => {
  const { call, upstream } = await open();
  upstream.answer = (_, response) => json(response.setHeader("set-cookie", "a=b").setHeader("x-inner", "1"), {});
  const sent = { cookie: "a=b", "papaver-identity": "mine", "x-http-method-override": "DELETE", "x-shop": "mine" };
  const { headers } = await call("listBooks", { "Accept-Language": "fr" }, sent);
  expect([headers.get("set-cookie"), headers.get("x-inner")]).toEqual([null, null]);
  const { accept, connection, host, "papaver-identity": identity, ...rest } = upstream.seen[0]?.headers ?? {};
  expect(rest).toEqual({ "accept-language": "fr", "user-agent": "papaver-gateway", "x-shop": "the-shop-key" });
  const { sub, client_id, agent_verified, iat = 0, exp } = decodeJwt(String(identity));
  expect([sub, client_id, agent_verified, exp]).toEqual([undefined, undefined, false, iat + 60]);
});

test("redirects are not followed, and faults do not leak", async () => {
  const { gateway, upstream, urls, call } = await open();
  const shop = await connect(gateway.origin);
  const outcome = (status: number, body: string) => {
    const headers = { "content-type": "application/json", location: "/v1/books/export", "www-authenticate": "Bearer" };
    upstream.answer = (_, response) => response.writeHead(status, headers).end(body);
    return shop.call("home");
  };
  const inner = '{"error":"invalid_token","message":"inner secret"}';
  for (const [status, body] of [
    [302, inner],
    [401, inner],
    [200, `"${"inner secret".repeat(400_000)}"`],
  ] as const) {
    const result = await outcome(status, body);
    expect(result.status, String(status)).toBe("failed");
    expect(JSON.stringify(result)).not.toMatch(/inner secret|invalid_token/);
  }
  // Our own Agent would wait, and try again.
  upstream.answer = (_, response) => json(response, { message: "inner secret" }, 500);
  const outage = JSON.stringify(await call("home", {}));
  expect(outage).toMatch(/temporarily_unavailable|Try again/);
  expect(outage).not.toContain("inner secret");
  expect(gateway.faults.join()).toMatch(/302.*401.*larger than.*500/);
  expect(new Set(urls())).toEqual(new Set(["/v1/"]));
  expect(await outcome(404, '{"detail":"No such book"}')).toMatchObject({ code: "not_found", message: "No such book" });
  expect(JSON.stringify(await outcome(403, '{"detail":"the-shop-key is old"}'))).not.toContain("the-shop-key");
  expect(await outcome(200, '{"id":9007199254740993,"n":1}')).toMatchObject({
    result: { id: "9007199254740993", n: 1 },
  });
});

test("the published key outlives a restart, and differs with the secret", async () => {
  const [home, port] = [temporaryFolder(), await freePort()];
  const keys = [];
  for (const folder of [home, home, temporaryFolder()]) {
    const { gateway } = await open(folder, port);
    keys.push(await (await localFetch(gateway.info.jwks ?? "", { headers: { connection: "close" } })).text());
    await gateway.close();
  }
  expect([keys[1] === keys[0], keys[2] === keys[0]]).toEqual([true, false]);
  expect(keys[0]).not.toContain('"d"');
});
