import { expect, test } from "vitest";
import { confirmationUrlIn, keylessClient, toolCall } from "../mcp/support.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import type { RawUser } from "../support/raw-agent.ts";
import { localFetch } from "../support/server.ts";
import { customer, firstOrder, labInProcess, ONE_GYOZA, quantityOf, shareCopy, visitor } from "./support.ts";

const DEVICE = "urn:ietf:params:oauth:grant-type:device_code";
const MEDIATED = "https://personalagentprotocol.org/grant/mediated-sign-in";
const scope = "orders:read orders:write";

const startDevice = async (user: RawUser) => (await user.post("device_authorization_endpoint", { scope })).body;

async function askForGyoza(client: Awaited<ReturnType<typeof keylessClient>>) {
  const [order] = (await client.send(toolCall("my_orders"))).result.structuredContent.orders;
  const ask = async () => (await client.send(toolCall("change_order", { order_id: order.id, ...ONE_GYOZA }))).result;
  return { ask, url: confirmationUrlIn(await ask()) };
}

test("Device Sign-In goes through on first buttons", async () => {
  const user = await visitor((await labInProcess()).store);
  const { device_code, verification_uri_complete, interval } = await startDevice(user);
  const { browser } = user;
  await browser.submit(await browser.submit(await browser.open(verification_uri_complete)));
  expect([interval, (await user.token({ grant_type: DEVICE, device_code })).body.scope]).toEqual([1, scope]);
  expect((await firstOrder(user)).id).toMatch(/^ines-/);
});

test("Mediated Sign-In works with what /for-agents shows, many times over, and only to read", async () => {
  const { store } = await labInProcess();
  const user = await visitor(store);
  const read = async (pattern: RegExp) => pattern.exec((await user.browser.open(`${store}/for-agents`)).html) ?? [];
  const [, email, password] = await read(/<code>([^<]+@[^<]+)<\/code> with <code>([^<]+)<\/code>/);
  const start = async (changes = {}) =>
    (await user.token({ grant_type: MEDIATED, email, password, scope: "orders:read", ...changes })).body;
  expect((await start({ scope })).error).toBe("invalid_scope");
  for (let count = 0; count < 12; count++) expect((await start({ password: "wrong" })).error).toBe("invalid_grant");

  const { sign_in_id, sent_to } = await start();
  expect(sent_to).toContain("/for-agents");
  const [, one_time_code] = await read(/<code>(\d{6})<\/code>/);
  expect((await user.token({ grant_type: MEDIATED, sign_in_id, one_time_code })).body.scope).toBe("orders:read");
  expect((await firstOrder(user)).id).toMatch(/^ines-/);
});

test("an ordinary MCP client signs in and changes an order on first buttons", async () => {
  const client = await (await keylessClient({ origin: (await labInProcess()).store, fetch: localFetch })).signIn();
  const { ask, url } = await askForGyoza(client);
  await client.browser.submit(await client.browser.open(url));
  expect(quantityOf((await ask()).structuredContent, "gyoza")).toBe(1);
});

describeWithChromium("the protocol's pages", () => {
  test("are accessible, and their buttons work", { timeout: 180_000 }, async () => {
    const { store } = await labInProcess();
    const user = await customer(store);
    const client = await keylessClient({ origin: store, fetch: localFetch });
    shareCopy(user, client.browser);
    await client.signIn();
    const page = await openPage();
    await page
      .context()
      .addCookies([{ name: "visitor", value: user.browser.cookies.get("visitor") ?? "", url: store }]);
    const press = (name: string | RegExp) => page.getByRole("button", { name }).first().click();
    async function look(heading: RegExp) {
      await page.getByRole("heading", { level: 1, name: heading }).waitFor();
      await expectAccessible(page);
    }

    await page.goto(user.authorization().url);
    await press(/Continue as/);
    await look(/^Let agent/);
    await page.goto(client.authorizationUrl());
    await look(/^Let an app/);

    await page.goto(`${store}/poppy/device?user_code=wrong`);
    await look(/^Connect an agent/);
    await page.getByLabel("Code").fill((await startDevice(user)).user_code.toLowerCase());
    await press("Continue");
    await look(/^Let agent/);

    await page.goto((await askForGyoza(client)).url);
    await page.getByText("The exact terms").click();
    await look(/^Confirm/);
    await press("Confirm");
    await page.getByRole("heading", { name: "Done" }).waitFor();
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);

    await page.goto(store);
    await page.getByRole("link", { name: "Sessions" }).click();
    await look(/^Sessions/);
    await page.getByRole("link", { name: "For agents" }).click();
    await look(/^For agents/);
    await page.getByRole("link", { name: "Connected agents" }).first().click();
    await look(/^Connected agents/);
    await press(/^Disconnect agent/);
    await page.getByRole("status").waitFor();
    expect((await user.call("GET /orders")).status).toBe(401);
  });
});
