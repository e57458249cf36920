import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { openShop, signInAtShop, visitShop } from "../support/shop.ts";

const origin = "https://shop.example";

test("a registered client cannot make the authorization endpoint redirect to a site of its choice", async () => {
  const shop = await openShop({ origin });
  const redirect_uri = "https://other.example/landing";
  const body = JSON.stringify({ redirect_uris: [redirect_uri] });
  const registered = await shop.fetch(`${origin}/poppy/oauth/register`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  const query = new URLSearchParams({ client_id: (await registered.json()).client_id, redirect_uri });
  const page = await new RawBrowser(shop.fetch).open(`${origin}/poppy/oauth/authorize?${query}`);
  expect([page.status, page.leftFor]).toEqual([400, undefined]);
});

test("the host of a listed API is not confirmed as one of the Company's domains", async () => {
  const apis = [
    { type: "openapi", url: "https://cdn.example/shop/openapi.json", description: "Stock" },
    { type: "openapi", url: `${origin}/gifts.json`, server: "https://vendor.example/v1", description: "Gifts" },
    { type: "mcp", url: "https://tools.example", description: "Tools" },
  ] as const;
  const { user } = await visitShop({ origin, apis });
  expect(user.company.issuer.protected_resources).toEqual([origin, `${origin}/poppy/mcp`, "https://vendor.example/v1"]);
});

test.each([undefined, `${origin}/poppy/mcp`])(
  "a sign-in made with an assertion gives no token for %s without one",
  async (resource) => {
    const { shop, agent, user } = await signInAtShop({ origin });
    agent.metadata.token_endpoint_auth_method = "none";
    shop.advance(301);
    expectError(
      await user.refresh({ client_assertion: undefined, client_assertion_type: undefined, resource }),
      400,
      "invalid_grant",
    );
  },
);
