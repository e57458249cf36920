/* Where the text of 0.4 differs from that of 1.0, besides what it shares with 0.3. */
import type { Turn } from "papaver/company";
import { describe, expect, test } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { operationIn } from "../company/proposals.ts";
import {
  approving,
  Chat,
  echo,
  gate,
  listen,
  messageOf,
  messagesOf,
  ofType,
  repliesOf,
} from "../conversations/support.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { visitSite } from "../website/support.ts";
import { ALL, switchTo, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;
const conversations = { description: "Orders.", agent: echo };

test.each(["0.5", "0.40", "1.1"])("Poppy-Version %s is no minor version of 0.4", async (sent) => {
  const { user } = await visitIn("0.4");
  expectError(await user.call("GET /menu", { headers: { "poppy-version": sent } }), 400, "version_unsupported");
});

test("Operations is v3, declared in the header, and the Agent may approve", async () => {
  const { user } = await visitIn("0.4");
  const json = { guests: 2 };
  const undeclared = await user.call("POST /tables", { json, headers: { "poppy-extensions": undefined } });
  expectError(undeclared, 403, "extension_required");
  expect(undeclared.headers.get("www-authenticate")).toBeNull();
  const approval = approvalOf(operationIn(await user.call("POST /tables", { json })))["poppy-approval"];
  const headers = { "poppy-approval": approval.replace('"user"', '"agent"') };
  expect((await user.call("POST /tables", { json, headers })).body.approval.approver).toBe("agent");
});

test.each([[["0.4"]], [ALL.versions]] as const)(
  "a page takes the Session header of 0.4 where %j is served",
  async (versions) => {
    const { agent } = await visitSite({}, { versions });
    const user = await agent.visit(origin, "0.4");
    const { session } = (await user.call("GET /whoami")).body;
    expect(await user.call(`GET ${origin}/`)).toMatchObject({ status: 200, body: { session } });
  },
);

test("UCP is not listed, so a step-up grants what it names and leaves the earlier sign-in as it was", async () => {
  const { user } = await visitIn("0.4");
  expect(Object.keys(user.company.poppy.extensions)).toEqual(["operations"]);
  const { refresh_token } = await user.signIn({ scope: "orders:read" });
  expect((await user.signIn({ scope: "orders:write" })).scope).toBe("orders:write");
  expect((await user.refresh({ refresh_token })).body.scope).toBe("orders:read");
});

test("a conversation of 1.0 goes on without version_mismatch", async () => {
  const { user } = await visitIn("1.0", { conversations });
  const chat = new Chat(user);
  await chat.ask("Hi");
  expect((await chat.as(await switchTo("0.4", user)).ask("More")).text).toBe("Re: More");
});

test("an author of an unknown type, for which its Agents have no fallback, is never sent to them", async () => {
  const { user } = await visitIn("0.4", { conversations });
  const { body } = await new Chat(user).start({ message: messageOf("Hi", "robot") }, "?wait=10");
  expect(messagesOf(body).map(({ role, author }) => [role, author.type])).toEqual([
    ["user", "agent"],
    ["company", "agent"],
  ]);
});

describe("working", () => {
  test("covers work that the Company Agent takes up after its reply", async () => {
    const hold = gate();
    async function agent(turn: Turn) {
      await turn.say("Noted. I will also look for a cheaper slot.");
      await hold.pass();
      await turn.say("Monday is cheaper.");
    }
    const chat = new Chat((await visitIn("0.4", { conversations: { ...conversations, agent } })).user);
    await chat.send("Hi");
    await hold.reached;
    const { body } = await chat.read();
    expect([body.working, repliesOf(body).length]).toEqual([true, 1]);
    hold.open();
    expect((await chat.said()).at(-1)).toBe("Monday is cheaper.");
  });

  test("is not raised by a message that the Company adds later, which is whole when it comes", async () => {
    const { shop, user } = await visitIn("0.4", { conversations });
    const chat = new Chat(user);
    await chat.send("Hi");
    const { cursor } = await chat.settled();
    await shop.company.conversations.say(chat.id, "Your refund has arrived.");
    const { body } = await chat.read(`?cursor=${cursor}`);
    expect([body.working, repliesOf(body)[0].text, ofType(body, "state")]).toEqual([
      false,
      "Your refund has arrived.",
      [],
    ]);
  });

  // 8.7 of 0.4 counts all work in progress, where 1.0 counts only replying.
  test("covers an operation that goes on after the Company has said that it is under way", async () => {
    const { shop, user } = await visitIn("0.4", { conversations, lifetimes: { run: 0.05 } });
    await user.signIn();
    const chat = new Chat(user);
    const slow = gate();
    shop.hooks.beforeEffect = slow.pass;
    const approval = approving(await chat.propose());
    const early = await listen(chat, `?cursor=${(await chat.settled()).cursor}`);
    await early.until("working false");
    await chat.send(approval);
    await chat.as(await switchTo("1.0", user)).settled();
    const { body } = await chat.read();
    const stream = await listen(chat, `?cursor=${body.cursor}`);
    await stream.until("working true");
    const held = chat.read(`?cursor=${body.cursor}&wait=10`);
    slow.open();
    expect(body).not.toHaveProperty("performing");
    expect((await held).body).toMatchObject({
      working: false,
      events: [{ message: { data: { status: "performed" } } }],
    });
    await stream.until("working false");
    await early.until("working false");
    expect(early.outline().filter((each) => each.startsWith("working"))).toEqual([
      "working false",
      "working true",
      "working false",
    ]);
    expect(stream.outline()).toEqual(["working true", expect.stringMatching(/^Done/), "working false"]);
    expect([repliesOf(body).at(-1).data.status, body.working]).toEqual(["performing", true]);
    expect(repliesOf(await chat.settled()).at(-1).data.status).toBe("performed");
  });
});
