import { describe, expect, test } from "vitest";
import type { RawAgent, RawUser } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { signInAtShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";
import { startDevice } from "./sign-ins.ts";

const PAGE = `${PUBLIC.origin}/poppy/agents`;
const DAY = 86_400;

async function signIn(agent: RawAgent, customer: string) {
  const user = await agent.visit(PUBLIC.origin);
  user.browser.cookies.set("customer", customer);
  await user.signIn({ scope: "orders:read" });
  return user;
}

const statusesOf = async (user: RawUser) => [(await user.call("GET /orders")).status, (await user.refresh()).status];

test("connectedAgents gives each Agent once, with all of its live sign-ins", async () => {
  const { shop, agent, user } = await signInAtShop(PUBLIC);
  const [since, scopes] = [new Date(shop.clock()), ["orders:read", "orders:write"]];
  shop.advance(DAY);
  await signIn(agent, "alice");
  const until = new Date(shop.clock() + 90 * DAY * 1000);
  const identity = { clientId: agent.clientId, domain: "agent.example", name: "Raw Agent" };
  expect(await shop.company.connectedAgents("alice")).toEqual([{ ...identity, scopes, since, until }]);
  expect(await shop.company.connectedAgents("bob")).toEqual([]);
  await user.revoke();
  expect(await shop.company.connectedAgents("alice")).toMatchObject([{ scopes: ["orders:read"] }]);
  shop.advance(90 * DAY);
  expect(await shop.company.connectedAgents("alice")).toEqual([]);
});

describe("the page of connected agents", () => {
  test("comes after the login, shows that account's Agents with their names escaped, and cannot be framed", async () => {
    const { shop } = await signInAtShop(PUBLIC);
    const other = await shop.agent({ name: "other" });
    other.metadata.client_name = "<b>Bank</b>";
    await signIn(other, "bob");
    const browser = new RawBrowser(shop.fetch);
    const page = await browser.submit(await browser.open(PAGE), { customer: "bob" });
    expect(page.html).toMatch(/other\.example.*&lt;b&gt;Bank.*See your orders/s);
    expect(page.html).not.toContain("agent.example");
    expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
    expect(page.headers.get("cache-control")).toBe("no-store");
  });

  test("ends all of one Agent's sign-ins to the account, and no others (1.0/5.5-f)", async () => {
    const { shop, agent, user } = await signInAtShop(PUBLIC);
    shop.advance(1);
    const ended = [user, await signIn(agent, "alice")];
    const kept = [await signIn(agent, "bob"), await signIn(await shop.agent({ name: "other" }), "alice")];
    const page = await user.browser.submit(await user.browser.open(PAGE));
    expect(page.html).toContain("Disconnected");
    expect(page.html).not.toContain("agent.example");
    for (const each of ended) expect(await statusesOf(each)).toEqual([401, 400]);
    for (const each of kept) expect(await statusesOf(each)).toEqual([200, 200]);
  });

  test("takes no form that is from another site, for another account, altered or made for another page", async () => {
    const { agent, user } = await signInAtShop(PUBLIC);
    const bob = await signIn(agent, "bob");
    const page = await user.browser.open(PAGE);
    const ticketIn = (html: string) => /name="ticket" value="([^"]+)"/.exec(html)?.[1];
    const answers = [
      await user.browser.submit(page, {}, { origin: "https://other.example" }),
      await user.browser.submit(page, {}, { origin: "null", "sec-fetch-site": "cross-site" }),
      await user.browser.submit(page, { ticket: undefined }),
      await user.browser.submit(page, { ticket: `A${ticketIn(page.html)}` }),
      await user.browser.submit(page, { ticket: ticketIn((await user.browser.open(user.authorization().url)).html) }),
      await bob.browser.submit(page),
      await new RawBrowser(agent.fetch).submit(page),
    ];
    expect(answers.map(({ status }) => status)).toEqual(Array(7).fill(403));
    for (const each of [user, bob]) expect(await statusesOf(each)).toEqual([200, 200]);
  });
});

describe("disconnect", () => {
  test("says whether the Agent had access, and lets it go on signed out and sign in again (1.0/5.5-f)", async () => {
    const { shop, agent, user } = await signInAtShop(PUBLIC);
    const disconnect = () => shop.company.disconnect("alice", agent.clientId);
    expect([await disconnect(), await disconnect()]).toEqual([true, false]);
    expectError(await user.refresh(), 400, "invalid_grant");
    user.accessToken = undefined;
    expect((await user.call("GET /menu")).status).toBe(200);
    await user.signIn();
    expect(await statusesOf(user)).toEqual([200, 200]);
  });

  test("ends a code and a device code that were approved and not yet redeemed", async () => {
    const { shop, agent, user } = await signInAtShop({ ...PUBLIC, auth: { device: true } });
    const code = await user.authorize();
    const { answer, poll } = await startDevice(user);
    await answer();
    await shop.company.disconnect("alice", agent.clientId);
    expectError(await user.token(code), 400, "invalid_grant");
    expectError(await poll(), 400, "access_denied");
  });
});
