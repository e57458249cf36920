import { inspect } from "node:util";
import { action, type CompanyOptions, type OidcSignIn, type Turn } from "papaver/company";
import { describe, expect, test } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import { ok } from "../agent/conversation-mock.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { openShop } from "../support/shop.ts";
import { AgentBrowser } from "../website/support.ts";
import { CLIENT_SECRET, startProvider } from "./provider.ts";
import { allow, registerShop } from "./token-provider.ts";

const USER = { approver: "user" } as const;
const HOUR = 3600;
const scopes = ["orders:read", "orders:write"];

interface Setup {
  company?: Partial<CompanyOptions>;
  oidc?: Partial<OidcSignIn["oidc"]>;
  client?: object;
}

async function signedIn({ company, oidc, client }: Setup = {}) {
  const provider = await startProvider();
  const writes: string[] = [];
  const hooks = { afterWrite() {} };
  const token = (refused?: string): Promise<string> => app.shop.company.providerToken("carol", { refused });
  const owner = async () => ({ sub: (await provider.introspect(await token())).sub });
  const actions = [
    action({ name: "read", description: "Read.", http: "GET /read", scopes: ["orders:read"], run: owner }),
    action({
      ...{ name: "write", description: "Write.", http: "POST /write", scopes: ["orders:write"] },
      propose: () => ({ terms: { fee: 1 } }),
      async run() {
        writes.push((await owner()).sub);
        hooks.afterWrite();
        return { sub: writes[0] };
      },
      recover: async () => ({ outcome: "done", result: await owner() }),
    }),
  ];
  const login = { issuer: provider.issuer, clientId: "shop", clientSecret: CLIENT_SECRET, keepTokens: true, ...oidc };
  const clerk = async (turn: Turn) => turn.say(JSON.stringify(await turn.call("read", {})));
  const app = await openAppAndShop(
    { limits: { waitSeconds: 0.001 } },
    { signIn: { oidc: login }, actions, conversations: { description: "Orders", agent: clerk }, ...company },
  );
  const { shop, connection } = app;
  registerShop(provider, shop.origin, client);
  const browser = new RawBrowser();
  async function signIn(asked = company?.versions?.[0]?.match(/0\.[12]/) ? ["poppy:read", "poppy:write"] : scopes) {
    const url = await app.follow((await connection.signIn({ scopes: asked })).url);
    expect((await app.comeBack((await allow(browser, url)).leftFor ?? "")).status).toBe(200);
  }
  await signIn();
  const db = databaseOf(shop.options.storage);
  return {
    ...{ ...app, provider, login, browser, signIn, token, writes, hooks },
    rows: () => db.all(db.build.selectFrom("papaver_provider_tokens").selectAll()),
    /** The customer takes their consent back at the provider. It shows when the access token is next refreshed. */
    async withdraw() {
      await provider.revoke(provider.issued.at(-1)?.refresh_token);
    },
  };
}

const CAROL = { status: "done", result: { sub: "carol" } };

test("the token is the customer's, for the resource, and appears nowhere else", async () => {
  const resource = "https://api.shop.example/";
  const { shop, connection, provider, browser, token, rows } = await signedIn({
    oidc: { parameters: { resource }, scopes: ["orders"] },
  });
  for (const issued of [1, 2]) {
    expect(await provider.introspect(await token())).toMatchObject({ sub: "carol", aud: resource });
    expect(provider.issued).toHaveLength(issued);
    shop.advance(HOUR - 59);
  }
  provider.isDown = true;
  shop.advance(60);
  expect(await connection.call("read")).toMatchObject({ status: "failed", httpStatus: 503 });
  const seen = inspect([await rows(), browser.cookies, shop.events, shop.takeFaults()], {
    depth: 20,
    maxArrayLength: null,
  });
  for (const { access_token, refresh_token } of provider.issued) {
    expect(seen).not.toContain(access_token);
    expect(seen).not.toContain(refresh_token);
  }
});

test("replicas share one refresh, also of a token that was refused", async () => {
  const { shop, provider, token } = await signedIn();
  const replicas = [shop.company, shop.replica(), shop.replica()].flatMap((each) => [each, each]);
  const race = async (refused?: string) =>
    new Set(await Promise.all(replicas.map((each) => each.providerToken("carol", { refused }))));
  shop.advance(HOUR);
  expect(await race()).toEqual(new Set([provider.issued[1]?.access_token]));
  expect(await race(await token())).toEqual(new Set([provider.issued[2]?.access_token]));
  expect(await token(await token())).toBe(provider.issued[2]?.access_token);
  shop.advance(10);
  expect(await token(await token())).toBe(provider.issued[3]?.access_token);
  expect(provider.issued).toHaveLength(4);
});

test("neither an outage nor a wrong client secret ends a sign-in", async () => {
  const { shop, connection, provider, login, token } = await signedIn();
  shop.advance(HOUR - 30);
  provider.isDown = true;
  expect(await token()).toBe(provider.issued[0]?.access_token);
  shop.advance(30);
  await expect(token()).rejects.toMatchObject({ code: "temporarily_unavailable" });
  expect(JSON.stringify(ok(await connection.conversation().send("Hi")).events)).toContain("temporarily_unavailable");
  provider.isDown = false;
  // A failure to get the metadata is remembered for a while.
  shop.advance(5);
  const wrong = shop.replica({ signIn: { oidc: { ...login, clientSecret: "wrong" } } });
  await expect(wrong.providerToken("carol")).rejects.toMatchObject({ code: "temporarily_unavailable" });
  expect(await connection.call("read")).toMatchObject(CAROL);
  expect(shop.takeFaults()).toHaveLength(2);
});

test.each([
  ["20", 20],
  ["86400", 60],
])("after Retry-After: %s, no refresh is sent for %i seconds, but a login goes through", async (asked, seconds) => {
  const { shop, provider, token, signIn } = await signedIn();
  const unavailable = { code: "temporarily_unavailable" };
  shop.advance(HOUR);
  provider.waits.push(asked);
  await expect(token()).rejects.toMatchObject(unavailable);
  shop.advance(seconds - 5);
  await expect(token()).rejects.toMatchObject(unavailable);
  shop.advance(5);
  expect(await token()).toBe(provider.issued[1]?.access_token);

  shop.advance(HOUR);
  provider.waits.push(asked);
  await expect(token()).rejects.toMatchObject(unavailable);
  await signIn();
  expect(await token()).toBe(provider.issued[2]?.access_token);
});

describe.each(["1.0", "0.4", "0.3", "0.2", "0.1"] as const)("in %s", (version) => {
  const setup = { company: { versions: [version], lifetimes: { operation: 3 * HOUR } } };

  test("a refusal at the provider has the Agent sign in again, from a call, a conversation or an approval", async () => {
    const { shop, connection, signIn, withdraw, writes, rows } = await signedIn(setup);
    const lapse = () => withdraw().then(() => shop.advance(HOUR));
    await lapse();
    await signIn(
      having("needs_sign_in", await connection.call("read")).scopes.concat(version > "0.2" ? scopes : "poppy:write"),
    );
    expect(await connection.call("read")).toMatchObject(CAROL);

    await lapse();
    // The conversation is the account's, so only a new sign-in can read on.
    const chat = connection.conversation();
    expect(await chat.send("Hi")).toMatchObject({ status: "interrupted", cause: { status: "needs_sign_in" } });
    await signIn();

    const { pending } = having("needs_approval", await connection.call("write"));
    await lapse();
    expect(await connection.approve(pending.id, USER)).toMatchObject({ status: "needs_sign_in" });
    expect([writes, await rows(), await shop.company.connectedAgents("carol")]).toEqual([[], [], []]);
  });

  test("the same goes for MCP", async () => {
    const { shop, agent, domain, withdraw } = await signedIn(setup);
    const connection = await agent.user("ada").connect(domain, { via: "mcp" });
    expect(await connection.call("read")).toMatchObject(CAROL);
    await withdraw();
    shop.advance(HOUR);
    having("needs_sign_in", await connection.call("read"));
  });

  test("an outage in run sends nothing, and the outcome does not stay unknown", async () => {
    const { shop, connection, provider, writes } = await signedIn(setup);
    const { pending } = having("needs_approval", await connection.call("write"));
    shop.advance(HOUR);
    provider.isDown = true;
    await connection.approve(pending.id, USER);
    expect(shop.events).toContainEqual(
      expect.objectContaining({ details: { status: 503, error: "temporarily_unavailable" } }),
    );
    provider.isDown = false;
    expect([writes, shop.takeFaults().length]).toEqual([[], 1]);
    shop.advance(5);
    const { status } = await connection.approve(pending.id, USER);
    expect([status, writes.length]).toEqual(version > "0.2" ? ["done", 1] : ["failed", 0]);
  });
});

test("signing in again fetches new tokens, though the login's cookie is still good", async () => {
  const { connection, provider, signIn, token, withdraw } = await signedIn();
  await signIn();
  expect(provider.issued).toHaveLength(1);
  await withdraw();
  await expect(token(await token())).rejects.toMatchObject({ code: "sign_in_required" });
  having("needs_sign_in", await connection.call("read"));
  await signIn();
  expect(await connection.call("read")).toMatchObject(CAROL);
});

test("a joined browser is told which scopes to sign in for", async () => {
  const { shop, withdraw } = await signedIn({ company: { website: {} } });
  const user = await (await shop.agent()).visit(shop.origin);
  const { url, verifier } = user.authorization();
  const code = (await allow(user.browser, url)).leftFor?.searchParams.get("code") ?? "";
  const redirect_uri = user.agent.redirectUri;
  await user.token({ grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri });
  const browser = new AgentBrowser(user);
  await browser.submit(await browser.beginJoin());
  const cookie = [...browser.cookies].map((pair) => pair.join("=")).join("; ");
  const read = () => shop.company.website.act(new Request(shop.origin, { headers: { cookie } }), "read", {});
  expect(await read()).toEqual(CAROL);
  await withdraw();
  shop.advance(HOUR);
  const acted = await read();
  expect(acted.status === "answered" && (await acted.response.text())).toContain("needs the scopes orders:read");
});

test("without a refresh token, a sign-in lasts as long as the access token", async () => {
  const { shop, connection, provider } = await signedIn({ client: { grant_types: ["authorization_code"] } });
  expect(provider.issued[0]?.refresh_token).toBeUndefined();
  shop.advance(HOUR - 1);
  expect(await connection.call("read")).toMatchObject(CAROL);
  shop.advance(1);
  having("needs_sign_in", await connection.call("read"));
});

test("recover has the token too, and waits for a new sign-in if there is none", async () => {
  const { shop, connection, hooks, writes, withdraw, signIn } = await signedIn();
  const { pending } = having("needs_approval", await connection.call("write"));
  hooks.afterWrite = () => expect.unreachable();
  having("unknown", await connection.approve(pending.id, USER));
  await withdraw();
  shop.advance(HOUR);
  await shop.company.maintain();
  const outcomes = () => shop.events.filter(({ step, ok }) => step === "outcome" && ok).length;
  expect(outcomes()).toBe(0);
  await signIn();
  shop.advance(60);
  await shop.company.maintain();
  expect([outcomes(), writes, shop.takeFaults().length]).toEqual([1, ["carol"], 1]);
});

test("tokens are deleted and revoked after the last sign-in, even through an outage", async () => {
  const { shop, connection, provider, rows } = await signedIn();
  const sweep = async (seconds: number) => {
    shop.advance(seconds);
    await shop.company.maintain();
    return (await rows()).length;
  };
  expect(await sweep(HOUR)).toBe(1);
  await connection.signOut();
  provider.isDown = true;
  expect([await sweep(0), shop.takeFaults().length]).toEqual([1, 1]);
  provider.isDown = false;
  expect(await provider.introspect(provider.issued[0]?.refresh_token)).toMatchObject({ active: true });
  expect(await sweep(60)).toBe(0);
  expect(await provider.introspect(provider.issued[0]?.refresh_token)).toEqual({ active: false });
});

test("an erased customer's tokens are deleted, and revoked at the provider", async () => {
  const { shop, provider, rows } = await signedIn();
  expect(await provider.introspect(provider.issued[0]?.refresh_token)).toMatchObject({ active: true });
  await shop.company.admin.erase("carol");
  expect([await rows(), await provider.introspect(provider.issued[0]?.refresh_token)]).toEqual([[], { active: false }]);
});

test("without keepTokens, none is asked for or kept", async () => {
  const { provider, token, rows } = await signedIn({ oidc: { keepTokens: false } });
  expect([await rows(), provider.issued[0]?.refresh_token]).toEqual([[], undefined]);
  await expect(token()).rejects.toThrow("needs signIn.oidc.keepTokens");
});

test.each([
  [{ parameters: { redirect_uri: "https://other.example" } }, "cannot set redirect_uri"],
  [{ parameters: { max_age: 5 } }, "max_age must be a string"],
  [{ parameters: "audience=x" }, "must be an object"],
  [{ keepTokens: "yes" }, "true or false"],
])("%j is refused at the start", async (oidc: object, message) => {
  const signIn = { oidc: { issuer: "https://id.example", clientId: "shop", ...oidc } };
  await expect(openShop({ origin: "https://shop.example", signIn })).rejects.toThrow(message);
});

test("Mediated Sign-In, which would have no tokens, is refused at the start", async () => {
  const signIn = { oidc: { issuer: "https://id.example", clientId: "shop", keepTokens: true } };
  const auth = { mediated: { fields: [], check: () => undefined } };
  await expect(openShop({ origin: "https://shop.example", signIn, auth })).rejects.toThrow("rules out auth.mediated");
});
