import { describe, expect, test } from "vitest";
import { hash } from "../support/raw-agent.ts";
import { type Fields, RawBrowser } from "../support/raw-browser.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { PUBLIC } from "./expectations.ts";

const CALLBACK = "https://agent.example/callback";
const answerIn = (url: URL | undefined) => url && Object.fromEntries(url.searchParams);

/** A customer who is logged in, at the page that an authorization request leads to. */
async function openConsent(changes: Fields = {}, metadata = {}) {
  const visit = await visitShop(PUBLIC);
  const { agent, user } = visit;
  Object.assign(agent.metadata, metadata);
  user.browser.cookies.set("customer", "alice");
  const { url, verifier } = user.authorization(changes);
  const redeem = (back?: URL) =>
    user.token({
      grant_type: "authorization_code",
      code: answerIn(back)?.code,
      code_verifier: verifier,
      redirect_uri: CALLBACK,
    });
  return { ...visit, browser: user.browser, page: await user.browser.open(url), redeem };
}

describe("an authorization request gets an error page, and no redirect, if", () => {
  const listed = ["http://127.0.0.1/cb", "https://agent.example/cb?a=1", CALLBACK];
  test.for<[string, Fields]>([
    ["client_id is missing", { client_id: undefined }],
    [
      "client_id is repeated",
      { client_id: ["https://agent.example/client.json", "https://agent.example/client.json"] },
    ],
    ["client_id serves nothing", { client_id: "https://agent.example/none" }],
    ["redirect_uri is missing", { redirect_uri: undefined }],
    ["redirect_uri is repeated", { redirect_uri: [CALLBACK, CALLBACK] }],
    ["state is too long to send back", { state: "a".repeat(2049) }],
    ...[
      "https://other.example/callback",
      "https://agent.example/Callback",
      "https://AGENT.example/callback",
      "https://agent.example:8443/callback",
      "https://agent.example/cb?a=2",
      `${CALLBACK}/`,
      `${CALLBACK}/../callback`,
      `${CALLBACK}?a=1`,
      `${CALLBACK}#a`,
      "http://127.0.0.1:8080/other",
      "http://localhost:8080/cb",
      "http://127.0.0.1:99999/cb",
      "http://127.0.0.1:80@other.example/cb",
    ].map((redirect_uri): [string, Fields] => [`redirect_uri is ${redirect_uri} (1.0/4.2-d)`, { redirect_uri }]),
  ])("%s", async ([, changes]) => {
    const { page } = await openConsent(changes, { redirect_uris: listed });
    expect([page.status, page.leftFor]).toEqual([400, undefined]);
    expect(page.html).toContain("This did not work");
  });

  test.for([
    "javascript:alert(1)",
    "data:text/html,a",
    "app://callback",
    "http://agent.example/callback",
    "https://otheragent.example/callback",
    "https://agent.example@other.example/callback",
    "https://agent.example/callback#a",
    "https://agent.example/call\r\nback",
    "http://127.0.0.1.other.example/callback",
  ])("the Agent lists and sends the redirect URI %j (1.0/3-j)", async (redirect_uri) => {
    const { page } = await openConsent({ redirect_uri }, { redirect_uris: [redirect_uri] });
    expect([page.status, page.leftFor]).toEqual([400, undefined]);
  });
});

test.for<[string, Fields, string]>([
  ["response_type is missing", { response_type: undefined }, "invalid_request"],
  ["response_type is token (1.0/4.2-a)", { response_type: "token" }, "unsupported_response_type"],
  ["response_type is repeated", { response_type: ["code", "code"] }, "invalid_request"],
  ["response_mode is fragment", { response_mode: "fragment" }, "invalid_request"],
  ["PKCE is missing (1.0/4.2-a)", { code_challenge: undefined, code_challenge_method: undefined }, "invalid_request"],
  ["code_challenge is missing", { code_challenge: undefined }, "invalid_request"],
  ["code_challenge is short", { code_challenge: "a".repeat(42) }, "invalid_request"],
  ["code_challenge is padded", { code_challenge: `${hash("a")}=` }, "invalid_request"],
  ["code_challenge_method is missing", { code_challenge_method: undefined }, "invalid_request"],
  ["code_challenge_method is plain", { code_challenge_method: "plain" }, "invalid_request"],
  ["code_challenge_method is unknown", { code_challenge_method: "s256" }, "invalid_request"],
  ["scope is missing (1.0/4.7-i)", { scope: undefined }, "invalid_scope"],
  ["scope is blank (1.0/4.7-i)", { scope: " " }, "invalid_scope"],
  ["a scope is unknown (1.0/4.7-i)", { scope: "orders:read constructor" }, "invalid_scope"],
  ["scope is repeated", { scope: ["orders:read", "orders:write"] }, "invalid_request"],
  ["state is repeated", { state: ["the-state", "other"] }, "invalid_request"],
  ["resource is not served (1.0/4.5-l)", { resource: "https://shop.example/other" }, "invalid_target"],
])("an authorization request is sent back, with iss and state (1.0/4.2-e), if %s", async ([, changes, error]) => {
  const { page } = await openConsent(changes);
  expect(page.leftFor?.href).toContain(`${CALLBACK}?`);
  const error_description = expect.any(String);
  expect(answerIn(page.leftFor)).toEqual({ error, error_description, state: "the-state", iss: PUBLIC.origin });
});

test.for([
  ["http://127.0.0.1/cb", "http://127.0.0.1:5000/cb", "?"],
  ["http://[::1]:1/cb", "http://[::1]:5000/cb", "?"],
  ["https://app.agent.example/cb", "https://app.agent.example/cb", "?"],
  ["https://agent.example/cb?a=%20+b", "https://agent.example/cb?a=%20+b", "&"],
])("the redirect URI %s may be sent as %s", async ([listed, redirect_uri, joint]) => {
  const { browser, page } = await openConsent({ redirect_uri }, { redirect_uris: [listed] });
  expect((await browser.submit(page)).headers.get("location")).toContain(`${redirect_uri}${joint}code=`);
});

describe("the consent page", () => {
  test("names the Agent and its domain, warns, and lists each scope (1.0/10.8-a, 1.0/10.8-b, 1.0/10.8-c)", async () => {
    const { page } = await openConsent({}, { client_name: "Your Bank" });
    expect(page.html).toMatch(/<h1>[^<]*agent\.example/);
    expect(page.html).toMatch(/calls itself .*Your Bank/);
    expect(page.html).toContain("only if you have just asked");
    expect(page.html).toMatch(/See your orders.*Change your orders/s);
  });

  test("escapes what the Agent says about itself", async () => {
    const metadata = { client_name: '<b id="x">\u202eA', logo_uri: 'https://agent.example/a?"><b id="x">' };
    const { page } = await openConsent({ state: '"><b id="x">' }, metadata);
    expect(page.html).toContain("&lt;b id=&quot;x&quot;&gt; A");
    expect(page.html).not.toMatch(/<b id|\u202e/);
  });

  test.for<[string, string | Buffer, string | undefined]>([
    ["a PNG", Buffer.from("89504e470d0a1a0aff00", "hex"), "image/png"],
    ["an SVG", '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml"],
    ["a page", "<!doctype html><p><svg ></svg>", undefined],
    ["too large", `<svg >${" ".repeat(100_000)}</svg>`, undefined],
  ])("never links to the Agent's logo, and fetches it once, if it is %s", async ([, file, type]) => {
    const { agent, user } = await visitShop(PUBLIC);
    Object.assign(agent.metadata, { logo_uri: `${agent.origin}/logo` });
    agent.routes.set("/logo", () => new Response(file, { headers: { "content-type": "image/png" } }));
    user.browser.cookies.set("customer", "alice");
    for (let round = 0; round < 2; round++) {
      const { status, html } = await user.browser.open(user.authorization().url);
      const images = [...html.matchAll(/<img src="([^"]*)"/g)].map(([, source]) => source);
      expect([status, images]).toEqual([
        200,
        type ? [`data:${type};base64,${Buffer.from(file).toString("base64")}`] : [],
      ]);
    }
    expect(agent.served.filter((path) => path === "/logo")).toHaveLength(1);
  });

  test.for<[string, () => Response]>([
    ["never finishes", () => new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from("<svg ")) }))],
    ["redirects without end", () => new Response(null, { status: 302, headers: { location: "/logo" } })],
    ["redirects to a file", () => new Response(null, { status: 302, headers: { location: "data:image/png,x" } })],
    ["sends endless declarations", () => new Response("<!a> ".repeat(19_000))],
  ])("comes without a logo whose host %s, however long metadata may take", async ([, answer]) => {
    const { agent, user } = await visitShop({ ...PUBLIC, limits: { metadataSeconds: 600 } });
    Object.assign(agent.metadata, { logo_uri: `${agent.origin}/logo` });
    agent.routes.set("/logo", answer);
    user.browser.cookies.set("customer", "alice");
    const first = await user.browser.open(user.authorization().url);
    expect([first.status, first.html.includes("<img")]).toEqual([200, false]);
    const served = agent.served.length;
    expect((await user.browser.open(user.authorization().url)).status).toBe(200);
    expect(agent.served).toHaveLength(served);
  });

  test("cannot be framed or cached, and runs no script", async () => {
    const { page } = await openConsent();
    expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none';.* frame-ancestors 'none'$/);
    expect(page.headers.get("content-security-policy")).not.toContain("script-src");
    expect(Object.fromEntries(page.headers)).toMatchObject({ "x-frame-options": "DENY", "cache-control": "no-store" });
  });

  test("sends a code, the state as it came, and iss (1.0/4.2-e)", async () => {
    const state = "a b+c&d=é\0";
    const { browser, page } = await openConsent({ state });
    const back = await browser.submit(page);
    expect(back.status).toBe(303);
    expect(answerIn(back.leftFor)).toEqual({ code: expect.any(String), state, iss: PUBLIC.origin });
  });

  test("grants only the scopes that are ticked, and says so (1.0/4.7-p)", async () => {
    const { user, browser, page, redeem } = await openConsent();
    const tokens = await redeem((await browser.submit(page, { scope: "orders:read" })).leftFor);
    expect(tokens.body.scope).toBe("orders:read");
    expect((await user.call("GET /whoami")).body.scopes).toEqual(["orders:read"]);
  });

  test("grants no scope that was not requested, whatever the form says (1.0/4.7-g)", async () => {
    const { browser, page, redeem } = await openConsent({ scope: "orders:read" });
    const back = await browser.submit(page, {
      scope: ["orders:read", "orders:write"],
      redirect_uri: "https://a.example",
    });
    expect((await redeem(back.leftFor)).body.scope).toBe("orders:read");
  });

  test.for<[string, Fields]>([
    ["Decline", { decision: "deny" }],
    ["no button", { decision: undefined }],
    ["Allow with no scope ticked (1.0/4.7-r)", { scope: undefined }],
  ])("answers %s with access_denied and iss (1.0/4.2-e)", async ([, changes]) => {
    const { browser, page } = await openConsent();
    const answer = answerIn((await browser.submit(page, changes)).leftFor);
    expect(answer).toMatchObject({ error: "access_denied", state: "the-state", iss: PUBLIC.origin });
    expect(answer).not.toHaveProperty("code");
  });

  test("can be reloaded, and either copy submitted at any replica", async () => {
    const { shop, browser, page, redeem } = await openConsent();
    const reloaded = await browser.open(page.url);
    shop.company = shop.replica();
    expect((await redeem((await browser.submit(reloaded)).leftFor)).status).toBe(200);
    expect((await redeem((await browser.submit(page)).leftFor)).status).toBe(200);
  });

  test.for(["consent", "none", undefined])("is shown again for prompt=%s, scopes granted or not", async (prompt) => {
    const { user } = await signInAtShop();
    expect((await user.browser.open(user.authorization({ prompt }).url)).html).toContain("Allow");
  });

  test("leaves earlier tokens alone while it is open, and after a decline (1.0/4.7-m)", async () => {
    const { user } = await signInAtShop();
    const page = await user.browser.open(user.authorization().url);
    expect((await user.call("GET /orders")).status).toBe(200);
    await user.browser.submit(page, { decision: "deny" });
    expect((await user.call("GET /orders")).status).toBe(200);
    expect((await user.refresh()).status).toBe(200);
  });
});

describe("a consent form gives no code if", () => {
  type Opened = Awaited<ReturnType<typeof openConsent>>;
  const ticketOn = (html: string) => /name="ticket" value="([^"]+)"/.exec(html)?.[1] ?? "";
  const after = (change: (opened: Opened) => unknown) => (opened: Opened) => {
    change(opened);
    return opened.browser.submit(opened.page);
  };
  const edited = (part: number, value: string) => (opened: Opened) =>
    opened.browser.submit(opened.page, { ticket: ticketOn(opened.page.html).split(".").with(part, value).join(".") });

  test.for<[string, (opened: Opened) => ReturnType<RawBrowser["submit"]>]>([
    ["it has no ticket", ({ browser, page }) => browser.submit(page, { ticket: undefined })],
    ["its ticket is for another request", edited(0, Buffer.from("?scope=orders:write").toString("base64url"))],
    ["its ticket's time is changed", edited(1, "99999999999999")],
    ["its ticket's signature is changed", edited(2, "_".repeat(43))],
    ["it comes from another origin", ({ browser, page }) => browser.submit(page, {}, { origin: "https://a.example" })],
    [
      "it comes from another site that hides its origin",
      ({ browser, page }) => browser.submit(page, {}, { origin: "null", "sec-fetch-site": "cross-site" }),
    ],
    ["it was shown to another account", after(({ browser }) => browser.cookies.set("customer", "bob"))],
    ["the customer has logged out", after(({ browser }) => browser.cookies.clear())],
    ["it was open for over 15 minutes", after(({ shop }) => shop.advance(901))],
  ])("%s", async ([, submit]) => {
    const answer = await submit(await openConsent());
    expect([answer.status, answer.leftFor]).toEqual([403, undefined]);
  });
});

describe("the site's login", () => {
  test("comes first, and can name the Agent (1.0/10.8-a)", async () => {
    const { shop, agent, user } = await visitShop(PUBLIC);
    const { url } = await new RawBrowser(shop.fetch).open(user.authorization().url);
    expect(url.pathname).toBe("/login");
    const next = url.searchParams.get("next") ?? "";
    expect(next).toMatch(/^\/poppy\/oauth\/authorize\?/);
    const identity = { clientId: agent.clientId, domain: "agent.example", name: "Raw Agent", verified: true };
    expect(await shop.company.agentSigningIn(next)).toEqual(identity);
  });

  test("is told of no Agent for any other next", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    const { pathname, search } = new URL(user.authorization().url);
    const unlisted = user.authorization({ redirect_uri: "https://a.example" }).url;
    for (const next of [
      "",
      "/",
      "http://[",
      pathname,
      `/other${search}`,
      `//a.example${pathname}${search}`,
      unlisted,
    ]) {
      expect(await shop.company.agentSigningIn(next), next).toBeUndefined();
    }
  });

  test("may name the account, which the page shows", async () => {
    const signIn = { account: () => ({ id: "7", name: "Alice <A>" }), loginUrl: () => "/login" };
    const { user } = await signInAtShop({ signIn });
    expect((await user.browser.open(user.authorization().url)).html).toContain("Alice &lt;A&gt;");
    expect((await user.call("GET /whoami")).body.account).toBe("7");
  });

  test("is reported to the Company if it gives an ID that is no string", async () => {
    const { shop, user } = await visitShop({ signIn: { account: () => ({ id: 7 }) as never, loginUrl: () => "/" } });
    expect((await user.browser.open(user.authorization().url)).status).toBe(500);
    expect(shop.takeFaults()).toMatchObject([{ code: "invalid_configuration" }]);
  });
});
