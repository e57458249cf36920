import type { CallResult, Connection } from "papaver/agent";
import type { Plan, Planner, Read } from "../planner.ts";
import { conclude } from "./cards/results.ts";
import { nameOf, type Turn } from "./turn.ts";

/* The script stands where a model would. A store's planner picks the calls, and every answer comes from the store. */

/** Ends a plan at a read that gave no answer. */
class Unanswered extends Error {
  readonly result: Exclude<CallResult, { status: "done" }>;

  constructor(tool: string, result: Unanswered["result"]) {
    super(tool);
    this.result = result;
  }
}

export async function hear(turn: Turn, sentence: string): Promise<void> {
  const { visit, stage } = turn;
  const domain = chooseStore(turn, sentence);
  if (!domain) {
    const samples = [...stage.stores.values()].map(({ planner }) => `"${planner.samples[0]}"`);
    return turn.say(`I am a script, not a model, and know only the lab's stores. Try ${samples.join(" or ")}`);
  }
  visit.lastStore = domain;
  const isNew = !visit.companies.some((company) => company.domain === domain);
  const store = await turn.connect(domain);
  const { name, version } = store.company;
  if (isNew) await turn.say(`I found ${name} at ${domain}. It speaks version ${version} of the protocol.`);
  // 9: before it starts, so that nobody signs in for a task that the store does not offer.
  const excluded = (await store.tasks()).excluded.find(({ task }) => wordsOf(sentence).includes(wordsOf(task)));
  if (!excluded) return pursue(turn, domain, sentence);
  const instead = excluded.alternative?.instructions;
  await turn.say(`${name} does not offer "${excluded.task}" to Agents.${instead ? ` It says: "${instead}"` : ""}`);
}

/** In a form in which "Please cancel my order" holds "Cancel an order", and "Cancel the gyoza in my order" does not. */
function wordsOf(text: string): string {
  const words = text.toLowerCase().match(/\w+/g) ?? [];
  return ` ${words.filter((word) => !/^(an?|the|my|our)$/.test(word)).join(" ")} `;
}

/** Plans from the start, so after a sign-in it works from what the store says then. */
export async function pursue(turn: Turn, domain: string, sentence: string): Promise<void> {
  const planner = turn.stage.stores.get(domain)?.planner;
  if (!planner) return;
  const store = await turn.connect(domain);
  let plan: Plan;
  try {
    plan = await planner.plan(sentence, reader(turn, store), turn.stage.clock());
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    const { result, message: tool } = error;
    if (result.status === "needs_sign_in") return conclude(turn, store, result, { sentence });
    return turn.warn(`I could not read ${tool} from the store. ${"message" in result ? result.message : ""}`);
  }
  if (plan.kind === "say") return turn.say(plan.text);
  const { tool, input } = plan;
  turn.add({ kind: "tool", company: nameOf(store), tool });
  await conclude(turn, store, await store.call(tool, input), { sentence, call: { tool, input } });
}

/** The surest planner. Of equals, the store that the chat is about, and else the first. */
function chooseStore({ stage, visit }: Turn, sentence: string): string | undefined {
  const rate = (planner: Planner): number => (planner.samples.includes(sentence) ? 3 : planner.rate(sentence));
  const rated = [...stage.stores].map(([domain, { planner }]) => ({ domain, rating: rate(planner) }));
  const best = Math.max(1, ...rated.map(({ rating }) => rating));
  const equals = rated.filter(({ rating }) => rating === best).map(({ domain }) => domain);
  return equals.find((domain) => domain === visit.lastStore) ?? equals[0];
}

function reader(turn: Turn, store: Connection): Read {
  return async (tool, input) => {
    turn.add({ kind: "tool", company: nameOf(store), tool });
    const result = await store.call(tool, input);
    if (result.status !== "done") throw new Unanswered(tool, result);
    return result.result;
  };
}
