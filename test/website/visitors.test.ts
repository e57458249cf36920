import { describe, expect, test } from "vitest";
import { makeKey, random } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { joinSite, ORIGIN, SESSION_COOKIE, visitSite } from "./support.ts";

const NOBODY = { scopes: [], hasOwnLogin: false };

describe("a joined browser", () => {
  test("1.0/6-af: is in the API's Session, with the account and scopes of step 2", async () => {
    const { user, browser } = await visitSite();
    await user.signIn();
    await user.refresh({ scope: "orders:read poppy:browser-sign-in" });
    await browser.join();
    const { session, agent } = (await user.call("GET /whoami")).body;
    const scopes = ["orders:read", "poppy:browser-sign-in"];
    expect(await browser.visitor()).toEqual({ session, agent, account: "alice", scopes, hasOwnLogin: false });
  });

  test("1.0/6-af: stays signed out if step 2 was, though its Session signs in", async () => {
    const { user, browser } = await visitSite();
    await browser.join();
    await user.signIn();
    const { session, agent } = (await user.call("GET /whoami")).body;
    expect(await browser.visitor()).toEqual({ ...NOBODY, session, agent });
  });

  test.each(["sign-out", "disconnect", "logout"])(
    "1.0/6-ag: loses the account at a %s, and keeps the Session",
    async (how) => {
      const { shop, agent, user, browser } = await joinSite();
      const before = await browser.visitor();
      if (how === "sign-out") await user.revoke();
      else if (how === "disconnect") await shop.company.disconnect("alice", agent.clientId);
      else await browser.post("/logout", {});
      expect(await browser.visitor()).toEqual({ ...NOBODY, session: before.session, agent: before.agent });
    },
  );

  test("1.0/6-ah: is nobody once the Company ends its Session", async () => {
    const { shop, browser } = await joinSite();
    await shop.company.endSession((await browser.visitor()).session.id);
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test("1.0/6-ah: is nobody once its Session has run out", async () => {
    const { shop, browser } = await joinSite({}, { lifetimes: { session: 600 } });
    shop.advance(599);
    expect(await browser.visitor()).toHaveProperty("account");
    shop.advance(1);
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test("1.0/5.5-d: is not carried over to the User's next Session", async () => {
    const { shop, user, browser } = await joinSite();
    await shop.company.endSession((await browser.visitor()).session.id);
    user.sid = random();
    expect((await user.call("GET /whoami")).body.account).toBe("alice");
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test.for(["refuse", undefined, false])("is nobody once admit gives %s for its Agent", async (answer) => {
    const { shop, browser } = await joinSite();
    shop.company = shop.replica({ admit: () => answer as "refuse" });
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test("1.0/6-ai, 1.0/6-ao: has only its scopes, and is told which are missing", async () => {
    const { shop, user, browser } = await visitSite();
    await browser.join();
    expect((await browser.open(`${ORIGIN}/orders`)).html).toContain("scopes orders:read poppy:browser-sign-in.");
    await user.signIn({ scope: "orders:read poppy:browser-sign-in" });
    await browser.join();
    expect((await browser.open(`${ORIGIN}/orders`)).status).toBe(200);
    expect(await browser.move()).toMatchObject({ status: 403, html: expect.stringContaining("scopes orders:write.") });
    expect(shop.ledger).toEqual([]);
  });

  test("1.0/6-ap: a rejoin replaces the cookie and its sign-in, and the old cookie is dead", async () => {
    const { user, browser } = await joinSite();
    const old = browser.cookies.get(SESSION_COOKIE) ?? "";
    user.accessToken = undefined;
    await browser.join();
    expect(await browser.visitor()).toMatchObject({ scopes: [], session: {} });
    await user.refresh();
    await browser.join();
    expect(await browser.visitor()).toMatchObject({ account: "alice" });
    browser.cookies.set(SESSION_COOKIE, old);
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test("cannot consent, enter a device code or see connected agents, even with a login of its own", async () => {
    const { user, browser } = await visitSite({}, { auth: { device: true } });
    browser.cookies.set("customer", "alice");
    const consent = await browser.open(user.authorization().url);
    const device = (await user.post("device_authorization_endpoint", { scope: "orders:read" })).body;
    await browser.join();
    expect((await browser.submit(consent)).status).toBe(403);
    for (const url of [user.authorization().url, device.verification_uri_complete, `${ORIGIN}/poppy/agents`]) {
      expect((await browser.open(url)).status).toBe(403);
    }
  });

  test("counts against its User's rate limit", async () => {
    const { browser } = await joinSite({}, { limits: { requestsPerUser: 3 } });
    await browser.visitor();
    const { status, headers } = await browser.open(ORIGIN);
    expect([status, headers.has("retry-after")]).toEqual([429, true]);
  });
});

describe("a browser's own login", () => {
  test("1.0/6-ac: outlasts a join without a token, with no limit of scopes", async () => {
    const { shop, browser } = await visitSite();
    browser.cookies.set("customer", "bob");
    await browser.join();
    const visitor = await browser.visitor();
    expect(visitor).toMatchObject({
      account: "bob",
      hasOwnLogin: true,
      scopes: expect.arrayContaining(["orders:write"]),
    });
    await shop.company.endSession(visitor.session.id);
    expect(await browser.visitor()).toMatchObject({ account: "bob" });
  });

  test("1.0/6-ad: is ended by a signed-in join, and does not come back", async () => {
    const { user, browser } = await visitSite();
    browser.cookies.set("customer", "bob");
    await user.signIn();
    await browser.join();
    user.accessToken = undefined;
    await browser.join();
    expect(await browser.visitor()).not.toHaveProperty("account");
  });

  test("1.0/6-ad: counts for nothing after a signed-in join, even if its cookie remains", async () => {
    const { shop, user, browser } = await joinSite();
    browser.cookies.set("customer", "bob");
    const { account, session } = await browser.visitor();
    expect(account).toBe("alice");
    await user.revoke();
    expect(await browser.visitor()).not.toHaveProperty("account");
    await shop.company.endSession(session.id);
    expect(await browser.visitor()).toEqual(NOBODY);
  });

  test("a cookie that the Company did not set is nobody's", async () => {
    const { agent } = await joinSite();
    for (const value of [random(), "%", '"', "%00", ""]) {
      const page = await new RawBrowser(agent.fetch).open(ORIGIN, {
        headers: { cookie: `${SESSION_COOKIE}=${value}` },
      });
      expect(JSON.parse(page.html)).toEqual(NOBODY);
    }
  });
});

describe("a page that an Agent fetches", () => {
  test("is in its Session, and signed out whatever comes with it", async () => {
    const { user } = await joinSite();
    const { session, agent } = (await user.call("GET /whoami")).body;
    const page = await user.call(`GET ${ORIGIN}/`, { headers: { cookie: "customer=alice" } });
    expect(page.body).toEqual({ ...NOBODY, session, agent });
  });

  test("1.0/5.2-o: gets invalid_session if its header fails a check", async () => {
    const { user } = await visitSite();
    for (const session of [{ key: await makeKey() }, { claims: { htu: `${ORIGIN}/other` } }]) {
      const page = await user.call(`GET ${ORIGIN}/`, { session });
      expect(page).toMatchObject({ status: 400, body: { error: "invalid_session" } });
    }
  });
});
