import { expect, test } from "vitest";
import { grocery } from "../../src/lab/grocery/index.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { testStore } from "./store-support.ts";

async function loggedIn() {
  const { origin } = await testStore(grocery, { now: Date.parse("2030-03-01T10:00:00Z") });
  const browser = new RawBrowser();
  await browser.submit(await browser.open(`${origin}/login`));
  /** Submits the page's form that posts to `action`, with what is selected in it unless `fields` says otherwise. */
  async function submit(path: string, action: string, fields: Record<string, string> = {}) {
    const page = await browser.open(origin + path);
    const html = page.html.match(/<form\b.*?<\/form>/gs)?.find((form) => form.includes(`action="${action}"`)) ?? "";
    const selected = [...html.matchAll(/<select name="(\w+)">(?:(?!<\/select).)*?value="([^"]*)" selected/gs)];
    return browser.submit(
      { ...page, html },
      { ...Object.fromEntries(selected.map((match) => match.slice(1))), ...fields },
    );
  }
  const open = async (path: string) => (await browser.open(origin + path)).html;
  /** The same for a form whose terms must be confirmed. Gives the page as it is afterwards. */
  async function confirm(path: string, action: string, fields = {}) {
    await browser.submit(await submit(path, action, fields));
    return open(path);
  }
  return { browser, submit, open, confirm };
}

test("a person fills the basket, checks out, and moves and cancels the order", async () => {
  const { browser, submit, open, confirm } = await loggedIn();
  expect((await submit("/", "/basket/add/lemons")).html).toContain("$30.20");
  expect((await submit("/basket", "/basket", { "quantity.honey": "10" })).html).toContain("only 9 left");
  const terms = await submit("/basket", "/checkout", { slot_id: "2030-03-04-morning" });
  expect([terms.html, await open("/account/orders")]).toEqual([
    expect.stringContaining("$33.15"),
    expect.not.stringContaining("QY-1100"),
  ]);
  await browser.submit(terms);
  expect(await open("/account/orders")).toContain("QY-1100");
  expect(await open("/basket")).toContain("Nothing in it yet");
  const moved = await confirm("/account/orders", "/account/orders/QY-1100/move", { slot_id: "2030-03-09-evening" });
  expect(moved).toContain("<h2>Saturday 9 March");
  const cancelled = await confirm("/account/orders", "/account/orders/QY-1100/cancel");
  expect(cancelled).toContain("Cancelled");
});

test("a person changes, skips and pauses the recurring delivery", async () => {
  const { confirm } = await loggedIn();
  expect(await confirm("/account", "/account", { weekday: "Saturday", add: "oats" })).toMatch(
    /Every Saturday evening.*\$37\.10/s,
  );
  expect(await confirm("/account", "/account/skip")).toContain("Saturday 16 March");
  expect(await confirm("/account", "/account/pause")).toContain("Paused");
});

test("the account's forms work, and what is typed stays text", async () => {
  const { submit } = await loggedIn();
  const profile = "/account/profile";
  expect((await submit(profile, profile, { phone: "555 0199" })).html).toContain('value="555 0199"');
  const address = { label: "Studio", street: "2 Kiln Row", postcode: "QY3 7AB" };
  expect((await submit(profile, "/account/addresses", address)).html).toContain("2 Kiln Row");
  expect((await submit(profile, "/account/addresses/work/remove")).html).not.toContain("Ropewalk");
  expect((await submit("/account/billing", "/account/billing")).html).toContain('value="everyday"');
  const opened = await submit("/account/support", "/account/support", { subject: "<b>Eggs", message: "<i>Two broke" });
  expect(opened.html).toMatch(/&lt;b&gt;Eggs.*&lt;i&gt;Two broke/s);
  expect((await submit("/account/support", "/account/support/CASE-1101/close")).html).not.toContain("Close the case");
});

test("the shop searches, and shows an aisle", async () => {
  const { open } = await loggedIn();
  const names = async (query: string) =>
    [...(await open(`/?${query}`)).matchAll(/<h3>(.*?)</g)].map((match) => match[1]);
  expect(await names("q=TOMATO")).toEqual(["Vine tomatoes"]);
  expect(await names("aisle=bakery")).toEqual(["Sourdough bread", "Croissants"]);
  expect(await open("/?q=<caviar>")).toContain("We found no &quot;&lt;caviar&gt;&quot;");
});
