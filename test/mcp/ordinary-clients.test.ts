import type { CompanyOptions } from "papaver/company";
import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { hash, random } from "../support/raw-agent.ts";
import { openShop, SCOPES } from "../support/shop.ts";
import { keylessClient, LOOPBACK, MOVE, toolCall } from "./support.ts";

async function registered(options?: Partial<CompanyOptions>, metadata?: object) {
  const shop = await openShop({ origin: "https://shop.example", ...options });
  return { shop, client: await keylessClient(shop, metadata) };
}

test("without a Session, the token and its scopes are still checked (1.0/5.3-m)", async () => {
  const { shop, client } = await registered();
  expect((await client.send(toolCall("my_orders"))).status).toBe(401);
  await client.signIn({ scope: "orders:read" });
  expect((await client.send(toolCall("my_orders"))).status).toBe(200);
  const narrow = await client.send(toolCall("change_order", MOVE));
  expect([narrow.status, narrow.challenge]).toEqual([403, expect.stringContaining('scope="orders:read orders:write"')]);
  await shop.company.disconnect("alice", client.id);
  expect((await client.send(toolCall("menu"))).body.error).toBe("invalid_token");
});

test("a first sign-in is pointed to every scope that the tools use and a browser can grant", async () => {
  const scopes = {
    ...SCOPES,
    unused: SCOPES["orders:read"],
    tv: { ...SCOPES["orders:read"], signInTypes: ["device" as const] },
  };
  const { shop, client } = await registered({ scopes, auth: { device: true } });
  expect((await client.send(toolCall("my_orders"))).challenge).toContain('scope="orders:read orders:write"');
  const metadata = await shop.fetch(`${shop.origin}/.well-known/oauth-protected-resource/poppy/mcp`);
  expect((await metadata.json()).scopes_supported).toEqual(["orders:read", "orders:write", "unused"]);
});

test.each(["refuse", undefined, false])("its token stops working once admit gives %j", async (answer) => {
  const { shop, client } = await registered();
  await client.signIn();
  shop.company = shop.replica({ admit: () => answer as never });
  expect((await client.send(toolCall("my_orders"))).status).toBe(401);
});

describe("a client without a key", () => {
  test("gets no default token", async () => {
    const { shop, client } = await registered();
    for (const resource of [undefined, shop.origin, [`${shop.origin}/poppy/mcp`, shop.origin]]) {
      const back = await client.browser.clickThrough(client.authorizationUrl({ resource }));
      expect(back.searchParams.get("error")).toBe("unauthorized_client");
    }
    const { refresh_token } = (await client.signIn()).tokens;
    const refresh = { grant_type: "refresh_token", refresh_token };
    expect((await client.post("token", { ...refresh, resource: shop.origin })).body.error).toBe("invalid_target");
    client.tokens = (await client.post("token", refresh)).body;
    expect((await client.send(toolCall("my_orders"))).status).toBe(200);
  });

  test("may leave redirect_uri out of its token request, as in OAuth 2.1, but may not change it", async () => {
    const { client } = await registered();
    const code_verifier = random();
    const back = await client.browser.clickThrough(client.authorizationUrl({ code_challenge: hash(code_verifier) }));
    const redeem = { grant_type: "authorization_code", code: back.searchParams.get("code") ?? "", code_verifier };
    expect((await client.post("token", { ...redeem, redirect_uri: `${LOOPBACK}2` })).body.error).toBe("invalid_grant");
    expect((await client.post("token", redeem)).status).toBe(200);
  });

  test("gets no Device Sign-In", async () => {
    const { shop, client } = await registered({ auth: { device: true } });
    const reply = await client.post("device", { scope: "orders:read", resource: `${shop.origin}/poppy/mcp` });
    expect(reply.body.error).toBe("unauthorized_client");
  });

  test("may repeat a refresh for 60 seconds, and after that it ends the sign-in", async () => {
    const { shop, client } = await registered();
    const { refresh_token } = (await client.signIn()).tokens;
    const refresh = () => client.post("token", { grant_type: "refresh_token", refresh_token });
    const first = await refresh();
    shop.advance(59);
    expect((await refresh()).body.refresh_token).toBe(first.body.refresh_token);
    shop.advance(2);
    expect((await refresh()).body.error).toBe("invalid_grant");
    expect(await shop.company.connectedAgents("alice")).toEqual([]);
  });

  test("signs in although PAR and DPoP are required", async () => {
    const { client } = await registered({ auth: { requirePar: true, dpop: "required" } });
    expect((await (await client.signIn()).send(toolCall("my_orders"))).status).toBe(200);
  });
});

describe("registration", () => {
  test("keeps only the redirect URIs that are safe", async () => {
    const unsafe = ["javascript:alert(1)", "desk://back", "http://app.example/", "https://app.example/#x"];
    const { shop, client } = await registered({}, { redirect_uris: [...unsafe, LOOPBACK] });
    expect(client.registration).toMatchObject({ status: 201, body: { redirect_uris: [LOOPBACK] } });
    const errorFor = async (redirect_uris: unknown) =>
      (await keylessClient(shop, { redirect_uris })).registration.body.error;
    expect(await errorFor(unsafe)).toBe("invalid_redirect_uri");
    expect(await errorFor(LOOPBACK)).toBe("invalid_client_metadata");
    expect(await errorFor([`${LOOPBACK}/${"x".repeat(2000)}`])).toBe("invalid_client_metadata");
  });

  test("gives a client_id that cannot be altered", async () => {
    const { client } = await registered();
    const content = Buffer.from(JSON.stringify(["n", "Other", LOOPBACK])).toString("base64url");
    for (const client_id of [`app.${content}.${client.id.split(".")[2]}`, "app.", "app.%.%", `${client.id}.x`]) {
      expect((await client.browser.open(client.authorizationUrl({ client_id }))).status).toBe(400);
    }
  });

  test("does not let a client pass for a site whose URL it lists beside its own", async () => {
    const redirect_uris = ["https://trusted.example/back", "https://other.example/back"];
    const { shop, client } = await registered({}, { redirect_uris });
    await client.signIn();
    expect(await shop.company.connectedAgents("alice")).toMatchObject([{ domain: "trusted.example or other.example" }]);
    shop.company = shop.replica({ admit: ({ domain }) => (domain === "trusted.example" ? "accept" : "refuse") });
    expect((await client.send(toolCall("my_orders"))).status).toBe(401);
  });
});

describe("odd messages", () => {
  const request = (method: unknown, params?: unknown) => ({ jsonrpc: "2.0", id: 1, method, params });
  const modern = (method: string, params: object = {}) =>
    request(method, {
      ...params,
      _meta: {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
      },
    });

  test("are refused, and never with a server error", async () => {
    const { shop, client } = await registered();
    const note = toolCall("leave_note", { text: "Hello" });
    const messages = [
      ...["", "{", "null", "7", '"x"', "[]", [note], {}, { ...note, jsonrpc: "1.0" }, { ...note, id: {} }],
      ...[request(5), request("nothing"), request("tools/call"), request("tools/call", []), request("initialize")],
      ...[toolCall("__proto__"), toolCall("leave_note", []), toolCall("leave_note", { text: 1 })],
      ...[request("tools/call", { name: 5 }), request("tools/call", { name: "menu", _meta: 5 })],
      ...[modern("subscriptions/listen", { notifications: { toolsListChanged: true } }), modern("tools/call")],
    ];
    for (const version of ["2025-06-18", "2026-07-28", "never"]) {
      for (const message of messages) {
        const headers = { "mcp-protocol-version": version, "mcp-method": String(Object(message).method) };
        const { status, rpc, text } = await client.send(message, headers);
        const where = `${version} ${JSON.stringify(message)}: ${text}`;
        expect(status, where).toBeLessThan(500);
        expect(rpc.error ?? rpc.result?.isError, where).toBeTruthy();
      }
    }
    expect(shop.ledger).toEqual([]);
  });

  test.for<[string, unknown, number]>([
    ["text that is no JSON", "{", -32700],
    ["a batch", [toolCall("menu")], -32600],
    ["a cursor that was never given out", request("tools/list", { cursor: "2" }), -32602],
  ])("%s gets its JSON-RPC error", async ([, message, code]) => {
    const { client } = await registered();
    expect((await client.send(message)).rpc).toMatchObject({ jsonrpc: "2.0", error: { code } });
  });

  test.for(["tools/list", "server/discover"])("anyone may keep the answer to %s for five minutes", async (method) => {
    const { client } = await registered();
    const { result } = await client.send(modern(method), {
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
    });
    expect(result).toMatchObject({ ttlMs: 300_000, cacheScope: "public" });
  });

  test("an argument that x-mcp-header repeats must be the same in its header", async () => {
    const input = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
    const stock = action({
      name: "stock",
      description: "Counts the stock.",
      http: "GET /stock",
      input,
      run: () => ({ left: 3 }),
    });
    const { client } = await registered({ actions: [stock] });
    const call = modern("tools/call", { name: "stock", arguments: { region: "north" } });
    const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": "stock" };
    for (const wrong of [headers, { ...headers, "mcp-param-region": "south" }]) {
      expect(await client.send(call, wrong)).toMatchObject({ status: 400, rpc: { error: { code: -32020 } } });
    }
    const { result } = await client.send(call, { ...headers, "mcp-param-region": "north" });
    expect(result.structuredContent).toEqual({ left: 3 });
  });

  test("a call without an id runs nothing", async () => {
    const { shop, client } = await registered();
    const { status } = await client.send({ ...toolCall("leave_note", { text: "Hello" }), id: undefined });
    expect([status, shop.ledger]).toEqual([202, []]);
  });

  test("wrong methods, types, sizes and origins get their HTTP status", async () => {
    const { shop, client } = await registered({ limits: { bodyBytes: 1000 } });
    const menu = toolCall("menu");
    expect((await shop.fetch(`${shop.origin}/poppy/mcp`)).status).toBe(405);
    expect((await client.send(menu, { "content-type": "text/plain" })).status).toBe(415);
    expect((await client.send(menu, { accept: "text/html" })).status).toBe(406);
    expect((await client.send(menu, { origin: "https://other.example" })).status).toBe(403);
    expect((await client.send(toolCall("menu", { x: "x".repeat(1000) }))).status).toBe(413);
  });
});

test("callers without a token, and wrong tokens, are limited by address", async () => {
  const { client } = await registered({ limits: { unverifiedRequests: 2 } });
  const statuses = async () => {
    const seen = [];
    for (let count = 0; count < 3; count++) seen.push((await client.send(toolCall("menu"))).status);
    return seen;
  };
  expect(await statuses()).toEqual([200, 200, 429]);
  client.tokens.access_token = "wrong";
  expect(await statuses()).toEqual([401, 401, 429]);
});
