import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { makeKey, type Spoil } from "../support/raw-agent.ts";
import { formOf, RawBrowser } from "../support/raw-browser.ts";
import { ORIGIN, SESSION_COOKIE, visitSite } from "../website/support.ts";
import { EVERY, expectChallenge } from "./company-v01-support.ts";
import { startDraftSession } from "./session-token-agent.ts";

async function visit() {
  const { shop, agent } = await visitSite({}, { ...EVERY, domains: { "old.example": { version: "0.1" } } });
  const user = await startDraftSession(agent, ORIGIN);
  const browser = new RawBrowser(agent.fetch);
  const endpoint = user.company.poppy.web.browser_session_endpoint;
  const form = (assertion: string | undefined) => ({ method: "POST", body: formOf({ assertion }) });
  return {
    ...{ shop, agent, user, browser },
    post: (assertion: string | undefined) => user.send([endpoint, form(assertion)]),
    join: async (spoil?: Spoil) => browser.open(endpoint, form(await user.browserAssertion(spoil))),
    visitor: async () => JSON.parse((await browser.open(`${ORIGIN}/`)).html),
  };
}

test("0.1/5-l a browser assertion gets a cookie and a 303 to return_to", async () => {
  const { user, post } = await visit();
  for (const return_to of [`${ORIGIN}/a?b=c`, "https://help.shop.example/", "https://old.example/"]) {
    const { status, headers } = await post(await user.browserAssertion({ claims: { return_to } }));
    expect([status, headers.get("location")]).toEqual([303, return_to]);
    expect(headers.getSetCookie()[0]).toMatch(
      /^__Host-poppy_session=[\w-]+; Max-Age=86400; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
    );
  }
});

test("0.1/5-e 0.1/5-f 0.1/5-g 0.1/5-h 0.1/5-i a failed check gives a 400 page and no cookie", async () => {
  const { shop, agent, user, post } = await visit();
  const other = await shop.agent({ name: "other" });
  const now = agent.now();
  const used = await user.browserAssertion();
  expect((await post(used)).status).toBe(303);
  const spoiled = [
    { key: await makeKey() },
    { header: { typ: undefined } },
    { claims: { aud: user.company.issuer.token_endpoint } },
    { claims: { iat: now - 100, exp: now - 40 } },
    { claims: { exp: now + 61 } },
    { claims: { sub: "another" } },
    { claims: { session_id: "ses01_unknown" } },
    { claims: { session_id: (await startDraftSession(agent, ORIGIN, "0.2")).sessionId } },
    { key: other.key, header: { kid: other.key.kid }, claims: { iss: other.clientId } },
    ...[
      "https://evilshop.example/",
      "http://shop.example/",
      "https://shop.example@evil.example/",
      "https://shop.example:8443/",
      "/orders",
    ].map((return_to) => ({ claims: { return_to } })),
  ];
  for (const assertion of [
    used,
    undefined,
    ...(await Promise.all(spoiled.map((spoil) => user.browserAssertion(spoil)))),
  ]) {
    const { status, headers } = await post(assertion);
    expect([status, headers.get("content-type"), headers.getSetCookie()]).toEqual([
      400,
      expect.stringContaining("text/html"),
      [],
    ]);
  }
  const assertion = await user.browserAssertion({ claims: { aud: user.company.issuer.token_endpoint } });
  expectError(await user.start({ assertion }), 400, "invalid_grant", /typ/);
});

test("0.1/5-j 0.1/4.4-d the cookie follows the Session's sign-in and scopes, and outranks the browser's own login", async () => {
  const { user, browser, join, visitor } = await visit();
  const orders = () => browser.open(`${ORIGIN}/orders`);
  await join();
  browser.cookies.set("customer", "bob");
  expect(await visitor()).toMatchObject({ session: { id: user.sessionId }, scopes: [], hasOwnLogin: false });
  await user.signIn("poppy:write");
  expect(await visitor()).toMatchObject({ account: "alice", scopes: ["orders:write"] });
  expect(await orders()).toMatchObject({ status: 403, html: expect.stringContaining("scopes poppy:read.") });
  await user.signIn("poppy:read");
  expect((await orders()).status).toBe(200);
  await user.revoke();
  expect((await visitor()).account).toBeUndefined();
});

test("logging out on the website signs the Session out, until its Account Token is used again", async () => {
  const { user, browser, join, visitor } = await visit();
  await user.signIn();
  await join();
  await browser.open(`${ORIGIN}/logout`);
  expect((await visitor()).account).toBeUndefined();
  expectChallenge(await user.call("GET /orders"), 403, "sign_in_required");
  await user.refresh();
  expect((await visitor()).account).toBe("alice");
});

test("a sign-in for the MCP server alone does not sign the browser in", async () => {
  const { user, join, visitor } = await visit();
  const resource = user.mcpUrl;
  const code = await user.oauth.authorize({ scope: "poppy:read", resource });
  expect((await user.token({ ...code, resource })).body.signed_in).toBe(true);
  await join();
  expect((await visitor()).account).toBeUndefined();
});

test("0.1/5-k a cookie ends with its Session, or when another replaces it", async () => {
  const { shop, user, browser, join, visitor } = await visit();
  await user.signIn();
  await join();
  const first = browser.cookies.get(SESSION_COOKIE) ?? "";
  await join();
  const second = browser.cookies.get(SESSION_COOKIE) ?? "";
  browser.cookies.set(SESSION_COOKIE, first);
  expect((await visitor()).session).toBeUndefined();
  browser.cookies.set(SESSION_COOKIE, second);
  await shop.company.endSession(user.sessionId ?? "");
  expect(await visitor()).toEqual({ scopes: [], hasOwnLogin: false });
  expect((await join()).status).toBe(400);
});
