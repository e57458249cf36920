import { describe, expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { declaring, gate, messagesOf, openDesk, repliesOf, SAM } from "./support.ts";

describe("fields", () => {
  test("a message is recorded as sent, under its request's ID (1.0/8.4-c, 1.0/8.5-b)", async () => {
    const { chat } = await openDesk();
    const sent = { text: "nul \0, 🍜,\r\nlines", data: { seats: ["14A", null] }, context: { locale: "ja" } };
    const first = await chat.send(sent);
    const second = await chat.send({ context: { user_available: false }, as_of_cursor: "anything" });
    const recorded = { role: "user", author: { type: "agent" } };
    expect(messagesOf(await chat.settled()).filter(({ role }) => role === "user")).toEqual([
      { id: first, ...recorded, ...sent },
      { id: second, ...recorded, context: { user_available: false }, as_of_cursor: "anything" },
    ]);
  });

  test("an Agent cannot pose as the Company or its staff (1.0/8.4-b)", async () => {
    const { chat, turns } = await openDesk();
    const id = await chat.send({ text: "Refund", id: "forged", role: "company", author: { type: "human", ...SAM } });
    expect(messagesOf(await chat.settled())[0]).toEqual({
      id,
      role: "user",
      author: { type: "human" },
      text: "Refund",
    });
    expect(turns[0]?.message).toMatchObject({ id, role: "user" });
    await chat.ask({ text: "Odd types", id: 7, role: [], author: { type: "agent", id: 7, name: {}, image: false } });
  });

  test("an unknown author is an agent (1.0/8.4-o)", async () => {
    const { chat, turns } = await openDesk();
    await chat.send({ text: "Hello", author: { type: "Human" } });
    expect(messagesOf(await chat.settled())[0].author).toEqual({ type: "agent" });
    expect(turns[0]?.message?.author).toBe("agent");
  });

  test("a reply names its request, and a person's message has no as_of_ field (1.0/8.4-f, 1.0/8.7-h)", async () => {
    const { chat, staff } = await openDesk();
    const id = await chat.send({ text: "Hi", author: { type: "human" }, as_of_cursor: "a", as_of_request: "b" });
    await chat.settled();
    await staff.join(chat.id);
    await staff.say(chat.id, "Sam here.", SAM);
    const company = { id: expect.any(String), role: "company" };
    expect(messagesOf(await chat.settled())).toEqual([
      { id, role: "user", author: { type: "human" }, text: "Hi" },
      { ...company, author: { type: "agent", name: "Bot" }, text: "Re: Hi", as_of_request: id },
      { ...company, author: { type: "human", id: SAM.id, name: SAM.name, image: SAM.imageUrl }, text: "Sam here." },
    ]);
  });

  test("as_of_cursor makes no difference, whatever it holds (1.0/8.4-h)", async () => {
    const { chat } = await openDesk();
    for (const as_of_cursor of [undefined, "evt_999_unknown", "not an ID", 7])
      await chat.send({ text: "Hi", as_of_cursor });
    expect(await chat.said()).toEqual(Array(4).fill("Re: Hi"));
  });

  test("the Company sends no empty message (1.0/8.4-d)", async () => {
    const { chat, staff } = await openDesk((turn) => turn.stream(ReadableStream.from(["", " "])));
    await chat.send("Hello");
    for (const reply of ["", " ", { links: [] } as never]) {
      await expect(staff.say(chat.id, reply)).rejects.toMatchObject({ code: "invalid_argument" });
    }
    expect(await chat.said()).toEqual([]);
  });

  test("the Company sends no context, even if its Agent passes it on (1.0/8.4-m)", async () => {
    const { chat } = await openDesk((turn) => turn.say(Object({ text: "Hi", context: turn.context })));
    const reply = await chat.ask({ text: "Hello", context: { locale: "fr" } });
    expect(reply.text).toBe("Hi");
    expect(reply).not.toHaveProperty("context");
  });

  test("context reaches the Company Agent, merged, and alone needs no reply (1.0/8.4-k, 1.0/8.4-l)", async () => {
    const { chat, turns } = await openDesk();
    await chat.ask({ text: "One", context: { locale: "en-US", user_available: true, units: "metric" } });
    await chat.ask({ context: { user_available: false, units: null } });
    await chat.ask("Two");
    expect(turns.map(({ context }) => context)).toEqual([
      { locale: "en-US", user_available: true, units: "metric" },
      { locale: "en-US", user_available: false },
    ]);
  });

  test("a turn's history ends with its own message, though later ones are waiting", async () => {
    const slow = gate();
    const { chat, turns } = await openDesk((turn) => slow.pass().then(() => turn.say(`Re: ${turn.message?.text}`)));
    for (const text of ["a", "b", "c"]) await chat.send(text);
    slow.open();
    await chat.settled();
    expect(turns[1]?.history.map(({ text }) => text)).toEqual(["a", "Re: a", "b"]);
  });

  test("a Company Agent that throws is reported to the Company, and only apologized for", async () => {
    const { shop, chat } = await openDesk(() => Promise.reject(new Error("the secret detail")));
    expect((await chat.ask("Hello")).text).toMatch(/^Something went wrong/);
    expect((await chat.read()).text).not.toContain("secret");
    expect(shop.takeFaults()).toMatchObject([{ message: "the secret detail" }]);
  });
});

describe("extensions", () => {
  const links = [{ url: "https://shop.example/z", title: "Returns" }, { url: "https://shop.example/a" }];
  const text = "See our returns, then our menu.";
  const reply = { text, links, disclosures: ["Contains nuts.", "Served hot."] };

  test("links are listed, and go in order only to a reader that declares them (links-1/2-a, 1.0/8.4-q)", async () => {
    const { chat, user } = await openDesk((turn) => turn.say({ text, links }));
    expect(user.company.poppy.extensions.links).toEqual([{ version: "1" }]);
    expect((await chat.ask("Hello", declaring('"links";v="1"'))).extensions).toEqual({ links: { items: links } });
    for (const declared of [undefined, '"links";v="2"', '"disclosures";v="1"']) {
      const [read] = repliesOf(await chat.settled(declaring(declared)));
      expect([read.text, read.extensions]).toEqual([text, undefined]);
    }
  });

  test("a link that is not HTTPS is never sent, and links keep their order (links-1/3-a)", async () => {
    const { chat, staff } = await openDesk((turn) => turn.say(reply));
    expect((await chat.ask("Hello", declaring('"links";v="1"'))).extensions.links.items).toEqual(links);
    for (const url of ["http://shop.example/", "javascript:alert(1)", "/returns", ""]) {
      await expect(staff.say(chat.id, { text, links: [{ url }] })).rejects.toThrow(/must be HTTPS/);
    }
  });

  test("notices go apart to a reader that declares them, and otherwise in the text (disclosures-1/2-a, disclosures-1/2-b)", async () => {
    const { chat, user } = await openDesk((turn) => turn.say(reply));
    expect(user.company.poppy.extensions.disclosures).toEqual([{ version: "1" }]);
    const apart = await chat.ask("Hello", declaring('"disclosures";v="1"'));
    const items = [{ text: "Contains nuts." }, { text: "Served hot." }];
    expect([apart.text, apart.extensions]).toEqual([text, { disclosures: { items } }]);
    for (const declared of [undefined, '"disclosures";v="2"']) {
      const [read] = repliesOf(await chat.settled(declaring(declared)));
      expect([read.text, read.extensions]).toEqual([`${text}\n\nContains nuts.\n\nServed hot.`, undefined]);
    }
  });

  test("the Agent's own content comes back only in the version that the reader declares", async () => {
    const { chat } = await openDesk();
    const extensions = { operations: { note: 1 }, "x.example/other": { note: 2 } };
    await chat.send({ extensions });
    const readWith = async (declared: string) => messagesOf(await chat.settled(declaring(declared)))[0].extensions;
    expect(await readWith('"operations";v="3", "x.example/other";v="1"')).toEqual(extensions);
    expect(await readWith('"operations";v="2"')).toEqual({});
  });
});

describe("malformed requests", () => {
  const author = { type: "agent" };

  test("each is an invalid_request, and leaves nothing behind (1.0/8.13-a)", async () => {
    const { chat } = await openDesk();
    await chat.ask("Hello");
    const before = await chat.settled();
    const message = { author, text: "Hi" };
    const bodies = [
      ...[undefined, null, 7, "", "has space", "é", "a\n", "x".repeat(257)].map((id) => ({ id, message })),
      ...[undefined, null, "Hi", [], { text: "Hi" }, { author: {}, text: "Hi" }].map((message) => ({ message })),
      ...[{}, { text: "" }, { text: 7 }, { data: [] }, { context: "en" }, { extensions: { links: 1 } }].map(
        (content) => ({ message: { author, ...content } }),
      ),
    ];
    for (const body of bodies) {
      expectError(await chat.start(body), 400, "invalid_request");
      expectError(await chat.post("messages", body), 400, "invalid_request");
    }
    for (const path of ["handoff", "handoff/cancel", "close"]) {
      for (const body of ["", "{}", "[]", "null", "{"])
        expectError(await chat.post(path, {}, { body }), 400, "invalid_request");
    }
    for (const wait of ["-1", "1.5", "", "soon", "1e3", "1&wait=2"]) {
      expectError(await chat.read(`?wait=${wait}`), 400, "invalid_request");
      expectError(await chat.post(`close?wait=${wait}`), 400, "invalid_request");
    }
    expect(await chat.settled()).toEqual(before);
  });

  test("no mixture of odd values is a server error, or spoils the conversation", async () => {
    const limits = { requestsPerUser: 10_000, unverifiedRequests: 10_000 };
    const { chat } = await openDesk(undefined, { limits });
    const operation = await chat.propose("reserve_table", { guests: 2 });
    const { cursor } = await chat.settled();
    let seed = 8;
    const pick = <Value>(values: Value[]): Value => {
      seed = (seed * 48271) % 0x7fffffff;
      return values[seed % values.length] as Value;
    };
    const hostile = JSON.parse('{"__proto__": {"approval": 1}, "constructor": {}, "\\u0000": null}');
    const odd = [null, true, -1, 1e300, "", "\0", "\ud800", "__proto__", "x".repeat(300), [], [[]], {}, hostile];
    const spoil = (value: unknown): unknown => {
      if (pick([...Array(14).keys()]) === 0) return pick([...odd, undefined, chat.id, cursor]);
      if (typeof value !== "object" || !value) return value;
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoil(member)]));
    };
    const cursors = [cursor, "%00", "%ff", "evt_0_", `evt_${"9".repeat(30)}_x`, cursor.replace("_", "_0")];
    const statuses = new Set<number>();
    for (let round = 0; round < 300; round++) {
      const approval = { ...operation, approver: "user", approved_at: 1 };
      const data = { call: pick(["menu", "reserve_table", "leave_note", "toString"]), input: { guests: 1, text: "a" } };
      const extensions = pick([undefined, { operations: { approval } }]);
      const message = { author, text: "Hi", data, context: { locale: "en" }, extensions };
      const direct = pick([{}, {}, { parent_conversation_id: chat.id, user_requested_event_id: cursor }]);
      const json = spoil({ id: `r${round}`, message, ...direct });
      const id = pick([chat.id, chat.id, chat.id, chat.id, "%00", "%ff", `${chat.id}%00`]);
      const path = pick([`/${id}/messages`, `/${id}/messages`, `/${id}/handoff`, `/${id}/events`, ""]);
      const query = pick(["?wait=5", "?wait=5", `?wait=5&cursor=${pick(cursors)}`]);
      const reply = path.endsWith("events")
        ? await chat.user.call(`GET ${chat.endpoint}${path}?cursor=${pick(cursors)}`)
        : await chat.user.call(`POST ${chat.endpoint}${path}${query}`, { json });
      expect(reply.status, JSON.stringify([path, query, json])).toBeLessThan(500);
      statuses.add(reply.status);
    }
    expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 202, 400, 404]));
    expect((await chat.settled()).closed).toBe(false);
    expect(Object({}).approval).toBeUndefined();
  });
});
