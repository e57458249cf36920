import type { Ask } from "../../ai/tools/api.ts";
import { talkOffers } from "../../ai/tools/talk.ts";
import { withOutcomes } from "../../ai/tools/views.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { conclude, confirm, type Errand } from "./approvals.ts";
import { askForApproval } from "./asking.ts";
import { forOneAnswer } from "./job.ts";
import { type Outcome, outcomeOf, REJECTED, refusal } from "./outcomes.ts";

/** Unlike a call, a message that is sent again is a second request. */
const AFTER_CONFIRMING = "look up or ask how it stands. Do not send your message again.";

export async function talk(errand: Errand, input: JsonObject): Promise<Outcome> {
  const [offer] = talkOffers(errand.connection);
  if (!offer) return refusal("This company has no agent to talk to. Use list_tools.");
  if (offer.heldText?.(input) !== undefined) {
    const decision = await askToSend(errand, input);
    if (decision === "decline") return REJECTED;
    if (!decision)
      return { status: "needs_approval", note: "The user has not approved the message, so it was not sent." };
  }
  errand.job.progress = { note: "The company's agent has not answered yet." };
  const asks: Ask[] = [];
  const reply = await offer.run(input, { attend: async (_connection, ask) => void asks.push(ask) });
  const since: Outcome[] = [];
  for (const ask of asks) since.push(...(await meet(errand, ask)));
  return { ...withOutcomes(reply, since), id: since.find(({ id }) => id)?.id };
}

function askToSend({ job, reach, connection }: Errand, input: JsonObject): ReturnType<typeof askForApproval> {
  const terms = { message_to_its_agent: input.text ?? "" };
  const proposal = {
    company: connection.company,
    tool: "talk",
    input,
    source: "request",
    summary: undefined,
    terms,
    isRevised: false,
  } as const;
  const otherWay = `they can write to the company in a terminal of their own, with "papaver chat ${connection.company.domain}".`;
  return forOneAnswer(job, (until) => askForApproval({ job, reach, until }, proposal, otherWay));
}

async function meet(errand: Errand, ask: Ask): Promise<Outcome[]> {
  if (ask.status === "needs_approval") return [await conclude(errand, ask)];
  if (ask.status === "needs_confirmation") return [await confirm(errand, ask.url, AFTER_CONFIRMING)];
  if (ask.status === "disclosure")
    return [{ status: ask.status, note: "Show it to the user as written.", said: ask.text }];
  if (ask.status !== "user_requested") return [outcomeOf(ask)];
  // A Direct Conversation is the User's alone (8.10), and here every word passes a model.
  await errand.connection.conversation(ask.conversationId).declineUserRequest("unavailable", { waitSeconds: 0 });
  const note = `The company was told that the user cannot come here. They can with "papaver chat ${errand.connection.company.domain}".`;
  return [{ status: ask.status, note }];
}
