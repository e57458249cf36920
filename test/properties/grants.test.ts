import { expect, test } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import { type RawAgent, type RawUser, type Reply, random } from "../support/raw-agent.ts";
import { openShop, type Shop } from "../support/shop.ts";
import { forHistories, history, NO_RATE_LIMITS, oneOf, recent, SLOW, upTo } from "./support.ts";

const [ACCESS, GRANT] = [1000, 3000];
const [READ, WRITE, BOTH] = ["orders:read", "orders:write", "orders:read orders:write"];
const grant = oneOf(0, 0, 0, 1, 2);
const whose = { agent: oneOf(0, 0, 1), account: oneOf("alice", "alice", "bob") };
const steps = history({
  signIn: [4, { ...whose, scope: oneOf(BOTH, BOTH, READ, WRITE) }],
  // A token that is one back is the retry after a lost response. One further back is a copy.
  refresh: [14, { grant, back: oneOf(0, 0, 0, 1, 1, 2), scope: oneOf(undefined, undefined, READ, WRITE, BOTH) }],
  refreshAsOther: [1, { grant }],
  reuseCode: [1, { grant }],
  revokeRefresh: [1, { grant, back: upTo(2) }],
  revokeAccess: [2, { grant, back: upTo(2) }],
  disconnect: [1, whose],
  wait: [4, { seconds: oneOf(1, ACCESS - 1, ACCESS, ACCESS) }],
  restart: [1, {}],
  call: [8, { grant, back: upTo(3) }],
});
type Step = ReturnType<typeof steps.generate>["value"][number];

interface Access {
  token: string;
  scope: string;
  endsAt: number;
}

interface Grant {
  user: RawUser;
  account: string;
  scope: string;
  code: Record<string, string | string[]>;
  beganAt: number;
  endsAt: number;
  refreshTokens: string[];
  accessTokens: Access[];
}

const reached = new Set<string>();
const covers = (held: string, asked: string) => asked.split(" ").every((scope) => held.includes(scope));

function expectRefused(rule: string, reply: Reply, status: number, error: string) {
  reached.add(rule);
  expect([reply.status, reply.body?.error], rule).toEqual([status, error]);
}

/** Sections 4.4 to 4.7, with rotation. Times are in seconds. */
class Model {
  readonly grants: Grant[] = [];
  now = 0;
  readonly shop: Shop;
  readonly agents: RawAgent[];

  constructor(shop: Shop, agents: RawAgent[]) {
    this.shop = shop;
    this.agents = agents;
  }

  issued(rule: string, reply: Reply, grant: Grant, scope: string) {
    reached.add(rule);
    const endsAt = Math.min(this.now + ACCESS, grant.endsAt);
    expect(reply, `${rule}: ${reply.text}`).toMatchObject({
      status: 200,
      body: { scope, expires_in: endsAt - this.now },
    });
    grant.accessTokens.push({ token: reply.body.access_token, scope, endsAt });
  }

  async signIn(agent: number, account: string, scope: string) {
    const user = await (this.agents[agent] as RawAgent).visit(this.shop.origin);
    user.browser.cookies.set("customer", account);
    const code = await user.authorize({ scope });
    const reply = await user.token(code);
    const tokens = { refreshTokens: [reply.body.refresh_token], accessTokens: [] };
    const grant = { user, account, scope, code, beganAt: this.now, endsAt: this.now + GRANT, ...tokens };
    this.grants.push(grant);
    this.issued("sign-in", reply, grant, scope);
  }

  async refresh(grant: Grant, back: number, scope?: string) {
    const age = back % grant.refreshTokens.length;
    const reply = await grant.user.refresh({ refresh_token: recent(grant.refreshTokens, age), scope });
    if (this.now >= grant.endsAt) {
      return expectRefused(grant.endsAt ? "grant expired" : "grant ended", reply, 400, "invalid_grant");
    }
    if (scope && !covers(grant.scope, scope)) return expectRefused("widening", reply, 400, "invalid_scope");
    if (age > 1) {
      grant.endsAt = 0;
      return expectRefused("reuse", reply, 400, "invalid_grant");
    }
    this.issued(
      age === 1 ? "retry" : scope && scope !== grant.scope ? "narrowing" : "rotation",
      reply,
      grant,
      scope ?? grant.scope,
    );
    if (age === 1) return expect(reply.body.refresh_token).toBe(grant.refreshTokens.at(-1));
    expect(grant.refreshTokens).not.toContain(reply.body.refresh_token);
    grant.refreshTokens.push(reply.body.refresh_token);
  }

  async call({ user, account, endsAt }: Grant, access: Access) {
    Object.assign(user, { accessToken: access.token, sid: random() });
    const reply = await user.call("GET /orders");
    if (this.now >= endsAt) return expectRefused("token of an ended grant", reply, 401, "invalid_token");
    if (this.now >= access.endsAt) {
      return expectRefused(access.endsAt ? "token expired" : "token revoked", reply, 401, "invalid_token");
    }
    if (!covers(access.scope, READ)) return expectRefused("scope lacking", reply, 403, "insufficient_scope");
    reached.add("call");
    expect([reply.status, reply.body.orders[0].slot_id]).toEqual([200, `slot of ${account}`]);
  }

  async disconnect(agent: number, account: string) {
    const { clientId } = this.agents[agent] as RawAgent;
    const ended = this.grants.filter((each) => each.account === account && each.user.agent.clientId === clientId);
    expect(await this.shop.company.disconnect(account, clientId)).toBe(ended.some(({ endsAt }) => endsAt > this.now));
    for (const each of ended) each.endsAt = 0;
  }

  async take(step: Step) {
    if (step.kind === "signIn") return this.signIn(step.agent, step.account, step.scope);
    if (step.kind === "disconnect") return this.disconnect(step.agent, step.account);
    if (step.kind === "restart") return Object.assign(this.shop, { company: this.shop.replica() }).company.maintain();
    if (step.kind === "wait") {
      this.now += step.seconds;
      return this.shop.advance(step.seconds);
    }
    const grant = recent(this.grants, step.grant) as Grant;
    if (step.kind === "refresh") return this.refresh(grant, step.back, step.scope);
    if (step.kind === "refreshAsOther") {
      const other = await this.agents.find((each) => each !== grant.user.agent)?.visit(this.shop.origin);
      const reply = await (other as RawUser).refresh({ refresh_token: grant.refreshTokens[0] });
      return expectRefused("another client", reply, 400, "invalid_grant");
    }
    if (step.kind === "reuseCode") {
      // A code is remembered only for a while, and what a later copy does is left open.
      if (this.now - grant.beganAt >= 60) return;
      grant.endsAt = 0;
      return expectRefused("code reused", await grant.user.token(grant.code), 400, "invalid_grant");
    }
    const access = recent(grant.accessTokens, step.back) as Access;
    if (step.kind === "call") return this.call(grant, access);
    const token = step.kind === "revokeAccess" ? access.token : recent(grant.refreshTokens, step.back);
    expect((await grant.user.revoke({ token })).status).toBe(200);
    (step.kind === "revokeAccess" ? access : grant).endsAt = 0;
  }
}

async function play(all: Step[]) {
  const shop = await openShop({ ...PUBLIC, limits: NO_RATE_LIMITS, lifetimes: { accessToken: ACCESS, grant: GRANT } });
  for (const account of ["alice", "bob"]) shop.orderOf(account).slot_id = `slot of ${account}`;
  const model = new Model(shop, [await shop.agent(), await shop.agent({ name: "other" })]);
  await model.signIn(0, "alice", BOTH);
  for (const step of all) await model.take(step);
  for (const grant of model.grants) for (const access of grant.accessTokens) await model.call(grant, access);
}

test("after any history of sign-ins, refreshes and revocations, each token works as the model says", SLOW, async () => {
  await forHistories(steps, play, 16, reached, [
    ...["sign-in", "rotation", "retry", "reuse", "narrowing", "widening", "another client", "code reused"],
    ...["grant expired", "grant ended", "call", "scope lacking", "token expired", "token revoked"],
    "token of an ended grant",
  ]);
});
