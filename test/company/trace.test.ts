import { expect, test } from "vitest";
import { approvalOf, hash, makeKey } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { CHANGE, operationIn, SATURDAY } from "./proposals.ts";

test("each step of the main job is traced with its section", async () => {
  const { shop, agent, user } = await signInAtShop();
  const headers = approvalOf(operationIn(await user.call(CHANGE, { json: SATURDAY })));
  await user.call(CHANGE, { json: SATURDAY, headers });
  await user.refresh();
  await user.revoke();
  expect([...new Set(shop.events.map(({ step, section }) => `${step}: ${section}`))]).toEqual([
    "discovery: 3",
    "issuer: 3.2",
    "description: 7",
    "sign_in: 4.2",
    "consent: 4.2",
    "client: 4.1",
    "code: 4.2",
    "session: 5.3",
    "proposal: Operations 4",
    "approval: Operations 6",
    "outcome: Operations 7",
    "call: 7",
    "refresh: 4.4",
    "revocation: 4.6",
  ]);
  expect(shop.events.find((event) => event.step === "outcome")).toMatchObject({
    role: "company",
    at: new Date(shop.clock()).toISOString(),
    ok: true,
    company: new URL(shop.origin).host,
    clientId: agent.clientId,
    sessionId: expect.any(String),
  });
});

test("a refusal is traced with its step and error", async () => {
  const { shop, user } = await visitShop();
  await user.call("GET /menu", { headers: { "poppy-version": "9.0" } });
  await user.call("GET /menu", { session: { key: await makeKey() } });
  await user.call("GET /orders");
  await user.refresh({ refresh_token: "unknown" });
  expect(shop.events.filter((event) => !event.ok)).toMatchObject([
    { section: "3.4", details: { status: 400, error: "version_unsupported" } },
    { section: "5.3", details: { status: 400, error: "invalid_session" } },
    { section: "7", details: { status: 401, error: null } },
    { section: "4.4", details: { status: 400, error: "invalid_grant" } },
  ]);
});

test("no event holds a token, code, verifier or JWT, even one that was sent in the wrong place", async () => {
  const { shop, agent, user } = await visitShop();
  const code = await user.authorize();
  const first = (await user.token(code)).body;
  await user.refresh();
  const jwt = await agent.assertion(shop.origin);
  const misplaced = [code.code, first.access_token, first.refresh_token, jwt];
  for (const secret of misplaced) {
    await user.call(`GET /menu?access_token=${secret}`, { headers: { "poppy-session": secret } });
    await user.call("GET /menu", { headers: { authorization: `Bearer ${secret}` } });
    await user.call(CHANGE, { json: SATURDAY, headers: { "poppy-approval": secret } });
    await user.refresh({ scope: secret });
    await user.token({ grant_type: secret });
  }
  await user.token(code);
  await user.revoke();
  const traced = JSON.stringify(shop.events);
  expect(shop.events.length).toBeGreaterThan(30);
  for (const secret of [...misplaced, code.code_verifier, user.accessToken, hash(first.access_token), "eyJ"]) {
    expect(traced).not.toContain(secret);
  }
});

test("an observer that throws disturbs no request", async () => {
  const failure = new Error("The log is full.");
  const { shop, user } = await visitShop({ trace: () => Promise.reject(failure) });
  expect((await user.call("GET /menu")).status).toBe(200);
  expect(new Set(shop.takeFaults())).toEqual(new Set([failure]));
});
