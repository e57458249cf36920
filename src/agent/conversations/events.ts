import { z } from "zod";
import { DISCLOSURES, LINKS } from "../../protocol/conversations.ts";
import { isStorable } from "../../protocol/text.ts";
import type { Link } from "../link.ts";
import { openEntry, toPending } from "../operations/entries.ts";
import { conclude } from "../operations/sending.ts";
import type { CompanyMessage, ConversationEvent } from "./api.ts";
import { confirmationIn, declineIn, outcomeIn, recordedOutcomeIn, signInFor } from "./outcomes.ts";
import type { Reader } from "./reader.ts";
import { addRecord } from "./records.ts";
import { contentOf, operationIn, storeTerms, toolOf } from "./terms.ts";
import { itemsIn, type ReadEvent, type ReadMessage } from "./wire.ts";

const linkItem = z.object({ url: z.string(), title: z.string().optional().catch(undefined) });
const disclosureItem = z.object({ text: z.string() });

/** Does what an event asks of the library, and gives what the app should see of it. It may be done twice. */
export async function handleEvent(reader: Reader, event: ReadEvent): Promise<ConversationEvent | undefined> {
  const { id } = event;
  switch (event.type) {
    case "message":
      if (event.message.role === "user") return undefined;
      return { id, type: "message", message: await handleMessage(reader, id, event.message) };
    case "authorization": {
      const { scopes, signedOut, isPossible } = await signInFor(reader.link, event.scope);
      return isPossible
        ? { id, type: "needs_sign_in", scopes, signedOut }
        : { id, type: "sign_in_unavailable", scopes };
    }
    case "direct_opened":
    case "direct_closed":
      // The answer to the request that opened it may have been lost.
      await addRecord(reader.link, event.conversation_id, { isDirect: true });
      return { id, type: event.type, conversationId: event.conversation_id };
    case "state":
    case "user_requested":
      return event;
    case "skipped":
      return undefined;
  }
}

async function handleMessage(reader: Reader, eventId: string, message: ReadMessage): Promise<CompanyMessage> {
  const { link } = reader;
  await settleIfPerformed(link, message);
  const operation = operationIn(link, message);
  const entry = operation && (await storeTerms(reader, eventId, operation));
  const confirmation = confirmationIn(link, message);
  const decline = declineIn(link, message)?.result;
  const { status: _, ...declined } = decline ?? {};
  return {
    ...describe(link, message),
    ...(entry?.row.state === "pending" && { pending: toPending(link, entry) }),
    ...(decline && { declined }),
    ...(confirmation && { confirmationUrl: confirmation.url }),
  };
}

function describe(link: Link, message: ReadMessage): CompanyMessage {
  const { id, author, text, data } = message;
  const isAllowed = (url: string): boolean => !link.agent.network.policy.objection(url);
  const links = itemsIn(contentOf(link, message, LINKS), linkItem)
    .filter(({ url }) => isAllowed(url))
    .map(({ url, title }) => ({ url: new URL(url).href, ...(title && { title }) }));
  const disclosures = itemsIn(contentOf(link, message, DISCLOSURES), disclosureItem).map((item) => item.text);
  return {
    id,
    author: {
      type: author.type,
      ...(author.id && { id: author.id }),
      ...(author.name && { name: author.name }),
      ...(author.image && isAllowed(author.image) && { imageUrl: new URL(author.image).href }),
    },
    ...(text !== undefined && { text }),
    ...(data && { data }),
    ...(links.length > 0 && { links }),
    ...(disclosures.length > 0 && { disclosures }),
  };
}

/** Slow work ends in a later message (8.7). That it was not performed may be old news, so only `resume` judges that. */
async function settleIfPerformed(link: Link, message: ReadMessage): Promise<void> {
  // Where operations have a state, nothing else tells their outcome.
  const outcome = link.company.dialect.operations.desk ? recordedOutcomeIn(link, message) : outcomeIn(message);
  if (outcome?.result.status !== "done" || !isStorable(outcome.operationId)) return;
  const rows = await link.agent.store.approvals.listApprovals(link.userId, "sent", toolOf(outcome.operationId));
  for (const row of rows) {
    const { content } = await openEntry(link, row);
    await conclude(link, { row, content: { ...content, ending: outcome.ending } }, outcome.result);
  }
}
