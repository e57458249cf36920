/* The hosts, URLs and resources that a Company gives to the Agents of a draft. */
import { describe, expect, test } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import { inSession, mcpUrlOf, toolCall } from "../mcp/support.ts";
import { openShop } from "../support/shop.ts";
import { ALL, get, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;

describe.each(["0.4", "0.3"])("%s", (version) => {
  test("at 443 no port is stated, in the document or in protected_resources", async () => {
    const { poppy, issuer } = (await visitIn(version)).user.company;
    expect([poppy.organization.domain, issuer.protected_resources[0]]).toEqual(["shop.example", origin]);
    expect(issuer.protected_resources.join(" ")).not.toMatch(/:\d/);
  });

  test("another port is stated as in 1.0, since all documents must name one domain", async () => {
    const shop = await openShop(ALL);
    const user = await (await shop.agent()).visit(shop.origin, version);
    const { host, port } = new URL(shop.origin);
    expect(port).not.toBe("");
    expect(user.company.poppy.organization.domain).toBe(host);
    expect(user.company.issuer.protected_resources).toContain(shop.origin);
  });

  test("a skill's URL is whole, so it is the same against any base", async () => {
    const skills = [{ name: "move", description: "Move a delivery.", instructions: "Call change_order." }];
    const { shop, user } = await visitIn(version, { tasks: { skills } });
    const { poppy } = user.company;
    const listing = version === "0.3" ? poppy : (await user.call(`GET ${poppy.tasks.endpoint}`)).body;
    const [{ url }] = listing.skill_index.skills;
    expect(url).toBe(`${origin}/poppy/v${version}/skills/move/SKILL.md`);
    expect((await get(shop, url)).text).toContain("Call change_order.");
  });

  test("the MCP server's metadata names the URL that it was looked up by", async () => {
    const { shop, user } = await visitIn(version);
    const url = mcpUrlOf(user);
    const { body } = await get(shop, `${origin}/.well-known/oauth-protected-resource${new URL(url).pathname}`);
    expect(body).toMatchObject({ resource: url, authorization_servers: [origin] });
  });

  test.each([
    ["none", false],
    ["the domain and the MCP server", true],
  ])("a sign-in that names as resources %s covers both", async (_, isNamed) => {
    const { agent, user } = await visitIn(version);
    const { url, verifier } = user.authorization({ prompt: undefined });
    const named = isNamed ? [origin, mcpUrlOf(user)].map((each) => `&resource=${encodeURIComponent(each)}`) : [];
    const code = (await user.browser.clickThrough(url + named.join(""))).searchParams.get("code") ?? "";
    const redirect_uri = agent.redirectUri;
    await user.token({ grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri });
    expect((await user.call("GET /orders")).status).toBe(200);
    await user.refresh({ resource: mcpUrlOf(user) });
    expect((await inSession(user, toolCall("my_orders"))).result.structuredContent.orders).toHaveLength(1);
  });
});
