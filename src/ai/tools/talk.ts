import type { CompanyMessage, Connection, ConversationEvent, ConversationResult } from "papaver/agent";
import type { JsonObject } from "../../protocol/json.ts";
import type { Ask } from "./api.ts";
import { type Offer, stringIn, stringsSchema } from "./offers.ts";
import { NOTES, termsOf, type View, viewOf, withOutcomes } from "./views.ts";

const READ_SECONDS = 20;
const SCHEMA = stringsSchema(
  {
    text: "Your message, with only what the task needs. Leave it out to read what has come since.",
    conversation_id: "From an earlier result, to go on there. Leave it out to start a conversation.",
    request_id: "Only to send the same text again after the status unknown.",
  },
  [],
);

export function talkOffers(connection: Connection): Offer[] {
  const described = connection.companyAgent()?.description;
  if (described === undefined) return [];
  const offer: Offer = {
    origin: "papaver",
    name: "talk",
    purpose: "write to the company's own agent, and get its reply.",
    described,
    inputSchema: SCHEMA,
    // Without Operations, words alone may make the Company act, so the User sees each message first, like any write.
    heldText: (input) => (connection.company.offersOperations ? undefined : stringIn(input, "text")),
    async run(input, attendant) {
      const result = await exchange(connection, input);
      const outcomes: View[] = [];
      for (const ask of asksOf(result)) {
        const outcome = await attendant.attend(connection, ask);
        if (outcome) outcomes.push(outcome);
      }
      return withOutcomes(report(result), outcomes);
    },
  };
  return [offer];
}

/** A model writes only text, and as the Agent: it can neither pose as the User nor attach an approval. */
async function exchange(connection: Connection, input: JsonObject): Promise<ConversationResult> {
  const [text, id, requestId] = ["text", "conversation_id", "request_id"].map((name) => stringIn(input, name));
  if (text) return connection.conversation(id).send({ text, author: "agent" }, { requestId });
  if (id) return connection.conversation(id).read({ waitSeconds: READ_SECONDS });
  return { status: "failed", code: "invalid_input", message: "Give a text, or a conversation_id to read." };
}

function asksOf(result: ConversationResult): Ask[] {
  if (!("events" in result)) return result.status === "needs_sign_in" ? [result] : [];
  const asks = result.events.flatMap((event) => asksIn(result.conversationId, event));
  return result.status === "interrupted" && result.cause.status === "needs_sign_in" ? [...asks, result.cause] : asks;
}

function report(result: ConversationResult): View {
  if (result.status === "unknown") {
    const note = `It may have arrived. To find out, make the same call with the request_id "${result.requestId}".`;
    return { status: result.status, note, said: {} };
  }
  if (!("events" in result)) return viewOf(result);
  const { status, conversationId, events } = result;
  const state = status === "ok" ? result.state : undefined;
  const isPartial = state?.working ?? true;
  const notes = [
    result.hasGap && "The company has dropped some earlier messages. Tell the user that part of this is missing.",
    isPartial && "The reply is not complete. Do not send your message again: read on.",
  ];
  return {
    status,
    note: notes.filter(Boolean).join(" "),
    said: { conversation_id: conversationId, state, events: events.flatMap(viewOfEvent) },
  };
}

function asksIn(conversationId: string, event: ConversationEvent): Ask[] {
  if (event.type === "needs_sign_in") return [{ status: event.type, scopes: event.scopes, signedOut: event.signedOut }];
  if (event.type === "user_requested") {
    return [{ status: event.type, conversationId, eventId: event.id, reason: event.reason }];
  }
  if (event.type !== "message") return [];
  const { pending, confirmationUrl, disclosures = [] } = event.message;
  const asks = disclosures.map((text): Ask => ({ status: "disclosure", text }));
  if (pending) asks.push({ status: "needs_approval", pending });
  if (confirmationUrl) asks.push({ status: "needs_confirmation", url: confirmationUrl });
  return asks;
}

/** A Direct Conversation is the User's alone (8.10), so the model does not even learn its ID. */
function viewOfEvent(event: ConversationEvent): object[] {
  const { type } = event;
  if (type === "state") return [];
  if (type === "message") return [viewOfMessage(event.message)];
  if (type === "user_requested") return [{ type, reason: event.reason, note: "The app asks the user." }];
  if (type === "needs_sign_in") return [{ type, scopes: event.scopes, note: NOTES.needs_sign_in }];
  return [{ type }];
}

function viewOfMessage({
  author,
  text,
  data,
  links,
  disclosures,
  pending,
  declined,
  confirmationUrl,
}: CompanyMessage): object {
  const message = { type: "message", from: author.type, disclosures, declined };
  // The page's address is for the app to show, and may be in the text, the data and the links.
  if (confirmationUrl) {
    return {
      ...message,
      text: text?.replaceAll(confirmationUrl, "its page"),
      note: "The app shows the user that page.",
    };
  }
  return { ...message, text, data, links, ...(pending && { ...termsOf(pending), note: NOTES.needs_approval }) };
}
