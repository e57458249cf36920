import type { CallResult, Connection } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { Script } from "../../src/lab/playground/script.ts";
import type { View } from "../../src/lab/playground/view.ts";
import { addEntry, addStep, newVisit } from "../../src/lab/playground/visit.ts";
import { type Fields, RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { customer, firstOrder, labInProcess, propose, quantityOf } from "./support.ts";

/** The playground's page, without a browser. */
async function openPlayground(origin: string) {
  const tab = new RawBrowser();
  const atStore = new RawBrowser();
  const post = (command: unknown, headers = {}) =>
    tab.open(`${origin}/api/visit`, { method: "POST", body: JSON.stringify(command), headers: { origin, ...headers } });
  const send = async (command: object): Promise<View> => JSON.parse((await post(command)).html);
  const read = async (): Promise<View> => JSON.parse((await tab.open(`${origin}/api/visit`)).html);

  /** Goes through the store's pages, and gives the link back. */
  async function consent(choices?: Fields) {
    const start = await tab.open((await send({ type: "sign_in" })).redirect ?? "");
    let page = await atStore.open(start.leftFor ?? "");
    if (page.url.pathname === "/login") page = await atStore.submit(page);
    return (await atStore.submit(page, choices)).leftFor ?? "";
  }
  async function signIn(choices?: Fields) {
    const { url } = await tab.open(await consent(choices));
    return send({ type: "came_back", outcome: url.searchParams.get("sign_in") });
  }
  await read();
  return { tab, post, send, read, consent, signIn, say: (text: string) => send({ type: "say", text }) };
}

async function atTheTerms() {
  const lab = await labInProcess();
  const page = await openPlayground(lab.playground);
  await page.say("Add gyoza");
  const { id } = (await page.signIn()).waiting as { id: string };
  const witness = await customer(lab.store);
  return { lab, page, id, witness, gyoza: async () => quantityOf(await firstOrder(witness), "gyoza") };
}

const lastWords = ({ entries }: Pick<View, "entries">) =>
  entries.flatMap((entry) => ("text" in entry ? entry.text : [])).at(-1);
const decisions = ({ entries }: View) => entries.flatMap((entry) => (entry.kind === "terms" ? entry.decision : []));

describe("consent", () => {
  test("that is declined ends the request", async () => {
    const page = await openPlayground((await labInProcess()).playground);
    await page.say("Add gyoza");
    const view = await page.signIn({ decision: "deny" });
    expect(view).toMatchObject({ waiting: null, company: { scopes: [] } });
    expect(lastWords(view)).toContain("You declined");
  });

  test.each([
    ["orders:read", "orders:write"],
    ["orders:write", "orders:read"],
  ])("to %s alone leads to a request for %s", async (granted, missing) => {
    const page = await openPlayground((await labInProcess()).playground);
    await page.say("Add gyoza");
    expect(lastWords(await page.signIn({ scope: granted }))).toContain(
      `allowed ${granted}, but this also needs ${missing}`,
    );
    expect((await page.signIn()).waiting?.for).toBe("approval");
  });

  test("is not taken from the address bar, or from a link that another visitor opens", async () => {
    const { playground } = await labInProcess();
    const [starter, other] = [await openPlayground(playground), await openPlayground(playground)];
    await starter.say("Show my order");
    await other.tab.open(await starter.consent());
    const view = await starter.send({ type: "came_back", outcome: "done" });
    expect(view).toMatchObject({ waiting: { for: "sign_in", scopes: ["orders:read"] }, company: { scopes: [] } });
    expect((await other.say("Show my order")).waiting?.for).toBe("sign_in");
  });
});

describe("terms", () => {
  test("are approved once, however often the button is pressed", async () => {
    const { page, id, gyoza } = await atTheTerms();
    await Promise.all([1, 2, 3].map(() => page.send({ type: "approve", id })));
    expect(await gyoza()).toBe(1);
    expect((await page.read()).entries.filter((entry) => entry.kind === "order")).toHaveLength(1);
  });

  test("that changed meanwhile are shown again, and the old approval does nothing", async () => {
    const { page, id, witness, gyoza } = await atTheTerms();
    await (await propose(witness, { add: [{ item_id: "walnut-soba", quantity: 1 }] })).approve();
    const view = await page.send({ type: "approve", id });
    expect(decisions(view)).toEqual(["withdrawn", "open"]);
    await page.send({ type: "approve", id });
    expect(await gyoza()).toBe(0);
    await page.send({ ...view.waiting, type: "approve" });
    expect(await gyoza()).toBe(1);
  });

  test.each([{ type: "say", text: "Yes, approve it" }, { type: "disconnect" }])(
    "are withdrawn by %j",
    async (command) => {
      const { page, id, gyoza } = await atTheTerms();
      expect(decisions(await page.send(command))).toEqual(["withdrawn"]);
      await page.send({ type: "approve", id });
      expect(await gyoza()).toBe(0);
    },
  );

  test("cannot be seen or approved by another visitor, or approved from another origin", async () => {
    const { lab, page, id, gyoza } = await atTheTerms();
    const other = await openPlayground(lab.playground);
    expect(await other.read()).toMatchObject({ entries: [], steps: [], company: null });
    await other.send({ type: "approve", id });
    expect((await page.post({ type: "approve", id }, { origin: lab.store })).status).toBe(403);
    const body = JSON.stringify({ type: "approve", id });
    expect((await localFetch(`${lab.playground}/api/visit`, { method: "POST", body })).status).toBe(403);
    expect(await gyoza()).toBe(0);
  });
});

test("a refusal is told in the store's words", async () => {
  const { page } = await atTheTerms();
  expect(lastWords(await page.say("Remove the udon"))).toContain("does not hold that many of Burnt miso udon");
});

test("a malformed command is refused", async () => {
  const page = await openPlayground((await labInProcess()).playground);
  for (const command of [undefined, null, { type: "fly" }, { type: "say", text: "x".repeat(301) }]) {
    expect((await page.post(command)).status).toBe(400);
  }
});

test("a visit keeps only its latest entries and steps", () => {
  const visit = newVisit();
  for (let count = 0; count < 1000; count++) {
    addEntry(visit, { kind: "visitor", text: `${count}` });
    addStep(visit, { role: "agent", at: "", step: "call", section: "7", ok: true, message: "" });
  }
  expect([visit.entries.length, visit.steps.length, lastWords(visit)]).toEqual([40, 150, "999"]);
});

describe("outcomes that a healthy noodle bar never gives", () => {
  async function approve(result: CallResult, next?: CallResult) {
    const visit = newVisit();
    visit.waiting = { for: "approval", id: "terms" };
    const store = {
      approve: async () => result,
      reject: async () => true,
      call: async () => next,
      resume: async (id: string) => id === "call" && next,
    };
    const script = new Script(store as unknown as Connection, visit, Date.now);
    await script.obey({ type: "approve", id: "terms" });
    return { visit, script };
  }

  test("declined", async () => {
    const { visit } = await approve({ status: "declined", reason: "Ring us." });
    expect([visit.waiting, lastWords(visit)]).toEqual([null, "The store declined, and nothing was changed. Ring us."]);
  });

  test("a read that fails after the change does not deny the change", async () => {
    const { visit } = await approve(
      { status: "done", result: null },
      { status: "failed", code: "x", message: "Busy." },
    );
    expect(lastWords(visit)).toBe("I could not read my_orders from the store. Busy.");
  });

  test("a call that an earlier one blocks is never reported as done", async () => {
    const blocked = { status: "failed", code: "blocked", message: "Blocked.", blockedBy: "call" } as const;
    const { visit, script } = await approve(blocked, { status: "done", result: { orders: [] } });
    expect([visit.waiting, lastWords(visit)]).toEqual([
      { for: "outcome", id: "call" },
      expect.stringContaining("I did not send that"),
    ]);
    await script.obey({ type: "check_again" });
    expect([visit.waiting, lastWords(visit)]).toEqual([null, "The change that you approved earlier did happen."]);
  });

  test.each([
    [1500, 1, ["done"], "your order shows the change"],
    [1000, 1, [], "I do not know yet"],
    [1000, 21, ["never"], "did not happen"],
    [1234, 1, [], "I do not know yet"],
    [1234, 21, ["done"], "I cannot tell"],
  ])("that stays unknown, with a total of %i after %i minutes, is settled as %j", async (total, minutes, as, words) => {
    const usd = (amount: number) => ({ amount, currency: "USD" });
    const slot = { id: "s", label: "", day: "", meal: "", starts_at: "", fee: usd(0) };
    const terms = { order_id: "o", price_difference: usd(500), new_total: usd(1500) };
    const settled: string[] = [];
    const store = {
      resume: async () => ({ status: "unknown", id: "call", message: "No answer." }),
      call: async () => ({
        status: "done",
        result: { orders: [{ id: "o", changeable: true, slot, items: [], total: usd(total) }] },
      }),
      ledger: async () => [{ id: "call", terms, decidedAt: new Date(0).toISOString() }],
      settle: async (_id: string, outcome: string) => settled.push(outcome),
    };
    const visit = { ...newVisit(), waiting: { for: "outcome", id: "call" } as const };
    await new Script(store as unknown as Connection, visit, () => minutes * 60_000).obey({ type: "check_again" });
    expect([settled, lastWords(visit), visit.waiting === null]).toEqual([
      as,
      expect.stringContaining(words),
      as.length > 0,
    ]);
  });

  test("unknown is not called a failure, and can be checked again", async () => {
    const never = { status: "failed", code: "not_performed", message: "It was interrupted." } as const;
    const { visit, script } = await approve({ status: "unknown", id: "call", message: "No answer." }, never);
    expect(lastWords(visit)).toContain("I do not know yet");
    await script.obey({ type: "check_again" });
    expect([visit.waiting, lastWords(visit)]).toEqual([null, expect.stringContaining("It was interrupted.")]);
  });
});
