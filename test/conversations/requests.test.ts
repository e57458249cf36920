import { describe, expect, test } from "vitest";
import { expectError, PUBLIC, times } from "../company/expectations.ts";
import { random } from "../support/raw-agent.ts";
import { openShop } from "../support/shop.ts";
import { Chat, declaring, echo, errorOf, gate, messageOf, messagesOf, openDesk } from "./support.ts";

const ID = /^[A-Za-z0-9_-]{1,256}$/;
const hello = { id: "first", message: messageOf("Hello") };

/** The answers to every request that can be made on a conversation. */
async function tryEverything(chat: Chat) {
  return [
    await chat.read(),
    await chat.read("", { headers: { accept: "text/event-stream" } }),
    await chat.post("messages", { message: messageOf("Let me in") }),
    await chat.post("handoff"),
    await chat.post("handoff/cancel"),
    await chat.start({ parent_conversation_id: chat.id, message: messageOf("Let me in", "human") }),
    await chat.post("close"),
  ];
}

describe("discovery", () => {
  const conversations = { description: "Orders.", agent: echo };

  test("the entry has its description, and none is made without one (1.0/8.1-b)", async () => {
    const { user, chat } = await openDesk();
    const entry = { type: "poppy", endpoint: chat.endpoint, description: "Orders and tables." };
    expect(user.company.poppy.agent.protocols).toEqual([entry]);
    const undescribed = openShop({ ...PUBLIC, conversations: { ...conversations, description: "" } });
    await expect(undescribed).rejects.toThrow(/description/);
  });

  test("signed_in is listed beside an issuer, and refused without one (1.0/3.2-ad)", async () => {
    const signedIn = { conversations: { ...conversations, access: "signed_in" } } as const;
    const { poppy } = (await openDesk(echo, signedIn)).user.company;
    expect([poppy.agent.protocols[0].access, poppy.auth.issuer]).toEqual(["signed_in", PUBLIC.origin]);
    const alone = { ...PUBLIC, ...signedIn, signIn: undefined, scopes: {}, actions: [] };
    await expect(openShop(alone)).rejects.toThrow(/conversations.access/);
  });

  test("signed_in is refused where sign-in is disabled (1.0/3.2-l)", async () => {
    const disabled = { ...PUBLIC, signIn: undefined, auth: { disabled: true }, scopes: {}, actions: [] };
    expect((await openDesk(echo, disabled)).user.company.poppy.auth.disabled).toBe(true);
    const signedIn = openShop({ ...disabled, conversations: { ...conversations, access: "signed_in" } });
    await expect(signedIn).rejects.toThrow(/conversations.access/);
  });
});

describe("routes", () => {
  test("each has its status, and a POST gives only the conversation's ID (1.0/8.2-a, 1.0/8.3-h)", async () => {
    const { chat } = await openDesk();
    const started = await chat.start(hello);
    chat.id = started.body.conversation_id;
    expect([started.status, started.body]).toEqual([201, { conversation_id: expect.any(String) }]);
    for (const path of ["messages", "handoff", "handoff/cancel", "close"]) {
      const { status, body } = await chat.post(path, path === "messages" ? { message: messageOf("More") } : {});
      expect([path, status, body]).toEqual([path, 202, { conversation_id: chat.id }]);
    }
    expect((await chat.read()).status).toBe(200);
  });

  test("each needs the version and a Session", async () => {
    const { chat } = await openDesk();
    await chat.send("Hello");
    for (const [header, error] of [
      ["poppy-version", "version_unsupported"],
      ["poppy-session", "invalid_session"],
    ] as const) {
      const without = { headers: { [header]: undefined } };
      expectError(await chat.read("", without), 400, error);
      expectError(await chat.post("close", {}, without), 400, error);
    }
  });

  test("the Company's IDs keep to the alphabet (1.0/8.2-f)", async () => {
    const { chat } = await openDesk();
    await chat.ask("Hello");
    const child = await chat.direct();
    for (const page of [await chat.settled(), await child.settled()]) {
      const ids = [page.conversation_id, ...[...page.events, ...messagesOf(page)].map(({ id }) => id)];
      for (const id of ids) expect(id).toMatch(ID);
      expect(new Set(ids).size).toBe(ids.length);
    }
  });

  test("any ID in the alphabet will do for a request (1.0/8.2-h)", async () => {
    const { chat } = await openDesk();
    await chat.send("Hello");
    const ids = ["a", "A", "0", "-", "_", "__proto__", "constructor", "x".repeat(256), chat.id];
    for (const id of ids) expect((await chat.post("messages", { id, message: messageOf(id) })).status).toBe(202);
    expect((await chat.said()).slice(1)).toEqual(ids.map((id) => `Re: ${id}`));
  });

  test("other versions are never a reason to refuse (1.0/8.2-e)", async () => {
    const { chat } = await openDesk();
    await chat.send("Hello");
    for (const extensions of [undefined, '"operations";v="2"', '"links";v="1"']) {
      chat.user.sid = random();
      expect((await chat.ask("Again", declaring(extensions))).text).toBe("Re: Again");
    }
  });
});

describe("ownership", () => {
  test("another Session, with another Agent ID, continues it (1.0/8.2-b)", async () => {
    const { chat, user } = await openDesk();
    await chat.ask("One", { session: { claims: { agent_id: "phone" } } });
    user.sid = random();
    expect((await chat.ask("Two", { session: { claims: { agent_id: "laptop" } } })).text).toBe("Re: Two");
  });

  test.for(["signed out", "signed in"])(
    "begun %s, it is unknown to another User or Agent, in the very same words (1.0/8.2-c, 1.0/8.10-e)",
    async (how) => {
      const { shop, agent, user, chat } = await openDesk();
      if (how === "signed in") await user.signIn();
      await chat.ask("Hello");
      const before = await chat.settled();
      const otherUser = await agent.visit(shop.origin);
      const otherAgent = await (await shop.agent({ name: "other" })).visit(shop.origin);
      otherAgent.userId = user.userId;
      if (how === "signed in") for (const stranger of [otherUser, otherAgent]) await stranger.signIn();

      const unknown = await new Chat(user, `cnv_${"a".repeat(22)}`).read();
      expectError(unknown, 404, "conversation_not_found");
      for (const attempt of [chat.as(otherUser), chat.as(otherAgent), new Chat(user, `${chat.id}x`)]) {
        for (const { status, text } of await tryEverything(attempt))
          expect([status, text]).toEqual([404, unknown.text]);
      }
      expect(await chat.settled()).toEqual(before);
    },
  );

  test.for([
    ["message", (chat: Chat) => chat.send("It is me")],
    ["read", (chat: Chat) => chat.read()],
    ["retry", (chat: Chat) => chat.start(hello)],
    ["handoff", (chat: Chat) => chat.post("handoff")],
    ["Direct Conversation", (chat: Chat) => chat.direct()],
  ] as const)("a signed-in %s binds it to that account (1.0/8.2-d, 1.0/8.2-c)", async ([, request]) => {
    const { chat, user, asAccount } = await openDesk();
    chat.id = (await chat.start(hello)).body.conversation_id;
    await request(chat.as(await asAccount("bob")));
    await user.signIn();
    for (const reply of await tryEverything(chat)) expectError(reply, 404, "conversation_not_found");
    expect((await chat.as(await asAccount("bob")).read()).status).toBe(200);
  });

  test("of two accounts that race for it, one gets it", async () => {
    const { chat, asAccount } = await openDesk();
    await chat.ask("Hello");
    const rivals = [chat.as(await asAccount("alice")), chat.as(await asAccount("bob"))];
    const replies = await Promise.all(rivals.map((rival) => rival.read()));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  });

  test("once bound, it challenges its owner signed out, and stays intact (1.0/8.11-g, 1.0/5.5-i)", async () => {
    const { chat, user } = await openDesk();
    await user.signIn({ scope: "orders:read" });
    await chat.ask("Hello");
    const before = await chat.settled();
    await user.revoke();
    user.accessToken = undefined;
    for (const { status, headers } of await tryEverything(chat)) {
      expect(status).toBe(401);
      expect(headers.get("www-authenticate")).toMatch(/^Bearer scope="orders:read"/);
    }
    await user.signIn();
    expect(await chat.settled()).toEqual(before);
  });

  test("one that never used the account goes on after a sign-out (1.0/5.5-h)", async () => {
    const { chat, user } = await openDesk();
    await chat.ask("Before");
    await user.signIn();
    await new Chat(user).ask("Another conversation");
    await user.revoke();
    user.accessToken = undefined;
    await chat.send("After");
    expect(await chat.said()).toEqual(["Re: Before", "Re: After"]);
  });
});

describe("retries", () => {
  test("a repeat gets the first answer and does nothing, whatever its query or spelling (1.0/8.3-c)", async () => {
    const { chat, turns } = await openDesk();
    const first = await chat.start(hello);
    chat.id = first.body.conversation_id;
    const body = '{ "message": {"text": "H\\u0065llo", "author": {"type": "agent"}}, "id": "first" }';
    expect(await chat.start({}, "", { body })).toMatchObject({ status: 201, body: first.body });
    expect(await chat.start(hello, "?wait=0")).toMatchObject({ status: 201, body: first.body });

    const next = { id: "next", message: messageOf("More") };
    for (const path of ["messages", "messages?wait=5"]) expect((await chat.post(path, next)).status).toBe(202);
    for (const _ of [1, 2]) expect((await chat.post("handoff", { id: "person" })).status).toBe(202);
    expect(await chat.said()).toEqual(["Re: Hello", "Re: More", expect.stringMatching(/^Nobody/)]);
    expect(turns).toHaveLength(2);
  });

  test("it is recognized before the checks for a Direct Conversation and for a closed one", async () => {
    const { chat } = await openDesk();
    await chat.send("Hello");
    const next = { id: "next", message: messageOf("More") };
    await chat.post("messages", next);
    await chat.direct();
    expect((await chat.post("messages", next)).status).toBe(202);
    await chat.post("close");
    expect((await chat.post("messages", next)).status).toBe(202);
  });

  test("an ID with another path or body is a conflict (1.0/8.3-d)", async () => {
    const { chat, user } = await openDesk();
    chat.id = (await chat.start(hello)).body.conversation_id;
    const other = new Chat(user);
    await other.send("Elsewhere");
    await chat.post("handoff/cancel", { id: "plain" });
    for (const reply of [
      await chat.start({ ...hello, message: messageOf("Goodbye") }),
      await chat.start({ ...hello, extra: true }),
      await chat.post("messages", hello),
      await chat.post("close", { id: "plain" }),
      await other.post("handoff/cancel", { id: "plain" }),
    ]) {
      expectError(reply, 409, "request_id_conflict");
    }
  });

  test("Users do not share IDs, and a refused request does not use one up", async () => {
    const { shop, agent, chat } = await openDesk();
    expectError(await chat.start(hello, "?cursor=nowhere"), 400, "invalid_cursor");
    const ours = await chat.start({ ...hello, message: messageOf("Other words") });
    const theirs = await new Chat(await agent.visit(shop.origin)).start(hello);
    expect([ours.status, theirs.status]).toEqual([201, 201]);
    expect(theirs.body).not.toEqual(ours.body);
  });

  test("twenty racing copies are one request", async () => {
    const { chat } = await openDesk();
    const started = await times(20, () => chat.start(hello));
    expect(new Set(started.map(({ status, text }) => status + text)).size).toBe(1);
    chat.id = started[0]?.body.conversation_id;
    const sent = await times(20, () => chat.post("messages", { id: "next", message: messageOf("More") }));
    expect(sent.map(({ status }) => status)).toEqual(Array(20).fill(202));
    expect(await chat.said()).toEqual(["Re: Hello", "Re: More"]);
  });

  test("of twenty racing bodies with one ID, one is accepted", async () => {
    const { chat, turns } = await openDesk();
    await chat.ask("Hello");
    const replies = await times(20, (n) => {
      const body = { id: "same", message: messageOf(`Number ${n}`) };
      return n % 2 ? chat.start(body, "?wait=5") : chat.post("messages?wait=5", body);
    });
    expect(replies.filter((reply) => errorOf(reply).join() === "409,request_id_conflict")).toHaveLength(19);
    expect(turns).toHaveLength(2);
  });

  test("an ID is remembered for as long as its conversation, which outlives its first events (1.0/8.3-e)", async () => {
    const { shop, chat } = await openDesk(echo, { lifetimes: { conversation: 1000 } });
    chat.id = (await chat.start(hello, "?wait=5")).body.conversation_id;
    for (const _ of [1, 2]) {
      shop.advance(900);
      await chat.ask("Still here");
      await shop.company.maintain();
    }
    expect((await chat.start(hello)).body).toEqual({ conversation_id: chat.id });
    shop.advance(1001);
    await shop.company.maintain();
    expectError(await chat.read(), 404, "conversation_not_found");
    const again = await chat.start(hello, "?wait=5");
    expect(again.status).toBe(201);
    expect(again.body.conversation_id).not.toBe(chat.id);
  });
});

describe("order", () => {
  test("messages, handoffs and cancels are acted on as they were accepted (1.0/8.3-f)", async () => {
    const slow = gate();
    const acts: unknown[] = [];
    const staff = { find: () => !!acts.push("find"), cancel: () => !!acts.push("cancel") };
    const { chat } = await openDesk((turn) => slow.pass().then(() => acts.push(turn.message?.text)), { staff });
    await chat.send("one");
    await chat.post("handoff");
    await chat.send("two");
    await chat.post("handoff/cancel");
    await chat.send("three");
    expect(acts).toEqual([]);
    slow.open();
    await chat.settled();
    expect(acts).toEqual(["one", "find", "two", "cancel", "three"]);
  });

  test("messages that race through two replicas are answered once each, in the order of the log", async () => {
    const { shop, chat } = await openDesk();
    await chat.send("Hello");
    const replicas = [shop.company, shop.replica()];
    let count = 0;
    shop.company = { ...shop.company, fetch: (request) => replicas[count++ % 2]?.fetch(request) ?? Promise.reject() };
    await times(30, (n) => chat.send(`Number ${n}`));
    const sent = messagesOf(await chat.settled()).filter(({ role }) => role === "user");
    expect(sent).toHaveLength(31);
    expect(await chat.said()).toEqual(sent.map(({ text }) => `Re: ${text}`));
  });
});
