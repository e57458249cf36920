import { decodeJwt, exportJWK, generateKeyPair, SignJWT } from "jose";
import * as oauth from "oauth4webapi";
import type { BrowserPage, BrowserResponse } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { MCP_URL, said, stateful, stateless } from "../agent/mcp-servers.ts";
import { json, redirectTo, refusal, type Sent, tokensOf } from "../support/mock-company.ts";
import { ASSERTION_GRANT, DRAFTS, type DraftWorld, openDraft, tokenError } from "./session-token-company.ts";

const DONE = { status: "done" };
const JOIN = "https://shop.example/join";

describe.each(DRAFTS)("Session Tokens in %s", (version) => {
  test("0.1/4.3-a, 0.1/4.3-o, 0.1/4.3-q, 0.1/4.2-d: a signed-out call has an opaque token, in its header alone", async () => {
    const { connect, company, draft, sent } = openDraft(version);
    expect(await (await connect()).call("menu", {})).toMatchObject(DONE);
    const { form } = company.tokenRequests[0] as Sent;
    const { aud, iat = 0, exp } = decodeJwt(form.assertion ?? "");
    expect([form.grant_type, exp]).toEqual([ASSERTION_GRANT, iat + 60]);
    expect(aud).toBe(version === "0.1" ? `${company.issuer}/token` : company.issuer);
    expect(decodeJwt(form.client_assertion ?? "").aud).toBe(company.issuer);
    expect(tokensOf(company.calls)).toEqual([`DPoP ${draft.issued[0]?.access_token}`]);
    expect([...(company.calls[0]?.headers.keys() ?? [])].filter((name) => name.startsWith("poppy"))).toEqual([]);
    expect(sent.filter(({ url }) => url.search)).toEqual([]);
  });

  test("oauth4webapi accepts the proof, for a token bound to the key of the token request", async () => {
    const { connect, company } = openDraft(version);
    const { publicKey, privateKey } = await generateKeyPair("ES256");
    company.tokenAnswers.push(async ({ proof, form }) => {
      const { crv, kty, x, y } = proof?.header.jwk ?? {};
      const jkt = await oauth.calculatePKCECodeChallenge(JSON.stringify({ crv, kty, x, y }));
      const claims = { iss: company.issuer, aud: "api", sub: "u", jti: "j", client_id: form.client_id, cnf: { jkt } };
      const token = new SignJWT(claims).setProtectedHeader({ alg: "ES256", typ: "at+jwt" }).setIssuedAt();
      return json({
        access_token: await token.setExpirationTime("1h").sign(privateKey),
        token_type: "DPoP",
        session_id: "s",
      });
    });
    company.api = async ({ url, headers }) => {
      const server = { issuer: company.issuer, jwks_uri: `${company.issuer}/keys` };
      const options = {
        requireDPoP: true,
        [oauth.customFetch]: async () => json({ keys: [await exportJWK(publicKey)] }),
      };
      return json((await oauth.validateJwtAccessToken(server, new Request(url, { headers }), "api", options)).sub);
    };
    expect(await (await connect()).call("menu", {})).toEqual({ status: "done", result: "u" });
  });

  test("0.1/4.2-a, 0.1/4.2-b: User IDs are stable and random, and no key or ID serves two Users or Companies", async () => {
    const { connect, company, addCompany, speak, draft, advance } = openDraft(version);
    const other = speak(addCompany("other.example"));
    const elsewhere = openDraft(version);
    await (await elsewhere.connect()).call("menu", {});
    for (const [user, domain] of [["ada"], ["bob"], ["ada", "other.example"]])
      await (await connect(user, domain)).call("menu", {});
    const firsts = [...company.tokenRequests, ...other.company.tokenRequests, ...elsewhere.company.tokenRequests];
    expect(new Set(firsts.map(({ form }) => decodeJwt(form.assertion ?? "").sub)).size).toBe(4);
    expect(new Set(firsts.map(({ proof }) => proof?.header.jwk?.x)).size).toBe(4);
    Object.assign(draft.sessions.get("ses_1") ?? {}, { ended: true });
    advance(3600);
    expect(await (await connect()).call("menu", {})).toMatchObject(DONE);
    expect(company.tokenRequests.slice(2).map(({ form }) => form.session_id)).toEqual(["ses_1", undefined]);
    expect(draft.sessions.get("ses_3")?.userId).toBe(draft.sessions.get("ses_1")?.userId);
  });

  test("0.1/4.3-p: processes share one Session, one renewal and the newest token", async () => {
    const { connect, replica, company, draft, advance } = openDraft(version);
    const shops = [await connect(), await replica().user("ada").connect("shop.example")];
    const callAll = () => Promise.all([...shops, ...shops].map((shop) => shop.call("menu", {})));
    await callAll();
    advance(3590);
    await callAll();
    expect([draft.sessions.size, company.tokenRequests.length]).toEqual([1, 2]);
    expect(tokensOf(company.calls)).toEqual(
      draft.issued.flatMap(({ access_token }) => Array(4).fill(`DPoP ${access_token}`)),
    );
  });

  test("a refused token is renewed once", async () => {
    const { connect, company } = openDraft(version);
    company.answers.push(...[1, 2].map(() => tokenError(401, "invalid_token")));
    expect(await (await connect()).call("menu", {})).toMatchObject({ status: "failed", code: "invalid_token" });
    expect(company.tokenRequests.map(({ form }) => form.session_id)).toEqual([undefined, "ses_1"]);
  });

  test("0.1/4.3-i: nonces are taken from a 400 of the issuer, and from a 401 or 400 of an API", async () => {
    const { connect, company, draft } = openDraft(version);
    draft.nonces = { issuer: "n1", api: "n2" };
    const shop = await connect();
    expect(await shop.call("menu", {})).toMatchObject(DONE);
    expect(new Set(company.tokenRequests.map(({ form }) => form.assertion)).size).toBe(2);
    draft.nonces = {};
    company.answers.push(json({ error: "use_dpop_nonce" }, 400, { "dpop-nonce": "n3" }));
    expect(await shop.call("menu", {})).toMatchObject(DONE);
    expect(company.calls.map(({ proof }) => proof?.claims.nonce)).toEqual(["n2", "n2", "n3"]);
  });

  test.each(["answers", "tokenAnswers"] as const)(
    "0.1/4.3-t: rate_limited in %s holds back the next call too",
    async (queue) => {
      const { connect, company, sent, advance } = openDraft(version);
      const shop = await connect();
      company[queue].push(json({ error: "rate_limited" }, 429, { "retry-after": "120" }));
      await shop.call("menu", {});
      const count = sent.length;
      expect(await shop.call("menu", {})).toMatchObject({ status: "failed" });
      expect(sent).toHaveLength(count);
      advance(120);
      expect(await shop.call("menu", {})).toMatchObject(DONE);
    },
  );

  test.each(["answers", "tokenAnswers"] as const)("no secret follows a redirect in %s", async (queue) => {
    const { connect, company, sent } = openDraft(version);
    company[queue].push(redirectTo("https://shop.example/moved", 307));
    expect(await (await connect()).call("menu", {})).toMatchObject({ status: "failed" });
    expect(sent.map(({ url }) => url.pathname)).not.toContain("/moved");
  });

  test("nothing is sent without a DPoP token, or to a host that may not have one", async () => {
    const { connect, company, sent } = openDraft(version);
    Object(company.description.paths)["/far"] = {
      get: { operationId: "far", servers: [{ url: "https://far.example" }] },
    };
    const shop = await connect();
    company.tokenAnswers.push(
      refusal("invalid_grant"),
      json({ access_token: "t", token_type: "Bearer", session_id: "s" }),
    );
    for (const _ of [1, 2]) expect(await shop.call("menu", {})).toMatchObject({ code: "oauth_error" });
    expect(await shop.call("far", {})).toMatchObject({ code: "untrusted_server" });
    expect(sent.filter(({ url }) => /far|menu/.test(url.pathname))).toEqual([]);
  });

  test("an entry with a resource gets a token of its own", async () => {
    const { signedIn, company, draft } = openDraft(version);
    draft.apiResource = Object(company.poppy.apis)[0].resource = "https://shop.example/orders-api";
    expect(await (await signedIn()).call("my_orders", {})).toMatchObject(DONE);
    expect(company.tokenRequests.at(-1)?.form).toMatchObject({ resource: draft.apiResource, session_id: "ses_1" });
  });

  test("an anonymous connection has a Session of its own, which is not stored", async () => {
    const { agent, signedIn, draft, rows } = openDraft(version);
    await signedIn();
    const before = await rows("papaver_agent_sessions");
    const visit = await agent.user("ada").connect("shop.example", { anonymous: true });
    expect(await Promise.all([visit.call("menu", {}), visit.call("menu", {})])).toMatchObject([DONE, DONE]);
    expect([draft.sessions.size, new Set([...draft.sessions.values()].map(({ userId }) => userId)).size]).toEqual([
      2, 2,
    ]);
    expect(await rows("papaver_agent_sessions")).toBe(before);
  });

  test.each([
    [stateless, false],
    [stateful, version === "0.2"],
  ])("0.1/4.3-j: the SDK's MCP server gets a token for its url, of the type issued (%#)", async (build, takesDpop) => {
    const { connect, signIn, company, draft } = openDraft(version);
    const serve = build(() => said("Ordered."));
    const accounts: unknown[] = [];
    company.poppy.apis = [{ type: "mcp", url: MCP_URL, description: "Orders" }];
    draft.mcpServers.set(MCP_URL, takesDpop);
    draft.mount(
      MCP_URL,
      ({ method, headers, body }, { account, session }) => {
        if (body.includes("tools/call")) accounts.push([session.id, account]);
        return serve(new Request(MCP_URL, { method, headers, body: body || null }));
      },
      { resource: MCP_URL, bearer: !takesDpop },
    );
    const shop = await connect();
    await shop.call("dishes", {});
    await signIn(shop);
    expect(await shop.call("dishes", {})).toEqual({ status: "done", result: ["gyoza"] });
    expect(accounts).toEqual([
      ["ses_1", undefined],
      ["ses_1", "ada's"],
    ]);
    const asked = company.tokenRequests.filter(({ form }) => form.resource === MCP_URL);
    expect(asked.map(({ proof }) => !!proof)).toEqual([version === "0.2", version === "0.2"]);
  });

  test("0.1/5-a, 0.1/5-b, 0.1/5-c, 0.1/5-d: only the tab given to join posts the assertion, in a form", async () => {
    const world = openDraft(version);
    world.company.poppy.web = { browser_session_endpoint: JOIN };
    const shop = await world.signedIn();
    const { page, posts, visited } = openTab(world);
    await expect(shop.fetchPage("/")).rejects.toThrow("only a browser that has joined");
    expect(await shop.join(page)).toMatchObject({ status: "joined", signedIn: true });
    expect(await shop.join(page, { signedIn: false })).toMatchObject({ status: "joined", signedIn: false });
    const { userId: sub } = world.draft.sessions.get("ses_1") ?? {};
    const claims = (session_id: string) => ({ sub, session_id, return_to: "https://shop.example/" });
    expect(posts).toMatchObject(["ses_1", "ses_2"].map((id) => ({ typ: "poppy-browser+jwt", claims: claims(id) })));
    expect(new Set(visited)).toEqual(new Set(["about:blank"]));
    expect(world.sent.filter(({ url }) => url.href.startsWith(JOIN))).toEqual([]);
  });

  test("a browser does not join a Session whose sign-out has not reached the Company", async () => {
    const world = openDraft(version);
    world.company.poppy.web = { browser_session_endpoint: JOIN };
    const shop = await world.signedIn();
    world.company.routes.set(`${world.company.issuer}/revoke`, () => json({}, 500));
    await expect(shop.signOut()).rejects.toThrow();
    const { page, posts } = openTab(world);
    expect(await shop.join(page)).toMatchObject({ status: "joined", signedIn: false });
    expect(posts).toMatchObject([{ claims: { session_id: "ses_2" } }]);
  });
});

/** A tab that runs scripts against a document of forms alone, and whose posts the Company checks. */
function openTab({ draft }: DraftWorld) {
  const posts: unknown[] = [];
  const visited: string[] = [];
  const listeners = new Set<(response: BrowserResponse) => void>();
  let navigated = () => {};
  const createElement = () => ({
    action: "",
    method: "",
    fields: {} as Record<string, string>,
    append({ name, value }: { name: string; value: string }) {
      this.fields[name] = value;
    },
    async submit() {
      const post = await draft.verify(this.fields.assertion, draft.sessions.get("ses_1")?.clientId ?? "", JOIN, 60);
      posts.push(post);
      const request = () => ({ method: () => this.method.toUpperCase() });
      for (const hear of listeners)
        hear({ url: () => this.action, status: () => (post ? 303 : 400), headers: () => ({}), request });
      navigated();
    },
  });
  const page: BrowserPage = {
    async goto(url) {
      visited.push(url);
      return null;
    },
    evaluate: async (script) =>
      new Function("document", `return ${script}`)({ createElement, documentElement: { append() {} } }),
    waitForNavigation: () =>
      new Promise<void>((resolve) => {
        navigated = resolve;
      }),
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
  };
  return { page, posts, visited };
}
