import { describe, expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { SCOPES } from "../support/shop.ts";
import { expectChallenge, signInDraft, visitDraft } from "./company-v01-support.ts";
import { draftUser, startDraftSession } from "./session-token-agent.ts";

describe.each([
  ["0.1", "0.2"],
  ["0.2", "0.1"],
])("a credential of %s", (version, sibling) => {
  test(`gains nothing in ${sibling}`, async () => {
    const { shop, agent, user } = await signInDraft({}, version);
    const { key, userId, sessionId, sessionToken } = user;
    const there = Object.assign(await draftUser(agent, shop.origin, sibling), { key, userId, sessionId, sessionToken });
    expectChallenge(await there.call("GET /menu"), 401, "invalid_token");
    expectError(await there.mcp(await user.mcpToken(), "tools/list"), 401, "invalid_token");
    expectError(await there.renew(), 400, "invalid_session");
    expectError(await user.start({ resource: there.mcpUrl }), 400, "invalid_target");
    there.sessionToken = sessionToken?.replace(/\d_/, `${sibling.at(-1)}_`);
    expectChallenge(await there.call("GET /menu"), 401, "invalid_token");
    await there.start({ assertion: await user.assertion() });
    expectChallenge(await there.call("GET /menu"), 401, "invalid_token");
  });

  test.each(["1.0", "0.4", "0.3"])("gains nothing in %s, nor the other way round", async (later) => {
    const { shop, agent, user } = await signInDraft({}, version);
    const newer = await agent.visit(shop.origin, later);
    const api = `${newer.company.api}/orders`;
    expect((await user.call(`GET ${api}`)).status).toBe(400);
    newer.accessToken = user.sessionToken;
    const headers = {
      authorization: `DPoP ${user.sessionToken}`,
      dpop: await user.proof("GET", api, user.sessionToken),
    };
    expectError(await newer.call("GET /orders", { headers }), 401, "invalid_token");
    const mcp = newer.company.poppy.apis[1].url;
    expectError(await user.mcp(await user.mcpToken(), "tools/list", {}, mcp), 401, "invalid_token");
    expectError(
      await newer.call("GET /menu", { headers: { "poppy-session": await user.assertion() } }),
      400,
      "invalid_session",
    );

    // An access token that is bound to the same key, with its Session JWT.
    const { access_token } = (await user.token({ ...(await newer.authorize()), session_id: undefined })).body;
    expect(access_token).toMatch(/^pat_/);
    newer.accessToken = access_token;
    const menu = `${user.company.api}/menu`;
    const session = { "poppy-session": await newer.sessionJwt("GET", menu) };
    expectChallenge(await user.call("GET /menu", { headers: session }), 401, "invalid_token");
    expectError(await user.mcp(access_token, "tools/list"), 401, "invalid_token");
    Object.assign(newer, { accessToken: undefined, userId: user.userId, sid: "fresh" });
    const session_id = (await newer.call("GET /whoami")).body.session.id;
    expect(session_id).toMatch(/^ses_/);
    expectError(await user.renew({ session_id }), 400, "invalid_session");
  });

  test("cannot be a JWT that the same keys signed for another purpose", async () => {
    const { shop, agent, user } = await visitDraft({}, version);
    const aud = version === "0.1" ? user.company.issuer.token_endpoint : shop.origin;
    const typed = (typ: string) => user.assertion({ header: { typ } });
    for (const assertion of [
      await agent.assertion(aud),
      await typed("poppy-session+jwt"),
      await typed("poppy-delegation+jwt"),
    ]) {
      expectError(await user.start({ assertion }), 400, "invalid_grant");
    }
    expectError(await user.start({ client_assertion: await user.assertion() }), 401, "invalid_client");
  });
});

test("a client assertion that only 0.1 allows does nothing in 1.0", async () => {
  const { shop, agent } = await visitDraft();
  const newer = await agent.visit(shop.origin);
  await newer.signIn();
  for (const claims of [{ aud: newer.company.issuer.token_endpoint }, { exp: agent.now() + 400 }]) {
    expectError(await newer.refresh({}, { claims }), 400, "invalid_client");
    expectError(await newer.revoke({}, { claims }), 400, "invalid_client");
  }
});

describe("one sign-in", () => {
  test("of 1.0 signs in the Sessions of its first User, with only what it granted, and ends for all", async () => {
    const { shop, agent, user } = await visitDraft({ scopes: { ...SCOPES, "cards:read": SCOPES["orders:read"] } });
    const newer = await agent.visit(shop.origin);
    await newer.signIn({ scope: "orders:read orders:write" });
    expect((await user.refresh({ refresh_token: newer.refreshToken })).body.scope).toBe("orders:read poppy:write");
    expect((await user.call("GET /orders")).status).toBe(200);
    const { accountToken: refresh_token } = user;
    expectError(await (await startDraftSession(agent, shop.origin)).refresh({ refresh_token }), 400, "invalid_session");
    expect((await newer.refresh({ refresh_token })).body.session_id).toBeUndefined();
    expect((await newer.call("GET /orders")).status).toBe(200);
    await newer.revoke();
    expectChallenge(await user.call("GET /orders"), 403, "sign_in_required");
  });

  test("of 0.1 serves 0.2 by session_id, and 1.0 by naming the domain", async () => {
    const { shop, agent, user } = await signInDraft();
    const { userId, accountToken } = user;
    const next = Object.assign(await draftUser(agent, shop.origin, "0.2"), { userId, accountToken });
    await next.start();
    await next.refresh();
    expect((await next.call("GET /orders")).status).toBe(200);
    const newer = await agent.visit(shop.origin);
    const { body } = await newer.refresh({ refresh_token: next.accountToken, resource: shop.origin });
    expect(body.scope).toBe("orders:read orders:write");
    expect((await newer.call("GET /orders")).status).toBe(200);
  });
});

test("a sign-in from before the Company added a scope does not gain it, and can still be narrowed", async () => {
  const { shop, user } = await signInDraft();
  shop.company = shop.replica({ scopes: { ...SCOPES, "cards:read": SCOPES["orders:read"] } });
  expect((await user.refresh({ scope: "poppy:read" })).body.scope).toBe("orders:read");
  expect((await user.call("GET /whoami")).body.scopes).toEqual(["orders:read"]);
});
