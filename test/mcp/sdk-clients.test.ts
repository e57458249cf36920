import * as second from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { openShop, type Shop } from "../support/shop.ts";
import { confirmationUrlIn, LOOPBACK, MOVE } from "./support.ts";

const INFO = { name: "Desk App", version: "1" };
const METADATA = {
  client_name: INFO.name,
  redirect_uris: [LOOPBACK],
  grant_types: ["authorization_code", "refresh_token"],
  response_types: ["code"],
  token_endpoint_auth_method: "none",
};

/** What an app gives either SDK: somewhere to keep things, and a way to open the browser. */
function authProvider(clientMetadataUrl: string | undefined) {
  const kept: Record<string, unknown> = {};
  const keep = (name: string) => (value: unknown) => void Object.assign(kept, { [name]: value });
  const opened: URL[] = [];
  return {
    opened,
    redirectUrl: LOOPBACK,
    clientMetadata: METADATA,
    clientMetadataUrl,
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    invalidateCredentials: () => keep("tokens")(undefined),
    redirectToAuthorization: (url: URL) => void opened.push(url),
  };
}

const SDKS = {
  async "1.x"(url: URL, options: object) {
    const transport = new StreamableHTTPClientTransport(url, options);
    const client = new Client(INFO);
    await client.connect(transport);
    return { client, finish: (back: URL) => transport.finishAuth(back.searchParams.get("code") ?? "") };
  },
  async "2.x"(url: URL, options: object) {
    const transport = new second.StreamableHTTPClientTransport(url, options);
    const client = new second.Client(INFO, { versionNegotiation: { mode: "auto" } });
    await client.connect(transport);
    expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
    return { client, finish: (back: URL) => transport.finishAuth(back.searchParams) };
  },
};

async function publishMetadata(shop: Shop) {
  const app = await shop.agent({ name: "app" });
  app.metadata = { client_id: app.clientId, ...METADATA };
  return app.clientId;
}

describe.each(["1.x", "2.x"] as const)("the MCP SDK's %s client", (version) => {
  test.each([
    ["dynamic registration", async () => undefined, /^app\./],
    ["a client metadata document", publishMetadata, /^https:\/\/app\.example\//],
  ])("signs in by %s, and gets a change done on our page", async (_, identify, clientId) => {
    const shop = await openShop({ origin: "https://shop.example" });
    const provider = authProvider(await identify(shop));
    const browser = new RawBrowser(shop.fetch);
    const { client, finish } = await SDKS[version](new URL(`${shop.origin}/poppy/mcp`), {
      authProvider: provider,
      fetch: shop.fetch,
    });
    onTestFinished(() => client.close());
    const call = (name: string, input = {}) => client.callTool({ name, arguments: input });
    async function signInFor(name: string, input = {}) {
      await expect(call(name, input)).rejects.toThrow();
      const url = provider.opened.pop();
      expect(url?.searchParams.get("client_id")).toMatch(clientId);
      await finish(await browser.clickThrough(url ?? ""));
      return call(name, input);
    }

    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("change_order");
    expect((await call("menu")).structuredContent).toEqual({ items: [{ id: "gyoza", name: "Gyoza" }] });
    expect((await signInFor("my_orders")).structuredContent).toMatchObject({ orders: [{ slot_id: "friday" }] });

    const asked = await call("change_order", MOVE);
    expect([asked.isError, shop.ledger]).toEqual([true, []]);
    expect((await browser.submit(await browser.open(confirmationUrlIn(asked)))).html).toContain("Done");

    expect((await call("change_order", MOVE)).structuredContent).toEqual({ id: "o1", slot_id: "sunday" });
    // The access token expires, so this takes a refresh.
    shop.advance(2 * 60 * 60);
    expect((await call("my_orders")).structuredContent).toMatchObject({ orders: [{ slot_id: "sunday" }] });
    expect(shop.ledger).toMatchObject([{ action: "change_order", account: "alice" }]);
    expect(await shop.company.connectedAgents("alice")).toHaveLength(1);
  });
});
