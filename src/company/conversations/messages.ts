import { CONTENT_VERSION, DISCLOSURES, LINKS, type WireMessage } from "../../protocol/conversations.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { Context } from "../context.ts";
import type { Message, Reply, StaffMember } from "./api.ts";
import type { Conversation } from "./family.ts";

const HISTORY_LENGTH = 200;
const VERSIONS: Extensions = new Map([
  [LINKS, CONTENT_VERSION],
  [DISCLOSURES, CONTENT_VERSION],
  [OPERATIONS, OPERATIONS_VERSION],
]);

export interface Authorship {
  id?: string;
  from?: StaffMember | undefined;
  /** The request that it answers. */
  asOf?: string | undefined;
  operations?: object;
}

/** A Company's message (8.4), with the content of every extension. Each reader gets only what it declares. */
export function composeMessage(
  { settings, network }: Context,
  given: string | Reply,
  { id, from, asOf, operations }: Authorship = {},
): WireMessage {
  const { text, data, links = [], disclosures = [] } = typeof given === "string" ? ({ text: given } as Reply) : given;
  const mistake = (problem: string): Error => new PapaverError("invalid_argument", `A reply's ${problem}.`);
  if (typeof text !== "string" || text.trim() === "") throw mistake("text must not be empty");
  if (data !== undefined && !isObject(data)) throw mistake("data must be an object");
  for (const url of [...links.map((link) => link.url), ...(from?.imageUrl ? [from.imageUrl] : [])]) {
    if (parseUrl(url)?.protocol !== "https:" && network.policy.objection(url))
      throw mistake(`link ${url} must be HTTPS`);
  }
  const extensions = {
    ...(links.length > 0 && { [LINKS]: { items: links.map(({ url, title }) => ({ url, title })) } }),
    ...(disclosures.length > 0 && { [DISCLOSURES]: { items: disclosures.map((notice) => ({ text: notice })) } }),
    ...(operations && { [OPERATIONS]: operations }),
  };
  return {
    id: id ?? randomId("msg"),
    role: "company",
    author: from
      ? { type: "human", id: from.id, name: from.name, image: from.imageUrl }
      : { type: "agent", name: settings.conversations?.name },
    as_of_request: from ? undefined : asOf,
    text,
    data,
    extensions: toJson(extensions) as Record<string, JsonObject>,
  };
}

/** 8.4: no extension's content unless the request declares that version. A notice then goes in the text. */
export function asReadBy(declared: Extensions, message: WireMessage): WireMessage {
  const content = Object.entries(message.extensions ?? {});
  const isDeclared = (name: string): boolean =>
    declared.has(name) && (!VERSIONS.has(name) || declared.get(name) === VERSIONS.get(name));
  const kept = content.filter(([name]) => isDeclared(name));
  const notices =
    message.role === "company" && !isDeclared(DISCLOSURES) ? message.extensions?.[DISCLOSURES]?.items : undefined;
  const texts = Array.isArray(notices) ? notices.map((notice) => Object(notice).text) : [];
  const text = texts.length > 0 ? [message.text, ...texts].join("\n\n") : message.text;
  // A message must still have some content.
  const isBare = text === undefined && !message.data && !message.context;
  return { ...message, text, extensions: kept.length > 0 || isBare ? Object.fromEntries(kept) : undefined };
}

export function toMessage({ id, role, author, text, data }: WireMessage): Message {
  return { id, role, author: author.type, text, data };
}

export async function latestMessages(
  { store }: Context,
  { id, seq }: Conversation,
): Promise<{ seq: number; message: WireMessage }[]> {
  const range = { from: 1, to: seq, types: ["message"], limit: HISTORY_LENGTH, latest: true };
  const events = await store.conversations.listEvents<{ message: WireMessage }>(id, range);
  return events
    .map((event) => ({ seq: event.seq, message: event.body.message }))
    .filter(({ message }) => message.text !== undefined || message.data);
}
