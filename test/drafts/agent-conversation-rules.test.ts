/* What the drafts leave open in a conversation, or put otherwise than 1.0. */
import type { StreamEvent } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { MockDesk, messagesIn, ok, openDesk, says, textsIn } from "../agent/conversation-mock.ts";
import { gate, pause } from "../conversations/support.ts";
import { json, openWorld, type Sent } from "../support/mock-company.ts";
import { Desk03, speak03 } from "./agent-mocks.ts";

const frame = (id: string, body: object) => `id: ${id}\ndata: ${JSON.stringify({ id, ...body })}\n\n`;

describe.each(["0.4", "0.3"])("%s", (version) => {
  async function talking(...reply: Record<string, unknown>[]) {
    const { company, connect } = openWorld();
    const desk = version === "0.3" ? new Desk03(company) : new MockDesk(company);
    if (version === "0.3") speak03(company);
    Object.assign(company.poppy, { protocol_version: version }, version === "0.3" && Desk03.listing);
    const shop = await connect();
    const chat = shop.conversation();
    desk.replies.push(reply);
    return { company, desk, shop, chat, first: ok(await chat.send("Hello")) };
  }

  test("sends a request only once the one before it is accepted", async () => {
    const { company, desk, chat } = await talking();
    const hold = gate();
    for (const [url, route] of company.routes)
      if (url.endsWith("/messages"))
        company.routes.set(url, async (sent: Sent) => {
          const answer = await route(sent);
          await hold.pass();
          return answer;
        });
    const results = Promise.all([chat.send("First"), chat.send("Second"), chat.handOff()]);
    await hold.reached;
    await pause();
    const texts = () => desk.bodies.slice(1).map(({ message }) => message?.text);
    expect(texts()).toEqual(["First"]);
    hold.open();
    for (const result of await results) ok(result);
    expect(texts()).toEqual(["First", "Second", undefined]);
  });

  test("takes an unknown role for the Company, and an unknown author for an AI", async () => {
    const { first } = await talking(says("Hi", { role: "courier", author: { type: "robot" } }));
    expect(messagesIn(first.events)).toMatchObject([{ text: "Hi", author: { type: "agent" } }]);
  });

  test("asks for a sign-in on an authorization event with an unknown error", async () => {
    const { first } = await talking({ type: "authorization", error: "step_up", scope: "read" });
    expect(first.events).toMatchObject([{ type: "needs_sign_in", scopes: ["read"] }]);
  });

  test("skips a stream event of an unknown name, and an event of an unknown type", async () => {
    const { desk, chat } = await talking();
    const closed = version === "0.3" ? { status: "closed" } : { handoff: "none", closed: true };
    const stream =
      `event: typing\n${frame("s0", says("Not a message"))}` +
      frame("s1", { type: "rating" }) +
      frame("s2", says("Bye")) +
      frame("s3", { type: "state", responder: "agent", ...closed });
    if (desk instanceof Desk03) desk.streams.push(stream);
    else desk.readAnswers.push(new Response(stream, { headers: { "content-type": "text/event-stream" } }));
    const items: StreamEvent[] = [];
    for await (const item of chat.stream()) if (item.type !== "working") items.push(item);
    expect(items).toMatchObject([{ message: { text: "Bye" } }, { type: "state", closed: true }]);
  });

  test.each(["version_mismatch", "moon_phase"])("tells of a 409 %s, and does not send again", async (code) => {
    const { desk, chat } = await talking();
    desk.postAnswers.push(() => json({ error: code, protocol_version: "1.0" }, 409));
    expect(await chat.send("More")).toMatchObject({ status: "failed", code });
    expect(desk.posts).toHaveLength(2);
  });

  if (version === "0.3")
    test("needs no description, puts no hint in a message, and adds no query to a handoff or a close", async () => {
      const { desk, shop, chat } = await talking(says("Hi"));
      ok(await chat.send("More"));
      ok(await chat.handOff());
      ok(await chat.close());
      expect(shop.companyAgent()?.description).toBe("");
      expect(Object.keys(desk.bodies[1].message).sort()).toEqual(["author", "id", "text"]);
      expect(desk.posts.slice(2).map(({ url }) => url.search)).toEqual(["", ""]);
    });
});

test("in 0.4, work of the Company's own that outlasts the wait leaves the reply, and a later read gets the rest", async () => {
  const { desk, chat } = await openDesk({}, ({ poppy }) => {
    poppy.protocol_version = "0.4";
  });
  desk.state.working = true;
  desk.replies.push([says("The refund is under way.")]);
  const first = ok(await chat.send("Refund it", { waitSeconds: 0.05 }));
  expect([textsIn(first), first.state.working]).toEqual([["The refund is under way."], true]);
  desk.add("-1", says("Refunded."));
  desk.state.working = false;
  const later = ok(await chat.read());
  expect([textsIn(later), later.state.working, desk.posts.length]).toEqual([["Refunded."], false, 1]);
});
