import { expect, test } from "vitest";
import { SAMPLE_STEPS } from "../../src/lab/practice/landing/sample.ts";
import { type Entry, MAX_REQUESTS, RequestLog } from "../../src/lab/practice/traces/log.ts";
import { draftUser } from "../drafts/session-token-agent.ts";
import { makeKey } from "../support/raw-agent.ts";
import { AS_BROWSER, ask, sharedLab } from "./practice-support.ts";
import { propose } from "./support.ts";

const { origin, store, stores, hostedAgent, traces } = await sharedLab();
const latest = async (): Promise<Entry> => (await traces())[0];

test("a whole change is listed with the sample's steps, and with no secret and nothing of the account", async () => {
  const user = await (await hostedAgent()).visit(store);
  await user.call("GET /menu");
  const grant = await user.authorize();
  await user.token(grant);
  const { operation, approve } = await propose(user);
  const order = (await approve()).body;

  const requests: Entry[] = (await traces()).reverse();
  const steps = requests.flatMap((request) => request.steps).map(({ step, section }) => `${step} ${section}`);
  let from = 0;
  for (const { step, section } of SAMPLE_STEPS) {
    from = steps.indexOf(`${step} ${section}`, from) + 1;
    expect(from, step).toBeGreaterThan(0);
  }
  const change = { method: "PATCH", path: expect.stringMatching(/\/orders\/\{id\}$/), client_id: user.agent.clientId };
  expect(requests.slice(-2)).toMatchObject([
    { ...change, status: 403, refused: true, error: "approval_required", reason: expect.stringContaining("approval") },
    { ...change, status: 200, refused: false, reason: null, verified: true, store: "noodles" },
  ]);
  const { accessToken, refreshToken, userId, sid } = user;
  for (const hidden of [grant.code, accessToken, refreshToken, userId, sid, "the-state", "eyJ", order.id, "gyoza"]) {
    expect(JSON.stringify(requests)).not.toContain(hidden);
  }
  expect(JSON.stringify(requests)).not.toContain(operation.operation_id);
});

test("concurrent requests each get their own steps", async () => {
  const users = await Promise.all([1, 2, 3].map(async () => (await hostedAgent()).visit(store)));
  await Promise.all(users.map((user) => user.call("GET /menu")));
  for (const { agent } of users) {
    const steps = [{ step: "session" }, { step: "call", message: "Answered menu" }];
    expect(await traces({ client: agent.clientId })).toMatchObject([{ steps }]);
  }
});

test("an Agent finds its requests that did not verify, with section and reason", async () => {
  const agent = await hostedAgent();
  const key = { ...(await makeKey()), kid: agent.key.kid };
  await (await agent.visit(store)).call("GET /menu", { delegation: { key } });
  await (await draftUser(agent, store)).start({}, { client: { key } });
  const unverified = { verified: false, reason: expect.stringContaining("signature") };
  expect(await traces({ client: agent.clientId, refused: "1" })).toMatchObject([
    { ...unverified, path: "/poppy/oauth/token", error: "invalid_client", steps: [{ ok: false, section: "4.1" }] },
    { ...unverified, error: "invalid_session", steps: [{ ok: false, section: expect.stringMatching(/^5\./) }] },
  ]);
});

test("a refusal by the store's own rules shows only its code", async () => {
  const user = await (await hostedAgent()).visit(store);
  await user.signIn();
  const { body } = (await propose(user, { slot_id: "never" })).reply;
  expect((await latest()).reason).toBe(`The store refused change_order: ${body.error}`);
});

test("wrong paths and methods get a reason, and a person's browsing is not listed", async () => {
  await ask(`${store}/poppy/oauth/token`);
  expect(await latest()).toMatchObject({ status: 405, refused: true, reason: "This path takes POST." });
  await ask(`${store}/oauth/token`, { method: "POST" });
  for (const path of ["/", "/missing"]) await ask(store + path, { headers: AS_BROWSER });
  expect(await latest()).toMatchObject({
    path: "/oauth/token",
    status: 404,
    reason: expect.stringContaining("nothing"),
  });
});

test("secrets sent in the wrong place stay out, and an Agent's text stays text", async () => {
  const user = await (await hostedAgent()).visit(store);
  const { access_token: token } = await user.signIn();
  await user.call(`GET /menu/${token}?access_token=${token}&password=hunter`, { headers: { cookie: "a=hunter" } });
  await user.post("token_endpoint", { grant_type: token });
  await ask(user.authorization({ scope: token, client_id: `${origin}/x?password=hunter` }).url);
  await ask(user.authorization({ scope: `<i> ${token}` }).url);
  const { text } = await ask(`${origin}/traces?refused=1`, { headers: AS_BROWSER });
  expect(text).toContain("/menu/{id}");
  for (const hidden of [token, "hunter", "<i>"]) expect(text).not.toContain(hidden);
  const filtered = await ask(`${origin}/traces?client="><i>`, { headers: AS_BROWSER });
  expect(filtered.text).toContain('value="&quot;&gt;&lt;i&gt;"');
});

test("a reason that quotes a URL leaves out its IDs", async () => {
  const user = await (await hostedAgent()).visit(store);
  await user.call("PATCH /orders/AB-12", { json: {}, session: { claims: { htu: store } } });
  expect((await latest()).reason).toContain(`${user.company.api}/orders/{id}`);
});

test("a store's hosts lead to its own list, and an unknown store is explained", async () => {
  await ask(`${store}/.well-known/poppy.json`);
  const { headers } = await ask(`${store.replace("noodles.", "noodles-v01.")}/traces?refused=1`, {
    redirect: "manual",
  });
  expect(headers.get("location")).toBe(`${origin}/traces?refused=1&store=noodles`);
  await ask(`${stores.grocery}/poppy/openapi.json`);
  expect((await ask(`${origin}/traces?store=noodles`)).body.requests[0].path).toBe("/.well-known/poppy.json");
  expect((await ask(`${origin}/traces?store=x`)).body.error_description).toContain("noodles");
});

test("the list keeps the latest requests", async () => {
  const log = new RequestLog(Date.now);
  for (let count = 0; count <= MAX_REQUESTS; count++) {
    await log.during(String(count), new Request(`${store}/poppy/x`), () => new Response());
  }
  const kept = log.latest().map((entry) => entry.store);
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([MAX_REQUESTS, String(MAX_REQUESTS), "1"]);
});
