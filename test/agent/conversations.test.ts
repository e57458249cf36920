import type { OutgoingMessage } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { sleep } from "../../src/protocol/time.ts";
import { challenge, dropped, json, tokensOf } from "../support/mock-company.ts";
import { ENDPOINT, IDLE, IMPATIENT, lostAnswer, messagesIn, ok, openDesk, says, textsIn } from "./conversation-mock.ts";

const listing = (...protocols: object[]) => openDesk({}, ({ poppy }) => Object.assign(poppy, { agent: { protocols } }));

describe("the offer", () => {
  test("1.0/8.1-a is the first entry of a known type", async () => {
    const { shop, exchange } = await listing(
      { type: "ucp", endpoint: "https://other.example/ask", description: "Products" },
      { type: "poppy", endpoint: ENDPOINT, description: "Orders", access: "signed_in" },
    );
    expect(shop.companyAgent()).toEqual({ description: "Orders", access: "signed_in" });
    expect(textsIn(await exchange(says("Hi")))).toEqual(["Hi"]);
  });

  test("1.0/3.2-ae has the default access in place of an unknown one", async () => {
    const { shop } = await listing({ type: "poppy", endpoint: ENDPOINT, description: "Orders", access: "members" });
    expect(shop.companyAgent()).toEqual({ description: "Orders", access: "session" });
  });

  test("is none if its endpoint is not HTTPS", async () => {
    const { shop, chat } = await listing({ type: "poppy", endpoint: "http://chat.example/", description: "" });
    expect(shop.companyAgent()).toBeUndefined();
    expect(await chat.send("Hi")).toMatchObject({ status: "failed", code: "conversations_unavailable" });
  });

  test("gets the token, on whatever host poppy.json names", async () => {
    const { shop, signIn, desk, exchange } = await openDesk();
    await signIn(shop);
    await exchange();
    expect(tokensOf([...desk.posts, ...desk.reads])).toEqual(["Bearer access-token-1", "Bearer access-token-1"]);
  });

  test("gets a token of its own if its metadata asks for one", async () => {
    const { shop, signIn, desk, exchange, company } = await openDesk();
    company.routes.set("https://chat.vendor.example/.well-known/oauth-protected-resource/talk", () =>
      json({ resource: ENDPOINT, authorization_servers: [company.issuer] }),
    );
    await signIn(shop);
    await exchange();
    expect(company.tokenRequests.at(-1)?.form.resource).toBe(ENDPOINT);
    expect(tokensOf([...desk.posts, ...desk.reads])).toEqual(["Bearer access-token-2", "Bearer access-token-2"]);
  });
});

describe("a request", () => {
  test("1.0/8.2-g 1.0/8.3-a has an ID of its own, in the allowed characters", async () => {
    const { chat, desk, elsewhere } = await openDesk();
    for (const send of [() => chat.send("Hi"), () => chat.send("Hi"), chat.handOff, chat.cancelHandoff, chat.close])
      ok(await send());
    await (await elsewhere()).conversation().send("Hi");
    const ids = desk.bodies.map(({ id }) => id);
    expect(new Set(ids).size).toBe(6);
    for (const id of ids) expect(id).toMatch(/^[A-Za-z0-9_-]{1,256}$/);
    expect(desk.posts.map(({ url }) => url.pathname.slice(5))).toEqual([
      "",
      "/-1/messages",
      "/-1/handoff",
      "/-1/handoff/cancel",
      "/-1/close",
      "",
    ]);
    await expect(chat.send("Hi", { requestId: "a b" })).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test("1.0/8.3-b whose answer is lost is sent again as it was", async () => {
    const { desk, exchange } = await openDesk();
    desk.postAnswers.push(lostAnswer);
    expect(textsIn(await exchange(says("Hi")))).toEqual(["Hi"]);
    expect(desk.bodies).toEqual([desk.bodies[0], desk.bodies[0]]);
    expect(desk.logs.size).toBe(1);
  });

  test("1.0/8.3-b that stays unknown can be retried by the app, in another process", async () => {
    const { desk, chat, elsewhere } = await openDesk(IMPATIENT);
    desk.postAnswers.push(lostAnswer);
    desk.replies.push([says("Hi")]);
    const lost = await chat.send("Hello");
    const requestId = desk.bodies[0].id;
    expect(lost).toMatchObject({ status: "unknown", requestId });
    const again = (await elsewhere()).conversation();
    expect(textsIn(await again.send("Hello", { requestId }))).toEqual(["Hi"]);
    expect(textsIn(await again.send("Hello", { requestId }))).toEqual([]);
    expect([...desk.logs.values()].flat()).toHaveLength(2);
  });

  test.each([
    ["a gateway's refusal", () => json({ message: "Forbidden" }, 403), "unknown"],
    [
      "conversation_not_found, as another account would",
      () => json({ error: "conversation_not_found" }, 404),
      "unknown",
    ],
    ["a refusal of its content", () => json({ error: "invalid_request" }, 400), "failed"],
  ])("whose answer is lost, and whose retry gets %s", async (_, refuse, status) => {
    const { desk, chat, exchange } = await openDesk();
    await exchange();
    desk.postAnswers.push(lostAnswer, refuse());
    expect(await chat.send("Hello")).toMatchObject({ status });
  });

  test("that the app retries stays unknown until the Company itself answers", async () => {
    const { desk, chat } = await openDesk(IMPATIENT);
    desk.postAnswers.push(lostAnswer, json({ message: "Forbidden" }, 403), json({ error: "rate_limited" }, 429));
    const options = { requestId: "mine" };
    for (const _ of [1, 2, 3])
      expect(await chat.send("Hello", options)).toMatchObject({ status: "unknown", ...options });
    desk.postAnswers.push(json({ error: "request_id_conflict" }, 409));
    expect(await chat.send("Other", options)).toMatchObject({ status: "failed" });
  });

  test("1.0/8.3-g waits until the one before is accepted", async () => {
    const { desk, chat } = await openDesk();
    desk.postAnswers.push((usual) => sleep(30).then(usual));
    await Promise.all([chat.send("one"), chat.send("two"), chat.send("three")]);
    expect(desk.logs.get("-1")).toMatchObject(["one", "two", "three"].map((text) => ({ message: { text } })));
  });

  test("that was accepted is told apart from one that was not, when the reply cannot be read", async () => {
    const { desk, chat } = await openDesk(IMPATIENT);
    desk.readAnswers.push(dropped);
    desk.replies.push([says("Hi")]);
    expect(await chat.send("Hello")).toMatchObject({
      status: "interrupted",
      conversationId: "-1",
      cause: { code: "connection_lost" },
    });
    expect(textsIn(await chat.read())).toEqual(["Hi"]);
  });

  test.each([
    ["conversation_not_found", 404],
    ["conversation_closed", 409],
    ["direct_conversation_open", 409],
    ["request_id_conflict", 409],
    ["invalid_request", 400],
    ["extension_required", 403],
    ["version_mismatch", 409],
    ["version_unsupported", 400],
  ])("that gets %s fails with that code, and is not repeated", async (error, status) => {
    const { desk, chat, exchange } = await openDesk();
    await exchange();
    desk.postAnswers.push(json({ error }, status));
    expect(await chat.send("Hi")).toMatchObject({ status: "failed", code: error, httpStatus: status });
    expect(desk.posts).toHaveLength(2);
  });

  test("1.0/8.13-b that gets an unknown error is handled by its status", async () => {
    const { desk, chat } = await openDesk();
    desk.postAnswers.push(json({ error: "novel" }, 503, { "retry-after": "0" }), json({ error: "novel" }, 422));
    expect(await chat.send("Hi")).toMatchObject({ status: "failed", code: "novel", httpStatus: 422 });
    expect(desk.posts).toHaveLength(2);
  });

  test("does not follow a conversation ID out of the endpoint", async () => {
    const { desk, chat, shop } = await openDesk();
    desk.postAnswers.push(json({ conversation_id: "../admin" }, 201));
    expect(await chat.send("Hi")).toMatchObject({ status: "unknown" });
    expect(await shop.conversation("../admin").read()).toMatchObject({ code: "conversation_not_found" });
    expect(desk.reads).toEqual([]);
  });
});

describe("our message", () => {
  test("1.0/8.4-a 1.0/8.4-r 1.0/8.8-a 1.0/8.8-b links-1/3-b disclosures-1/3-a operations-3/5-d is the Agent's, with only its own fields", async () => {
    const { desk, chat } = await openDesk();
    const extensions = { links: { items: [] }, disclosures: { items: [] }, operations: { approval: {} }, other: {} };
    await chat.send({ text: "Hi", data: { seat: "14A" }, id: "mine", role: "company", extensions } as OutgoingMessage);
    expect(desk.bodies[0].message).toEqual({ author: { type: "agent" }, text: "Hi", data: { seat: "14A" } });
  });

  test("1.0/8.4-g 1.0/8.8-a is a person's if the app says so, and then has no hint", async () => {
    const { desk, chat, exchange } = await openDesk();
    await exchange(says("Which size?"));
    await chat.send({ text: "Medium", author: "human", as_of_cursor: "9998" } as OutgoingMessage);
    expect(desk.bodies[1].message).toEqual({ author: { type: "human" }, text: "Medium" });
  });

  test("1.0/8.4-e is not sent empty", async () => {
    const { desk, chat } = await openDesk();
    for (const message of [{}, "", { author: "human" as const }])
      expect(await chat.send(message)).toMatchObject({ code: "invalid_input" });
    expect(desk.posts).toEqual([]);
  });

  test("1.0/8.4-j has context only in the defined formats", async () => {
    const { desk, chat } = await openDesk();
    for (const context of [
      { locale: "en_US" },
      { time_zone: "Pacific Time" },
      { time_zone: "+01:00" },
      { user_available: "yes" },
    ]) {
      expect(await chat.send({ context } as OutgoingMessage)).toMatchObject({ code: "invalid_input" });
    }
    const context = { locale: "en-US", time_zone: "America/Los_Angeles", user_available: null, units: "metric" };
    await chat.send({ context });
    expect(desk.bodies.map(({ message }) => message.context)).toEqual([context]);
  });
});

describe("reading", () => {
  test("goes on until the reply is whole", async () => {
    const { desk, exchange } = await openDesk();
    desk.readAnswers.push((sent) => {
      const page = desk.page(sent, { working: true });
      desk.add("-1", says("Found it"));
      return json(page);
    });
    expect(textsIn(await exchange(says("Looking")))).toEqual(["Looking", "Found it"]);
    expect(desk.reads.map(({ url }) => url.searchParams.get("wait"))).toEqual([null, "1"]);
  });

  test("ends when its time is up, and does not spin at a Company that never holds a read", async () => {
    const { desk, chat } = await openDesk();
    desk.state.working = true;
    expect(ok(await chat.send("Hi", { waitSeconds: 0.3 })).state.working).toBe(true);
    expect(desk.reads.length).toBeLessThan(9);
  });

  test("holds reads briefly at first and after news, since working may end unseen between two", async () => {
    const { desk, chat } = await openDesk();
    for (const news of [[], [], [], [says("Done")]]) {
      desk.readAnswers.push((sent) => {
        desk.add("-1", ...news);
        return json(desk.page(sent, { working: true }));
      });
    }
    expect(textsIn(await chat.send("Hi"))).toContain("Done");
    expect(desk.reads.map(({ url }) => url.searchParams.get("wait"))).toEqual([null, "1", "2", "4", "1"]);
  });

  test("with a wait, waits for an event, in holds that fit the request's time", async () => {
    const { desk, chat, exchange } = await openDesk();
    await exchange();
    desk.add("-1", says("Your refund is through"));
    desk.readAnswers.push(json({ ...IDLE, events: [] }));
    expect(textsIn(await chat.read({ waitSeconds: 60 }))).toEqual(["Your refund is through"]);
    expect(desk.reads.at(-1)?.url.searchParams.get("wait")).toBe("20");
  });

  test("1.0/8.4-i takes no hint for the end of a reply, and needs none", async () => {
    const { desk, chat } = await openDesk();
    desk.replies.push([says("First", { as_of_request: "mine" })]);
    desk.readAnswers.push((sent) => {
      const page = desk.page(sent, { working: true });
      desk.add("-1", says("Second"), says("Third", { as_of_request: "other" }));
      return json(page);
    });
    expect(textsIn(await chat.send("Hi", { requestId: "mine" }))).toEqual(["First", "Second", "Third"]);
  });

  test("1.0/8.2-i 1.0/8.5-d 1.0/8.5-l goes on from the stored cursor in any process, however IDs look or sort", async () => {
    const { desk, exchange, elsewhere } = await openDesk();
    const { conversationId, events } = await exchange(says("b"), says("a"));
    expect(messagesIn(events).map(({ text }) => text)).toEqual(["b", "a"]);
    desk.add("-1", says("c"));
    expect(textsIn(await (await elsewhere()).conversation(conversationId).read())).toEqual(["c"]);
    expect(desk.cursors).toEqual([null, "9997"]);
  });

  test("is only for the User who started it", async () => {
    const { desk, exchange, connect } = await openDesk();
    await exchange();
    expect(await (await connect("bo")).conversation("-1").read()).toMatchObject({ code: "conversation_not_found" });
    expect(desk.reads).toHaveLength(1);
  });

  test("1.0/8.5-j 1.0/8.5-k goes on at once while there is more, and only then takes the state", async () => {
    const { desk, chat, exchange } = await openDesk();
    await exchange();
    const first = desk.add("-1", says("one"));
    desk.add("-1", says("two"));
    const events = desk.logs.get("-1")?.slice(1, 2);
    desk.readAnswers.push(json({ ...IDLE, events, cursor: first, has_more: true, closed: true }));
    const result = ok(await chat.read());
    expect([textsIn(result), result.state.closed]).toEqual([["one", "two"], false]);
    expect(desk.reads.at(-1)?.url.search).toBe(`?cursor=${first}`);
  });

  test("stops at a Company that always has more", async () => {
    const { desk, chat, exchange } = await openDesk();
    await exchange();
    desk.state.has_more = true;
    expect(await chat.read()).toMatchObject({ status: "failed", code: "too_many_events" });
  });

  test.each([
    ["cursor_expired", 410],
    ["invalid_cursor", 400],
  ])("1.0/8.5-m 1.0/8.5-o starts again after %s, and skips what was handled", async (error, status) => {
    const { desk, exchange, elsewhere } = await openDesk();
    await exchange(says("old"));
    desk.add("-1", says("new"));
    desk.readAnswers.push(json({ error }, status));
    expect(textsIn(await (await elsewhere()).conversation("-1").read())).toEqual(["new"]);
    expect(desk.cursors).toEqual([null, "9998", null]);
  });

  test.each([
    ["cursor_expired", 410],
    ["invalid_cursor", 400],
  ])("gives up when starting again leads to the same %s", async (error, status) => {
    const { desk, chat, exchange } = await openDesk();
    await exchange(says("old"));
    const page = { conversation_id: "-1", events: [], cursor: "9998", ...IDLE, has_more: true };
    for (let count = 0; count < 5; count++) desk.readAnswers.push(json({ error }, status), json(page));
    expect(await chat.read()).toMatchObject({ status: "failed", code: error });
    expect(desk.cursors).toEqual([null, "9998", null, "9998"]);
  });

  test("1.0/8.5-c skips an event of an unknown type", async () => {
    const { exchange } = await openDesk();
    const { events } = await exchange({ ...says("hidden"), type: "typing" }, says("Hi"));
    expect(events).toMatchObject([{ message: { text: "Hi" } }]);
  });

  test("1.0/8.4-n 1.0/8.4-p takes an unknown role for the Company, and an unknown author for an AI", async () => {
    const { exchange } = await openDesk();
    const { events } = await exchange(says("Hi", { role: "system", author: { type: "oracle", name: "O" } }));
    expect(messagesIn(events)).toMatchObject([{ text: "Hi", author: { type: "agent", name: "O" } }]);
  });

  test("1.0/8.7-c 1.0/8.7-d takes an unknown handoff as pending, and an unknown responder as human", async () => {
    const { desk, exchange } = await openDesk();
    const novel = { handoff: "queued", responder: "team", closed: false };
    Object.assign(desk.state, novel);
    const { state, events } = await exchange({ type: "state", ...novel });
    const fallbacks = { handoff: "pending", responder: "human" };
    expect([state, ...events]).toMatchObject([fallbacks, fallbacks]);
  });

  test("gives no secret that the Company quotes", async () => {
    const { desk, chat, shop, signIn, exchange } = await openDesk();
    await signIn(shop);
    await exchange();
    desk.add("-1", says("You sent access-token-1"));
    expect(textsIn(await chat.read())).toEqual(["You sent [secret]"]);
  });
});

describe("Links and Disclosures", () => {
  const links = {
    items: [{ url: "https://shop.example/returns", title: "Returns" }, { url: "javascript:alert(1)" }, 7],
  };
  const reply = says("Hi", { extensions: { links, disclosures: { items: [{ text: "Contains nuts." }, {}] } } });

  test("links-1/2-b disclosures-1/2-c are declared, and passed on where they make sense", async () => {
    const { desk, exchange } = await openDesk();
    expect(messagesIn((await exchange(reply)).events)).toMatchObject([
      { links: [links.items[0]], disclosures: ["Contains nuts."] },
    ]);
    expect(desk.posts[0]?.headers.get("poppy-extensions")?.split(", ")).toEqual(
      expect.arrayContaining(['"links";v="1"', '"disclosures";v="1"']),
    );
  });

  test("are ignored from a Company that does not list them", async () => {
    const { exchange } = await openDesk({}, ({ poppy }) => Object.assign(poppy, { extensions: {} }));
    expect(messagesIn((await exchange(reply)).events)).toEqual([
      { id: reply.message.id, author: { type: "agent" }, text: "Hi" },
    ]);
  });
});

describe("a need for sign-in", () => {
  const need = { type: "authorization", error: "insufficient_scope", scope: "write" };

  test("1.0/8.11-d 1.0/8.11-e is one, with or without a challenge, and the message is not sent again", async () => {
    const { desk, shop, signIn, exchange } = await openDesk();
    await signIn(shop, ["read"]);
    const headers = { "www-authenticate": 'Bearer error="insufficient_scope", scope="write"' };
    desk.postAnswers.push(async (usual) => json(await usual().json(), 201, headers));
    desk.readAnswers.push((sent) => json(desk.page(sent), 200, headers));
    const one = [{ id: expect.any(String), type: "needs_sign_in", scopes: ["read", "write"], signedOut: false }];
    expect((await exchange(need)).events).toEqual(one);
    expect((await exchange(need)).events).toEqual(one);
    expect(desk.posts).toHaveLength(2);
  });

  test("1.0/8.11-b is met in the same conversation", async () => {
    const { desk, shop, signIn, exchange } = await openDesk();
    expect((await exchange(need)).events).toMatchObject([{ type: "needs_sign_in", scopes: ["write"] }]);
    await signIn(shop, ["write"]);
    expect((await exchange()).conversationId).toBe("-1");
    expect(tokensOf(desk.posts)).toEqual([null, "Bearer access-token-1"]);
  });

  test("1.0/8.11-h is also what an unknown error means", async () => {
    const { exchange } = await openDesk();
    expect((await exchange({ ...need, error: "step_up" })).events).toMatchObject([
      { type: "needs_sign_in", scopes: ["write"] },
    ]);
  });

  test("cannot be met anonymously", async () => {
    const { agent, desk } = await openDesk();
    desk.replies.push([need]);
    const shop = await agent.user("ada").connect("shop.example", { anonymous: true });
    expect(ok(await shop.conversation().send("Hi")).events).toMatchObject([{ type: "sign_in_unavailable" }]);
  });

  test("that refuses the request is its result", async () => {
    const { desk, chat } = await openDesk();
    desk.postAnswers.push(challenge(401, 'Bearer scope="read"'));
    expect(await chat.send("Hi")).toEqual({ status: "needs_sign_in", scopes: ["read"], signedOut: false });
  });
});

test("1.0/8.9-e a cancel gives the state that the Company reports", async () => {
  const { desk, chat, exchange } = await openDesk();
  await exchange();
  desk.state.handoff = "pending";
  await chat.handOff();
  expect(ok(await chat.cancelHandoff()).state.handoff).toBe("pending");
});

test("1.0/8.12-b a close waits until the Company has acted on all that was sent, and loses no event", async () => {
  const { desk, chat, exchange } = await openDesk();
  await exchange();
  desk.state.working = true;
  const closing = chat.close();
  await sleep(60);
  expect(desk.posts).toHaveLength(1);
  desk.add("-1", says("Done"));
  desk.state.working = false;
  expect(textsIn(await closing)).toEqual(["Done"]);
  expect(desk.posts.at(-1)?.url.pathname).toBe("/talk/-1/close");
});

describe("a Direct Conversation", () => {
  const WORDS = "  my PIN  is 1234 🍜\n";
  const asked = { type: "user_requested", reason: "A specialist needs the customer." };

  test("1.0/8.10-a 1.0/8.10-b carries the User's words unchanged, and gives the replies", async () => {
    const { desk, shop, chat, exchange } = await openDesk();
    await exchange();
    desk.replies.push([says("Hello, Ada")], [says("Thanks")]);
    const opened = ok(await chat.openDirect(WORDS));
    expect(textsIn(opened)).toEqual(["Hello, Ada"]);
    expect(textsIn(await shop.directConversation(opened.conversationId).relay(WORDS))).toEqual(["Thanks"]);
    const message = { author: { type: "human" }, text: WORDS };
    expect(desk.bodies.slice(1)).toEqual([
      { id: expect.any(String), parent_conversation_id: "-1", message },
      { id: expect.any(String), message },
    ]);
  });

  test("has a cursor of its own, and none of its words reach the parent", async () => {
    const { desk, shop, chat, exchange, rows, events: trace } = await openDesk();
    await exchange(says("Hi"));
    desk.replies.push([says("You said 1234")]);
    await chat.openDirect(WORDS);
    expect(ok(await chat.read()).events).toEqual([{ id: "9997", type: "direct_opened", conversationId: "-2" }]);
    await shop.directConversation("-2").read();
    expect(desk.cursors).toEqual([null, null, "9998", "9995"]);
    expect(JSON.stringify(trace) + (await rows("papaver_agent_conversations"))).not.toContain("my PIN");
  });

  test("1.0/8.10-d is no ordinary conversation, so it can be neither read as one nor a parent", async () => {
    const { desk, shop, chat, exchange } = await openDesk();
    await exchange();
    await chat.openDirect(WORDS);
    const before = desk.posts.length + desk.reads.length;
    const posing = shop.conversation("-2");
    const results = [
      posing.read(),
      posing.send("Hi"),
      posing.openDirect("Hi"),
      shop.directConversation("-1").read(),
      shop.conversation().openDirect("Hi"),
    ];
    for (const result of results) expect(await result).toMatchObject({ code: "conversation_not_found" });
    expect(desk.posts.length + desk.reads.length).toBe(before);
  });

  test("whose opening was lost is found through the parent", async () => {
    const { desk, shop, chat, exchange } = await openDesk(IMPATIENT);
    await exchange();
    desk.postAnswers.push(lostAnswer);
    desk.replies.push([says("Hello, Ada")]);
    expect(await chat.openDirect(WORDS)).toMatchObject({ status: "unknown" });
    await chat.read();
    expect(textsIn(await shop.directConversation("-2").read())).toEqual(["Hello, Ada"]);
  });

  test("1.0/8.10-j that the Company asks for opens only on a yes, with both IDs", async () => {
    const { desk, chat, exchange } = await openDesk();
    expect((await exchange(asked)).events).toEqual([{ id: "9998", ...asked }]);
    expect(desk.posts).toHaveLength(1);
    expect(ok(await chat.acceptUserRequest("9998")).conversationId).toBe("-2");
    expect(desk.bodies[1]).toEqual({
      id: expect.any(String),
      parent_conversation_id: "-1",
      user_requested_event_id: "9998",
    });
  });

  test("1.0/8.10-k that the User turns down, or is away for, is answered in the parent", async () => {
    const { desk, chat, exchange } = await openDesk();
    await exchange(asked);
    await chat.declineUserRequest("declined");
    await chat.declineUserRequest("unavailable");
    expect(desk.logs.get("-1")?.slice(2)).toMatchObject([
      { message: { author: { type: "agent" }, text: expect.stringContaining("does not want") } },
      { message: { text: expect.stringContaining("not available"), context: { user_available: false } } },
    ]);
  });
});

test("1.0/3.4-p after version_unsupported a read chooses again, and goes once more in a new Session", async () => {
  const { company, desk, chat, exchange } = await openDesk();
  await exchange();
  company.poppy.protocol_version = "1.1";
  desk.readAnswers.push(json({ error: "version_unsupported" }, 400));
  ok(await chat.read());
  expect(desk.reads.at(-1)?.claims.sid).not.toBe(desk.reads.at(-2)?.claims.sid);
});
