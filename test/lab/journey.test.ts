import { expect, test } from "vitest";
import { runLab } from "../cli/process.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { askAndSignIn, button, card, GYOZA } from "./playground-page.ts";

describeWithChromium("the built lab in a browser", () => {
  test("changes an order under --https, and the store's own pages show it", { timeout: 90_000 }, async () => {
    const lab = await runLab(["--https"]);
    expect(lab.store).toBe(`https://noodles.localhost:${lab.port}`);
    const page = await openPage({ ca: lab.ca });
    await page.goto(lab.playground);
    await askAndSignIn(page, GYOZA);
    await button(page, "Approve").click();
    await card(page, "Done").waitFor();
    await page.goto(lab.store);
    expect(await page.getByRole("article").first().innerText()).toMatch(/Saturday.*1 × Gyoza/s);
    const cookies = await page.context().cookies();
    expect(cookies.map(({ name }) => name)).toEqual(expect.arrayContaining(["__Host-customer", "__Host-visitor"]));
    expect(cookies.filter(({ name, secure }) => !secure || !name.startsWith("__Host-"))).toEqual([]);
    await expectAccessible(page);
    await page.goto(`${lab.store}/for-agents`);
    await expectAccessible(page);
    expect((await lab.stop()).stderr).not.toMatch(/papaver:|"fault"/);
  });
});
