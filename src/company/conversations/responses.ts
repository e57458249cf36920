import type { Exchange } from "../http/exchange.ts";
import type { Accepted } from "./accepting.ts";
import { stateOf } from "./family.ts";
import { holdRead, type Page } from "./reading.ts";
import type { Posted } from "./requests.ts";
import { resumeIfDue } from "./worker.ts";

/** Otherwise each short message could have a whole page of earlier events stored again. */
const MAX_KEPT_CHARACTERS = 65_536;

/** 8.3: the answer to an accepted POST. */
export async function respond(
  exchange: Exchange,
  { key, id, pass, message }: Posted,
  { conversation, after, response }: Accepted,
  wait: number | undefined,
): Promise<object> {
  const { company, edition } = exchange;
  const { version, conversations: format } = edition;
  const page =
    wait === undefined || response ? undefined : await holdRead(exchange, pass, conversation.id, after, wait, id);
  if (!page) resumeIfDue(company, conversation, exchange.waitUntil);
  if (response) return response;

  const state = format.acknowledgesWithState && format.toState(stateOf(conversation));
  const fresh = page ?? { conversation_id: conversation.id, ...state };
  if (!format.repeatsResponses || !message) return fresh;
  // It is kept before it is sent, so copies that overlap all get the same.
  const kept = await company.store.conversations.keepResponse(key, { version, body: page ? shortened(page) : fresh });
  return kept?.version === version ? kept.body : fresh;
}

/** A read may end early if it says that there is more. It keeps at least one event. */
function shortened(page: Page): Page {
  let size = 0;
  const events = page.events.filter((event, index) => {
    size += JSON.stringify(event).length;
    return index === 0 || size <= MAX_KEPT_CHARACTERS;
  });
  const last = events.at(-1);
  return last && events.length < page.events.length ? { ...page, events, cursor: last.id, has_more: true } : page;
}
