import { action } from "papaver/company";
import { expect, test } from "vitest";
import { approvalOf } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { openShop, signInAtShop } from "../support/shop.ts";
import { confirmationUrlIn, keylessClient, MOVE, toolCall } from "./support.ts";

async function asked(input = MOVE) {
  const shop = await openShop({ origin: "https://shop.example" });
  const client = await (await keylessClient(shop)).signIn();
  const ask = async () => (await client.send(toolCall("change_order", input))).result;
  const url = confirmationUrlIn(await ask());
  const { browser } = client;
  return { shop, client, ask, url, browser, page: await browser.open(url) };
}

test("asking again gives the same page, and opening it does nothing", async () => {
  const { shop, ask, url, page } = await asked();
  expect((await Promise.all([ask(), ask()])).map(confirmationUrlIn)).toEqual([url, url]);
  expect(page.html).toContain("Move the delivery to sunday.");
  expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  expect(shop.ledger).toEqual([]);
});

test("a double click acts once, and the outcome is told only to the next request and its retries", async () => {
  const { shop, ask, url, browser, page } = await asked();
  const pages = await Promise.all([1, 2, 3].map(() => browser.submit(page)));
  for (const { html } of pages) expect(html).toMatch(/<h1>(Done|This is under way)/);
  await browser.submit(page, { decision: "decline" });
  expect((await browser.open(url)).html).toContain("<h1>Done");
  expect((await ask()).structuredContent).toEqual({ id: "o1", slot_id: "sunday" });
  shop.advance(29);
  expect((await ask()).structuredContent).toEqual({ id: "o1", slot_id: "sunday" });
  shop.advance(1);
  expect((await ask()).content[0].text).toContain("no_change");
  expect(shop.ledger).toHaveLength(1);
});

test("a new sign-in learns the outcome of the last one's request, and gets a new page for one that is open", async () => {
  const { shop, client, ask, url, browser, page } = await asked();
  await client.signIn();
  const second = confirmationUrlIn(await ask());
  expect(second).not.toBe(url);
  expect((await browser.submit(page)).html).toContain("Nothing was changed");
  await browser.submit(await browser.open(second));
  await client.signIn();
  expect((await ask()).structuredContent).toEqual({ id: "o1", slot_id: "sunday" });
  expect(shop.ledger).toHaveLength(1);
});

test("at the API, Idempotency-Key tells a retry from a new request", async () => {
  const tip = action({
    name: "tip",
    description: "Tip.",
    http: "POST /tips",
    scopes: ["orders:write"],
    confirm: true,
    propose: () => ({ terms: { amount: 1 } }),
    run: () => "thanks",
  });
  const { shop, user } = await signInAtShop({ actions: [tip] });
  const ask = (key: string) => user.call("POST /tips", { headers: { "idempotency-key": key } });
  await user.browser.submit(await user.browser.open((await ask("a")).body.confirmation_url));
  expect((await ask("b")).body).toBe("thanks");
  shop.advance(60);
  expect((await ask("b")).body).toBe("thanks");
  expect((await ask("c")).body.error).toBe("confirmation_required");
});

test("long after a change that nobody asked about, the same input is a new request", async () => {
  const { shop, client, browser } = await asked();
  const ask = async () => confirmationUrlIn((await client.send(toolCall("reserve_table", { guests: 2 }))).result);
  const url = await ask();
  await browser.submit(await browser.open(url));
  shop.advance(31 * 60);
  expect(await ask()).not.toBe(url);
  expect(shop.ledger).toHaveLength(1);
});

test("another account can neither see nor confirm it", async () => {
  const { shop, url, page } = await asked();
  const other = new RawBrowser(shop.fetch);
  expect((await other.open(url)).url.pathname).toBe("/login");
  expect((await other.submit(page)).status).toBe(403);
  other.cookies.set("customer", "bob");
  expect(await other.open(url)).toMatchObject({ status: 404, html: expect.not.stringContaining("sunday") });
  expect((await other.submit(page)).status).toBe(403);
  expect(shop.ledger).toEqual([]);
});

test("a forged form is refused", async () => {
  const { shop, client, browser, page } = await asked();
  const second = await client.send(toolCall("change_order", { ...MOVE, slot_id: "monday" }));
  const [, ticket] =
    /name="ticket" value="([^"]+)"/.exec((await browser.open(confirmationUrlIn(second.result))).html) ?? [];
  for (const forged of [undefined, "a.9999999999999.b", ticket]) {
    expect((await browser.submit(page, { ticket: forged })).status).toBe(403);
  }
  expect((await browser.submit(page, {}, { origin: "https://other.example" })).status).toBe(403);
  expect(shop.ledger).toEqual([]);
});

test("terms that changed are shown again, and the old page confirms nothing", async () => {
  const { shop, browser, page } = await asked();
  shop.fee = 900;
  const next = await browser.submit(page);
  expect(next.html).toMatch(/These are the new ones.*900/s);
  await browser.submit(page);
  expect(shop.ledger).toEqual([]);
  await browser.submit(next);
  expect(shop.ledger).toMatchObject([{ terms: { fee: 900 } }]);
});

test("a decline is final, and the client is told", async () => {
  const { shop, ask, url, browser, page } = await asked();
  expect((await browser.submit(page, { decision: "decline" })).html).toContain("You declined this.");
  await browser.submit(page);
  expect((await ask()).content[0].text).toContain("user_declined");
  shop.advance(30);
  expect(confirmationUrlIn(await ask())).not.toBe(url);
  expect(shop.ledger).toEqual([]);
});

test("the Company's own decline is shown, and told", async () => {
  const { shop, ask, browser, page } = await asked();
  shop.hooks.decline = () => ({ reason: "Ring us." });
  expect((await browser.submit(page)).html).toContain("Ring us.");
  expect((await ask()).content[0].text).toContain("Ring us.");
  expect(shop.ledger).toEqual([]);
});

test.each(["disconnected", "refused"])("the request of a client that is now %s is void", async (how) => {
  const { shop, client, browser, page } = await asked();
  if (how === "refused") shop.company = shop.replica({ admit: () => "refuse" });
  else await shop.company.disconnect("alice", client.id);
  expect((await browser.submit(page)).html).toContain("no longer connected");
  expect(shop.ledger).toEqual([]);
});

test("an unknown outcome is never called a failure, and never run again", async () => {
  const { shop, client, browser, page } = await asked();
  shop.hooks.afterEffect = () => Promise.reject(new Error("The line went dead."));
  shop.hooks.recover = () => ({ outcome: "unknown" });
  expect((await browser.submit(page)).html).toContain("under way");
  await browser.submit(page);
  expect((await client.send(toolCall("change_order", MOVE))).status).toBe(503);
  expect([shop.ledger.length, shop.takeFaults().length]).toEqual([1, 1]);
});

test("markup in the terms stays text", async () => {
  const { page } = await asked({ ...MOVE, slot_id: '*<img src=x>* [a](https://other.example) "</p><script>' });
  expect(page.html).not.toMatch(/<script|<img src=x|<a href="https:\/\/other/);
  expect(page.html).toContain("<em>&lt;img src=x&gt;</em>");
});

test.for([
  [{ amount: "70.00", currency: "USD" }, "<bdi>70.00 USD</bdi>", false],
  [{ amount: 7000, currency: "USD" }, "<bdi>7000</bdi>", true],
  [{ amount: "70.00", currency: "USD", each: "month" }, "month", false],
] as const)("the amount %o is shown with no guess at its unit", async ([price, shown, isUnclear]) => {
  const propose = () => ({ terms: { lines: [{ price }] } });
  const options = { name: "pay", description: "Pay.", http: "POST /pay", scopes: ["orders:write"], confirm: true };
  const { user } = await signInAtShop({
    origin: "https://shop.example",
    actions: [action({ ...options, propose, run() {} })],
  });
  const { html } = await user.browser.open((await user.call("POST /pay")).body.confirmation_url);
  expect(html).toContain(shown);
  expect(html.includes("such as cents")).toBe(isUnclear);
});

test("an action with confirm takes no Agent's approval, at the API either", async () => {
  const witnessed: boolean[] = [];
  const closeAccount = action({
    name: "close_account",
    description: "Close the account.",
    http: "POST /closure",
    scopes: ["orders:write"],
    confirm: true,
    propose: () => ({ terms: { refund: 0 } }),
    run: ({ operation }) => ({ closed: witnessed.push(operation.approval.witnessed) }),
  });
  const { user } = await signInAtShop({ origin: "https://shop.example", actions: [closeAccount] });
  const { body } = await user.call("POST /closure", { json: {} });
  expect(body.error).toBe("confirmation_required");
  const page = await user.browser.open(body.confirmation_url);
  const revision = Buffer.from(/name="ticket" value="([\w-]+)/.exec(page.html)?.[1] ?? "", "base64url").toString();
  const headers = approvalOf({ operation_id: body.confirmation_url.split("/").at(-1), revision });
  expect((await user.call("POST /closure", { json: {}, headers })).body.error).toBe("confirmation_required");
  expect(witnessed).toEqual([]);
  await user.browser.submit(page);
  expect((await user.call("POST /closure", { json: {} })).body).toEqual({ closed: 1 });
  expect(witnessed).toEqual([true]);
});
