import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqlite } from "papaver/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { having, openAppAndShop } from "../support/app.ts";
import { RawBrowser } from "../support/raw-browser.ts";

const MOVE = { order_id: "o1", slot_id: "saturday" };

test("our Agent reads, signs in, changes an order on approved terms and signs out at our Company", async () => {
  const { connection, shop, signIn, events } = await openAppAndShop();
  expect(await connection.call("menu")).toEqual({
    status: "done",
    result: { items: [{ id: "gyoza", name: "Gyoza" }] },
  });
  await signIn(connection, having("needs_sign_in", await connection.call("change_order", MOVE)));

  const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
  expect(pending.terms).toEqual({ order_id: "o1", from: "friday", to: "saturday", fee: 200 });
  expect(shop.ledger).toEqual([]);
  expect(await connection.approve(pending.id, { approver: "user" })).toEqual({
    status: "done",
    result: { id: "o1", slot_id: "saturday" },
  });
  expect(shop.ledger).toMatchObject([{ account: "alice", terms: pending.terms }]);

  await connection.signOut();
  expect(await connection.call("my_orders")).toEqual({
    status: "needs_sign_in",
    scopes: ["orders:read"],
    signedOut: true,
  });
  expect([...new Set(events.map(({ section }) => section))]).toEqual([
    ...["3", "3.2", "7", "5.2", "5.3", "4.2"],
    ...["Operations 4", "Operations 5", "Operations 6", "Operations 7", "4.6", "5.5"],
  ]);
  expect(new Set(events.map(({ user }) => user))).toEqual(new Set(["ada"]));
});

test("a day later, in another process, the Session, the token and the terms are all renewed", async () => {
  const { connection, shop, signIn, replica, domain } = await openAppAndShop();
  await signIn(connection);
  await connection.call("change_order", MOVE);
  shop.advance(25 * 3600);
  shop.fee = 300;

  const later = await replica().user("ada").connect(domain);
  const [waiting] = await later.pendingApprovals();
  const { pending, previous } = having("needs_approval", await later.approve(waiting?.id ?? "", { approver: "user" }));
  expect([previous?.terms.fee, pending.terms.fee]).toEqual([200, 300]);
  having("done", await later.approve(pending.id, { approver: "user" }));
  expect(shop.ledger).toMatchObject([{ terms: { fee: 300 } }]);
});

test("an action that fails after its effect is found to be done, and happens once", async () => {
  const { connection, shop, signIn } = await openAppAndShop();
  await signIn(connection);
  const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
  shop.hooks.afterEffect = () => Promise.reject(new Error("the kitchen's printer timed out"));
  having("done", await connection.approve(pending.id, { approver: "user" }));
  expect([shop.ledger.length, shop.takeFaults().length]).toEqual([1, 1]);
});

test("two Users of one Agent each reach their own account, and one's sign-out leaves the other in", async () => {
  const { connection, agent, domain, signIn } = await openAppAndShop();
  const others = await agent.user("bo").connect(domain);
  await signIn(connection);
  await signIn(others, { user: "bo", account: "bob" });
  await connection.signOut();
  expect(having("done", await others.call("whoami")).result).toMatchObject({ account: "bob" });
  expect(having("done", await connection.call("whoami")).result).not.toHaveProperty("account");
});

test("the Agent's database holds no token, private key or terms in the clear", async () => {
  const folder = mkdtempSync(join(tmpdir(), "papaver-"));
  const storage = sqlite(join(folder, "agent.db"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { connection, signIn } = await openAppAndShop({ storage });
  await signIn(connection);
  having("needs_approval", await connection.call("change_order", MOVE));
  await storage.close();
  const stored = readFileSync(join(folder, "agent.db"), "latin1");
  expect(stored).toContain("change_order");
  expect(stored).not.toMatch(/p[ar]t_[\w-]{43}|"d":|saturday/);
});

describe.each([
  ["Bearer tokens", { dpop: "off" }],
  ["PAR, and DPoP with nonces", { dpop: "required", dpopNonces: true, requirePar: true }],
] as const)("with %s", (_, strictness) => {
  const scopes = ["orders:read"];

  async function open() {
    const codes: string[] = [];
    const hints = { description: "Orders", changes: "reversible", personalData: true } as const;
    const world = await openAppAndShop(
      {},
      {
        scopes: { "orders:read": { ...hints, signInTypes: ["direct", "device", "mediated"] }, "orders:write": hints },
        auth: {
          ...strictness,
          device: true,
          mediated: {
            fields: [
              { name: "email", label: "Email", secret: false },
              { name: "password", label: "Password", secret: true },
            ],
            check: ({ password }) => (password === "right" ? "alice" : undefined),
            sendCode(_account, code) {
              codes.push(code);
              return "Text to the number ending in 71";
            },
          },
        },
      },
    );
    /** The sign-in works, outlasts its access token, and can be ended. */
    async function expectSignedIn() {
      having("done", await world.connection.call("my_orders"));
      world.shop.advance(2 * 3600);
      having("done", await world.connection.call("my_orders"));
      expect(world.events.map(({ step }) => step)).toContain("refresh");
      await world.connection.signOut();
      having("needs_sign_in", await world.connection.call("my_orders"));
    }
    return { ...world, codes, expectSignedIn };
  }

  test("Direct Sign-In at our Company", async () => {
    const { connection, signIn, expectSignedIn } = await open();
    expect(connection.company.signInTypes).toEqual(["direct", "device", "mediated"]);
    await signIn(connection, { scopes });
    await expectSignedIn();
  });

  test("Device Sign-In at our Company", async () => {
    const { connection, shop, expectSignedIn } = await open();
    const { id, url } = await connection.signIn({ type: "device", scopes });
    shop.advance(5);
    expect((await connection.checkSignIn(id)).status).toBe("pending");

    const browser = new RawBrowser();
    browser.cookies.set("customer", "alice");
    let page = await browser.open(url);
    for (let pages = 0; pages < 3 && page.html.includes("<form"); pages++) page = await browser.submit(page);
    shop.advance(5);
    expect(await connection.checkSignIn(id)).toEqual({ status: "done", scopes });
    await expectSignedIn();
  });

  test("Mediated Sign-In at our Company", async () => {
    const { connection, codes, expectSignedIn } = await open();
    async function logIn(password: string) {
      const { id } = await connection.signIn({ type: "mediated", scopes });
      return {
        id,
        result: await connection.continueSignIn(id, { credentials: { email: "a@mail.example", password } }),
      };
    }
    expect((await logIn("wrong")).result).toMatchObject({ status: "failed", code: "invalid_grant" });
    const { id, result } = await logIn("right");
    expect(result).toMatchObject({ pending: { needs: "code", sentTo: "Text to the number ending in 71" } });
    expect((await connection.continueSignIn(id, { code: "wrong" })).status).toBe("pending");
    expect(await connection.continueSignIn(id, { code: codes[0] ?? "" })).toEqual({ status: "done", scopes });
    await expectSignedIn();
  });
});

test("a rotation of the Agent's keys disturbs no request and no refresh at our Company", async () => {
  const { agent, connection, shop, signIn } = await openAppAndShop();
  await signIn(connection);
  await agent.rotateKeys();
  for (const seconds of [0, 599, 11, 5 * 3600]) {
    shop.advance(seconds);
    await agent.maintain();
    having("done", await connection.call("my_orders"));
  }
});

test("our Company takes the Sessions of several agents, and an anonymous one", async () => {
  const { agent, connection, domain, signIn } = await openAppAndShop();
  await signIn(connection);
  for (const as of ["travel", "food"])
    having("done", await (await agent.user("ada").connect(domain, { as })).call("my_orders"));
  const anonymous = await agent.user("ada").connect(domain, { anonymous: true });
  having("done", await anonymous.call("menu"));
  expect(having("failed", await anonymous.call("my_orders")).code).toBe("sign_in_unavailable");
});
