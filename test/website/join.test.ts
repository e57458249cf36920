import { describe, expect, test } from "vitest";
import { makeKey, random } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { AgentBrowser, codeIn, JOIN_COOKIE, joinSite, ORIGIN, SESSION_COOKIE, visitSite } from "./support.ts";

/** Step 3, without following its redirect. */
function submit({ user, endpoint, cookies }: AgentBrowser, code: string, cookie = cookies.get(JOIN_COOKIE)) {
  const headers = cookie ? { cookie: `${JOIN_COOKIE}=${cookie}` } : undefined;
  return user.send([endpoint, { method: "POST", headers, body: new URLSearchParams({ code }) }]);
}

function expectErrorPage({ status, headers }: { status: number; headers: Headers }) {
  expect([status, headers.getSetCookie()]).toEqual([400, []]);
  expect(headers.get("content-type")).toContain("text/html");
}

describe("step 1", () => {
  async function loadPage() {
    const { browser } = await visitSite();
    const page = await browser.open(browser.endpoint);
    return { ...page, cookie: page.headers.getSetCookie().join("\n") };
  }

  test("1.0/6-h: sets one short-lived cookie that no script reads", async () => {
    const { cookie } = await loadPage();
    expect(cookie).toMatch(/^[^\n]+; Max-Age=60;[^\n]* HttpOnly[^\n]*$/);
  });

  test("1.0/6-i: the cookie does not go with another site's form", async () => {
    expect((await loadPage()).cookie).toContain("SameSite=Strict");
  });

  test("1.0/6-j: no sibling host can set the cookie", async () => {
    const { cookie } = await loadPage();
    expect(cookie).toMatch(/^__Host-.*; Path=\/;.*Secure/);
    expect(cookie).not.toContain("Domain");
  });

  test.each([
    ["1.0/6-k: the page is not cached", "cache-control", "no-store"],
    ["1.0/6-l: the page is not framed", "content-security-policy", "frame-ancestors 'none'"],
    ["1.0/6-m: the page's opener keeps no reference", "cross-origin-opener-policy", "same-origin"],
  ])("%s", async (_, header, value) => {
    expect((await loadPage()).headers.get(header)?.split("; ")).toContain(value);
  });

  test("1.0/6-g: each code is new, and has at least 128 bits", async () => {
    const { browser } = await visitSite();
    const codes = await Promise.all(Array.from({ length: 20 }, () => browser.open(browser.endpoint).then(codeIn)));
    expect(new Set(codes).size).toBe(20);
    for (const code of codes) expect(code).toMatch(/^bc_[\w-]{22,}$/);
  });

  test("1.0/6-n: leaves a joined browser's Session and other cookies as they are", async () => {
    const { browser } = await joinSite();
    const before = await browser.visitor();
    const page = await browser.open(browser.endpoint);
    expect(page.headers.getSetCookie().map((line) => line.split("=")[0])).toEqual([JOIN_COOKIE]);
    expect(await browser.visitor()).toEqual(before);
  });
});

describe("step 2", () => {
  test("1.0/6-p: verifies the Session header and the token, and a refusal spends no code", async () => {
    const { user, browser } = await visitSite();
    const code = codeIn(await browser.open(browser.endpoint));
    for (const spoil of [{ headers: { "poppy-session": undefined } }, { session: { key: await makeKey() } }]) {
      expect(await browser.authorize(code, spoil)).toMatchObject({ status: 400, body: { error: "invalid_session" } });
    }
    user.accessToken = random();
    const refused = await browser.authorize(code);
    expect([refused.status, refused.headers.get("www-authenticate")]).toEqual([
      401,
      expect.stringContaining("invalid_token"),
    ]);
    user.accessToken = undefined;
    expect((await browser.authorize(code)).status).toBe(204);
  });

  test("1.0/6-q: refuses a code that is unknown, expired or authorized before", async () => {
    const { shop, browser } = await visitSite();
    const old = codeIn(await browser.open(browser.endpoint));
    shop.advance(60);
    for (const code of ["bc_unknown", old, codeIn(await browser.beginJoin())]) {
      expect(await browser.authorize(code)).toMatchObject({ status: 400, body: { error: "invalid_request" } });
    }
  });

  test("1.0/6-r: a token without poppy:browser-sign-in is refused, and the code still serves without one", async () => {
    const { user, browser } = await visitSite();
    await user.signIn({ scope: "orders:read orders:write" });
    const page = await browser.open(browser.endpoint);
    const { status, headers } = await browser.authorize(codeIn(page));
    expect(status).toBe(403);
    expect(headers.get("www-authenticate")).toMatch(/error="insufficient_scope".*scope="[^"]*poppy:browser-sign-in/);
    user.accessToken = undefined;
    expect((await browser.authorize(codeIn(page))).status).toBe(204);
    await browser.submit(page);
    expect(await browser.visitor()).not.toHaveProperty("account");
  });

  test("1.0/6-ae: no cookie puts the browser in the Session before step 3", async () => {
    const { browser } = await visitSite();
    const authorized = await browser.authorize(codeIn(await browser.open(browser.endpoint)));
    expect(authorized.headers.getSetCookie()).toEqual([]);
    expect([...browser.cookies.keys()]).toEqual([JOIN_COOKIE]);
    expect(await browser.visitor()).not.toHaveProperty("session");
  });

  test("of ten Users who authorize one code at once, one does", async () => {
    const { agent, browser } = await visitSite();
    const code = codeIn(await browser.open(browser.endpoint));
    const others = await Promise.all(Array.from({ length: 10 }, () => agent.visit(ORIGIN)));
    const replies = await Promise.all(others.map((user) => new AgentBrowser(user).authorize(code)));
    expect(replies.map(({ status }) => status).sort()).toEqual([204, ...Array(9).fill(400)]);
  });
});

describe("step 3", () => {
  test("1.0/6-f: the three steps give a form, 204, and a redirect that swaps the cookies", async () => {
    const { browser } = await visitSite({ home: "/welcome" });
    const page = await browser.open(browser.endpoint);
    const action = /<form method="post" action="([^"]+)"/.exec(page.html)?.[1] ?? "";
    expect([page.status, new URL(action, page.url).href]).toEqual([200, browser.endpoint]);
    expect(await browser.authorize(codeIn(page))).toMatchObject({ status: 204, text: "" });
    const { status, headers } = await submit(browser, codeIn(page));
    expect([status, headers.get("location")]).toEqual([303, `${ORIGIN}/welcome`]);
    expect(headers.getSetCookie()).toEqual([
      expect.stringMatching(/^__Host-poppy_session=[\w-]{32,}; .*HttpOnly; Secure; SameSite=Lax$/),
      expect.stringMatching(/^__Host-poppy_join=; Max-Age=0;/),
    ]);
  });

  test("1.0/6-y: refuses a browser with no join cookie, or with that of another code", async () => {
    const { browser } = await visitSite();
    expectErrorPage(await submit(browser, codeIn(await browser.beginJoin()), ""));
    const code = codeIn(await browser.beginJoin());
    await browser.beginJoin();
    expectErrorPage(await submit(browser, code));
  });

  test("a cookie without the __Host- prefix, which a sibling host could set, is not the join cookie", async () => {
    const { user, browser } = await visitSite();
    const page = await browser.beginJoin();
    const other = new RawBrowser(user.agent.fetch);
    other.cookies.set("poppy_join", browser.cookies.get(JOIN_COOKIE) ?? "");
    expectErrorPage(await other.submit(page));
  });

  test("1.0/6-z: refuses a code that is not authorized, has expired or was submitted", async () => {
    const { shop, browser } = await visitSite();
    expectErrorPage(await submit(browser, codeIn(await browser.open(browser.endpoint))));
    const late = codeIn(await browser.beginJoin());
    shop.advance(60);
    expectErrorPage(await submit(browser, late));
    const used = codeIn(await browser.beginJoin());
    expect((await submit(browser, used)).status).toBe(303);
    expectErrorPage(await submit(browser, used));
  });

  test("1.0/6-aa: a submission that fails spends the code too", async () => {
    const { browser } = await visitSite();
    const code = codeIn(await browser.beginJoin());
    await submit(browser, code, "wrong");
    expectErrorPage(await submit(browser, code));
    const early = codeIn(await browser.open(browser.endpoint));
    await submit(browser, early);
    expect((await browser.authorize(early)).status).toBe(400);
  });

  test("1.0/6-g: of ten submissions of one code at once, one joins", async () => {
    const { browser } = await visitSite();
    const code = codeIn(await browser.beginJoin());
    const replies = await Promise.all(Array.from({ length: 10 }, () => submit(browser, code)));
    expect(replies.map(({ status }) => status).sort()).toEqual([303, ...Array(9).fill(400)]);
  });

  test("refuses a code whose Session has ended since step 2", async () => {
    const { shop, user, browser } = await visitSite();
    const code = codeIn(await browser.beginJoin());
    await shop.company.endSession((await user.call("GET /whoami")).body.session.id);
    expectErrorPage(await submit(browser, code));
  });

  test("a Session that lasts longer than any cookie can be joined", async () => {
    const { browser } = await joinSite({}, { lifetimes: { session: 500 * 86_400 } });
    expect(await browser.visitor()).toMatchObject({ account: "alice" });
  });
});

test("malformed steps are refused as such, and cannot touch a joined browser's cookie", async () => {
  const { user, browser } = await joinSite();
  const codes = [
    null,
    7,
    [],
    {},
    "",
    "\0",
    "\ud800",
    "x".repeat(100_000),
    `cookie ${browser.cookies.get(SESSION_COOKIE)}`,
  ];
  for (const code of codes) {
    expect((await browser.authorize(code)).body.error).toBe("invalid_request");
    expectErrorPage(await submit(browser, String(code), "%"));
  }
  for (const body of ["", "{", "[]", "null", "code=a&code=b", new Uint8Array([255])]) {
    expect((await user.call(`POST ${browser.endpoint}/authorize`, { body })).status).toBe(400);
    for (const type of ["application/x-www-form-urlencoded", ";"]) {
      expectErrorPage(await user.send([browser.endpoint, { method: "POST", body, headers: { "content-type": type } }]));
    }
  }
  expect(await browser.visitor()).toMatchObject({ account: "alice" });
});
