import type { OidcSignIn } from "papaver/company";
import { expect, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { visitShop } from "../support/shop.ts";
import { CLIENT_SECRET, startProvider } from "./provider.ts";

async function atTheLoginPage(options: Partial<OidcSignIn["oidc"]> = {}, client: object = {}) {
  const provider = await startProvider();
  const oidc = { issuer: provider.issuer, clientId: "shop", clientSecret: CLIENT_SECRET, ...options };
  const { shop, user } = await visitShop({ signIn: { oidc } });
  const redirect_uris = [`${shop.origin}/poppy/login/callback`];
  provider.configure({ clients: [{ client_id: "shop", client_secret: CLIENT_SECRET, redirect_uris, ...client }] });
  const { url, verifier } = user.authorization();
  const page = await user.browser.open(url);
  /** Gives the URL at which the provider sends the browser back. */
  const logIn = async () => new RawBrowser().clickThrough((await user.browser.submit(page)).leftFor ?? "");
  return { provider, shop, user, url, verifier, page, logIn };
}

test.each([
  ["a secret", {}, {}],
  ["no secret", { clientSecret: undefined }, { client_secret: undefined, token_endpoint_auth_method: "none" }],
])("oidc-provider is the login behind our issuer, for a client with %s", async (_, options, client) => {
  const { user, page, verifier, logIn } = await atTheLoginPage(options, client);
  expect(page.html).toContain(`to connect ${new URL(user.agent.origin).host}`);
  const consent = await user.browser.open(await logIn());
  expect(consent.html).toContain("Carol Díaz");
  const code = (await user.browser.submit(consent)).leftFor?.searchParams.get("code") ?? "";
  const redirect_uri = user.agent.redirectUri;
  await user.token({ grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri });
  expect((await user.call("GET /whoami")).body.account).toBe("carol");
});

test("another replica finishes the login, which lasts a quarter of an hour", async () => {
  const { shop, user, url, logIn } = await atTheLoginPage();
  const back = await logIn();
  shop.company = shop.replica();
  expect((await user.browser.open(back)).html).toContain("Allow");
  shop.advance(15 * 60 + 1);
  expect((await user.browser.open(url)).html).toContain("<h1>Log in");
});

test("account() chooses the account, or refuses the login", async () => {
  const mapped = await atTheLoginPage({ account: ({ sub }) => ({ id: "c-17", name: `Customer ${sub}` }) });
  expect((await mapped.user.browser.open(await mapped.logIn())).html).toContain("Customer carol");
  const refused = await atTheLoginPage({ account: () => undefined });
  expect((await refused.user.browser.open(await refused.logIn())).status).toBe(403);
});

test("the way back works in no other browser, with nothing altered, and once", async () => {
  const { user, page, logIn } = await atTheLoginPage();
  const back = await logIn();
  const other = new RawBrowser();
  expect((await other.open(back)).status).toBe(400);
  await other.submit(page);
  expect((await other.open(back)).status).toBe(400);
  for (const name of ["state", "iss", "code"]) {
    const altered = new URL(back);
    altered.searchParams.set(name, "other");
    expect((await user.browser.open(altered)).status, name).toBe(400);
  }
  expect((await user.browser.open(back)).status).toBe(200);
  expect((await user.browser.open(back)).status).toBe(400);
});

test("a login leads only back to this site, and a made-up cookie is no login", async () => {
  const { shop, user, url, page } = await atTheLoginPage();
  for (const next of ["//other.example/", "https://other.example/", "/\\other.example", `blob:${shop.origin}/x`]) {
    expect((await user.browser.submit(page, { next })).status, next).toBe(400);
  }
  for (const cookie of ["carol", "a.b.c.d.e", "%"]) {
    user.browser.cookies.set("poppy_login", cookie);
    expect((await user.browser.open(url)).html).toContain("<h1>Log in");
  }
});

test("a cancelled login says so", async () => {
  const { provider, user, logIn } = await atTheLoginPage();
  provider.refuses = true;
  expect(await user.browser.open(await logIn())).toMatchObject({
    status: 403,
    html: expect.stringContaining("cancelled"),
  });
});

test("an error from the provider is reported to the Company, unless another issuer sent it", async () => {
  const { shop, provider, user, logIn } = await atTheLoginPage();
  provider.refuses = true;
  const back = await logIn();
  back.searchParams.set("error", "invalid_scope");
  expect((await user.browser.open(back)).status).toBe(400);
  expect(String(shop.takeFaults())).toContain("invalid_scope");
  back.searchParams.set("error", "access_denied");
  back.searchParams.set("iss", "https://other.example");
  expect([(await user.browser.open(back)).status, shop.takeFaults()]).toEqual([400, []]);
});

test("max_age holds although the browser takes it out of the URL", async () => {
  const { user, page, logIn } = await atTheLoginPage({ parameters: { max_age: "300" } });
  const url = new URL((await user.browser.submit(page)).leftFor ?? "");
  url.searchParams.delete("max_age");
  expect((await user.browser.open(await new RawBrowser().clickThrough(url))).status).toBe(400);
  expect((await user.browser.open(await logIn())).html).toContain("Allow");
});

test("an outage is 503, and a wrong secret is reported to the Company", async () => {
  const { provider, shop, user, logIn } = await atTheLoginPage({ clientSecret: "wrong" });
  const back = await logIn();
  provider.isDown = true;
  expect([(await user.browser.open(back)).status, shop.takeFaults().length]).toEqual([503, 1]);
  provider.isDown = false;
  expect((await user.browser.open(back)).status).toBe(400);
  expect(String(shop.takeFaults())).toContain("invalid_client");
});
