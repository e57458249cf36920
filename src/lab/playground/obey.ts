import { PapaverError } from "papaver/agent";
import { approve, decline, withdrawCards } from "./cards/approvals.ts";
import { answerMessage, checkAgain, dismiss, settle } from "./cards/follow-ups.ts";
import { cameBack, signIn } from "./cards/sign-ins.ts";
import type { Command } from "./command.ts";
import { connect, disconnect } from "./companies.ts";
import { withoutKey } from "./model/index.ts";
import { askModel } from "./model-chat.ts";
import { Refusal } from "./options.ts";
import { hear } from "./script.ts";
import type { Turn } from "./turn.ts";
import { openCards } from "./visit.ts";

/** Carries out a command, and puts what went wrong in the chat. Gives a URL if the browser must go there. */
export async function obey(turn: Turn, command: Command): Promise<string | undefined> {
  try {
    if (command.type === "sign_in") return await signIn(turn, command.domain, command.allowChanges);
    await dispatch(turn, command).finally(turn.finish);
  } catch (error) {
    turn.warn(explain(error, turn.stage.onError));
  }
  return undefined;
}

function dispatch(turn: Turn, command: Exclude<Command, { type: "sign_in" }>): Promise<void> {
  switch (command.type) {
    case "say":
      return say(turn, command.text);
    case "approve":
      return approve(turn, command.id);
    case "decline":
      return decline(turn, command.id);
    case "send_message":
      return answerMessage(turn, command.card, true);
    case "check_again":
      return checkAgain(turn, command.card);
    case "settle":
      return settle(turn, command.card, command.outcome);
    case "dismiss":
      return dismiss(turn, command.card);
    case "came_back":
      return cameBack(turn, command.domain);
    case "connect":
      return connect(turn, command.domain, command.version);
    case "disconnect":
      return disconnect(turn, command.domain);
    case "clear":
      return clear(turn);
  }
}

async function say(turn: Turn, typed: string): Promise<void> {
  const text = withoutKey(typed, turn.model);
  turn.add({ kind: "visitor", text });
  await withdrawCards(turn);
  await (turn.model ? askModel(turn, { type: "say", text }) : hear(turn, text));
}

async function clear(turn: Turn): Promise<void> {
  await withdrawCards(turn);
  const entries = openCards(turn.visit, "unknown");
  Object.assign(turn.visit, { entries, exchanges: [], steps: [], history: [], lastStore: null });
}

/** Words for the visitor. Only the lab's own faults are reported, since any visitor can name a broken Company. */
export function explain(error: unknown, onError: (error: unknown) => void): string {
  if (error instanceof Refusal) return error.message;
  const code = error instanceof PapaverError ? error.code : undefined;
  if (error instanceof PapaverError && !/^(storage_|secret_mismatch)/.test(error.code)) {
    return `I could not finish that. ${error.message}`;
  }
  onError(error);
  return code === "secret_mismatch"
    ? "This database was made with another secret. Start the lab with the same PAPAVER_HOME or PAPAVER_SECRET as then, or with a new --db."
    : "I could not finish that. The lab's terminal says why.";
}
