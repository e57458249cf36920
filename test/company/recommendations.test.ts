/* What the texts say a Company SHOULD do. */
import { expect, test } from "vitest";
import { makeKey } from "../support/raw-agent.ts";
import { SCOPES, signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";
import { operationIn } from "./proposals.ts";
import { checkCredentials, FIELDS, MEDIATED_SCOPES, startDevice } from "./sign-ins.ts";

const WEBSITE = { logout: () => [] };
const MEDIATED = { fields: FIELDS, check: checkCredentials };
const EVERY_SCOPE = [...Object.keys(SCOPES), "poppy:browser-sign-in"];

test("every scope is listed and described (1.0/3.2-ac, 1.0/4.7-a)", async () => {
  const { poppy, issuer, resource } = (await visitShop({ ...PUBLIC, website: WEBSITE })).user.company;
  expect([issuer.scopes_supported, resource.scopes_supported]).toEqual([EVERY_SCOPE, EVERY_SCOPE]);
  expect(poppy.auth.scopes).toEqual(Object.fromEntries(EVERY_SCOPE.map((name) => [name, expect.stringMatching(/ /)])));
});

test("each domain has the same descriptions and hints (1.0/3.2-s)", async () => {
  const { shop, user } = await visitShop({ ...PUBLIC, domains: { "uk.shop.example": "serve" } });
  const other = await (await shop.fetch("https://uk.shop.example/.well-known/poppy.json")).json();
  expect(other).toMatchObject({ organization: { domain: "uk.shop.example" } });
  expect(other.auth).toEqual(user.company.poppy.auth);
  expect(Object.keys(other.auth.scope_hints)).toEqual(Object.keys(SCOPES));
});

test("a Company with a login offers Direct Sign-In, whatever else it offers (1.0/4-a)", async () => {
  const { user } = await visitShop({ ...PUBLIC, scopes: MEDIATED_SCOPES, auth: { device: true, mediated: MEDIATED } });
  expect(user.company.issuer.grant_types_supported).toContain("authorization_code");
  expect((await user.signIn()).scope).toBe("orders:read orders:write");
});

test("a scope that only Mediated Sign-In grants is listed too (mediated-sign-in-1/2-d)", async () => {
  const scopes = { ...SCOPES, points: { ...SCOPES["orders:read"], signInTypes: ["mediated" as const] } };
  const { poppy, issuer } = (await visitShop({ ...PUBLIC, scopes, auth: { mediated: MEDIATED } })).user.company;
  expect(poppy.extensions["mediated-sign-in"][0].scopes).toEqual(["points"]);
  expect(issuer.scopes_supported).toContain("points");
});

test("prompt=consent shows the page although every scope was granted before (1.0/4.2-q)", async () => {
  const { shop, user } = await signInAtShop(PUBLIC);
  const page = await user.browser.open(user.authorization({ prompt: "consent" }).url);
  expect(page.url.origin).toBe(shop.origin);
  for (const { description } of Object.values(SCOPES)) expect(page.html).toContain(description);
});

test("so does each Device Sign-In (1.0/4.3-i)", async () => {
  const { user } = await signInAtShop({ ...PUBLIC, auth: { device: true } });
  const { open, poll } = await startDevice(user);
  const page = await open();
  for (const { description } of Object.values(SCOPES)) expect(page.html).toContain(description);
  expectError(await poll(), 400, "authorization_pending");
});

test("the Session header is verified even where nothing depends on it (1.0/5.3-a)", async () => {
  const { user } = await visitShop({ ...PUBLIC, tasks: { excluded: [{ task: "Close an account" }] } });
  const { apis, tasks } = user.company.poppy;
  const mcp = apis.find(({ type }: { type: string }) => type === "mcp").url;
  const session = { key: await makeKey() };
  for (const line of ["GET /menu", `GET ${tasks.endpoint}`]) {
    expect((await user.call(line)).status).toBe(200);
    expectError(await user.call(line, { session }), 400, "invalid_session");
  }
  const json = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  expectError(await user.call(`POST ${mcp}`, { json, session }), 400, "invalid_session");
});

test("terms leave the User a quarter of an hour to decide (operations-3/3-h)", async () => {
  const { shop, user } = await visitShop(PUBLIC);
  const { expires_at } = operationIn(await user.call("POST /tables", { json: { guests: 2 } }));
  expect(Date.parse(expires_at) - shop.clock()).toBe(15 * 60_000);
});
