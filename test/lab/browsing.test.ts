import { expect, test } from "vitest";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { AgentBrowser, approveWaiting, askEndpoint } from "../website/support.ts";
import { customer, firstOrder, labInProcess, quantityOf, shareCopy, visitor } from "./support.ts";

const TWO_GYOZA = { add: "gyoza", quantity: "2" };

test("a person changes an order with the form, once they confirm its price", async () => {
  const { store } = await labInProcess();
  const user = await customer(store);
  const browser = new RawBrowser();
  shareCopy(user, browser);
  const home = await browser.submit(await browser.open(`${store}/login`));
  const slot_id = (await user.call("GET /slots")).body.slots.at(-1).id;
  const confirm = await browser.submit(home, { ...TWO_GYOZA, slot_id, remove: "smoked-shoyu-ramen" });
  expect([confirm.html, quantityOf(await firstOrder(user), "gyoza")]).toEqual([
    expect.stringContaining("2 × Gyoza"),
    0,
  ]);
  expect((await browser.submit(confirm)).html).toContain("Done");
  const order = await firstOrder(user);
  expect([order.slot_id, quantityOf(order, "gyoza"), quantityOf(order, "smoked-shoyu-ramen")]).toEqual([slot_id, 2, 1]);
});

test("the form sends a stranger to log in, and says what is wrong with a change", async () => {
  const { store } = await labInProcess();
  const browser = new RawBrowser();
  const login = await browser.open(`${store}/orders/ines-1001`, { method: "POST" });
  expect(login.url.pathname).toBe("/login");
  const home = await browser.submit(login);
  for (const fields of [
    {},
    { add: "pizza" },
    { add: "gyoza", quantity: "x" },
    { slot_id: "\0" },
    { remove: "gyoza" },
  ]) {
    expect(await browser.submit(home, fields)).toMatchObject({
      status: 400,
      html: expect.stringContaining("Nothing was changed"),
    });
  }
});

test("a joined browser changes an order once, with its Agent's approval, and can log out", async () => {
  const { store } = await labInProcess();
  const user = await customer(store);
  const browser = new AgentBrowser(user);
  const waiting = await browser.submit(await browser.join(), TWO_GYOZA);
  await approveWaiting(user, waiting);
  expect((await browser.submit(waiting)).html).toContain("Your order is changed");
  expect([(await browser.submit(waiting)).status, quantityOf(await firstOrder(user), "gyoza")]).toEqual([403, 2]);
  expect((await browser.post("/logout", {})).html).not.toContain("ines-1001");
});

test("the pages apply a joined browser's scopes, and name those that it lacks", async () => {
  const { store } = await labInProcess();
  const user = await visitor(store);
  const browser = new AgentBrowser(user);
  expect((await browser.join()).html).toContain("<code>orders:read</code> and <code>poppy:browser-sign-in</code>");
  await user.signIn({ scope: "poppy:browser-sign-in" });
  expect((await browser.join()).html).not.toContain("ines-1001");
  await user.signIn({ scope: "orders:read poppy:browser-sign-in" });
  expect(await browser.submit(await browser.join(), TWO_GYOZA)).toMatchObject({
    status: 403,
    html: expect.stringContaining("orders:write"),
  });
  expect((await user.call(`GET ${store}/`)).text).not.toContain("ines-1001");
});

test("the noodle bar lists excluded tasks and a skill, and answers feedback", async () => {
  const user = await visitor((await labInProcess()).store);
  const { excluded_tasks, skill_index, feedback } = (await user.call(`GET ${user.company.poppy.tasks.endpoint}`)).body;
  expect(excluded_tasks[0]).toMatchObject({ task: "Cancel an order", alternative: { references: [{}, {}] } });
  expect((await user.send([skill_index.skills[0].url, {}])).text).toContain("# Change a delivery");
  const report = (task: string) =>
    user.call(`POST ${feedback.endpoint}`, { json: { task, description: "No way found." } });
  expect([(await report("Pay by gift card")).status, (await report("Move a delivery")).status]).toEqual([202, 200]);
});

describeWithChromium("in Chromium", () => {
  test("a browser joins, waits for approval and goes on, on pages that are accessible", {
    timeout: 90_000,
  }, async () => {
    const user = await customer((await labInProcess()).store);
    const agentSide = new AgentBrowser(user);
    const page = await openPage();
    await page.goto(agentSide.endpoint);
    await expectAccessible(page);
    await agentSide.authorize(await page.locator("[name=code]").inputValue());
    await page.getByRole("button").click();
    await page.getByRole("combobox", { name: "Deliver on" }).selectOption({ index: 0 });
    await page.getByRole("combobox", { name: "Add" }).selectOption("gyoza");
    await expectAccessible(page);

    const answered = page.waitForResponse((response) => response.status() === 403);
    await page.getByRole("button", { name: "Review change" }).click();
    const ref = /ref="([^"]+)"/.exec((await answered).headers()["poppy-operation"] ?? "")?.[1];
    await page.getByRole("heading", { name: "Waiting for approval" }).waitFor();
    await expectAccessible(page);
    await askEndpoint(user, ref, { headers: approvalOf((await askEndpoint(user, ref)).body.operation) });
    await page.getByRole("button", { name: "Continue" }).click();
    await page.getByRole("heading", { name: "Your order is changed" }).waitFor();
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
  });
});
