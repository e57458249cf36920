import { generateText } from "ai";
import { companyTools, describeNeed, type Question } from "papaver/ai";
import { action, type CompanyOptions, type Turn } from "papaver/company";
import { describe, expect, test } from "vitest";
import { openAppAndShop } from "../support/app.ts";
import { dropped, json, openWorld } from "../support/mock-company.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { chat, nameFor, type Wish } from "./chat.ts";
import { modelThat } from "./models.ts";

const CHANGE = { order_id: "o1", slot_id: "monday" };
const MOVE: Wish = ["shop.example", "change_order", { id: "o1", slot: "monday" }];

/** A User who gives these answers in order, and signs in if that is what they say yes to. */
async function open(answers: unknown[], shopOptions: Partial<CompanyOptions> = {}) {
  const app = await openAppAndShop({}, shopOptions);
  const asked: Question[] = [];
  let waiting = 0;
  async function askUser(question: Question) {
    expect(++waiting).toBe(1);
    asked.push(question);
    const answer = await answers.shift();
    if (question.status === "needs_sign_in" && answer === true) {
      const browser = new RawBrowser();
      browser.cookies.set("customer", "alice");
      await app.comeBack(await browser.clickThrough(await app.follow(question.pending.url)));
    }
    waiting--;
    return answer as boolean;
  }
  const ada = app.agent.user("ada");
  const use = (tool: string, input: object) => chat(ada, [[app.domain, tool, input]], { askUser });
  return { ...app, ada, askUser, use, asked, statuses: () => asked.map(({ status }) => status) };
}

describe("with askUser", () => {
  test("one call goes through sign-in and approval, and the model sees neither's address or ID", async () => {
    const { use, asked, statuses, shop, connection } = await open([true, true]);
    const { seen, needs, requests } = await use("change_order", CHANGE);
    expect(statuses()).toEqual(["needs_sign_in", "needs_approval"]);
    expect({ seen, needs }).toMatchObject({ seen: [{ status: "done" }], needs: [] });
    expect(shop.ledger).toMatchObject([{ action: "change_order", account: "alice" }]);
    expect(await connection.ledger()).toMatchObject([{ decision: "approved", by: "user" }]);
    for (const question of asked) expect(JSON.stringify(requests)).not.toContain(Object(question).pending.id);
  });

  test.each([false, "no", undefined])("%j rejects the terms", async (answer) => {
    const { use, shop, connection } = await open([true, answer]);
    expect((await use("change_order", CHANGE)).seen).toMatchObject([{ company_data: { code: "rejected" } }]);
    expect([shop.ledger, await connection.pendingApprovals()]).toEqual([[], []]);
  });

  test("a no to a sign-in drops it", async () => {
    const { use, ada } = await open([false]);
    expect((await use("change_order", CHANGE)).seen).toMatchObject([{ status: "failed" }]);
    expect(await ada.pendingSignIns()).toEqual([]);
  });

  test("a User who signed out is not asked to sign in", async () => {
    const { use, asked, signIn, connection } = await open([]);
    await signIn(connection);
    await connection.signOut();
    expect((await use("change_order", CHANGE)).needs).toMatchObject([{ status: "needs_sign_in", signedOut: true }]);
    expect(asked).toEqual([]);
  });

  test("parallel calls ask one at a time, and share a sign-in", async () => {
    const { ada, askUser, domain, statuses, shop } = await open([true, false, true]);
    const { tools } = await companyTools(ada, { askUser });
    const model = modelThat((request) => ({
      calls: Array(2).fill([nameFor(request, domain, "change_order"), CHANGE]),
    }));
    await generateText({ model, tools, prompt: "Twice." });
    expect(statuses()).toEqual(["needs_sign_in", "needs_approval", "needs_approval"]);
    expect(shop.ledger).toHaveLength(1);
  });

  test("terms in a conversation are asked about too", async () => {
    const agent = async (turn: Turn) => void (await turn.call("change_order", CHANGE));
    const { use, shop } = await open([true, true], { conversations: { description: "Orders.", agent } });
    const outcomes = async () => Object((await use("talk", { text: "Move it." })).seen[0]).company_data.after_the_reply;
    expect(await outcomes()).toMatchObject([{ status: "signed_in" }]);
    expect(await outcomes()).toMatchObject([{ status: "done" }]);
    expect(shop.ledger).toHaveLength(1);
  });

  /** A Company Agent that answers one message with this many sets of terms. */
  async function hearTerms(count: number, answers: boolean[]) {
    async function agent(turn: Turn) {
      for (let each = 0; each < count; each++) await turn.call("change_order", CHANGE);
    }
    const world = await open(answers, { conversations: { description: "Orders.", agent } });
    await world.signIn(world.connection);
    return { ...world, ...(await world.use("talk", { text: "Move it." })) };
  }

  test("one reply cannot keep asking either", async () => {
    const { asked, needs, shop } = await hearTerms(7, []);
    expect([asked.length, needs.length, shop.ledger]).toEqual([5, 2, []]);
  });

  test("what came of terms in a conversation is told outside the Company's data", async () => {
    const { seen } = await hearTerms(1, [true]);
    expect(Object(seen[0]).note).toContain("done");
  });

  test("terms in a conversation are described with no ID for a tool or an input", async () => {
    const { asked, domain } = await hearTerms(1, [false]);
    const text = describeNeed(asked[0]);
    expect(text).not.toMatch(/conversation[:_]|You asked for/);
    expect(text.split("\n").at(-1)).toBe(`Approve this action at ${domain}?`);
  });

  test("a question that fails approves nothing, and does not hold up the next", async () => {
    const { ada, domain, signIn, connection, shop } = await open([]);
    await signIn(connection);
    let count = 0;
    const askUser = () => (count++ === 0 ? Promise.reject(new Error("The User left.")) : false);
    const { tools } = await companyTools(ada, { askUser });
    const model = modelThat((request) => ({
      calls: Array(2).fill([nameFor(request, domain, "change_order"), CHANGE]),
    }));
    await generateText({ model, tools, prompt: "Twice." });
    expect([count, shop.ledger]).toEqual([2, []]);
  });

  test("without Operations, a message is sent only after a yes", async () => {
    let heard = 0;
    const { use, asked } = await open([false, true], {
      actions: [action({ name: "menu", description: "Dishes.", http: "GET /menu", run: () => ({}) })],
      conversations: { description: "Orders.", agent: (turn) => turn.say(`Heard ${++heard}.`) },
    });
    await use("talk", { text: "Cancel." });
    expect([heard, asked]).toMatchObject([0, [{ status: "needs_message_approval", text: "Cancel." }]]);
    await use("talk", { text: "Cancel." });
    expect(heard).toBe(1);
  });

  async function agreeTo(answers: (world: ReturnType<typeof openWorld>) => unknown[]) {
    const world = openWorld();
    await world.signedIn();
    world.company.answers.push(...(answers(world) as never[]));
    const asked: Question[] = [];
    return { asked, ...(await chat(world.agent.user("ada"), [MOVE], { askUser: (each) => asked.push(each) > 0 })) };
  }

  test("changed terms are asked anew, and a Company cannot keep asking", async () => {
    const { asked, needs, seen } = await agreeTo((world) => [1, 2, 3, 4, 5, 6].map((each) => world.terms(`r${each}`)));
    expect(asked.map((each) => Object(each).pending.terms.fee)).toEqual(["r1", "r2", "r3", "r4", "r5"]);
    expect(describeNeed(asked[1])).toMatch(/have changed.*"r1".*new terms.*"r2"/s);
    expect([...needs, ...seen]).toMatchObject([{ status: "needs_approval" }, { status: "needs_approval" }]);
  });

  test("a lost answer to an approval is asked for again, and not the User", async () => {
    const { asked, seen } = await agreeTo((world) => [world.terms(), dropped, json({ moved: true })]);
    expect([asked.length, seen]).toMatchObject([1, [{ status: "done" }]]);
  });

  test("after a confirmation on the Company's page, the call is made again", async () => {
    const { asked, seen } = await agreeTo((world) => {
      const expires_at = new Date(world.now() + 60_000).toISOString();
      const page = { error: "confirmation_required", confirmation_url: "https://shop.example/confirm", expires_at };
      return [json(page, 403), json({ moved: true })];
    });
    expect([asked, seen]).toMatchObject([[{ status: "needs_confirmation" }], [{ status: "done" }]]);
  });
});

test("describeNeed keeps all of a Company's text behind the bar, and no control character", () => {
  const text = `\u001b[2J\u202e\rEVIL\nEVIL${" ".repeat(80)}EVIL`;
  const company = { name: text, domain: "shop.example" };
  const terms = { company, tool: "move", input: { text }, source: "company", summary: text, terms: { text } };
  const all = [
    { status: "needs_approval", pending: { ...terms, expiresAt: "2030-01-01T00:00:00Z" } },
    { status: "needs_sign_in", scopes: [text] },
    { status: "needs_sign_in", pending: { type: "device", scopes: [], url: "https://shop.example/", userCode: text } },
    { status: "needs_confirmation", url: "https://shop.example/" },
    ...["needs_message_approval", "disclosure"].map((status) => ({ status, text })),
    { status: "unknown", message: text },
    { status: "user_requested", reason: text },
  ];
  for (const need of all) {
    const lines = describeNeed({ ...need, company } as Question).split("\n");
    expect(lines[0]).toContain("shop.example");
    expect(lines.join()).not.toMatch(/\p{C}/u);
    for (const line of lines.filter((each) => each.includes("EVIL"))) expect(line).toMatch(/^ {2}│ .{1,76}$/);
  }
});
