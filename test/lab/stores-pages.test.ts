import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { flowers } from "../../src/lab/flowers/index.ts";
import { grocery } from "../../src/lab/grocery/index.ts";
import { noodles } from "../../src/lab/noodles/index.ts";
import { stays } from "../../src/lab/stays/index.ts";
import { describeWithChromium, expectAccessible, launchBrowser } from "../support/browser.ts";
import { testStore } from "./store-support.ts";

/** The pages that all stores share differ only in their theme, so each is tried at one store. */
const PAGES = [
  { store: noodles, paths: ["/", "/sessions"] },
  { store: grocery, paths: ["/", "/basket", "/account", "/account/orders"] },
  { store: flowers, paths: ["/", "/login"] },
  { store: stays, paths: ["/", "/for-agents"] },
];

describeWithChromium("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test.each(PAGES)(
    "the main pages of $store.name are accessible, and fit a phone",
    { timeout: 90_000 },
    async ({ store, paths }) => {
      const { origin, customer, plan } = await testStore(store);
      const user = await customer();
      await plan(user, store.planner.samples[0] as string);
      const context = await browser.newContext();
      await context.addCookies([...user.browser.cookies].map(([name, value]) => ({ name, value, url: origin })));
      const page = await context.newPage();
      for (const path of paths) {
        expect([(await page.goto(origin + path))?.status(), page.url()]).toEqual([200, origin + path]);
        await expectAccessible(page);
      }
      await context.close();
    },
  );
});
