import { type CompanyOptions, Refusal } from "papaver/company";
import { describe, expect, test } from "vitest";
import { makeKey, random } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { openShop, SCOPES, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";
import {
  CREDENTIALS,
  checkCredentials,
  FIELDS,
  MEDIATED_GRANT,
  MEDIATED_SCOPES,
  sendCredentials,
  tokenProving,
} from "./sign-ins.ts";

type Auth = NonNullable<CompanyOptions["auth"]>;

function optionsWith(changes: Partial<Auth["mediated"]> = {}, auth: Auth = {}) {
  const mediated = { fields: FIELDS, check: checkCredentials, ...changes };
  return { ...PUBLIC, scopes: MEDIATED_SCOPES, auth: { ...auth, mediated } };
}

async function withCodes(overrides?: Partial<CompanyOptions>, auth?: Auth) {
  const sent: { account: string; code: string }[] = [];
  const sendCode = (account: string, code: string) => {
    sent.push({ account, code });
    return "Text to the number ending in 71";
  };
  return { sent, ...(await visitShop({ ...optionsWith({ sendCode }, auth), ...overrides })) };
}

async function awaitingCode(overrides?: Partial<CompanyOptions>) {
  const visit = await withCodes(overrides);
  const first = await sendCredentials(visit.user);
  const code = visit.sent[0]?.code ?? "";
  const fields = { grant_type: MEDIATED_GRANT, sign_in_id: first.body.sign_in_id, one_time_code: code };
  const finish = (changes: Fields = {}) => visit.user.token({ ...fields, ...changes });
  const guess = () => finish({ one_time_code: code === "000000" ? "000001" : "000000" });
  return { ...visit, first, code, fields, finish, guess };
}

describe("Mediated Sign-In", () => {
  test("is listed with its fields, its scopes and its grant (mediated-sign-in-1/2-a)", async () => {
    const { poppy, issuer } = (await visitShop(optionsWith())).user.company;
    expect(poppy.extensions["mediated-sign-in"]).toEqual([{ version: "1", fields: FIELDS, scopes: ["orders:read"] }]);
    expect(issuer.grant_types_supported).toContain(MEDIATED_GRANT);
  });

  test("is off unless it is configured", async () => {
    const { user } = await visitShop(PUBLIC);
    expect(JSON.stringify(user.company)).not.toContain("mediated");
    expectError(await sendCredentials(user), 400, "unsupported_grant_type");
  });

  test("is neither listed nor served under auth.disabled (1.0/3.2-k)", async () => {
    const { user } = await visitShop(optionsWith({}, { disabled: true }));
    expect(JSON.stringify(user.company)).not.toContain("mediated");
    expectError(await sendCredentials(user), 400, "unsupported_grant_type");
  });

  test("can be a Company's only sign-in", async () => {
    const { user } = await visitShop({ ...optionsWith(), signIn: undefined });
    expect(user.company.issuer.grant_types_supported).toEqual(["refresh_token", MEDIATED_GRANT]);
    expect(user.company.issuer.authorization_endpoint).toBeUndefined();
    await sendCredentials(user);
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  const reserved =
    "grant_type scope resource client_id client_secret client_assertion client_assertion_type sign_in_id one_time_code";
  test.for(reserved.split(" "))("cannot have a field named %s (mediated-sign-in-1/2-b)", async (name) => {
    const opening = openShop(optionsWith({ fields: [{ name, label: "A", secret: true }] }));
    await expect(opening).rejects.toThrow(`field named "${name}"`);
  });

  test("must be given a scope to grant", async () => {
    await expect(openShop({ ...optionsWith(), scopes: SCOPES })).rejects.toThrow(/can grant nothing/);
  });
});

describe("credentials", () => {
  test("that are right give tokens (mediated-sign-in-1/3-b)", async () => {
    const { user } = await visitShop(optionsWith());
    expect((await sendCredentials(user)).body).toMatchObject({ token_type: "Bearer", scope: "orders:read" });
    expect((await user.call("GET /whoami")).body).toMatchObject({ account: "alice", scopes: ["orders:read"] });
    expect((await user.refresh()).status).toBe(200);
  });

  test("give only the scopes that were asked for (mediated-sign-in-1/2-e)", async () => {
    const write = { ...SCOPES["orders:write"], signInTypes: ["mediated" as const] };
    const { user } = await visitShop({ ...optionsWith(), scopes: { ...MEDIATED_SCOPES, "orders:write": write } });
    expect((await sendCredentials(user)).body.scope).toBe("orders:read");
  });

  test.for<[string, Fields, string]>([
    ["a wrong password", { password: "wrong" }, "invalid_grant"],
    ["an unknown customer", { email: "nobody@mail.example" }, "invalid_grant"],
    ["a missing field", { password: undefined }, "invalid_request"],
    ["a repeated field", { password: ["wrong", CREDENTIALS.password] }, "invalid_request"],
    ["no assertion", { client_assertion: undefined }, "invalid_client"],
    ["no scope", { scope: undefined }, "invalid_scope"],
    ["an unknown scope", { scope: "admin" }, "invalid_scope"],
    ["an unlisted scope (mediated-sign-in-1/2-e)", { scope: "orders:read orders:write" }, "invalid_scope"],
    ["an unknown resource", { resource: "https://other.example" }, "invalid_target"],
  ])("with %s are refused, and no code is sent (mediated-sign-in-1/5-a)", async ([, changes, error]) => {
    const { user, sent } = await withCodes();
    expectError(await sendCredentials(user, changes), 400, error);
    expect(sent).toEqual([]);
  });

  test("get access_denied for the Company's Refusal (mediated-sign-in-1/5-a)", async () => {
    const { user } = await visitShop(optionsWith({ check: () => Promise.reject(new Refusal("locked", "Locked.")) }));
    expectError(await sendCredentials(user), 400, "access_denied", "Locked.");
  });

  test("are not tried for an Agent that may not sign in this way (1.0/4.1-n)", async () => {
    const { user, sent } = await withCodes({ admit: (_, type) => (type === "mediated" ? "refuse" : "accept") });
    expectError(await sendCredentials(user), 400, "unauthorized_client");
    expect(sent).toEqual([]);
  });

  test("are tried ten times a minute for one customer, in any spelling and through any Agent (1.0/5.6-e)", async () => {
    let tried = 0;
    const { shop, user } = await visitShop(optionsWith({ check: () => void tried++ }));
    const other = await (await shop.agent({ name: "other" })).visit(shop.origin);
    const replies = await times(20, (n) =>
      sendCredentials(n % 2 ? user : other, { email: `ALICE@mail.example${" ".repeat(n)}`, password: random() }),
    );
    expect(tried).toBeLessThanOrEqual(10);
    expect(replies.filter(({ headers }) => headers.has("retry-after"))).toHaveLength(20 - tried);
    expectError(await sendCredentials(user), 429, "rate_limited", /guesses/);
    expectError(await sendCredentials(user, { email: "bob@mail.example" }), 400, "invalid_grant");
    shop.advance(60);
    expectError(await sendCredentials(user), 400, "invalid_grant");
  });

  test("are in no answer, trace or row, and neither is the code", async () => {
    const { storage, dump } = faultyStorage();
    const { shop, user, first, code, guess, finish } = await awaitingCode({ storage });
    const replies = [
      first,
      await sendCredentials(user, { email: CREDENTIALS.password }),
      await sendCredentials(user, { password: [CREDENTIALS.password, CREDENTIALS.password] }),
      await guess(),
      await finish(),
    ];
    const kept = JSON.stringify([await dump(), shop.events]);
    expect(kept).not.toContain(first.body.sign_in_id);
    expect(kept + replies.map(({ text }) => text)).not.toMatch(new RegExp(`horse|mail\\.example|\\b${code}\\b`));
  });
});

describe("a one-time code", () => {
  test("is sent to the customer, and asked for (mediated-sign-in-1/4-a)", async () => {
    const { shop, first, sent } = await awaitingCode();
    expect(sent).toEqual([{ account: "alice", code: expect.stringMatching(/^\d{6}$/) }]);
    expectError(first, 400, "code_required");
    expect(first.body).toMatchObject({ sent_to: "Text to the number ending in 71", expires_in: 600 });
    expect(await shop.company.connectedAgents("alice")).toEqual([]);
  });

  test("gives the scopes of the first step, once, on any replica (mediated-sign-in-1/4-c)", async () => {
    const { shop, code, finish } = await awaitingCode();
    shop.company = shop.replica();
    const spaced = `${code.slice(0, 3)} ${code.slice(3)}`;
    expect((await finish({ one_time_code: spaced, scope: "orders:write" })).body.scope).toBe("orders:read");
    expectError(await finish(), 400, "invalid_grant");
  });

  test("can be right after four wrong ones (mediated-sign-in-1/4-c)", async () => {
    const { shop, first, guess, finish } = await awaitingCode();
    shop.advance(100);
    for (let wrong = 0; wrong < 4; wrong++) {
      const { sign_in_id, sent_to } = first.body;
      expect((await guess()).body).toMatchObject({ error: "code_required", sign_in_id, sent_to, expires_in: 500 });
    }
    expect((await finish()).status).toBe(200);
  });

  test("is dead after five wrong ones, also when they come at once (mediated-sign-in-1/4-c)", async () => {
    const { guess, finish } = await awaitingCode();
    const errors = (await times(5, guess)).map(({ body }) => body.error);
    expect(errors.sort()).toEqual([...Array(4).fill("code_required"), "invalid_grant"]);
    expectError(await finish(), 400, "invalid_grant");
  });

  test("wins once when it is sent five times at once", async () => {
    const { finish } = await awaitingCode();
    expect((await times(5, () => finish())).map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400]);
  });

  test("is no use to another Agent, which uses up no attempt (mediated-sign-in-1/4-d)", async () => {
    const { shop, fields, finish } = await awaitingCode();
    const other = await (await shop.agent({ name: "other" })).visit(shop.origin);
    for (const reply of await times(6, () => other.token(fields))) expectError(reply, 400, "invalid_grant");
    expect((await finish()).status).toBe(200);
  });

  test.for<[string, Fields, string]>([
    ["an unknown sign_in_id (mediated-sign-in-1/5-a)", { sign_in_id: random() }, "invalid_grant"],
    ["no code", { one_time_code: undefined }, "invalid_request"],
    ["an unknown resource", { resource: "https://other.example" }, "invalid_target"],
  ])("with %s is refused, and uses up no attempt", async ([, changes, error]) => {
    const { finish } = await awaitingCode();
    for (const reply of await times(6, () => finish(changes))) expectError(reply, 400, error);
    expect((await finish()).status).toBe(200);
  });

  test("is skipped only if sendCode gives false, and never because it forgot to return", async () => {
    const skipping = await visitShop(optionsWith({ sendCode: () => false }));
    expect((await sendCredentials(skipping.user)).status).toBe(200);
    const forgetful = await visitShop(optionsWith({ sendCode: (() => {}) as never }));
    expect((await sendCredentials(forgetful.user)).body).not.toHaveProperty("access_token");
    expect(String(forgetful.shop.takeFaults())).toMatch(/sendCode must say where/);
  });

  test("is sent to one account only ten times an hour", async () => {
    const { shop, user, sent } = await withCodes();
    for (let tries = 0; tries < 10; tries++, shop.advance(60)) await sendCredentials(user);
    expectError(await sendCredentials(user), 429, "rate_limited", /an hour \(limit codesPerHour/);
    expect(sent).toHaveLength(10);
    shop.advance(3000);
    expect((await sendCredentials(user)).body.error).toBe("code_required");
  });

  test("cannot be skipped by redeeming the sign_in_id in another grant", async () => {
    const { shop, user, fields } = await awaitingCode();
    shop.company = shop.replica({ auth: { ...shop.options.auth, device: true } });
    for (const grant_type of ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"]) {
      const reply = await user.token({ grant_type, code: fields.sign_in_id, device_code: fields.sign_in_id });
      expectError(reply, 400, "invalid_grant");
    }
  });

  test("expires (mediated-sign-in-1/5-a)", async () => {
    const { shop, finish } = await awaitingCode();
    shop.advance(600);
    expectError(await finish(), 400, "expired_token");
  });

  test("dies when the customer disconnects the Agent", async () => {
    const { shop, agent, finish } = await awaitingCode();
    await shop.company.disconnect("alice", agent.clientId);
    expectError(await finish(), 400, "invalid_grant");
  });

  test("is sent once though a nonce is asked for, and needs the key of the first step", async () => {
    const { user, sent } = await withCodes({}, { dpopNonces: true });
    const key = await makeKey();
    const first = { grant_type: MEDIATED_GRANT, scope: "orders:read", ...CREDENTIALS };
    const nonce = { claims: { nonce: (await tokenProving(user, key, first)).headers.get("dpop-nonce") } };
    const { sign_in_id } = (await tokenProving(user, key, first, nonce)).body;
    expect(sent).toHaveLength(1);
    const second = { grant_type: MEDIATED_GRANT, sign_in_id, one_time_code: sent[0]?.code };
    expectError(await tokenProving(user, await makeKey(), second, nonce), 400, "invalid_grant");
    expect((await tokenProving(user, key, second, nonce)).body.token_type).toBe("DPoP");
  });
});
