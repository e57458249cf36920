import { type CompanyOptions, logTo, type Turn } from "papaver/company";
import { pino } from "pino";
import { expect, test } from "vitest";
import { describeFault, redact } from "../../src/protocol/redaction.ts";
import { CHANGE, operationIn, SATURDAY } from "../company/proposals.ts";
import {
  CREDENTIALS,
  checkCredentials,
  FIELDS,
  MEDIATED_SCOPES,
  sendCredentials,
  startDevice,
  tokenProving,
} from "../company/sign-ins.ts";
import { Chat } from "../conversations/support.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { approvalOf, makeKey } from "../support/raw-agent.ts";
import { SECRET, type Shop, signInAtShop, visitShop } from "../support/shop.ts";

const PUBLIC = { origin: "https://shop.example" };
const SECRET_FIELD =
  /(?:token|code|verifier|assertion|password|ticket|request_uri|authorization|session|dpop|cookie)"?(?:[=:,]"?|" value=\\?")(?:Bearer |DPoP )?([\w.:+-]{9,})/gi;

function openLog() {
  const lines: string[] = [];
  const observers = logTo(pino({ level: "debug" }, { write: (line) => void lines.push(line) }));
  return { observers, text: () => lines.join(""), entries: () => lines.map((line) => JSON.parse(line)) };
}

/** Gives a function that lists every credential that has crossed the wire since, in either direction. */
function tap(shop: Shop) {
  const wire: string[] = [];
  const { fetch } = shop.company;
  shop.company.fetch = async (request, info) => {
    wire.push(request.url, JSON.stringify([...request.headers]), await request.clone().text());
    const response = await fetch(request, info);
    wire.push(JSON.stringify([...response.headers]), await response.clone().text());
    return response;
  };
  const isCredential = (value: string) => /\d/.test(value) && !value.startsWith("http");
  return () => [
    ...new Set([...wire.join("\n").matchAll(SECRET_FIELD)].map(([, value = ""]) => value).filter(isCredential)),
  ];
}

test("a request's steps share an ID, and it ends with one entry that names its route", async () => {
  const log = openLog();
  const { user, agent } = await signInAtShop({ ...PUBLIC, ...log.observers });
  await user.call(CHANGE, { json: SATURDAY });
  const last = log.entries().at(-1);
  expect(last).toMatchObject({
    ...{ level: 30, step: "request", method: "PATCH", route: "/poppy/api/orders/{order_id}", status: 403 },
    ...{ durationMs: expect.any(Number), clientId: agent.clientId, company: "shop.example" },
  });
  const own = log.entries().filter(({ requestId }) => requestId === last.requestId);
  expect(own.map(({ step }) => step)).toEqual(["session", "proposal", "request"]);

  await agent.fetch(`${PUBLIC.origin}/private-path?private-query`, { method: "PRIVATE" });
  expect(log.entries().at(-1)).toMatchObject({ method: "_OTHER", status: 404 });
  expect(log.text()).not.toMatch(/private|alice/i);
});

test("no credential of any sign-in reaches the log, even one that is sent in the wrong place", async () => {
  const log = openLog();
  const codes: string[] = [];
  const sendCode = (_: string, code: string) => `Text ${codes.push(code)}`;
  const auth: CompanyOptions["auth"] = {
    device: true,
    mediated: { fields: FIELDS, check: checkCredentials, sendCode },
  };
  const conversations = { description: "Orders", agent: (turn: Turn) => turn.say("Hello") };
  const { shop, user } = await visitShop({ ...PUBLIC, ...log.observers, auth, conversations, scopes: MEDIATED_SCOPES });
  const crossed = tap(shop);

  const device = await startDevice(user);
  await device.answer();
  expect((await device.poll()).status).toBe(200);
  const { sign_in_id } = (await sendCredentials(user)).body;
  expect(
    (
      await sendCredentials(user, {
        sign_in_id,
        one_time_code: codes[0],
        email: undefined,
        password: undefined,
        scope: undefined,
      })
    ).status,
  ).toBe(200);
  await sendCredentials(user, { password: "wrong horse battery" });
  expect((await tokenProving(user, await makeKey(), await user.authorize())).status).toBe(200);
  await user.signIn();
  await user.refresh();
  await new Chat(user).ask("Hello");
  for (const secret of [user.accessToken, user.refreshToken, await user.agent.assertion(shop.origin)]) {
    await user.call(`GET /menu?access_token=${secret}`, { headers: { "poppy-version": secret } });
    await user.call(`PATCH /orders/${secret}`, { json: { [String(secret)]: secret } });
    await user.call("GET /menu", { headers: { "poppy-extensions": secret } });
    for (const field of ["scope", "resource", "grant_type", "client_id"]) await user.refresh({ [field]: secret });
  }
  await user.revoke();

  const secrets = crossed();
  expect(secrets.length).toBeGreaterThan(50);
  expect(secrets).toEqual(expect.arrayContaining([user.accessToken, user.refreshToken, device.fields.device_code]));
  const short = [device.reply.body.user_code, CREDENTIALS.password, CREDENTIALS.email, "wrong horse", SECRET, "eyJ"];
  for (const secret of [...secrets, ...short]) expect(log.text()).not.toContain(secret);
  expect(
    log
      .entries()
      .map(({ msg }) => msg)
      .join(),
  ).not.toContain(codes[0]);
});

test.each(["0.1", "0.2", "0.3", "0.4"] as const)("nor does one of draft %s, at either role", async (version) => {
  const log = openLog();
  const { shop, connection, signIn } = await openAppAndShop(log.observers, { ...log.observers, versions: [version] });
  const crossed = tap(shop);
  await signIn(connection, { scopes: [version < "0.3" ? "poppy:write" : "orders:write"] });
  shop.advance(7200);
  const { pending } = having("needs_approval", await connection.call("change_order", { order_id: "o1", slot_id: "x" }));
  having("done", await connection.approve(pending.id, { approver: "user" }));
  await connection.signOut();
  expect(crossed().length).toBeGreaterThan(6);
  for (const secret of [...crossed(), "eyJ"]) expect(log.text()).not.toContain(secret);
});

test("a fault is logged with its request and its causes, and without what they hold", async () => {
  const log = openLog();
  const { shop, user } = await signInAtShop({ ...PUBLIC, ...log.observers });
  const held = { code: "ECONNRESET", headers: { "x-key": "hunter1" }, response: new Response("hunter2") };
  const cause = Object.assign(new Error("postgres://app:hunter3@db.example/shop?password=hunter4 is gone"), held);
  shop.hooks.beforeEffect = () => Promise.reject(new Error(`Sent Bearer ${user.accessToken}`, { cause }));
  await user.call(CHANGE, {
    json: SATURDAY,
    headers: approvalOf(operationIn(await user.call(CHANGE, { json: SATURDAY }))),
  });
  const { requestId } = log.entries().at(-1);
  expect(log.entries().filter(({ level }) => level >= 40)).toMatchObject([
    { requestId, fault: { stack: expect.stringContaining("log.test.ts"), cause: { code: "ECONNRESET" } } },
    { requestId, outcome: "unknown", action: "change_order" },
    { requestId, status: 503 },
  ]);
  expect(log.text()).toContain("db.example/shop");
  expect(log.text()).not.toMatch(new RegExp(`hunter|${user.accessToken}`));
});

test.each([
  ["a password with an @", new Error("postgres://app:a@hunter/2@db.example failed")],
  ["a connection string", new Error("host=db password=hunter2 failed")],
  ["a quoted body", new Error('Got {"access_token": "hunter 2"}')],
  ["a header", new Error("Authorization: Basic hunterAB==")],
  ["an object that was thrown", { password: "hunter2" }],
  ["lines that pose as a stack", new Error("x\n    at password=hunter2")],
  ["what the JSON parser quotes", new SyntaxError(`Unexpected token 'x', ..."hunter2"x"... is not valid JSON`)],
])("a fault does not give away %s", (_, error) => {
  expect(JSON.stringify(describeFault(error))).not.toContain("hunter");
});

test("a cause that is its own cause, and a huge message, are cut short", () => {
  const error = new Error("/a".repeat(1_000_000));
  error.cause = error;
  expect(JSON.stringify(describeFault(error)).length).toBeLessThan(20_000);
  expect(redact(`${"a ".repeat(990)}pat_${"A1".repeat(21)}`)).not.toContain("A1");
});
