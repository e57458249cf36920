import { expect, test } from "vitest";
import { errorOf, gate, listen, messagesOf, ofType, repliesOf } from "../conversations/support.ts";
import { message, openTalk, outline, SIGN_IN, Talk, VERSIONS } from "./company-v01-talk.ts";

test.for(VERSIONS)(
  "C1 C5 C19 0.1/7.2-d 0.1/7.3-b 0.1/7.7-a: five requests, each with the state (%s)",
  async (version) => {
    const { talk, user } = await openTalk({ version });
    const started = await talk.start(message("Hi"));
    const answer = { conversation_id: talk.id, status: "working", responder: "agent" };
    expect([started.status, started.body]).toEqual([201, answer]);
    expect(outline(await talk.until("idle"))).toEqual(["Hi", "working", "Re: Hi", "idle"]);
    const sent = await talk.post("messages", message("More"));
    expect([sent.status, sent.body]).toEqual([202, answer]);
    expect(await talk.post("handoff")).toMatchObject({ status: 202, body: { ...answer, status: "queued" } });
    expect(await talk.post("close")).toMatchObject({ status: 200, body: { ...answer, status: "closed" } });
    expect(errorOf(await talk.post("handoff/cancel"))).toEqual([404, "not_found"]);
    expect(errorOf(await user.call(`DELETE ${talk.endpoint}/${talk.id}/events`))).toEqual([405, "invalid_request"]);
  },
);

test("C2 0.1/7.2-a: another client, User or account gets the answer of an unknown ID", async () => {
  const { talk, user, visit, otherAgent } = await openTalk();
  await user.signIn();
  await talk.say("Hi");
  const unknown = await new Talk(user, "cnv_unknown").read();
  expect(errorOf(unknown)).toEqual([404, "conversation_not_found"]);
  const { userId } = user;
  const strangers = [
    await visit({ userId, customer: "alice", agent: await otherAgent() }),
    await visit({ customer: "alice" }),
    await visit({ userId, customer: "bob" }),
  ];
  for (const theirs of strangers.map((stranger) => new Talk(stranger, talk.id))) {
    const replies = [
      theirs.read(),
      theirs.post("messages", message("Mine")),
      theirs.post("handoff"),
      theirs.post("close"),
    ];
    for (const { status, text } of await Promise.all(replies)) expect([status, text]).toEqual([404, unknown.text]);
  }
  const later = new Talk(await visit({ userId, customer: "alice" }), talk.id);
  expect((await later.say("Again")).text).toBe("Re: Again");
});

test("C3 C4 0.1/7.2-b 0.1/7.2-c: any ID of the alphabet is taken, and ours have prefixes", async () => {
  const { talk } = await openTalk();
  for (const id of ["", "a b", "é", "x".repeat(257), 7, null])
    expect(errorOf(await talk.start(message({ id, text: "Hi" })))).toEqual([400, "invalid_request"]);
  expect((await talk.start(message("Hi", "-".repeat(256)))).status).toBe(201);
  for (const id of ["0", "__proto__", talk.id])
    expect((await talk.post("messages", message("Hi", id))).status).toBe(202);
  const page = await talk.until("idle");
  expect(talk.id).toMatch(/^cnv_[\w-]{1,252}$/);
  for (const { id } of page.events) expect(id).toMatch(/^evt_[\w-]{1,252}$/);
  expect(repliesOf(page).map(({ id }) => id)).toEqual(Array(4).fill(expect.stringMatching(/^msg_[\w-]{1,252}$/)));
});

test.for(VERSIONS)(
  "C6 0.1/7.3-c: a retry gets the original response, and an ID is the User's (%s)",
  async (version) => {
    const { talk, user, visit } = await openTalk({ version });
    const first = await talk.start(message("Hi", "m1"));
    await talk.until("idle");
    const copies = await Promise.all([1, 2, 3].map(() => talk.post("messages?wait=5", message("More", "m2"))));
    await talk.post("close");
    copies.push(await talk.post("messages", message("More", "m2")));
    for (const { status, text } of copies) expect([status, text]).toEqual([202, copies[0]?.text]);
    expect(await talk.start(message("Hi", "m1"))).toMatchObject({ status: 201, text: first.text });
    expect(messagesOf((await talk.read()).body).map(({ text }) => text)).toEqual(["Hi", "Re: Hi", "More", "Re: More"]);

    const other = new Talk(user);
    await other.say("Another");
    for (const text of ["More", "Less"])
      expect(errorOf(await other.post("messages", message(text, "m2")))).toEqual([409, "message_id_conflict"]);
    expect((await new Talk(await visit()).start(message("Hi", "m1"))).body.conversation_id).not.toBe(talk.id);
  },
);

test("C6 C14 C29 0.1/7.3-c 0.1/7.13-a: a deleted event's cursor has expired, except in a retry", async () => {
  const { shop, talk } = await openTalk({ lifetimes: { conversation: 100 } });
  await talk.say("Hi");
  const { cursor } = await talk.until("idle");
  const send = (id: string) => talk.post(`messages?wait=5&cursor=${cursor}`, message("More", id));
  const first = await send("m2");
  shop.advance(60);
  await talk.say("Still here");
  shop.advance(60);
  await shop.company.maintain();
  expect(errorOf(await talk.read(`?cursor=${cursor}`))).toEqual([410, "cursor_expired"]);
  expect(errorOf(await send("m3"))).toEqual([410, "cursor_expired"]);
  expect(outline(first.body)).toContain("Re: More");
  expect(await send("m2")).toMatchObject({ status: 202, text: first.text });
});

test("C7 0.1/7.3-d: with wait, either POST is a read, and a long one ends early", async () => {
  const { talk } = await openTalk({
    script: (turn) => turn.say(turn.message?.text === "Long" ? "x".repeat(70_000) : "Yes"),
  });
  const started = await talk.start(message("Hi"), "?wait=5");
  expect([started.status, outline(started.body).slice(0, 3)]).toEqual([201, ["Hi", "working", "Yes"]]);
  const { cursor } = await talk.until("idle");
  const { status, body } = await talk.post(`messages?wait=5&cursor=${cursor}`, message("Long"));
  expect([status, outline(body), body.has_more]).toEqual([202, ["Long", "working"], true]);
  expect(repliesOf((await talk.read(`?cursor=${body.cursor}`)).body)[0].text).toHaveLength(70_000);
});

test("C8 0.1/7.4-a: a message needs a sender, and text, data or context", async () => {
  const { talk } = await openTalk();
  const bad = [
    {},
    { extensions: { a: {} } },
    { text: 1 },
    { data: [] },
    { text: "Hi", sender: "bot" },
    { text: "Hi", sender: undefined },
  ];
  for (const content of bad) {
    const reply = await talk.start(message(content));
    expect([...errorOf(reply), reply.body.error_description]).toEqual([
      400,
      "invalid_request",
      expect.stringContaining("message"),
    ]);
  }
  for (const body of [{}, []]) expect(errorOf(await talk.start(body))).toEqual([400, "invalid_request"]);
  expect((await talk.start(message({ data: { a: 1 }, "shop.example/unknown": 1 }))).status).toBe(201);
});

test("C9 C10 C11 0.1/7.4-c: context is merged and never sent, and events hold messages as they came", async () => {
  const seen: unknown[] = [];
  const { talk } = await openTalk({
    script: (turn) => seen.push([turn.context, turn.message?.author]) && turn.say({ text: "Yes", data: { n: 1 } }),
  });
  const first = message({ text: "Hi", context: { locale: "en-US", user_available: true } });
  const away = message({ context: { user_available: false } });
  await talk.start(first);
  await talk.until("idle");
  await talk.post("messages", away);
  const reply = await talk.say({ text: "Me", sender: "human" });
  expect(seen).toEqual([
    [{ locale: "en-US", user_available: true }, "agent"],
    [{ locale: "en-US", user_available: false }, "human"],
  ]);
  expect(reply).toEqual({ id: reply.id, role: "company", sender: "agent", text: "Yes", data: { n: 1 } });
  const page = await talk.until("idle");
  for (const sent of [first, away]) expect(messagesOf(page)).toContainEqual({ ...sent.message, role: "user" });
  const stamp = {
    id: expect.any(String),
    type: expect.any(String),
    created_at: expect.stringMatching(/^\d{4}-.*T.*Z$/),
  };
  for (const event of page.events) expect(event).toMatchObject(stamp);
});

test("a notice goes in the text, even for an Agent that lists a later draft's extensions", async () => {
  const links = [{ url: "https://shop.example/menu" }];
  const { talk } = await openTalk({
    script: (turn) => turn.say({ text: "Yes", disclosures: ["Has nuts."], links }),
    extensions: { disclosures: { version: "1" }, links: { version: "1" } },
  });
  expect(await talk.say("Hi")).toEqual({
    id: expect.any(String),
    role: "company",
    sender: "agent",
    text: "Yes\n\nHas nuts.",
  });
});

test("C12 C13 0.1/7.5-c 0.1/7.5-d: a read has every field, and waits for an event up to a cap", async () => {
  const { shop, talk, user } = await openTalk({ limits: { waitSeconds: 1 } });
  await talk.say("Hi");
  const { cursor, events } = await talk.until("idle");
  const empty = { conversation_id: talk.id, events: [], cursor, has_more: false, status: "idle", responder: "agent" };
  for (const wait of ["", "&wait=999"]) expect((await talk.read(`?cursor=${cursor}${wait}`)).body).toEqual(empty);
  expect((await talk.read(`?cursor=${events[1].id}`)).body.events).toEqual(events.slice(2));
  const held = talk.read(`?cursor=${cursor}&wait=1`);
  await shop.company.conversations.say(talk.id, "News");
  expect(outline((await held).body)).toEqual(["News"]);

  const other = new Talk(user);
  await other.say("Hi");
  for (const bad of [cursor, "evt_x"])
    expect(errorOf(await other.read(`?cursor=${bad}`))).toEqual([400, "invalid_cursor"]);
});

test.for(VERSIONS)(
  "C15 C16 C17 0.1/7.6-b: a stream has the events, resumes at Last-Event-ID, and ends (%s)",
  async (version) => {
    const { talk } = await openTalk({ version });
    await talk.say("Hi");
    const { events } = await talk.until("idle");
    const stream = await listen(talk.asChat(), `?cursor=${events[0].id}`, { "last-event-id": events[1].id });
    expect(stream.response.headers.get("content-type")).toBe("text/event-stream");
    await talk.post("close");
    await stream.ended;
    const { body } = await talk.read(`?cursor=${events[1].id}`);
    expect(outline(body)).toEqual(["Re: Hi", "idle", "closed"]);
    expect(stream.frames).toEqual(body.events.map((data: { id: string }) => ({ id: data.id, event: undefined, data })));
  },
);

test("C18 0.1/7.6-c: pieces have no ID, and the whole message follows", async () => {
  const hold = gate();
  async function* pieces() {
    await hold.pass();
    yield* ["One ", "two"];
  }
  const { talk } = await openTalk({ script: (turn) => turn.stream(pieces()) });
  await talk.start(message("Hi"));
  const stream = await listen(talk.asChat());
  await stream.until("state");
  hold.open();
  await expect.poll(stream.outline).toEqual(["Hi", "state", "text-delta One ", "text-delta two", "One two", "state"]);
  const message_id = stream.frames[4]?.data.message.id;
  expect(stream.frames[2]).toEqual({ id: undefined, event: "text-delta", data: { message_id, text: "One " } });
});

test.for(VERSIONS)(
  "C17 C27 0.1/7.11-c: sign-out ends a stream, and the conversation waits for a sign-in (%s)",
  async (version) => {
    const { talk, user } = await openTalk({ version });
    await user.signIn();
    await talk.say("Hi");
    const stream = await listen(talk.asChat());
    await stream.until("state");
    await user.revoke();
    await stream.ended;
    expect(stream.frames.filter(({ event }) => event)).toEqual([]);
    for (const { status, headers } of [await talk.read(), await talk.post("messages", message("More"))])
      expect([status, headers.get("www-authenticate")]).toEqual(SIGN_IN);
    await user.signIn();
    expect((await talk.say("Back")).text).toBe("Re: Back");
  },
);

test("C20 C21 0.1/7.7-b 0.1/7.9-a: a handoff is queued until a person joins, who is the sender", async () => {
  const { shop, talk } = await openTalk({ staff: { find: () => true } });
  await talk.say("Hi");
  for (const _ of [1, 2])
    expect((await talk.post("handoff")).body).toMatchObject({ status: "queued", responder: "agent" });
  expect((await talk.post("messages", message("Waiting"))).status).toBe(202);
  await expect.poll(async () => outline((await talk.read()).body)).toContain("Re: Waiting");
  await shop.company.conversations.join(talk.id);
  await shop.company.conversations.say(talk.id, "Hello", { id: "s1", name: "Sam" });
  const page = await talk.until("idle");
  expect(ofType(page, "state").at(-1)).toMatchObject({ status: "idle", responder: "human" });
  expect(repliesOf(page).map(({ sender }) => sender)).toEqual(["agent", "agent", "human"]);
});

test("C21 0.1/7.9-a: with nobody free it goes back to idle, and a message says why", async () => {
  const { talk } = await openTalk();
  await talk.say("Hi");
  await talk.post("handoff");
  expect(outline(await talk.until("idle")).slice(4)).toEqual([
    "queued",
    "working",
    expect.stringMatching(/Nobody/),
    "idle",
  ]);
});

test("C22 C23 C24 C29 0.1/7.10-a 0.1/7.10-b: a parent has one Direct Conversation at a time", async () => {
  const { talk, user, visit } = await openTalk({
    script: (turn) => turn.say(`Heard ${turn.directHistory?.[0]?.text ?? "nothing"}`),
  });
  const under = (parent: Talk) => ({ parent_conversation_id: parent.id, ...message({ text: "me", sender: "human" }) });
  await talk.say("Hi");
  const [child, second] = [new Talk(user), new Talk(user)];
  expect(await child.start(under(talk))).toMatchObject({
    status: 201,
    body: { status: "working", responder: "agent" },
  });
  for (const reply of [
    await second.start(under(talk)),
    await talk.post("messages", message("Hi")),
    await talk.post("handoff"),
  ])
    expect(reply).toMatchObject({
      status: 409,
      body: { error: "direct_conversation_open", conversation_id: child.id },
    });
  for (const reply of [await second.start(under(child)), await new Talk(await visit()).start(under(talk))])
    expect(errorOf(reply)).toEqual([404, "conversation_not_found"]);

  await child.post("close");
  expect((await talk.read()).body.events.slice(-2)).toMatchObject([
    { type: "direct_opened", conversation_id: child.id },
    { type: "direct_closed", conversation_id: child.id },
  ]);
  expect((await talk.say("And?")).text).toBe("Heard me");
  await second.start(under(talk));
  await talk.post("close");
  expect((await second.read()).body.status).toBe("closed");
  expect(errorOf(await new Talk(user).start(under(talk)))).toEqual([409, "conversation_closed"]);
});

test.for(VERSIONS)(
  "C25 C26 0.1/7.11-a 0.1/7.11-b: each token's scopes bind the Company Agent (%s)",
  async (version) => {
    const { talk, user } = await openTalk({ version });
    const ask = async () => (await talk.say({ data: { call: "my_orders" } })).text;
    expect(await ask()).toBe("needs_sign_in");
    await user.signIn("poppy:write");
    expect(await ask()).toBe("needs_sign_in");
    await user.signIn("poppy:read");
    expect(await ask()).toBe("done");
    expect(ofType(await talk.until("idle"), "authorization")).toMatchObject([
      { error: "sign_in_required", scope: "poppy:read" },
      { error: "insufficient_scope", scope: "poppy:read" },
    ]);
  },
);

test("C28 C29 0.1/7.12-a 0.1/7.13-a: closing withdraws a handoff, and leaves the events", async () => {
  const calls: string[] = [];
  const { talk } = await openTalk({ staff: { find: () => true, cancel: () => calls.push("cancel") > 0 } });
  await talk.say("Hi");
  await talk.post("handoff");
  for (const _ of [1, 2]) expect(await talk.post("close")).toMatchObject({ status: 200, body: { status: "closed" } });
  expect(outline((await talk.read()).body)).toEqual(["Hi", "working", "Re: Hi", "idle", "queued", "closed"]);
  expect(calls).toEqual(["cancel"]);
  for (const reply of [await talk.post("messages", message("More")), await talk.post("handoff")])
    expect(errorOf(reply)).toEqual([409, "conversation_closed"]);
});
