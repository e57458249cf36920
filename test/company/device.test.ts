import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { makeKey, random } from "../support/raw-agent.ts";
import { type Fields, RawBrowser } from "../support/raw-browser.ts";
import { SCOPES, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";
import { DEVICE_GRANT, startDevice, tokenProving } from "./sign-ins.ts";

const DEVICE = { ...PUBLIC, auth: { device: true } };

async function started(overrides?: Partial<CompanyOptions>, changes?: Fields) {
  const visit = await visitShop({ ...DEVICE, ...overrides });
  return { ...visit, ...(await startDevice(visit.user, changes)) };
}

test("Device Sign-In is offered only where it is switched on", async () => {
  const { shop, user } = await visitShop(PUBLIC);
  expect(user.company.issuer.device_authorization_endpoint).toBeUndefined();
  expect((await shop.fetch(`${shop.origin}/poppy/device`)).status).toBe(404);
  expectError(await user.token({ grant_type: DEVICE_GRANT, device_code: "a" }), 400, "unsupported_grant_type");
  expect((await visitShop(DEVICE)).user.company.issuer.grant_types_supported).toContain(DEVICE_GRANT);
});

describe("a device request", () => {
  test("gets two codes, neither of which is stored or traced", async () => {
    const { storage, dump } = faultyStorage();
    const { shop, reply, answer, poll } = await started({ storage });
    const { device_code, user_code } = reply.body;
    expect(reply.body).toEqual({
      device_code: expect.stringMatching(/^[\w-]{32,}$/),
      user_code: expect.stringMatching(/^[B-Z]{4}-[B-Z]{4}$/),
      verification_uri: "https://shop.example/poppy/device",
      verification_uri_complete: `https://shop.example/poppy/device?user_code=${user_code}`,
      expires_in: 600,
      interval: 5,
    });
    await answer();
    expect((await poll()).status).toBe(200);
    for (const code of [device_code, user_code])
      expect(JSON.stringify([await dump(), shop.events])).not.toContain(code);
  });

  test.for<[string, Fields, string]>([
    ["no assertion", { client_assertion: undefined }, "invalid_client"],
    ["no scope (1.0/4.7-i)", { scope: undefined }, "invalid_scope"],
    ["an unknown scope (1.0/4.7-i)", { scope: "orders:read admin" }, "invalid_scope"],
    ["an unknown resource (1.0/4.5-l)", { resource: "https://other.example" }, "invalid_target"],
  ])("with %s is refused", async ([, changes, error]) => {
    expectError((await started({}, changes)).reply, 400, error);
  });

  test("cannot have a scope that is kept for Direct Sign-In", async () => {
    const scopes = { ...SCOPES, "orders:write": { ...SCOPES["orders:write"], signInTypes: ["direct" as const] } };
    const { user, reply } = await started({ scopes });
    expectError(reply, 400, "invalid_scope", /orders:write/);
    expect((await user.signIn()).scope).toBe("orders:read orders:write");
  });

  test("can be refused for its type alone, also once it is approved (1.0/4.1-n)", async () => {
    const { shop, user, answer, poll } = await started();
    await answer();
    shop.company = shop.replica({ admit: (_, type) => (type === "device" ? "signed_out" : "accept") });
    expectError(await poll(), 400, "unauthorized_client");
    expectError((await startDevice(user)).reply, 400, "unauthorized_client");
    expect((await user.signIn()).access_token).toBeDefined();
  });
});

describe("a poll", () => {
  test("is pending, and is slowed down if it comes early", async () => {
    const { shop, poll } = await started();
    expectError(await poll(), 400, "authorization_pending");
    shop.advance(3);
    expectError(await poll(), 400, "slow_down");
    shop.advance(5);
    expectError(await poll(), 400, "authorization_pending");
  });

  test("gets tokens for the ticked scopes, once (1.0/4.7-o, 1.0/4.7-p)", async () => {
    const { user, answer, poll } = await started();
    await answer({ scope: "orders:read" });
    expect((await poll()).body).toMatchObject({ token_type: "Bearer", scope: "orders:read" });
    expectError(await poll(), 400, "invalid_grant");
    expect((await user.refresh()).status).toBe(200);
    expect((await user.call("GET /whoami")).body).toMatchObject({ account: "alice", scopes: ["orders:read"] });
  });

  test("gets no scope that the form added (1.0/4.7-g)", async () => {
    const { answer, poll } = await started({}, { scope: "orders:read" });
    await answer({ scope: ["orders:read", "orders:write"] });
    expect((await poll()).body.scope).toBe("orders:read");
  });

  test.for<[string, Fields]>([
    ["declined", { decision: "deny" }],
    ["ticked nothing (1.0/4.7-r)", { scope: undefined }],
  ])("gets access_denied if the customer %s", async ([, form]) => {
    const { answer, poll } = await started();
    await answer(form);
    expectError(await poll(), 400, "access_denied");
  });

  test.for([false, true])("gets expired_token after expires_in (approved: %s)", async (isApproved) => {
    const { shop, answer, poll } = await started();
    if (isApproved) await answer();
    shop.advance(600);
    await shop.company.maintain();
    expectError(await poll(), 400, "expired_token");
  });

  test.for<[string, Fields, string]>([
    ["no assertion", { client_assertion: undefined }, "invalid_client"],
    ["no device_code", { device_code: undefined }, "invalid_request"],
    ["an unknown device_code", { device_code: random() }, "invalid_grant"],
    ["an unknown resource", { resource: "https://other.example" }, "invalid_target"],
  ])("with %s is refused, and spends nothing", async ([, changes, error]) => {
    const { answer, poll } = await started();
    await answer();
    expectError(await poll(changes), 400, error);
    expect((await poll()).status).toBe(200);
  });

  test("gets nothing for another Agent, the user code or the code grant", async () => {
    const { shop, user, reply, fields, answer, poll } = await started();
    await answer();
    const other = await (await shop.agent({ name: "other" })).visit(shop.origin);
    expectError(await other.token(fields), 400, "invalid_grant");
    expectError(await poll({ device_code: reply.body.user_code }), 400, "invalid_grant");
    expectError(await user.token({ grant_type: "authorization_code", code: fields.device_code }), 400, "invalid_grant");
    expect((await poll()).status).toBe(200);
  });

  test("that is sent again with a nonce is not slowed down", async () => {
    const { user, fields } = await started({ auth: { device: true, dpopNonces: true } });
    const key = await makeKey();
    const nonce = (await tokenProving(user, key, fields)).headers.get("dpop-nonce");
    expectError(await tokenProving(user, key, fields, { claims: { nonce } }), 400, "authorization_pending");
  });

  test("wins once among ten", async () => {
    const { shop, answer, poll } = await started();
    await answer();
    const outcomes = (await times(10, () => poll())).map(({ body }) => body.error ?? "tokens");
    expect(outcomes.sort()).toEqual([...Array(9).fill("invalid_grant"), "tokens"]);
    expect(await shop.company.connectedAgents("alice")).toHaveLength(1);
  });
});

describe("the device page", () => {
  test("approves nothing by being opened, even for a customer who allowed it all before (1.0/4.3-h)", async () => {
    const { user, open, poll } = await started();
    await user.signIn();
    expect((await open()).status).toBe(200);
    expectError(await poll(), 400, "authorization_pending");
  });

  test("comes after the login, names the Agent, shows the code, and cannot be framed", async () => {
    const { shop, user, reply, open } = await started();
    user.browser.cookies.clear();
    const login = await open();
    const next = login.url.searchParams.get("next") ?? "";
    expect(await shop.company.agentSigningIn(next)).toMatchObject({ domain: "agent.example" });
    const page = await user.browser.submit(login);
    expect(page.html).toMatch(/<h1>[^<]*agent\.example/);
    expect(page.html).toContain(`>${reply.body.user_code}<`);
    expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  });

  test("takes a typed code in any spelling", async () => {
    const { user, reply } = await started();
    const code: string = reply.body.user_code;
    const form = await user.browser.open(reply.body.verification_uri);
    const wide = code.replace(/[A-Z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
    for (const user_code of [code, code.toLowerCase(), code.replace("-", ""), ` ${code.replace("-", " – ")} `, wide]) {
      expect((await user.browser.submit(form, { user_code })).html, user_code).toContain(`>${code}<`);
    }
  });

  test("shows a wrong code again, escaped", async () => {
    const { user, reply } = await started();
    const page = await user.browser.open(`${reply.body.verification_uri}?user_code="><b>`);
    expect(page.status).toBe(400);
    expect(page.html).toContain('value="&quot;&gt;&lt;b&gt;"');
  });

  test("after ten wrong codes takes none from that address for a minute, on any replica", async () => {
    const { shop, reply } = await started();
    const enter = (code: string, address = "203.0.113.1") =>
      shop.company.fetch(new Request(`${reply.body.verification_uri}?user_code=${code}`), { address });
    for (let guess = 0; guess < 10; guess++) expect((await enter(`AAAA-000${guess}`)).status).toBe(400);
    shop.company = shop.replica();
    const refused = await enter(reply.body.user_code);
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
    expect((await enter(reply.body.user_code, "203.0.113.2")).status).toBe(303);
    shop.advance(60);
    expect((await enter(reply.body.user_code)).status).toBe(303);
  });

  test("gives guesses that come at once no more turns, and counts no right code", async () => {
    const { user, reply, open } = await started();
    for (let reloads = 0; reloads < 12; reloads++) expect((await open()).status).toBe(200);
    const pages = await times(40, (n) => user.browser.open(`${reply.body.verification_uri}?user_code=AAAA-${n}`));
    expect(pages.filter(({ status }) => status === 400)).toHaveLength(10);
    expect((await open()).status).toBe(429);
  });

  test("refuses a form from another site, for another account or without its ticket", async () => {
    const { shop, user, open, poll } = await started();
    const page = await open();
    const bob = new RawBrowser(shop.fetch);
    bob.cookies.set("customer", "bob");
    const answers = [
      await user.browser.submit(page, {}, { origin: "https://other.example" }),
      await user.browser.submit(page, { ticket: undefined }),
      await bob.submit(page),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403]);
    expectError(await poll(), 400, "authorization_pending");
  });

  test("takes no answer after the expiry", async () => {
    const { shop, user, open } = await started();
    const page = await open();
    shop.advance(600);
    expect([(await user.browser.submit(page)).status, (await open()).status]).toEqual([409, 400]);
  });

  test("takes one answer when several customers give theirs at once, and the tokens are that customer's", async () => {
    const { shop, user, reply, poll } = await started();
    const forms = await times(6, async (n) => {
      const browser = new RawBrowser(shop.fetch);
      browser.cookies.set("customer", `c${n}`);
      return { browser, page: await browser.open(reply.body.verification_uri_complete) };
    });
    const statuses = await Promise.all(forms.map(async ({ browser, page }) => (await browser.submit(page)).status));
    expect(statuses.toSorted()).toEqual([200, 409, 409, 409, 409, 409]);
    await poll();
    expect((await user.call("GET /whoami")).body.account).toBe(`c${statuses.indexOf(200)}`);
  });
});
