import type { IncomingMessage } from "node:http";
import express from "express";
import { callerOf, guard, handler } from "papaver/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { mountShop } from "./support.ts";

test("a guard answers the protocol's errors, or gives the route the caller and the body", async () => {
  const route = vi.fn<express.RequestHandler>(
    (req, res) => void res.json({ account: callerOf(req).account, ...req.body }),
  );
  const { site, user } = await mountShop((company) => {
    const api = express.Router().post("/basket", guard(company, { scopes: ["orders:write"] }), express.json(), route);
    return express().use(handler(company)).use("/v1", api);
  });
  const line = `POST ${site.origin}/v1/basket`;
  const json = { item: "gyoza" };

  const elsewhere = await user.call(line, { json, session: { claims: { htu: `${site.origin}/basket` } } });
  expect(elsewhere).toMatchObject({ status: 400, body: { error: "invalid_session" } });
  const signedOut = await user.call(line, { json });
  expect([signedOut.status, signedOut.headers.get("www-authenticate")]).toEqual([
    401,
    expect.stringContaining("orders:write"),
  ]);
  await user.signIn({ scope: "orders:read" });
  expect((await user.call(line, { json })).status).toBe(403);
  expect(route).not.toHaveBeenCalled();

  await user.signIn();
  expect((await user.call(line, { json })).body).toEqual({ account: "alice", item: "gyoza" });
});

test("a guard that cannot check lets nothing through, even to a next that ignores errors", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const { site, user } = await mountShop((company) => {
    const [poppy, misspelt] = [handler(company), guard(company, { scopes: ["order:read"] })];
    return (req, res) => poppy(req, res, () => misspelt(req, res, () => res.end("the route")));
  });
  expect((await user.call(`GET ${site.origin}/mine`)).status).toBe(500);
  expect(String(log.mock.calls)).toContain("order:read");
  expect(await site.raw("TRACE /mine HTTP/1.1", "Host: a")).toMatch("HTTP/1.1 501 ");
});

test("a guard for a listed API checks the request against that API's host", async () => {
  const api = "https://api.example/openapi.json";
  const { site, user } = await mountShop(
    (company) => express().use(handler(company), guard(company, { api }), (_req, res) => res.end()),
    { apis: [{ type: "openapi", url: api, description: "The old API" }] },
  );
  const line = `GET ${site.origin}/stock`;
  expect((await user.call(line, { session: { claims: { htu: "https://api.example/stock" } } })).status).toBe(200);
  expect((await user.call(line)).status).toBe(400);
});

test("a route without a guard has no caller", () => {
  expect(() => callerOf({} as IncomingMessage)).toThrow("needs guard");
});
