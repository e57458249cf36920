import { describe, expect, test } from "vitest";
import { IMPATIENT, lostAnswer, MockDesk, ok, says } from "../agent/conversation-mock.ts";
import { openMcpWorld, stateless } from "../agent/mcp-servers.ts";
import { having } from "../support/app.ts";
import { dropped, json, openWorld, tokensOf, type World } from "../support/mock-company.ts";
import { alsoOffer, BY_USER, Desk03, INPUT, open03, versionsOf } from "./agent-mocks.ts";

const pinned = ({ agent }: World, version: string) => agent.user("ada").connect("shop.example", { version });

describe("choosing", () => {
  test.each([
    [["0.4"], "0.4", "0.4"],
    [["0.4", "1.0"], "1.0", "1.0"],
    [["1.1", "0.4"], "1.1", "1.0"],
    [["0.5", "2.0"], "0.3", null],
  ])("from 0.3 and %j it takes %s", async (others, version, header) => {
    const { company, connect } = open03();
    for (const other of others) alsoOffer(company, other);
    const shop = await connect();
    having("done", await shop.call("menu"));
    expect([shop.company.version, versionsOf(company.calls)]).toEqual([version, [header]]);
  });

  test("each pin gets its own document and Session, and all share the User ID and the sign-in", async () => {
    const world = openWorld();
    const { company } = world;
    for (const other of ["0.3", "0.4", "1.1"]) alsoOffer(company, other);
    expect((await world.signedIn()).company.version).toBe("1.1");
    for (const version of ["0.3", "0.4", "1.0"]) {
      const shop = await pinned(world, version);
      having("done", await shop.call("my_orders"));
      expect(shop.company.version).toBe(version);
    }
    expect(company.calls.map(({ url }) => url.pathname)).toEqual(["/api/0.3/orders", "/api/0.4/orders", "/api/orders"]);
    expect(versionsOf(company.calls)).toEqual([null, "0.4", "1.0"]);
    expect(new Set(company.calls.map(({ claims }) => claims.sid)).size).toBe(3);
    expect(new Set(company.calls.map(({ claims }) => claims.sub)).size).toBe(1);
    expect(tokensOf(company.calls)).toEqual(Array(3).fill("Bearer access-token-1"));
  });

  test("each version gets its own list of an MCP server's tools", async () => {
    const world = openMcpWorld(stateless);
    alsoOffer(world.company, "0.4", { apis: world.company.poppy.apis });
    world.mcp.guard = ({ headers }) =>
      headers.get("poppy-version") === "0.4" ? json({ error: "version_unsupported" }, 400) : undefined;
    expect((await pinned(world, "0.4")).tools).toEqual([]);
    expect((await world.connect()).tools.map(({ name }) => name)).toEqual(["dishes", "order"]);
  });

  test("a pin to 1.0 reads a 1.1 document", async () => {
    const world = openWorld();
    world.company.poppy.protocol_version = "1.1";
    expect((await pinned(world, "1.0")).company.version).toBe("1.1");
  });

  test("a pin that is not offered fails, and names what is", async () => {
    await expect(pinned(openWorld(), "0.4")).rejects.toMatchObject({
      code: "version_unsupported",
      message: "shop.example speaks 1.0, and this connection is pinned to 0.4.",
    });
  });

  test.each(["0.9", "latest", ""])("a pin to %j fails before any request", async (version) => {
    const world = openWorld();
    await expect(pinned(world, version)).rejects.toMatchObject({
      code: "invalid_argument",
      message: expect.stringContaining('"1.0", "0.4", "0.3"'),
    });
    expect(world.sent).toEqual([]);
  });
});

describe("a Company without tools", () => {
  test.each([
    [{ web: {} }, ["website"], /It offers only a website\.$/],
    [{ web: { disabled: true }, extensions: { ucp: [{ version: "1" }] } }, [], /only the Universal Commerce Protocol/],
    [{ agent: { protocols: [{ type: "ucp", endpoint: "https://shop.example/ucp" }] } }, [], /only the Universal/],
    [{ apis: [{ type: "soap", url: "https://shop.example/soap" }] }, [], /nothing that this Agent can use/],
  ])("%j gives the reason", async (members, channels, reason) => {
    const { company, connect } = openWorld();
    Object.assign(company.poppy, { protocol_version: "0.4", apis: undefined }, members);
    const shop = await connect();
    expect([shop.tools, shop.company.channels, shop.warnings]).toEqual([[], channels, [expect.stringMatching(reason)]]);
    await expect(shop.call("menu")).rejects.toThrow(reason);
  });
});

describe("a first message", () => {
  const options = { requestId: "first" };

  /** Connects in 0.3, after which the Company offers 1.0 too. */
  async function connectThenUpgrade({ company, connect }: ReturnType<typeof open03>) {
    const oldDesk = new Desk03(company);
    Object.assign(company.poppy, Desk03.listing);
    const shop = await connect();
    company.poppy.protocol_version = "1.0";
    alsoOffer(company, "0.3");
    return { company, shop, oldDesk, newDesk: new MockDesk(company) };
  }

  test("that moved to another version is retried in that one", async () => {
    const { shop, oldDesk, newDesk } = await connectThenUpgrade(open03(IMPATIENT));
    oldDesk.postAnswers.push(() => json({ error: "version_unsupported" }, 400));
    newDesk.postAnswers.push(lostAnswer);
    expect(await shop.conversation().send("Hello", options)).toMatchObject({ status: "unknown" });
    ok(await shop.conversation().send("Hello", options));
    expect([oldDesk.posts.length, newDesk.posts.length, newDesk.logs.size]).toEqual([1, 2, 1]);
  });

  test("that two versions send at once starts one conversation", async () => {
    const world = openWorld();
    const oldDesk = new Desk03(world.company);
    alsoOffer(world.company, "0.3", Desk03.listing);
    const newDesk = new MockDesk(world.company);
    const shops = [await pinned(world, "0.3"), await world.connect()];
    await Promise.all(shops.map((shop) => shop.conversation().send("Hello", options)));
    expect([oldDesk.posts.length, newDesk.posts.length].sort()).toEqual([0, 2]);
  });

  test("stays in its version if the connection chooses another meanwhile", async () => {
    const { company, shop, oldDesk, newDesk } = await connectThenUpgrade(open03());
    oldDesk.postAnswers.push(async () => {
      company.answers.push(json({ error: "version_unsupported" }, 400));
      await shop.call("menu");
      return json({ conversation_id: "c1", status: "idle", responder: "agent" }, 201);
    });
    ok(await shop.conversation().send("Hello"));
    expect([shop.company.version, versionsOf(oldDesk.reads), newDesk.reads]).toEqual(["1.0", [null], []]);
  });
});

describe("what began in 0.3, on a connection of 1.0", () => {
  async function begin() {
    const world = openWorld(IMPATIENT);
    const { company } = world;
    const oldDesk = new Desk03(company);
    alsoOffer(company, "0.3", Desk03.listing);
    const newDesk = new MockDesk(company);
    const later = await world.signedIn();
    const old = await pinned(world, "0.3");
    company.answers.push(world.terms());
    const { pending } = having("needs_approval", await old.call("change_order", INPUT));
    function retire() {
      company.poppy.supported_versions = undefined;
      world.advance(301);
    }
    return { ...world, old, later, oldDesk, newDesk, pending, retire };
  }
  const APPROVAL = 'operation_id="op1", revision="r1"';

  test("terms are approved in 0.3, and once", async () => {
    const { company, old, later, pending } = await begin();
    having("done", await later.approve(pending.id, BY_USER));
    having("done", await old.approve(pending.id, BY_USER));
    const [first, ...rest] = company.calls;
    expect(rest.map(({ url, headers, claims }) => [url.href, headers.get("poppy-approval"), claims.sid])).toEqual([
      ["https://shop.example/api/0.3/orders/7", APPROVAL, first?.claims.sid],
    ]);
    expect(versionsOf(rest)).toEqual([null]);
  });

  test("terms still cannot be approved by the Agent", async () => {
    const { company, later, pending } = await begin();
    expect(await later.approve(pending.id, { approver: "agent" })).toEqual({ status: "needs_approval", pending });
    expect(company.calls).toHaveLength(1);
  });

  test("an unknown outcome blocks the tool, and is resumed in 0.3", async () => {
    const { company, old, later, pending } = await begin();
    company.answers.push(dropped);
    having("unknown", await old.approve(pending.id, BY_USER));
    expect(having("failed", await later.call("change_order", INPUT)).code).toBe("blocked");
    having("done", await later.resume(pending.id));
    expect(company.calls.map(({ headers }) => headers.get("poppy-approval"))).toEqual([null, APPROVAL, APPROVAL]);
    expect(versionsOf(company.calls)).toEqual([null, null, null]);
  });

  test("once 0.3 is retired, terms are not sent, and can be rejected", async () => {
    const { company, later, pending, retire } = await begin();
    retire();
    expect(having("failed", await later.approve(pending.id, BY_USER)).code).toBe("version_mismatch");
    expect([company.calls.length, await later.reject(pending.id)]).toEqual([1, true]);
  });

  test("once 0.3 is retired, an unknown outcome is not sent again, and can be settled", async () => {
    const { company, old, later, pending, retire } = await begin();
    company.answers.push(dropped);
    having("unknown", await old.approve(pending.id, BY_USER));
    retire();
    having("unknown", await later.resume(pending.id));
    expect(company.calls).toHaveLength(2);
    having("done", await later.settle(pending.id, "done"));
  });

  test("a conversation goes on in 0.3 for as long as that is offered", async () => {
    const { old, later, oldDesk, newDesk, retire } = await begin();
    const chat = later.conversation(ok(await old.conversation().send("Hello")).conversationId);
    oldDesk.replies.push([says("Yes")]);
    expect(ok(await chat.send("Still there?")).events).toMatchObject([{ message: { text: "Yes" } }]);
    retire();
    expect(await chat.send("And now?")).toMatchObject({ status: "failed", code: "version_mismatch" });
    expect([versionsOf(oldDesk.posts), newDesk.posts]).toEqual([[null, null], []]);
  });

  test("once 0.3 is retired, the retry of a message whose answer was lost is still unknown", async () => {
    const { old, later, oldDesk, retire } = await begin();
    const id = ok(await old.conversation().send("Hello")).conversationId;
    const options = { requestId: "second" };
    oldDesk.postAnswers.push(dropped);
    expect(await old.conversation(id).send("Cancel it", options)).toMatchObject({ status: "unknown" });
    retire();
    expect(await later.conversation(id).send("Cancel it", options)).toMatchObject({ status: "unknown" });
  });

  test("a first message whose answer was lost is retried in 0.3, and starts nothing in 1.0", async () => {
    const { old, later, oldDesk, newDesk } = await begin();
    const options = { requestId: "first" };
    oldDesk.postAnswers.push(dropped);
    expect(await old.conversation().send("Hello", options)).toMatchObject({ status: "unknown" });
    ok(await later.conversation().send("Hello", options));
    expect([oldDesk.bodies.map(({ message }) => message.id), newDesk.posts]).toEqual([["first", "first"], []]);
  });

  test("a sign-in ends as one grant that serves both", async () => {
    const world = openWorld();
    alsoOffer(world.company, "0.3");
    const { id, url } = await (await pinned(world, "0.3")).signIn({ scopes: ["read"] });
    await world.comeBack(world.redirectFor(url));
    expect(await (await world.connect()).checkSignIn(id)).toMatchObject({ status: "done" });
    expect(world.company.tokenRequests).toHaveLength(1);
  });
});
