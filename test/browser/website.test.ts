import type { Connection, JoinedBrowser, JoinOptions } from "papaver/agent";
import type { CompanyOptions } from "papaver/company";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { having, openApp } from "../support/app.ts";
import { describeWithChromium, openPage } from "../support/browser.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { serve } from "../support/server.ts";
import { openShop } from "../support/shop.ts";

const USER = { approver: "user" } as const;
const html = (body: string) => new Response(`<!doctype html>${body}`, { headers: { "content-type": "text/html" } });

/** The test shop with a website of two forms, our Agent, and a Chromium for it. */
async function openWebsite(options: Partial<CompanyOptions> = {}) {
  const [site, home] = [await serve("shop"), await serve("helper")];
  onTestFinished(site.close);
  onTestFinished(home.close);
  const shop = await openShop({ origin: site.origin, network: undefined, website: { logout: () => [] }, ...options });
  const app = openApp({ origin: home.origin, clock: shop.clock });
  home.handler = app.agent.fetch;

  async function act(request: Request, action: string) {
    const fields = new URLSearchParams(await request.clone().text());
    const input = action === "reserve_table" ? { guests: 2 } : Object.fromEntries(fields);
    const acted = await shop.company.website.act(request, action, input, { fields });
    return acted.status === "answered" ? acted.response : html(`<h1>${acted.status}</h1>`);
  }
  async function homePage(request: Request) {
    const identified = await shop.company.website.identify(request);
    if (!identified.ok) return identified.response;
    const { account = "nobody", session } = identified.visitor;
    return html(`<h1>${account}</h1><p>${session?.id}</p>
      <form method="post" action="/act/change_order"><input name="order_id" value="o1">
      <input name="slot_id" value="saturday"><button>Move</button></form>
      <button onclick="fetch('/act/reserve_table', { method: 'POST' })">Reserve</button>`);
  }
  const fromBrowser: Request[] = [];
  site.handler = (request, info) => {
    const { pathname } = new URL(request.url);
    if (request.headers.get("user-agent")?.includes("Chrome")) fromBrowser.push(request);
    if (pathname.startsWith("/act/")) return act(request, pathname.slice("/act/".length));
    return pathname === "/" ? homePage(request) : shop.company.fetch(request, info);
  };

  const connect = () => app.replica().user("ada").connect(new URL(site.origin).host);
  const connection = await connect();
  async function signIn(scopes: string[]) {
    const users = new RawBrowser();
    users.cookies.set("customer", "alice");
    const url = await app.follow((await connection.signIn({ scopes })).url);
    expect((await app.comeBack(await users.clickThrough(url))).status).toBe(200);
  }
  return { site, shop, connect, connection, signIn, fromBrowser, page: await openPage() };
}

async function join(connection: Connection, page: Page, options?: JoinOptions) {
  const result = await connection.join(page, options);
  if (result.status !== "joined") throw new Error(JSON.stringify(result));
  return result.browser;
}

async function press(page: Page, name: string) {
  await Promise.all([page.waitForResponse(/\/act\//), page.getByRole("button", { name }).click()]);
  await page.waitForLoadState();
}

async function pendingIn(browser: JoinedBrowser) {
  const result = await browser.check();
  if (result.status !== "needs_approval") throw new Error(JSON.stringify(result));
  return result.pending;
}

describeWithChromium("our Agent's Chromium at our Company", () => {
  test("joins the Session signed out, and a script's operation happens once", async () => {
    const { connection, page, shop } = await openWebsite();
    const browser = await join(connection, page);
    const caller = having("done", await connection.call("whoami")).result;
    expect(caller).toMatchObject({ session: { id: await page.textContent("p") } });
    expect(await page.textContent("h1")).toBe("nobody");

    await press(page, "Reserve");
    const { id } = await pendingIn(browser);
    having("unknown", await connection.approve(id, USER));
    await press(page, "Reserve");
    // As after a time-out.
    await press(page, "Reserve");
    expect(await browser.check()).toMatchObject({ status: "already_done", earlier: { id } });
    expect(shop.ledger).toMatchObject([{ action: "reserve_table", account: undefined }]);
  });

  test("joins signed in, and changes an order once without ever sending the Session header (1.0/5.2-n)", async () => {
    const { connection, connect, signIn, page, shop, fromBrowser } = await openWebsite();
    await signIn(["orders:write"]);
    const needed = await connection.join(page, { signedIn: true });
    expect(needed).toMatchObject({ status: "needs_sign_in", scopes: ["orders:write", "poppy:browser-sign-in"] });
    await signIn(["poppy:browser-sign-in"]);
    const browser = await join(connection, page, { signedIn: true });
    expect(await page.textContent("h1")).toBe("alice");

    await press(page, "Move");
    const first = await pendingIn(browser);
    expect(first.summary).toBe("Move the delivery to saturday.");
    having("unknown", await (await connect()).approve(first.id, USER));
    shop.fee = 300;
    await press(page, "Continue");
    const second = await pendingIn(browser);
    expect(second.terms).toMatchObject({ fee: 300 });
    having("unknown", await connection.approve(second.id, USER));
    expect(shop.ledger).toEqual([]);

    await press(page, "Continue");
    having("done", await connection.resume(second.id));
    expect(shop.ledger).toMatchObject([{ action: "change_order", account: "alice", terms: { fee: 300 } }]);
    const sent = new Set(fromBrowser.flatMap(({ headers }) => [...headers.keys()]));
    expect([...sent].filter((name) => /^(poppy-|authorization|dpop|cookie)/.test(name))).toEqual(["cookie"]);
  });

  test("in 0.1 follows the join's 303 with a cookie that keeps up with the Session", async () => {
    const { connection, signIn, page, site, fromBrowser } = await openWebsite({ versions: ["0.1"] });
    await join(connection, page);
    const [posted, landed] = fromBrowser;
    expect([connection.company.version, posted?.method, landed?.method]).toEqual(["0.1", "POST", "GET"]);
    expect([page.url(), await page.textContent("h1")]).toEqual([`${site.origin}/`, "nobody"]);
    const caller = having("done", await connection.call("whoami")).result;
    expect(caller).toMatchObject({ session: { id: await page.textContent("p") } });

    await signIn(connection.company.scopes.map(({ name }) => name));
    await page.reload();
    expect(await page.textContent("h1")).toBe("alice");
    await connection.signOut();
    await page.reload();
    expect(await page.textContent("h1")).toBe("nobody");
    expect(fromBrowser.filter(({ headers }) => headers.has("authorization") || headers.has("dpop"))).toEqual([]);
  });

  test("starts again when the form is refused, and is joined even if the landing page is missing", async () => {
    const { connection, page, site } = await openWebsite();
    const answer = site.handler;
    let submissions = 0;
    site.handler = (request, info) => {
      const isForm = request.headers.get("content-type") === "application/x-www-form-urlencoded";
      const isRefused = (isForm && ++submissions === 1) || new URL(request.url).pathname === "/";
      return isRefused ? new Response("No.", { status: 404 }) : answer(request, info);
    };
    await join(connection, page);
    expect(submissions).toBe(2);
  });

  test("takes no code from a page that the endpoint redirects to (1.0/6-v)", async () => {
    const { connection, page, site } = await openWebsite();
    const seen: string[] = [];
    site.handler = ({ url, method }) => {
      seen.push(method);
      const from = new URL(url).searchParams.get("from");
      if (!from) return Response.redirect(`${site.origin}/reviews?from=${url}`);
      return html(`<form method="post" action="${from}"><input type="hidden" name="code" value="another"></form>`);
    };
    expect(await connection.join(page)).toMatchObject({ status: "failed", code: "invalid_response" });
    expect([seen.includes("POST"), page.url()]).toEqual([false, "about:blank"]);
  });
});
