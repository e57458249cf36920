import { expect, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { labInProcess, visitor } from "./support.ts";

function logIn(store: string, fields: Record<string, string> = {}, headers: Record<string, string> = {}) {
  return localFetch(`${store}/login`, { method: "POST", body: new URLSearchParams(fields), headers });
}

test("the home page shows the menu to all, and orders to the customer who is logged in", async () => {
  const { store } = await labInProcess();
  const browser = new RawBrowser();
  const home = await browser.open(store);
  expect(home.html).toContain("Matcha ice cream");
  expect(home.html).toContain("Nothing is charged or shipped");
  expect(home.html).not.toContain("ines-1001");
  expect(home.headers.get("content-security-policy")).toContain("default-src 'none'");

  const account = await browser.submit(await browser.open(`${store}/login`));
  expect(account.html).toContain("ines-1001");
  expect((await browser.submit(await browser.open(`${store}/logout`))).html).not.toContain("ines-1001");
});

test("/for-agents lists every tool, scope and skill", async () => {
  const { store } = await labInProcess();
  const { html } = await new RawBrowser().open(`${store}/for-agents`);
  for (const name of [
    "menu",
    "delivery_slots",
    "my_orders",
    "change_order",
    "orders:read",
    "orders:write",
    "poppy:browser-sign-in",
    "change-a-delivery",
  ]) {
    expect(html).toContain(`<code>${name}</code>`);
  }
});

test("the login page names the Agent, as text, and warns about forwarded links", async () => {
  const { store } = await labInProcess();
  const user = await visitor(store);
  user.agent.metadata.client_name = "<img src=x>";
  const page = await user.browser.open(user.authorization().url);
  expect(page.url.pathname).toBe("/login");
  expect(page.html).toContain(`<strong>${new URL(user.agent.clientId).host}</strong>`);
  expect(page.html).toContain("&lt;img src=x&gt;");
  expect(page.html).toContain("Go on only if you have just asked");
});

test("a client with no Origin header logs in, and gets a cookie that plain HTTP can keep", async () => {
  const { store } = await labInProcess();
  const { status, headers } = await logIn(store, { next: "/for-agents?a=b" });
  expect([status, headers.get("location")]).toEqual([303, `${store}/for-agents?a=b`]);
  expect(headers.getSetCookie()).toEqual([
    expect.stringMatching(/^customer=\w+\.ines\.[^;]+; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Lax$/),
    expect.stringMatching(/^visitor=[^;]+; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Lax$/),
  ]);
});

test("the login leads to no other origin", async () => {
  const { store } = await labInProcess();
  const tricks = [
    "https://x.test/",
    "//x.test",
    "/\\x.test",
    "/.//x.test",
    "/\t/x.test",
    "javascript:1",
    `blob:${store}/x`,
    "http://[",
  ];
  for (const next of tricks) {
    expect(new URL((await logIn(store, { next })).headers.get("location") ?? "").href.startsWith(`${store}/`)).toBe(
      true,
    );
  }
});

test("the login refuses another origin, an unknown customer, a large body and a cookie that it did not sign", async () => {
  const { store, playground } = await labInProcess();
  expect((await logIn(store, {}, { origin: playground })).status).toBe(403);
  expect((await logIn(store, {}, { "sec-fetch-site": "same-site" })).status).toBe(403);
  expect((await logIn(store, { customer: "nobody" })).status).toBe(400);
  expect((await logIn(store, { next: "x".repeat(40_000) })).status).toBe(413);

  const [signed = ""] = (await logIn(store)).headers.get("set-cookie")?.split(";") ?? [];
  for (const cookie of [signed.replace("ines", "tobias"), "customer=tobias", "customer=%"]) {
    expect(await (await localFetch(store, { headers: { cookie } })).text()).toContain("Log in to see");
  }
});
