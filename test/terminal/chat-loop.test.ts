import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { READING_MILLISECONDS } from "../../src/cli/agent/ask.ts";
import { Loop } from "../../src/cli/chat/loop.ts";
import { describeTurn, valueOfTurn } from "../../src/cli/chat/report.ts";
import { Screen } from "../../src/cli/chat/screen.ts";
import { takeTurn } from "../../src/cli/chat/turn.ts";
import { IMPATIENT, lostAnswer, openDesk, says } from "../agent/conversation-mock.ts";
import { challenge } from "../support/mock-company.ts";

const state = (changes: object) => ({ type: "state", handoff: "none", responder: "agent", closed: false, ...changes });
const frame = (name: string, data: object) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

const suggest = (...words: string[]) => words.join(" ");

function offer(world: { now(): number }, revision = "r1") {
  const expires_at = new Date(world.now() + 900_000).toISOString();
  const operation = { operation_id: "op1", revision, summary: "Move it.", terms: { fee: revision }, expires_at };
  return says("Shall I?", { extensions: { operations: { operation } } });
}

/** The loop at a mock Company, with a keyboard and a screen of the test's own. */
async function sitDown(given?: Awaited<ReturnType<typeof openDesk>>, resume?: string) {
  const world = given ?? (await openDesk());
  vi.stubEnv("TERM", "xterm");
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const [input, output] = [new PassThrough(), new PassThrough()];
  let raw = "";
  output.on("data", (text) => {
    raw += text;
  });
  const screen = new Screen({ input, output });
  const signIn = () => world.signIn(world.shop).then(() => ({ status: "done" as const, scopes: [] }));
  const ended = new Loop(world.shop, screen, { resume, signIn, suggest }).run();
  onTestFinished(async () => {
    screen.close();
    await ended;
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });
  const type = (text: string) => void input.write(text);
  let read = 0;
  /** Waits for this text, after whatever was last waited for. */
  async function shown(text: string) {
    await vi.waitFor(() => expect(raw.slice(read)).toContain(text), { interval: 5, timeout: 10_000 });
    read = raw.indexOf(text, read) + text.length;
  }
  async function answer(question: string, text: string) {
    await shown(question);
    now += READING_MILLISECONDS;
    type(text);
  }
  const sent = () => world.desk.bodies.flatMap(({ message }) => message ?? []);
  return { ...world, ended, type, shown, answer, sent, raw: () => raw };
}

test("1.0/8.8-b only what the User typed is sent as a person's, and not sent again after a sign-in", async () => {
  const { desk, type, answer, shown, sent } = await sitDown();
  desk.replies.push([{ type: "authorization", error: "insufficient_scope", scope: "orders:read" }], [says("Two.")]);
  type("My orders?\r");
  await answer("Sign in?", "yes\r");
  await shown("Two.");
  expect(sent()).toEqual([
    { author: { type: "human" }, text: "My orders?" },
    { author: { type: "agent" }, text: "The user has signed in." },
  ]);
});

test("nothing that was typed ahead, or begun before the question, approves", async () => {
  const world = await sitDown();
  const { desk, type, answer, shown, sent, shop } = world;
  desk.replies.push([offer(world)]);
  type("Move it\rye");
  await answer("Approve this at", "s\r");
  await shown("typed ahead");
  type("\r/terms\ryes\r");
  await shown("typed ahead");
  await answer("Approve this at", "no\r");
  await shown("Rejected.");
  expect(sent()).toMatchObject([{ text: "Move it" }]);
  expect(await shop.ledger()).toMatchObject([{ decision: "rejected" }]);
});

test("terms that an earlier process read are asked about, and so are those that replace them", async () => {
  const world = await openDesk();
  await world.exchange(offer(world));
  const { desk, answer, shown } = await sitDown(world, world.chat.id);
  desk.replies.push([offer(world, "r2")], [says("Moved.", { data: { operation_id: "op1", status: "performed" } })]);
  await answer("Approve this at", "yes\r");
  await shown("The terms have changed.");
  await answer("Approve this at", "yes\r");
  await shown("Done.");
  const approvals = desk.bodies.flatMap(({ message }) => message.extensions?.operations.approval ?? []);
  expect(approvals).toMatchObject(["r1", "r2"].map((revision) => ({ revision, approver: "user" })));
});

test("the Company's text stays behind the bar and steers nothing, however it is cut into pieces", async () => {
  const { desk, type, shown, raw } = await sitDown();
  type("Hi\r");
  await vi.waitFor(() => expect(desk.reads.length).toBeGreaterThan(1));
  const forged = `\x1b[2J\x9b2J\x1b]0;x\x07\rFORGED\nFORGED${" ".repeat(200)}FORGED\u2028FORGED\u202e end`;
  const pieces = [...forged].map((text) => frame("text-delta", { message_id: "m", text }));
  desk.readAnswers.push(new Response(pieces.join(""), { headers: { "content-type": "text/event-stream" } }));
  await shown(" end");
  desk.add("-1", says(forged, { author: { type: "human", name: forged } }), { type: "user_requested", reason: forged });
  await shown("Person at ");
  await shown("Open a Direct Conversation?");

  // All that is left of the controls are readline's own moves, and the erasing of what is below.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: that is what is looked for
  expect(raw().replace(/\x1b\[(\d+[AG]|0J)|\r?\n/g, "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
  const rows = stripVTControlCharacters(raw()).split("\n");
  for (const row of rows.filter((each) => each.includes("FORGED"))) expect(row).toMatch(/^ {2}│ .{1,76}$/);
});

test("a person who joins later is announced and labelled, and the Company may close", async () => {
  const { desk, type, shown, ended } = await sitDown();
  desk.replies.push([says("Hello")], [state({ handoff: "pending" })]);
  type("Hi\r");
  await shown("AI at ");
  type("/person\r");
  await shown("looking for a person");
  desk.add("-1", state({ responder: "human" }), says("Bye", { author: { type: "human", name: "Odile" } }));
  await shown("A person has joined.");
  await shown("Person at ");
  desk.state.closed = true;
  await ended;
  await shown("The conversation is closed.");
});

test("a request for the User opens a Direct Conversation only on their yes", async () => {
  const { desk, type, answer, shown } = await sitDown();
  const request = { type: "user_requested", reason: "To be sure." };
  desk.replies.push([request], [request], [says("Welcome")], [says("Noted")]);
  type("Hi\r");
  await answer("Open a Direct Conversation?", "no\r");
  await shown("To be sure.");
  await answer("Open a Direct Conversation?", "yes\r");
  await shown("Welcome");
  type("It is me\r");
  await shown("Noted");
  expect(desk.posts.map(({ url }) => url.pathname)).toEqual([
    "/talk",
    "/talk/-1/messages",
    "/talk",
    "/talk/-2/messages",
  ]);
});

test("/direct opens a Direct Conversation with the User's words", async () => {
  const { desk, type, shown, sent } = await sitDown();
  desk.replies.push([says("Hello")], [says("Welcome")]);
  type("Hi\r/direct\r");
  await shown("Write your first message after /direct.");
  type("/direct It is me\r");
  await shown("You are in a Direct Conversation.");
  await shown("Welcome");
  type("/direct Again\r");
  await shown("already");
  expect(sent()).toMatchObject(["Hi", "It is me"].map((text) => ({ author: { type: "human" }, text })));
  expect(desk.posts.map(({ url }) => url.pathname)).toEqual(["/talk", "/talk"]);
});

test("a conversation that cannot be read waits for the User, and does not ask over and over", async () => {
  const world = await openDesk();
  await world.exchange();
  world.desk.readAnswers.push(challenge(401, 'Bearer scope="orders:read"'));
  const { desk, answer, shown, type } = await sitDown(world, world.chat.id);
  await answer("Sign in?", "no\r");
  desk.add("-1", says("Still here"));
  type("\r");
  await shown("Still here");
});

test("Ctrl+C drops a half-typed line, then leaves without closing", async () => {
  const { type, shown, ended, desk } = await sitDown();
  desk.replies.push([says("Hello")]);
  type("oops\x03//Hi\r");
  await shown("Hello");
  type("\x03");
  await ended;
  expect(desk.bodies).toMatchObject([{ message: { text: "/Hi" } }]);
});

test("one turn sends a lost message again under its ID, and does not close while the Company is replying", async () => {
  const { shop, chat, desk } = await openDesk(IMPATIENT);
  desk.postAnswers.push(lostAnswer);
  desk.state.working = true;
  const turn = await takeTurn(shop, chat, { message: { text: "Hi", author: "agent" }, close: true, wait: 0 });
  expect(desk.bodies).toEqual([desk.bodies[0], desk.bodies[0]]);
  expect(valueOfTurn(shop.company, turn)).toMatchObject({ ok: false, code: "still_working", conversationId: "-1" });
  expect(describeTurn(shop.company, turn, suggest)).toContain("To go on: chat --resume -1");
});
