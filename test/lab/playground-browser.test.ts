import "./wire.ts";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Lab, startLab } from "../../src/lab/lab.ts";
import type { JsonObject } from "../../src/protocol/json.ts";
import { describeWithChromium, expectAccessible, launchBrowser } from "../support/browser.ts";
import {
  allowChanges,
  askAndSignIn,
  button,
  card,
  consent,
  entriesOfEveryKind,
  GYOZA,
  showEntries,
} from "./playground-page.ts";
import { intercept, losing } from "./wire.ts";

const SLOW = { timeout: 120_000 };

/** Gives the host of a server that lasts as long as the test. */
async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `localhost:${(server.address() as AddressInfo).port}`;
}

/** The section for builders is long, and the same in every state, so only the first state is checked with it. */
async function expectStateAccessible(page: Page) {
  await page.evaluate(() => document.querySelector("#practice")?.replaceChildren());
  await expectAccessible(page);
}

describeWithChromium("the playground in a browser", () => {
  const faults: unknown[] = [];
  let home: string;
  let lab: Lab;
  let browser: Browser;

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "papaver-test-"));
    lab = await startLab({ home, port: 0, onError: (error) => faults.push(error) });
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    await lab?.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    expect(faults).toEqual([]);
  });

  const site = (store: string) => lab.info.stores[store] as string;
  const host = (store: string) => new URL(site(store)).host;
  const composer = (page: Page) => page.getByRole("textbox", { name: "Your request" });
  const tab = (page: Page, name: string) => page.getByRole("tab", { name });

  /** A new visitor. The test fails if the page throws or breaks its own Content-Security-Policy. */
  async function visit() {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
    const page = await context.newPage();
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && complaints.push(line.text()));
    onTestFinished(async () => {
      await context.close();
      expect(complaints).toEqual([]);
    });
    await page.goto(lab.info.playground);
    await composer(page).waitFor();
    return page;
  }

  async function newTabFrom(page: Page, link: Locator) {
    const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await opened.waitForLoadState();
    return opened;
  }

  /** What the visitor's own browser sees at a store. */
  async function readAt(page: Page, url: string, selector: string) {
    const other = page.context().pages()[1] ?? (await page.context().newPage());
    await other.goto(url);
    return other.locator(selector).first().innerText();
  }

  test.each([
    ["Add a matcha ice cream and move it to Sunday lunchtime.", "noodles", "/", "article", /Sunday.*1 × Matcha/s],
    ["Move my recurring delivery to Saturday.", "grocery", "/account", "main", /Every Saturday/],
    ["Move my stay to the weekend after and add breakfast.", "stays", "/my-stays", ".stay .bill", /Breakfast/],
  ])("%s is done after Approve, and the website shows it", SLOW, async (sample, store, path, part, change) => {
    const page = await visit();
    await askAndSignIn(page, sample);
    const terms = await card(page, "Terms to approve").innerText();
    expect(terms).toContain(host(store));
    expect(terms).toMatch(/Exact terms\s+Price difference\s+-?[$£€]\d/i);
    expect(await readAt(page, site(store) + path, part)).not.toMatch(change);

    await button(page, "Approve").click();
    expect(await card(page, "Done").getByRole("link").getAttribute("href")).toContain(site(store));
    expect(await readAt(page, site(store) + path, part)).toMatch(change);
  });

  test("the bouquet is changed once confirmed on the florist's page, and the website shows it", SLOW, async () => {
    const page = await visit();
    await askAndSignIn(page, "Change Friday's bouquet to the peonies and add a card.");
    const link = page.getByRole("link", { name: "Review and confirm" });
    await link.waitFor();
    const delivery = () => readAt(page, site("flowers"), "article:has(h3:has-text('Friday'))");
    expect(await delivery()).toMatch(/^(?!.*Peon).*No card/is);

    const florist = await newTabFrom(page, link);
    expect(new URL(florist.url()).origin).toBe(site("flowers"));
    await Promise.all([florist.waitForEvent("load"), button(florist, "Confirm").click()]);
    // A browser with no screen never hides a tab.
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await card(page, "Done").waitFor();
    expect(await delivery()).toMatch(/Peon(?!.*No card)/is);
  });

  test("the keyboard is enough, and Enter in the composer never approves", SLOW, async () => {
    const page = await visit();
    async function press(target: Locator, key = "Enter") {
      for (let count = 0; !(await target.evaluate((element) => element === document.activeElement)); count++) {
        expect(count).toBeLessThan(120);
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press(key);
    }
    await press(button(page, GYOZA));
    await press(allowChanges(page), "Space");
    for (const name of ["Sign in", /^Continue as/, "Allow"]) await press(button(page, name).first());
    await page.locator("[aria-busy=false] .card.open .difference").waitFor();
    expect(await page.locator(".card:focus-within").count()).toBe(0);

    await press(composer(page));
    await page.keyboard.type(GYOZA);
    await page.keyboard.press("Enter");
    await page.getByText("These terms are no longer on offer.").waitFor();
    await page.locator("[aria-busy=false] .card.open").waitFor();
    await page.keyboard.press("Shift+Tab");
    await press(button(page, "Decline"));
    await page.getByText("You declined these terms.").waitFor();
    expect(await readAt(page, site("noodles"), "article")).not.toContain("1 × Gyoza");

    await press(tab(page, "Steps"), "ArrowLeft");
    await button(page, "Run the checker").waitFor();
  });

  test(
    "the gyoza are added, each state passes axe and fits a phone, and the Inspector shows it all",
    SLOW,
    async () => {
      const page = await visit();
      await expectAccessible(page);
      await askAndSignIn(page, GYOZA);
      const panel = page.getByRole("tabpanel");
      await panel.getByText("Operations §4").waitFor();
      expect(await readAt(page, site("noodles"), "article")).not.toContain("1 × Gyoza");
      await expectStateAccessible(page);

      // On a phone, the Inspector takes the place of the chat.
      await button(page, "Approve").click();
      await card(page, "Done").waitFor();
      expect(await readAt(page, site("noodles"), "article")).toMatch(/Saturday.*1 × Gyoza/s);
      await page.setViewportSize({ width: 390, height: 800 });
      await button(page, "Inspector").click();
      await tab(page, "Requests").click();
      await panel.getByText("POST /poppy/oauth/token").first().click();
      await panel.getByText("JWT in client_assertion").waitFor();
      expect(await panel.innerText()).toMatch(/§4\.2 Token.*\d ms.*"access_token": "\[masked\]"/s);
      expect(await panel.innerText()).not.toMatch(/eyJ[\w-]+\.[\w-]+\.[\w-]+/);
      await expectStateAccessible(page);

      await tab(page, "Discovery").click();
      await panel.getByText("poppy.json").first().click();
      await panel.getByText('"protocol_version"').waitFor();
      await tab(page, "Session").click();
      await panel.getByText("Session ID").first().waitFor();

      await tab(page, "Check").click();
      const faulty = await serve((request, response) => {
        response.writeHead(request.url === "/.well-known/poppy.json" ? 200 : 404);
        response.end(
          JSON.stringify({ protocol_version: "1.0", organization: { name: "Shop", domain: "other.example" } }),
        );
      });
      await panel.getByLabel("Domain").fill(faulty);
      await panel.getByLabel("Version").selectOption("1.0");
      await button(page, "Run the checker").click();
      await panel.getByText(`Errors found at ${faulty}`).waitFor();
      const findings = (await panel.locator(".finding").allInnerTexts()).join();
      expect(findings).toMatch(/error\s+document.domain-match.*1\.0 §3\.1.*"other.example".*Fix: /s);
      await panel.getByText("skipped, which proves nothing").click();
      const skipped = await panel.locator("details[open] p").first().innerText();
      await panel.getByText("passed", { exact: true }).click();
      const passed = panel.locator("details[open]:last-child p");
      await passed.first().waitFor();
      expect(await passed.allInnerTexts()).not.toContain(skipped);
      await expectStateAccessible(page);
    },
  );

  test(
    "a Company is pinned, signed in to read-only and disconnected, and a bad domain is explained",
    SLOW,
    async () => {
      const page = await visit();
      const noodles = page.getByRole("group", { name: host("noodles") });
      await noodles.locator("summary").click();
      await noodles.getByLabel("Version").selectOption("0.3");
      await noodles.getByRole("button", { name: "Connect" }).click();
      await noodles.getByText("Pinned to 0.3").waitFor();
      await page.locator("[aria-busy=false]").waitFor();
      await button(page, "Sign in read-only").click();
      await consent(page);
      await noodles.getByText("Read-only").waitFor();
      await noodles.locator("summary").click();
      expect(await noodles.getByRole("listitem").allInnerTexts()).toEqual(["orders:read"]);

      await page.locator("[aria-busy=false]").waitFor();
      const form = page.getByRole("region", { name: "Connect any Company" });
      await form.getByLabel("Domain").fill(new URL(lab.info.playground).host);
      await page.keyboard.press("Enter");
      expect(await form.getByRole("alert").innerText()).toContain("localhost");
      await page.setViewportSize({ width: 390, height: 800 });
      await button(page, "Companies").click();
      await expectStateAccessible(page);

      await button(page, "Disconnect").click();
      await noodles.getByText("Signed out").waitFor();
    },
  );

  test("an unknown outcome is checked again, and then settled by the visitor", SLOW, async () => {
    const page = await visit();
    await askAndSignIn(page, GYOZA);
    await page.setViewportSize({ width: 390, height: 600 });
    intercept(losing(true));
    await button(page, "Approve").click();
    await button(page, "Check again").click();
    await button(page, "It did not happen").click();
    const [answer, log] = [page.getByText("That change could still arrive"), page.getByRole("log")];
    const bottomOf = (part: Locator) => part.evaluate((element) => element.getBoundingClientRect().bottom);
    await answer.waitFor();
    await expect.poll(async () => (await bottomOf(log)) - (await bottomOf(answer))).toBeGreaterThanOrEqual(0);
    await button(page, "It happened").click();
    await page.getByText("That change now counts as made.").waitFor();
    expect(await card(page, "Outcome unknown").innerText()).toMatch(/It happened$/);
  });

  test("a model's reply streams and can be stopped, and its settings outlive a sign-in", SLOW, async () => {
    const keys: unknown[] = [];
    const provider = await serve((request, response) => {
      keys.push(request.headers.authorization);
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: "Half a thought" } }] })}\n\n`);
    });
    const page = await visit();
    await button(page, "Use a model").click();
    await button(page, "Compatible URL").click();
    await page.getByLabel("OpenAI-compatible URL").fill(`http://${provider}/v1`);
    await page.getByLabel("API key").fill("key-for-this-tab");
    await page.getByRole("combobox", { name: "Model" }).fill("tiny");
    await expectStateAccessible(page);
    await button(page, "Use this model").click();

    await composer(page).fill("Hello");
    await page.keyboard.press("Enter");
    await page.getByText("Half a thought").waitFor();
    await button(page, "Stop").click();
    await page.locator("[aria-busy=false]").waitFor();
    expect(keys).toEqual(["Bearer key-for-this-tab"]);

    await page
      .getByRole("group", { name: host("noodles") })
      .locator("summary")
      .click();
    await button(page, "Sign in read-only").click();
    await consent(page);
    await page.getByText("tiny answers, with your key.").waitFor();
    expect(JSON.stringify(await page.context().storageState())).not.toContain("key-for-this-tab");
    await button(page, "Model settings").click();
    await button(page, "Forget the key").click();
    expect(await button(page, "Scripted").getAttribute("aria-pressed")).toBe("true");
    expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("key-for-this-tab");
  });

  test("a Company's or a model's links, images and HTML are shown as text (operations-3/3-f)", SLOW, async () => {
    const page = await visit();
    const markup = "[a](/a) ![b](/b.png) <img src=/c.png> <a href=/d>d</a> https://shop.example/e";
    await showEntries(page, entriesOfEveryKind(markup, site("noodles")));
    const log = page.getByRole("log");
    for (const entry of await log.locator("> *").all()) expect(await entry.innerText()).toContain(markup);
    expect((await card(page, "Terms to approve").innerText()).split("<img src=/c.png>")).toHaveLength(7);
    expect(await log.locator(`img, a:not([href="${site("noodles")}"])`).count()).toBe(0);
    expect(await log.locator(".summary strong").allInnerTexts()).toEqual(["Bold"]);
    expect(await log.locator(".summary li").allInnerTexts()).toEqual([markup, "*2* * 3 * 4"]);
    await expectStateAccessible(page);
  });

  test("changed terms stand against the old, and only a store's amounts are read as minor units", async () => {
    const page = await visit();
    const usd = (amount: number) => ({ amount, currency: "USD" });
    const offer = (domain: string, decision: "open" | "withdrawn", terms: JsonObject) => {
      const call = { id: decision, company: { name: "Shop", domain }, tool: "buy", input: {}, summary: undefined };
      const pending = { ...call, source: "company" as const, terms, expiresAt: "2031-01-01T00:00:00Z" };
      return { kind: "approval" as const, decision, pending };
    };
    await showEntries(page, [
      offer(host("noodles"), "withdrawn", { items: ["tea"], gift: true, price_difference: usd(500), day: "Monday" }),
      offer(host("noodles"), "open", { items: ["tea", "cake"], price_difference: usd(750), day: "Monday" }),
      offer("shop.example", "open", { price_difference: usd(50) }),
    ]);
    const changed = page.getByRole("article").nth(1);
    expect(await changed.locator("del bdi").allInnerTexts()).toEqual(["$5.00", "true"]);
    expect(await changed.locator("ins bdi").allInnerTexts()).toEqual(["$7.50", "cake"]);
    expect(await card(page, "Terms to approve").innerText()).toMatch(/^[^$]*amount\s+50\s+currency\s+USD[^$]*$/);
  });

  test("a browser that cannot find the stores is given the fix, and an unsent request is not lost", async () => {
    const page = await visit();
    await page.route("**/healthz", (route) => route.abort("namenotresolved"));
    await page.reload();
    expect(await page.getByRole("alert").innerText()).toMatch(/127\.0\.0\.1 .*noodles\.localhost/);
    await page.route("**/api/visit", (route) => route.abort());
    await composer(page).fill("Hello");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("The lab does not answer").waitFor();
    expect(await composer(page).inputValue()).toBe("Hello");
    await page.reload();
    await button(page, "Try again").waitFor();
    await expectStateAccessible(page);
    await page.unroute("**/api/visit");
    await button(page, "Try again").click();
    await composer(page).waitFor();
  });
});
