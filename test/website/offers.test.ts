import { describe, expect, test } from "vitest";
import { openShop, visitShop } from "../support/shop.ts";
import { joinSite, ORIGIN, visitSite } from "./support.ts";

const SCOPE = "poppy:browser-sign-in";
const ENDPOINT = `${ORIGIN}/poppy/browser-session`;

describe("a Company with a website and nothing else", () => {
  test("is joined signed out, with no issuer", async () => {
    const { user, browser } = await visitSite({}, { actions: undefined, scopes: undefined, signIn: undefined });
    expect(Object.keys(user.company.poppy)).toEqual(["protocol_version", "organization", "web"]);
    await browser.join();
    expect(await browser.visitor()).toMatchObject({ session: { userId: user.userId }, scopes: [] });
  });

  test("1.0/6-t: supports the browser's scope if it has sign-in", async () => {
    const { user, browser } = await joinSite({}, { actions: undefined, scopes: undefined });
    expect(Object.keys(user.company.poppy.auth.scopes)).toEqual([SCOPE]);
    expect(await browser.visitor()).toMatchObject({ account: "alice", scopes: [SCOPE] });
  });

  test("1.0/6-t: grants that scope by Mediated Sign-In if it has no other", async () => {
    const mediated = { fields: [{ name: "pin", label: "PIN", secret: true }], check: () => "alice" };
    const { user, browser } = await visitSite(
      {},
      { actions: undefined, scopes: undefined, signIn: undefined, auth: { mediated } },
    );
    await user.token({
      grant_type: "https://personalagentprotocol.org/grant/mediated-sign-in",
      scope: SCOPE,
      pin: "1",
    });
    await browser.join();
    expect(await browser.visitor()).toMatchObject({ account: "alice" });
  });
});

describe("a website that is disabled", () => {
  test("1.0/6-c: lists and serves no join, and has no scope for one", async () => {
    const { shop, user } = await visitShop({ origin: ORIGIN, website: "disabled" });
    expect(user.company.poppy.web).toEqual({ disabled: true });
    expect(user.company.poppy.auth.scopes).not.toHaveProperty([SCOPE]);
    expect((await shop.fetch(ENDPOINT)).status).toBe(404);
  });

  test("1.0/6-d: needs an API or a Company Agent", async () => {
    const { replica } = await openShop({ origin: ORIGIN });
    expect(() => replica({ website: "disabled", actions: [] })).toThrow("another way in");
    expect(() =>
      replica({ website: "disabled", actions: [], conversations: { description: "Chat", agent() {} } }),
    ).not.toThrow();
  });
});

describe("a website that is unscoped", () => {
  test("1.0/6-ai: gives all of the account for the browser's scope, on the website alone", async () => {
    const { user, browser } = await visitSite({ unscoped: true });
    await browser.join();
    expect((await browser.open(`${ORIGIN}/orders`)).status).toBe(403);
    await user.signIn({ scope: SCOPE });
    await browser.join();
    expect([(await browser.open(`${ORIGIN}/orders`)).status, (await user.call("GET /orders")).status]).toEqual([
      200, 403,
    ]);
  });

  test("1.0/6-aj: says so in the scope's description, whatever the Company wrote", async () => {
    const scopes = { [SCOPE]: { description: "Harmless", changes: "none", personalData: false } } as const;
    const { auth } = (await visitSite({ unscoped: true }, { scopes, actions: [] })).user.company.poppy;
    expect(auth.scopes[SCOPE]).toContain("anything that your account can do");
    expect(auth.scope_hints[SCOPE]).toEqual({ changes: "irreversible", personal_data: true });
  });

  test("1.0/6-ak: asks the User in Direct and Device Sign-In, who can leave it out", async () => {
    const { user } = await visitSite({ unscoped: true }, { auth: { device: true } });
    user.browser.cookies.set("customer", "alice");
    const device = (await user.post("device_authorization_endpoint", { scope: SCOPE })).body;
    const { url, verifier } = user.authorization({ prompt: undefined });
    const consent = await user.browser.open(url);
    for (const { html } of [consent, await user.browser.open(device.verification_uri_complete)]) {
      expect(html).toContain("anything that your account can do");
    }
    const code = (await user.browser.submit(consent, { scope: "orders:read" })).leftFor?.searchParams.get("code") ?? "";
    const fields = {
      grant_type: "authorization_code",
      code,
      code_verifier: verifier,
      redirect_uri: user.agent.redirectUri,
    };
    expect((await user.token(fields)).body.scope).toBe("orders:read");
  });

  test("1.0/6-al, 1.0/6-am, 1.0/6-an: is marked so beside its join, on every domain", async () => {
    const { agent } = await visitSite({ unscoped: true }, { domains: { "shop-uk.example": "serve" } });
    for (const origin of [ORIGIN, "https://shop-uk.example"]) {
      expect((await agent.discover(origin)).poppy.web).toEqual({ browser_session_endpoint: ENDPOINT, unscoped: true });
    }
  });

  test("is not the default", async () => {
    expect((await visitSite()).user.company.poppy.web).toEqual({ browser_session_endpoint: ENDPOINT });
  });
});

test.each([
  [{}, "logout function"],
  [{ home: "//other.example", logout: () => [] }, "website.home"],
  [null, "must be an object"],
  [true, "must be an object"],
])("the option website: %j is refused at the start", async (website, advice) => {
  const { replica } = await openShop({ origin: ORIGIN });
  expect(() => replica({ website: website as never })).toThrow(advice);
});
