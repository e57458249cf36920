import type { User } from "papaver/agent";
import { conclude } from "./cards/results.ts";
import { type ModelInput, type ModelNeed, modelTurn } from "./model/index.ts";
import type { Turn } from "./turn.ts";
import { type Card, openCards } from "./visit.ts";

/** Gives the word to the visitor's model, if they have one, and shows a card for each thing that it needs. */
export async function askModel(turn: Turn, input: ModelInput): Promise<void> {
  const { model: settings, visit, stage, signal } = turn;
  if (!settings) return;
  const domains = new Set([...stage.stores.keys(), ...visit.companies.map(({ domain }) => domain)]);
  // So each Company is in the version that the visitor pinned, and none but the listed can be reached.
  const user: User = { ...turn.user, connect: turn.connect };
  let reply: Card<"agent"> | undefined;
  const { messages, needs, warnings, problem } = await modelTurn({
    ...{ settings, user, input, signal },
    companies: [...domains],
    history: visit.history,
    isLocal: stage.domains.isLocalMode,
    clock: stage.clock,
    onError: stage.onError,
    onText(piece) {
      reply ??= turn.add({ kind: "agent", text: "", by: settings.model });
      turn.write(reply, piece);
    },
    onTool({ company, tool }) {
      reply = undefined;
      turn.add({ kind: "tool", company, tool });
    },
  });
  visit.history = messages;
  for (const { domain, message } of warnings.slice(0, 3)) {
    const text = `${domain}: ${message}`;
    const isKnown = visit.entries.some((entry) => entry.kind === "notice" && entry.text === text);
    if (!isKnown) turn.add({ kind: "notice", text });
  }
  if (problem) turn.warn(problem);
  for (const need of needs) await showNeed(turn, need);
}

async function showNeed(turn: Turn, need: ModelNeed): Promise<void> {
  const { name, domain } = need.company;
  const company = { name, domain };
  switch (need.status) {
    case "needs_message_approval":
      return void turn.add({ kind: "message", company, text: need.text, decision: "open" }, { message: need });
    case "disclosure":
      return void turn.add({ kind: "notice", text: `${name} (${domain}) says: ${need.text}` });
    case "user_requested":
      turn.warn(`${name} (${domain}) asks to talk with you in person, which you cannot do here: ${need.reason}`);
      // 8.10: the Company is told, or it would go on waiting.
      await (await turn.connect(domain))
        .conversation(need.conversationId)
        .declineUserRequest("unavailable", { waitSeconds: 0 });
      return;
    case "needs_confirmation": {
      const { url, expiresAt = "" } = need;
      if (openCards(turn.visit, "confirmation").some((card) => card.url === url)) return;
      return void turn.add({ kind: "confirmation", company, url, expiresAt, state: "open" });
    }
    default:
      return conclude(turn, await turn.connect(domain), need, {});
  }
}
