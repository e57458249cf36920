import { generateText } from "ai";
import { companyAgent, companyTools, outcomeMessages } from "papaver/ai";
import { action, type CompanyOptions, type Turn } from "papaver/company";
import { describe, expect, test } from "vitest";
import { having, openAppAndShop } from "../support/app.ts";
import { chat } from "./chat.ts";
import { scripted } from "./models.ts";

const CHANGE = { order_id: "o1", slot_id: "monday" };

async function open(agent: (turn: Turn) => unknown, options: Partial<CompanyOptions> = {}) {
  const conversations = { description: "Orders.", agent: async (turn: Turn) => void (await agent(turn)) };
  const app = await openAppAndShop({}, { conversations, ...options });
  const ada = app.agent.user("ada");
  const talk = (input: object, user = ada) => chat(user, [[app.domain, "talk", input]], { companies: [app.domain] });
  return { ...app, ada, talk };
}

const dataOf = ({ seen }: { seen: unknown[] }) => Object(seen.at(-1)).company_data;

describe("talking with a Company Agent", () => {
  test("two models talk, and only the app's approval changes the order", async () => {
    const call = { calls: [["change_order", CHANGE]] } satisfies Parameters<typeof scripted>[0];
    const model = scripted(call, { text: "Please sign in." }, call);
    const { talk, connection, signIn, shop } = await open(companyAgent({ model, instructions: "Help." }));
    const first = await talk({ text: "Move my order to Monday." });
    expect(first.needs).toMatchObject([{ status: "needs_sign_in", scopes: ["orders:write"] }]);
    await signIn(connection);

    const { conversation_id } = dataOf(first);
    const second = await talk({ text: "Signed in. I approve.", conversation_id });
    const { pending } = having("needs_approval", Object(second.needs[0]));
    expect(dataOf(second)).toMatchObject({ conversation_id, events: [{ terms: { to: "monday" } }] });
    expect(JSON.stringify(second.requests)).not.toContain(pending.id);
    expect(shop.ledger).toEqual([]);

    const outcome = await outcomeMessages(pending, await connection.approve(pending.id, { approver: "user" }));
    expect(outcome.at(-1)).toMatchObject({ content: [{ output: { value: { status: "done" } } }] });
    expect(shop.ledger).toMatchObject([{ action: "change_order", account: "alice" }]);
  });

  test("a model sends only text, and never as a person", async () => {
    const turns: Turn[] = [];
    const { talk } = await open((turn) => turns.push(turn));
    await talk({ text: "It is me.", author: "human", data: { yes: true }, context: { user_available: true } });
    expect(turns).toMatchObject([{ message: { author: "agent", text: "It is me.", data: undefined } }]);
    expect(turns[0]?.context).toEqual({});
    expect((await talk({})).seen).toMatchObject([{ status: "failed", company_data: { code: "invalid_input" } }]);
  });

  test("notices and invitations reach the app, and a Direct Conversation never reaches the model", async () => {
    const { talk, connection, agent } = await open(async (turn) => {
      if (turn.parentHistory) return turn.say("In private: is it peanuts?");
      await turn.say({ text: "Let me ask them.", disclosures: ["May contain nuts."] });
      return turn.askForUser("About an allergy");
    });
    const first = await talk({ text: "Is it safe?" });
    expect(first.needs).toMatchObject([
      { status: "disclosure", text: "May contain nuts." },
      { status: "user_requested", reason: "About an allergy" },
    ]);
    const { conversationId, eventId } = Object(first.needs[1]);
    const direct = await connection.conversation(conversationId).acceptUserRequest(eventId);
    expect(JSON.stringify(direct)).toContain("peanuts");
    const directId = Object(direct).conversationId;

    const parent = await talk({ conversation_id: conversationId });
    expect(dataOf(parent).events).toContainEqual({ type: "direct_opened" });
    expect(JSON.stringify(parent.seen)).not.toContain(directId);
    const refused = [
      await talk({ conversation_id: directId }),
      await talk({ conversation_id: conversationId }, agent.user("bob")),
    ];
    expect(JSON.stringify(refused.map(({ seen }) => seen))).not.toMatch(/peanuts|nuts|"ok"/);
  });

  test("the address of a confirmation page goes to the app alone", async () => {
    const pay = action({
      ...{ name: "pay", description: "Pay.", http: "POST /pay", scopes: ["orders:write"], confirm: true },
      propose: () => ({ summary: "Pay $5.", terms: { cents: 500 } }),
      run: () => ({}),
    });
    const { talk, connection, signIn } = await open((turn) => turn.call("pay"), { actions: [pay] });
    await signIn(connection);
    const { needs, seen } = await talk({ text: "Pay." });
    expect(needs).toMatchObject([{ status: "needs_confirmation", url: expect.stringMatching(/^http/) }]);
    expect(JSON.stringify(seen)).toContain("Pay $5.");
    expect(JSON.stringify(seen)).not.toContain(Object(needs[0]).url);
  });

  test("without Operations a message waits for the User, since words alone could change something", async () => {
    let cancelled = 0;
    const cancel = action({
      name: "cancel",
      description: "Cancel.",
      http: "POST /cancel",
      run: () => ({ count: ++cancelled }),
    });
    const { talk, ada } = await open((turn) => turn.call("cancel"), { actions: [cancel] });
    const { content, messages } = await talk({ text: "Cancel everything." });
    const { approvalId } = Object(content.find(({ type }) => type === "tool-approval-request"));
    expect(cancelled).toBe(0);

    messages.push({ role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] });
    await generateText({ model: scripted(), tools: (await companyTools(ada)).tools, messages });
    expect(cancelled).toBe(1);
  });
});

test("a model can read what is excluded, read a skill, and report a task (1.0/9-e)", async () => {
  const reports: object[] = [];
  const tasks = {
    excluded: [{ task: "Close an account", alternative: { instructions: "Phone us." } }],
    skills: [{ name: "reorder", description: "Order again.", instructions: "First call my_orders." }],
    feedback: (report: object) => void reports.push(report),
  };
  const { agent, domain } = await openAppAndShop({}, { tasks });
  const report = { task: "Buy a gift card", description: "No tool sells them." };
  const { seen } = await chat(agent.user("ada"), [
    [domain, "tasks"],
    [domain, "read_guide", { name: "reorder" }],
    [domain, "read_guide", { name: "reorder", file: "none.md" }],
    [domain, "read_guide", { name: "none" }],
    [domain, "report_task", report],
  ]);
  expect(seen).toMatchObject([
    { company_data: { excluded: tasks.excluded, guides: [{ name: "reorder" }] } },
    { company_data: { text: expect.stringContaining("First call my_orders.") } },
    { status: "failed" },
    { status: "failed", company_data: { code: "unknown_skill" } },
    { status: "sent" },
  ]);
  expect(reports).toEqual([report]);
});
