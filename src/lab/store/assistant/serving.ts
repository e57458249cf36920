import type { Turn, TurnCallResult } from "papaver/company";
import type { Json } from "../../../protocol/json.ts";
import type { Read } from "../../planner.ts";
import type { Answer, Customer, StoreDefinition } from "../definition.ts";
import { speak } from "./speak.ts";

/** Works out the answer to one message, or gives nothing if it asks for nothing. */
export type Script = (read: Read) => Promise<Answer | undefined>;

/** Ends a script at a read that gave no result. */
class Stopped extends Error {
  readonly result: TurnCallResult;

  constructor(result: TurnCallResult) {
    super("A read gave no result.");
    this.result = result;
  }
}

/**
 * Tries a script on a new copy, to learn all the scopes that it needs, so that the User signs in only once.
 * Gives nothing if the script has nothing to do.
 */
export async function rehearse<State, Who extends Customer>(
  script: Script,
  store: StoreDefinition<State, Who>,
  now: number,
): Promise<string[] | undefined> {
  const used = new Set<string>();
  const read: Read = async (name, input = {}) => {
    used.add(name);
    const state = structuredClone(store.seed(now));
    const tool = store.actions.find((each) => each.name === name);
    return tool?.preview?.(store.roll?.(state, now) ?? state, store.customers[0] as Who, input, now) as Json;
  };
  // What fails here may work on the caller's own copy. If not, it fails again there, and is reported.
  const answer = await script(read).catch(() => null);
  if (answer === undefined) return undefined;
  if (answer?.kind === "change") used.add(answer.tool);
  return [...new Set(store.actions.flatMap(({ name, scopes }) => (used.has(name) ? scopes : [])))];
}

/** Calls the same actions as any other channel, with the caller's own scopes. */
export async function serve(turn: Turn, script: Script, scopes: string[], requestId: string): Promise<void> {
  if (!scopes.every((scope) => turn.caller.scopes.includes(scope))) {
    await turn.askForScopes(scopes);
    return postpone(turn, requestId);
  }
  const read: Read = async (tool, input) => {
    const called = await turn.call(tool, input);
    if (called.status !== "done") throw new Stopped(called);
    return called.result;
  };
  try {
    const answer = await script(read);
    if (answer?.kind === "say") await speak(turn, answer);
    if (answer?.kind === "change") await report(turn, await turn.call(answer.tool, answer.input), requestId);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    await report(turn, error.result, requestId);
  }
}

/** Papaver itself sends terms, takes the approval and tells the outcome. */
async function report(turn: Turn, result: TurnCallResult, requestId: string): Promise<void> {
  if (result.status === "needs_sign_in") await postpone(turn, requestId);
  if (result.status === "done") await speak(turn, { text: "That is done.", data: { result: result.result } });
  if (result.status !== "refused") return;
  await speak(turn, { text: `I could not do that. ${result.message}`, data: { error: result.code } });
}

/** The event before it names the scopes, as the reader's version knows them. */
function postpone(turn: Turn, requestId: string): Promise<void> {
  const text = "For that I need you to sign in and allow access. Write again once you have, and I will carry on.";
  return speak(turn, { text, data: { postponed: requestId } });
}
