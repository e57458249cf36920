import { createLocalJWKSet, jwtVerify } from "jose";
import { checkCompany, parseScenario } from "papaver/check";
import { expect, test } from "vitest";
import { temporaryFolder } from "../cli/process.ts";
import { CLIENT_SECRET, startProvider } from "../integration/provider.ts";
import { hash } from "../support/raw-agent.ts";
import { localFetch } from "../support/server.ts";
import {
  bodyOf,
  connect,
  freePort,
  json,
  logIn,
  openGateway,
  parameter,
  startUpstream,
  WRITE_SCOPE,
} from "./running.ts";

const VERSIONS = ["1.0", "0.4", "0.3", "0.2", "0.1"];
const security = [{ key: [] }];
const change = { security, parameters: [parameter("path", "id")], requestBody: bodyOf({ add: { type: "integer" } }) };
const PATHS = {
  "/books": { get: { operationId: "listBooks" } },
  "/orders": { get: { operationId: "myOrders", security } },
  "/orders/{id}": { patch: { operationId: "changeOrder", summary: "Change an order", ...change } },
  "/orders/{id}/quote": { post: { operationId: "quoteOrder", ...change } },
};

/** A bookshop that trusts only the signed header, behind a gateway whose login is oidc-provider. */
async function openShop(identity = "signed-header", versions = ["1.0"]) {
  const order = { id: "o1", copies: 1 };
  const writes: unknown[] = [];
  const upstream = await startUpstream(async ({ method, url, headers, body }, response) => {
    if (url === "/v1/books") return json(response, { books: ["Emma"] });
    const claims = await verify(String(headers["papaver-identity"]));
    const isBound = claims?.htm === method && claims.htu === upstream.origin + url && claims.body_sha256 === hash(body);
    if (!isBound || claims.sub !== "carol") return json(response, {}, 401);
    if (url === "/v1/orders") return json(response, { orders: [order] });
    const copies = order.copies + JSON.parse(body).add;
    if (method === "POST") return json(response, { quote_id: crypto.randomUUID(), copies, total: `${copies * 9} EUR` });
    order.copies = copies;
    writes.push({ ...claims, key: headers["idempotency-key"] });
    json(response, order);
  });

  const [provider, port] = await Promise.all([startProvider(), freePort()]);
  const redirect_uris = [`http://books.localhost:${port}/poppy/login/callback`];
  provider.configure({ clients: [{ client_id: "poppy", client_secret: CLIENT_SECRET, redirect_uris }] });
  const config = {
    versions,
    upstream: { url: upstream.url, identity },
    login: { issuer: provider.issuer, clientId: "poppy", clientSecret: CLIENT_SECRET },
    scopes: {
      "orders:read": { ...WRITE_SCOPE, description: "See your orders", changes: "none" },
      "orders:write": WRITE_SCOPE,
    },
    operations: {
      listBooks: { scopes: [] },
      myOrders: { scopes: ["orders:read"] },
      changeOrder: { scopes: ["orders:write"], quote: "quoteOrder" },
    },
  };
  const gateway = await openGateway(PATHS, config, temporaryFolder(), port);
  const keys = createLocalJWKSet(await (await localFetch(`${gateway.origin}/.well-known/jwks.json`)).json());
  const expected = {
    issuer: gateway.origin,
    audience: upstream.url,
    typ: "papaver-identity+jwt",
    algorithms: ["ES256"],
  };
  const verify = async (jwt: string) => (await jwtVerify(jwt, keys, expected).catch(() => undefined))?.payload;
  return { gateway, upstream, provider, order, writes };
}

test.each(["openapi", "mcp"] as const)("our Agent signs in, and changes a record once through %s", async (via) => {
  const { gateway, upstream, order, writes } = await openShop();
  const shop = await connect(gateway.origin, via);
  expect(await shop.call("listBooks")).toEqual({ status: "done", result: { books: ["Emma"] } });
  expect(await shop.call("changeOrder", { id: "o1", add: 2 })).toMatchObject({ status: "needs_sign_in" });
  expect(upstream.seen).toHaveLength(1);

  await logIn((await shop.signIn({ scopes: ["orders:write"], type: "direct" })).url);
  const asked = await shop.call("changeOrder", { id: "o1", add: 2 });
  if (asked.status !== "needs_approval") throw new Error(JSON.stringify(asked));
  expect(asked.pending.terms).toMatchObject({ copies: 3, total: "27 EUR" });
  expect(asked.pending.summary).toBe("Change an order\n\n- add: 2\n- id: o1\n\nTerms:\n\n- copies: 3\n- total: 27 EUR");
  expect(order.copies).toBe(1);

  const done = { status: "done", result: { id: "o1", copies: 3 } };
  expect(await shop.approve(asked.pending.id, { approver: "user" })).toEqual(done);
  const key = upstream.seen.at(-1)?.headers["idempotency-key"];
  expect(key).toMatch(/^op_/);
  const agent = { client_id: expect.stringContaining("//helper.localhost"), agent_verified: true };
  expect(writes).toMatchObject([{ sub: "carol", scope: "orders:write", operation_id: key, ...agent }]);
  const names = new Set(upstream.seen.flatMap(({ headers }) => Object.keys(headers)));
  expect([...names].sort().join(" ")).toBe(
    "accept connection content-length content-type host idempotency-key papaver-identity user-agent",
  );
  expect(gateway.faults).toEqual([]);
});

test("with customer-token, the upstream gets the provider's token, and only where a scope is needed", async () => {
  const { gateway, upstream, provider } = await openShop("customer-token");
  upstream.answer = async ({ headers: { authorization } }, response) => {
    if (!authorization) return json(response, { sub: null });
    json(response, await (await localFetch(`${provider.issuer}/me`, { headers: { authorization } })).json());
  };
  const shop = await connect(gateway.origin);
  await logIn((await shop.signIn({ scopes: ["orders:read"], type: "direct" })).url);
  expect(await shop.call("myOrders")).toMatchObject({ result: { sub: "carol" } });
  expect(await shop.call("listBooks")).toMatchObject({ result: { sub: null } });
});

test("papaver check passes, signed in, in every version", async () => {
  const { gateway, writes } = await openShop("signed-header", VERSIONS);
  const input = (add: number) => ({ id: "{/orders/0/id}", add });
  const scenario = parseScenario(
    JSON.stringify({
      read: { tool: "myOrders", count: "/orders/0/copies" },
      change: { tool: "changeOrder", input: input(1), otherInput: input(2) },
      undo: { tool: "changeOrder", input: input(-1) },
    }),
  );
  const report = await checkCompany({ target: gateway.origin, signIn: "auto", scenario });
  expect(report.checks.filter(({ status }) => status === "fail")).toEqual([]);
  expect(report.ok).toBe(true);
  console.log(
    writes.length,
    report.checks.length,
    report.checks.filter((c) => c.status == "pass").length,
    report.findings,
    report.checks
      .filter((c) => c.status == "skip" && /^op/.test(c.id))
      .map((c) => c.id + c.detail)
      .join("\n"),
    report.checks.filter((c) => /scenario/.test(c.id)),
  );
  expect(gateway.faults).toEqual([]);
}, 120_000);
