import { describe, expect, test } from "vitest";
import { json, redirectTo } from "../support/mock-company.ts";
import { INPUT } from "./agent-mocks.ts";
import { DRAFTS, openDraft } from "./session-token-company.ts";

const WELL_KNOWN = "/.well-known/poppy.json";
const REFUSED = { code: "discovery_failed" };

describe.each(DRAFTS)("discovery in %s", (version) => {
  test("0.1/3.3-b: unknown members are ignored, and scopes are described", async () => {
    const { connect, company } = openDraft(version);
    Object.assign(company.poppy, {
      novel: 1,
      extensions: { "shop.example/wrap": { version: "1" } },
      web: { disabled: true },
    });
    expect((await connect()).company).toMatchObject({
      version,
      browsing: "ordinary",
      signInTypes: ["direct", "device", "mediated"],
      scopes: [
        { name: "poppy:read", changes: "none", description: expect.stringContaining("View") },
        { name: "poppy:write", changes: "irreversible" },
        { name: "addresses", description: "Manage saved addresses" },
      ],
    });
  });

  test.each([
    ["0.1/3.2-c: another issuer", { issuer: "https://auth.shop.example/" }],
    ["0.1/3.2-d: another domain", { poppy_domains: ["other.example"] }],
    ["no poppy_domains", { poppy_domains: undefined, protected_resources: ["https://shop.example"] }],
    ["a plain HTTP endpoint", { token_endpoint: "http://auth.shop.example/token" }],
  ])("%s in the issuer's metadata is refused", async (_, changes) => {
    const { connect, company } = openDraft(version);
    Object.assign(company.issuerMetadata, changes);
    await expect(connect()).rejects.toMatchObject(REFUSED);
  });

  test.each(["http://shop.example", "https://10.0.0.1"])(
    "0.1/3-c: a redirect to %s is not followed",
    async (origin) => {
      const { connect, company, sent } = openDraft(version);
      company.routes.set(company.origin + WELL_KNOWN, () => redirectTo(origin + WELL_KNOWN));
      await expect(connect()).rejects.toMatchObject({ code: "url_refused" });
      expect(sent).toHaveLength(1);
    },
  );

  test.each([
    ["shop.example", "https://host.example/shop.json", "shop.example", ["0.1"]],
    ["shop.example", `https://moved.example${WELL_KNOWN}`, "moved.example", ["0.2"]],
    ["www.shop.example", undefined, "shop.example", ["0.1"]],
    ["shop.example", undefined, "www.shop.example", ["0.1"]],
    ["shop.example", undefined, "SHOP.example", DRAFTS],
    ["shop.example", undefined, "other.example", []],
  ])("0.1/3-b, 0.1/3.1-b: asked of %s, moved to %s, for %s", async (asked, moved, domain, accepting) => {
    const { connect, company } = openDraft(version);
    company.poppy.organization = { name: "Shop", domain };
    company.issuerMetadata.poppy_domains = [domain.toUpperCase()];
    company.routes.set(`https://${asked}${WELL_KNOWN}`, () => (moved ? redirectTo(moved) : json(company.poppy)));
    if (moved) company.routes.set(moved, () => json(company.poppy));
    const outcome = await connect("ada", asked).then(
      (shop) => shop.company.version,
      (error) => error.code,
    );
    expect(outcome).toBe((accepting as string[]).includes(version) ? version : REFUSED.code);
  });

  test("domains that share an issuer share the Session and the sign-in", async () => {
    const { signedIn, connect, company, draft } = openDraft(version);
    company.issuerMetadata.poppy_domains = ["shop.example", "shop.test"];
    company.routes.set(`https://shop.test${WELL_KNOWN}`, () =>
      json({ ...company.poppy, organization: { name: "Shop", domain: "shop.test" } }),
    );
    await signedIn();
    expect(await (await connect("ada", "shop.test")).call("my_orders", {})).toMatchObject({ status: "done" });
    expect(draft.sessions.size).toBe(1);
  });

  test("0.1/4.1-a, 0.1/4.1-b, 0.1/4.1-c, 0.1/3.3-a: the client_id serves metadata for Operations 1", async () => {
    const { connect, company, agent } = openDraft(version);
    await (await connect()).call("menu", {});
    const client_id = "https://agent.example/poppy/agent/session-tokens.json";
    const read = async (url: string) => (await agent.fetch(new Request(url))).json();
    expect(company.tokenRequests[0]?.form.client_id).toBe(client_id);
    const { extensions, ...metadata } = await read(client_id);
    expect(metadata).toMatchObject({
      client_id,
      jwks_uri: "https://agent.example/poppy/agent/jwks.json",
      redirect_uris: ["https://agent.example/poppy/agent/callback"],
    });
    expect(extensions).toEqual({ operations: { version: "1" } });
    expect((await read(agent.clientId)).extensions.operations).toEqual({ version: "2" });
  });

  test("feedback goes with a Session Token and a kind, from 0.2 on", async () => {
    const { connect, company, draft } = openDraft(version);
    const endpoint = "https://shop.example/feedback";
    const reports: unknown[] = [];
    company.poppy.feedback = { endpoint };
    draft.mount(endpoint, ({ body }) => {
      reports.push(JSON.parse(body));
      return new Response(null, { status: 202 });
    });
    const report = { task: "Pay with a gift card", description: "No tool takes one." };
    const { status } = await (await connect()).sendFeedback(report);
    expect([status, reports]).toEqual(
      version === "0.2" ? ["sent", [{ kind: "missing", ...report }]] : ["not_sent", []],
    );
  });
});

test.each([
  ["2.0", undefined],
  ["0.0", undefined],
  ["0.2", "0.1"],
  ["0.9", "0.2"],
  ["0.1", "0.2"],
])("0.1/3.1-a: a document of %s is not used, with the pin %s", async (offered, version) => {
  const { agent, company } = openDraft("0.1");
  company.poppy.protocol_version = offered;
  await expect(agent.user("ada").connect("shop.example", { version })).rejects.toMatchObject({
    code: "version_unsupported",
  });
});

test.each([undefined, "0.1"])(
  "0.1/3.1-a: a newer minor in the shape of 0.1 is used, with the pin %s",
  async (version) => {
    const { agent, company, signIn } = openDraft("0.1");
    company.poppy.protocol_version = "0.9";
    const shop = await agent.user("ada").connect("shop.example", { version });
    await signIn(shop);
    expect([shop.company.version, (await shop.call("change_order", INPUT)).status]).toEqual(["0.9", "needs_approval"]);
    expect(company.tokenRequests.map(({ form }) => form.session_id)).toEqual([undefined, "ses_1"]);
  },
);

test.each([{ auth: { issuer: "https://auth.shop.example", scopes: {} } }, { supported_versions: {} }])(
  "a 0.9 document in a later shape must match exactly: %j",
  async (members) => {
    const { connect, company } = openDraft("0.1");
    Object.assign(company.poppy, { protocol_version: "0.9", ...members });
    await expect(connect()).rejects.toMatchObject({ code: "version_unsupported" });
  },
);

test("a report that quotes a Session Token is not sent", async () => {
  const { connect, company, draft } = openDraft("0.2");
  company.poppy.feedback = { endpoint: `${company.origin}/feedback` };
  draft.mount(`${company.origin}/feedback`, () => json({}, 202));
  const shop = await connect();
  expect((await shop.sendFeedback({ task: "Pay later", description: "No tool." })).status).toBe("sent");
  const description = `It refused ${draft.issued.at(-1)?.access_token}.`;
  expect(await shop.sendFeedback({ task: "Pay now", description })).toMatchObject({ code: "invalid_input" });
});
