import { action, type CompanyOptions } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { createRig, type RigConnection, type RigOptions } from "papaver/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";

const scopes = {
  "seats:read": { description: "See your seats", changes: "none", personalData: true },
  "seats:write": { description: "Book seats", changes: "reversible", personalData: true },
} as const;

function theatre() {
  const booked: { account: string; seat: string; operationId: string }[] = [];
  const jam = new Error("The ticket printer is jammed.");
  const actions = [
    action({
      name: "my_seats",
      description: "List your seats.",
      http: "GET /seats",
      scopes: ["seats:read"],
      run: ({ account }) => ({ account, seats: booked.filter((each) => each.account === account).length }),
    }),
    action({
      name: "book",
      description: "Book a seat.",
      http: "POST /seats",
      scopes: ["seats:write"],
      input: z.object({ seat: z.string() }),
      propose: ({ input }) => ({ terms: { seat: input.seat, price: 20 } }),
      run({ account, operation }) {
        booked.push({ account, seat: operation.terms.seat, operationId: operation.id });
        if (operation.terms.seat === "jam") throw jam;
        return { seat: operation.terms.seat };
      },
      recover: ({ operation }) => ({ outcome: "done", result: { seat: operation.terms.seat } }),
    }),
  ];
  return { booked, jam, actions };
}

function open(options: RigOptions = {}) {
  const { actions, ...data } = theatre();
  const rig = createRig({ ...options, company: { scopes, actions, ...options.company } });
  onTestFinished(rig.close);
  return { rig, ...data };
}

async function propose(connection: RigConnection, seat: string) {
  const result = await connection.call("book", { seat });
  if (result.status !== "needs_approval") throw new Error(`No terms: ${JSON.stringify(result)}`);
  return result.pending.id;
}

describe("for a Company's engineer", () => {
  test("signs in as an account through consent and the token endpoint, and calls and approves", async () => {
    const { rig, booked } = open();
    const [alice, bob] = [await rig.connect({ account: "alice" }), await rig.connect({ account: "Bö b&=" })];
    expect(await alice.callAndApprove("book", { seat: "A1" })).toEqual({ status: "done", result: { seat: "A1" } });
    expect(booked).toMatchObject([{ account: "alice", seat: "A1" }]);
    expect(await bob.call("my_seats")).toEqual({ status: "done", result: { account: "Bö b&=", seats: 0 } });
    expect(rig.trace.map(({ role, step }) => `${role} ${step}`)).toEqual(
      expect.arrayContaining(["agent discovery", "company consent", "company code", "company outcome"]),
    );
  });

  test("has exactly the scopes asked for, also after a wider sign-in, and none without an account", async () => {
    const { rig } = open();
    await rig.connect({ account: "alice" });
    const reader = await rig.connect({ account: "alice", scopes: ["seats:read"] });
    expect(await reader.grantedScopes()).toEqual(["seats:read"]);
    expect(await reader.callAndApprove("book", { seat: "A1" })).toMatchObject({ status: "needs_sign_in" });
    expect(await (await rig.connect()).call("my_seats")).toMatchObject({ status: "needs_sign_in" });
    await expect(rig.connect({ scopes: ["seats:read"] })).rejects.toThrow("need an account");
  });

  test.each(["https://theatre.example", "http://localhost:3000"])("takes real options at %s", async (origin) => {
    const storage = sqlite(":memory:");
    await storage.close();
    const steps: string[] = [];
    const real: CompanyOptions = {
      origin,
      name: "Theatre",
      secret: "the real secret; which is long enough",
      storage,
      scopes,
      signIn: { account: () => Promise.reject(new Error("the real login")), loginUrl: () => "/login" },
      trace: (event) => steps.push(event.step),
    };
    const alice = await open({ company: real }).rig.connect({ account: "alice" });
    expect(alice.company).toMatchObject({ name: "Theatre", domain: new URL(origin).host });
    expect(await alice.call("my_seats")).toMatchObject({ status: "done" });
    expect(steps).toContain("consent");
  });

  test("follows the Company's prefix, domains and demands", async () => {
    const box = { ...scopes["seats:read"], signInTypes: ["device"] } as const;
    const { rig } = open({
      company: {
        prefix: "/agents/v1",
        domains: { "tickets.example": "redirect" },
        scopes: { ...scopes, box },
        auth: { device: true, requirePar: true, dpop: "required", dpopNonces: true },
      },
    });
    const alice = await rig.connect({ account: "alice" });
    expect(await alice.callAndApprove("book", { seat: "A1" })).toMatchObject({ status: "done" });
    expect((await rig.agent.user("alice").connect("tickets.example")).company.name).toBe("Test Company");
  });

  test("says why a sign-in failed", async () => {
    const { rig } = open({ company: { admit: () => "signed_out" } });
    const failure = await rig.connect({ account: "alice" }).catch((error: Error) => error.message);
    expect(failure).toContain(rig.trace.find((event) => !event.ok)?.message);
  });

  test("moves the clock of both roles", async () => {
    const { rig, booked } = open();
    const alice = await rig.connect({ account: "alice" });
    const id = await propose(alice, "A1");
    rig.advance(2 * 3600);
    expect(await alice.approve(id, { approver: "user" })).toMatchObject({ status: "needs_approval", previous: { id } });
    expect(rig.trace).toContainEqual(expect.objectContaining({ role: "company", step: "refresh", ok: true }));
    expect(booked).toEqual([]);
  });

  test("drops one response after the Company has acted, and not that of a refresh before it", async () => {
    const { rig, booked } = open({ company: { lifetimes: { accessToken: 120 } } });
    const alice = await rig.connect({ account: "alice" });
    const id = await propose(alice, "A1");
    rig.advance(180);
    rig.dropNextResponse();
    expect(await alice.approve(id, { approver: "user" })).toMatchObject({ status: "unknown", id });
    expect(booked).toHaveLength(1);
    expect(await alice.resume(id)).toEqual({ status: "done", result: { seat: "A1" } });
    expect(booked).toHaveLength(1);
  });

  test("throws an action's own error from the call that met it", async () => {
    const { rig, jam } = open({ company: { onError: () => {} } });
    const alice = await rig.connect({ account: "alice" });
    await expect(alice.callAndApprove("book", { seat: "jam" })).rejects.toBe(jam);
    expect(await alice.call("my_seats")).toMatchObject({ status: "done" });
  });

  test("throws from close a fault that no call has thrown", async () => {
    const { actions, jam } = theatre();
    const rig = createRig({ company: { scopes, actions } });
    const id = await propose(await rig.connect({ account: "alice" }), "jam");
    await (await rig.agent.user("alice").connect(rig.domain)).approve(id, { approver: "user" });
    await expect(rig.close()).rejects.toBe(jam);
  });

  test("keeps faults when asked to, so that recovery can be tested", async () => {
    const { rig, jam, booked } = open({ keepFaults: true });
    const alice = await rig.connect({ account: "alice" });
    const id = await propose(alice, "jam");
    expect(await alice.approve(id, { approver: "user" })).toMatchObject({ status: "unknown" });
    rig.advance(60);
    expect(await alice.resume(id)).toEqual({ status: "done", result: { seat: "jam" } });
    expect(rig.faults).toEqual([jam]);
    expect(booked).toHaveLength(1);
  });
});

describe("for an Agent's builder", () => {
  async function begin(origin = "https://helper.example") {
    const { rig } = open({ agent: { origin, name: "Helper" } });
    const connection = await rig.agent.user("u1").connect(rig.domain);
    const { url } = await connection.signIn({ scopes: Object.keys(scopes), returnTo: "/chat" });
    return { rig, connection, url };
  }

  test.each(["https://helper.example", "http://localhost:5173"])("plays the browser back to %s", async (origin) => {
    const { rig, connection, url } = await begin(origin);
    const page = await rig.visit(url, { user: "u1", account: "carol", scopes: ["seats:read"] });
    expect(page.url.origin + page.url.pathname).toBe(`${origin}/chat`);
    expect(page.url.searchParams.get("sign_in")).toBe("done");
    expect(await connection.grantedScopes()).toEqual(["seats:read"]);
    expect(await connection.call("my_seats")).toMatchObject({ result: { account: "carol" } });
  });

  test("plays the browser in Device Sign-In", async () => {
    const { rig } = open({ company: { auth: { device: true } } });
    const connection = await rig.agent.user("u1").connect(rig.domain);
    const { id, url } = await connection.signIn({ scopes: ["seats:read"], type: "device" });
    expect(await rig.visit(url, { user: "u1" })).toMatchObject({ status: 200 });
    rig.advance(6);
    expect(await connection.checkSignIn(id)).toEqual({ status: "done", scopes: ["seats:read"] });
  });

  test("declines with no scopes", async () => {
    const { rig, url } = await begin();
    expect((await rig.visit(url, { user: "u1", scopes: [] })).url.searchParams.get("sign_in")).toBe("declined");
  });

  test("plays a stranger who was sent the link", async () => {
    const { rig, connection, url } = await begin();
    expect(await rig.visit(url, { user: "u2" })).toMatchObject({ status: 403 });
    expect(await connection.grantedScopes()).toEqual([]);
  });

  test("reaches no other host", async () => {
    const { rig } = open();
    await expect(rig.agent.user("u1").connect("other.test")).rejects.toThrow("a rig reaches only");
  });
});
