import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { type AgentBrowser, joinSite, ORIGIN, visitSite } from "./support.ts";

const JSON_PLEASE = { accept: "application/json" };

describe("a person", () => {
  test("is sent to log in, and then confirms on the Company's page", async () => {
    const { shop, browser } = await visitSite({ home: "/welcome" });
    expect(JSON.parse((await browser.move()).html)).toEqual({ status: "needs_login" });
    browser.cookies.set("customer", "bob");
    const confirm = await browser.move();
    expect([confirm.html, shop.ledger]).toEqual([expect.stringContaining("Move the delivery to saturday."), []]);
    const { html } = await browser.submit(confirm);
    expect(html).toContain('<a href="/welcome">');
    expect(html).not.toContain("your agent");
    expect(shop.ledger).toMatchObject([{ action: "change_order", account: "bob" }]);
  });

  test("can ask for the same thing twice, up to a limit", async () => {
    const { shop, browser } = await visitSite({}, { limits: { requestsPerUser: 2 } });
    browser.cookies.set("customer", "bob");
    for (const times of [1, 2]) {
      await browser.submit(await browser.reserve());
      expect(shop.ledger).toHaveLength(times);
    }
    expect((await browser.reserve()).status).toBe(429);
  });
});

describe("an Agent's browser has the customer confirm in their own", () => {
  async function expectConfirmedElsewhere(
    { user, browser }: { user: AgentBrowser["user"]; browser: AgentBrowser },
    path: string,
  ) {
    const ask = () => browser.post(path, { guests: "2" }, JSON_PLEASE);
    const asked = await ask();
    const { confirmation_url } = JSON.parse(asked.html);
    expect([asked.status, asked.headers.has("poppy-operation")]).toEqual([403, false]);

    user.browser.cookies.set("customer", "alice");
    const page = await user.browser.open(confirmation_url);
    browser.cookies.set("customer", "alice");
    expect([(await browser.open(confirmation_url)).status, (await browser.submit(page)).status]).toEqual([403, 403]);
    expect(JSON.parse((await ask()).html)).toMatchObject({ confirmation_url });
    await user.browser.submit(page);
    expect(JSON.parse((await ask()).html).status).toBe("done");
  }

  test("for an action with confirm", async () => {
    const runs: boolean[] = [];
    const banquet = action({
      name: "banquet",
      description: "Book a banquet.",
      http: "POST /banquets",
      scopes: ["orders:write"],
      input: z.object({ guests: z.int() }),
      confirm: true,
      propose: ({ input }) => ({ terms: input }),
      run: ({ operation }) => ({ count: runs.push(operation.approval.witnessed) }),
    });
    await expectConfirmedElsewhere(await joinSite({}, { actions: [banquet] }), "/do/banquet");
    expect(runs).toEqual([true]);
  });

  test("operations-3/2-d: if its join did not declare Operations", async () => {
    const visit = await joinSite();
    await visit.browser.join({ headers: { "poppy-extensions": undefined } });
    await expectConfirmedElsewhere(visit, "/do/reserve_table");
    expect(visit.shop.ledger).toHaveLength(1);
  });

  test("operations-3/4-b: if it kept a login of its own", async () => {
    const visit = await visitSite();
    visit.browser.cookies.set("customer", "alice");
    await visit.browser.join();
    await expectConfirmedElsewhere(visit, "/do/reserve_table");
    expect(visit.shop.ledger).toHaveLength(1);
  });
});

test("an action without terms runs at once, and bad input or a refusal is a value", async () => {
  const { shop, browser } = await joinSite();
  const outcomes = [
    await browser.post("/do/leave_note", { text: "hi" }),
    await browser.post("/do/leave_note", {}),
    await browser.move("friday"),
  ];
  expect(outcomes.map(({ html }) => JSON.parse(html))).toMatchObject([
    { status: "done", result: { text: "hi" } },
    { status: "refused", code: "invalid_request" },
    { status: "refused", code: "no_change" },
  ]);
  expect(shop.ledger).toEqual([{ action: "leave_note", account: "alice" }]);
});

test("a change comes only from a form of this origin, not from a link, another site or a sibling host", async () => {
  const { shop, browser } = await joinSite();
  const foreign: Record<string, string>[] = [
    { origin: "https://other.example" },
    { origin: "null", "sec-fetch-site": "cross-site" },
    { origin: "null", "sec-fetch-site": "same-site" },
  ];
  for (const headers of foreign)
    expect((await browser.post("/do/leave_note", { text: "hi" }, headers)).status).toBe(403);
  expect([(await browser.open(`${ORIGIN}/do/leave_note`)).status, shop.ledger]).toEqual([403, []]);
});

test("a misspelt action or scope throws", async () => {
  const { website } = (await visitSite()).shop.company;
  await expect(website.act(new Request(ORIGIN), "chnage", {})).rejects.toMatchObject({ code: "invalid_configuration" });
  await expect(website.identify(new Request(ORIGIN), { scopes: ["x"] })).rejects.toMatchObject({
    code: "invalid_configuration",
  });
});
