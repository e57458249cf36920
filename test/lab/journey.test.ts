import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { runLab } from "../cli/process.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { customer, firstOrder, quantityOf } from "./support.ts";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const card = (page: Page) => page.getByRole("article", { name: "Terms to approve" });
const orderReadAgain = (page: Page) => page.getByRole("article", { name: "Your order, read again" }).innerText();

/** From the first page to the approval card. `look` is called at each page on the way. */
async function reachTerms(page: Page, playground: string, look = async (_page: Page) => {}) {
  await page.goto(playground);
  for (const name of ["Send", "Sign in at Heron & Ladle", "Continue as Ines Okafor", "Allow"]) {
    await button(page, name).waitFor();
    await look(page);
    await button(page, name).click();
  }
  await button(page, "Approve").waitFor();
  await look(page);
}

describeWithChromium("the playground in a browser", () => {
  test("moves the delivery and adds gyoza, only after Approve", async () => {
    const lab = await runLab();
    const witness = await customer(lab.store);
    const before = await firstOrder(witness);
    const page = await openPage();
    const complaints: string[] = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    const origins: string[] = [];
    await reachTerms(page, lab.playground, async () => void origins.push(new URL(page.url()).origin));
    expect(origins).toEqual([lab.playground, lab.playground, lab.store, lab.store, lab.playground]);

    await page.reload();
    const terms = await card(page).innerText();
    for (const part of ["Heron & Ladle", new URL(lab.store).host, "+$7.75", "Saturday", "1 × Gyoza", "$43.00"]) {
      expect(terms).toContain(part);
    }
    expect(await firstOrder(witness)).toEqual(before);

    await button(page, "Approve").click();
    expect(await orderReadAgain(page)).toMatch(/Saturday.*1 × Gyoza.*\$43\.00/s);
    const after = await firstOrder(witness);
    expect([after.slot.day, quantityOf(after, "gyoza"), after.total.amount]).toEqual([
      "Saturday",
      1,
      before.total.amount + 775,
    ]);

    const steps = await page.getByRole("region", { name: "Protocol steps" }).innerText();
    expect(steps).toMatch(/§3\b.*§5\.3.*signed out.*menu.*§4\.2.*Operations §4.*Operations §6.*Operations §7/s);

    await button(page, "Disconnect").click();
    await page.getByText("§4.6").waitFor();
    await button(page, "Show my order").click();
    await button(page, "Sign in at Heron & Ladle").waitFor();
    expect(complaints).toEqual([]);
    expect((await lab.stop()).stderr).not.toContain("papaver:");
  });

  test("changes nothing after Decline, by keyboard alone", async () => {
    const lab = await runLab();
    const witness = await customer(lab.store);
    const before = await firstOrder(witness);
    const page = await openPage();
    await page.goto(lab.playground);
    for (const name of ["Send", "Sign in at Heron & Ladle", "Continue as Ines Okafor", "Allow", "Decline"]) {
      const target = name === "Decline" ? card(page).getByRole("button", { name }) : button(page, name);
      while (!(await target.evaluate((element) => element === document.activeElement)))
        await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    expect(await orderReadAgain(page)).not.toContain("Gyoza");
    expect(await card(page).innerText()).toContain("You declined these terms.");
    expect(await firstOrder(witness)).toEqual(before);
  });

  test("does the same under --https, and the store's own page shows the change", async () => {
    const lab = await runLab(["--https"]);
    expect(lab.store).toBe(`https://noodles.localhost:${lab.port}`);
    const page = await openPage({ ca: lab.ca });
    await reachTerms(page, lab.playground);
    await button(page, "Approve").click();
    await orderReadAgain(page);
    await page.goto(lab.store);
    expect(await page.getByRole("article").innerText()).toMatch(/Saturday.*1 × Gyoza/s);
    const cookies = (await page.context().cookies()).map(({ name, secure }) => `${name} ${secure}`);
    expect(cookies.sort()).toEqual(["__Host-customer true", "__Host-visitor true"]);
  });

  test("has no page that axe faults or that overflows a phone", { timeout: 120_000 }, async () => {
    const lab = await runLab();
    const page = await openPage();
    await reachTerms(page, lab.playground, expectAccessible);
    await button(page, "Approve").click();
    await orderReadAgain(page);
    await expectAccessible(page);
    for (const path of ["/", "/for-agents"]) {
      await page.goto(lab.store + path);
      await expectAccessible(page);
    }
  });

  test("shows a Company's links, images and HTML as text (operations-3/3-f)", async () => {
    const lab = await runLab();
    const page = await openPage();
    const markup = "[a](/a) ![b](/b.png) <img src=/c.png> <a href=/d>d</a>";
    const company = { name: markup, domain: "shop.test" };
    const pending = {
      company,
      summary: `**Bold** ${markup}\n\n- ${markup}`,
      terms: { [markup]: markup },
      expiresAt: 0,
    };
    const entries = [{ id: 1, kind: "terms", decision: "open", pending }];
    await page.route("**/api/visit", (route) => route.fulfill({ json: { entries, steps: [], storeUrl: lab.store } }));
    await page.goto(lab.playground);
    expect((await card(page).innerText()).split(markup)).toHaveLength(6);
    expect(await card(page).locator("a, img").count()).toBe(0);
    expect(await card(page).locator("strong").innerText()).toBe("Bold");
  });

  test("gives the fix to a browser that cannot find the store, and says when the lab has stopped", async () => {
    const lab = await runLab();
    const page = await openPage();
    await page.route(`${lab.store}/**`, (route) => route.abort("namenotresolved"));
    await page.goto(lab.playground);
    expect(await page.getByRole("alert").innerText()).toContain("127.0.0.1 noodles.localhost");
    await lab.stop();
    await button(page, "Send").click();
    expect(await page.getByRole("alert").nth(1).innerText()).toContain("The lab does not answer");
  });
});
