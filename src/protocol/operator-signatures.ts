import {
  type InnerList,
  type Item,
  isInnerList,
  parseDictionary,
  serializeDictionary,
  serializeInnerList,
  serializeItem,
} from "structured-headers";
import { SESSION_HEADER } from "./session-jwt.ts";

// Web Bot Auth (draft-ietf-webbotauth-httpsig-protocol), a profile of HTTP Message Signatures (RFC 9421).

export const DIRECTORY_PATH = "/.well-known/http-message-signatures-directory";
export const DIRECTORY_TYPE = "application/http-message-signatures-directory+json";
export const AGENT_HEADER = "signature-agent";
export const REQUEST_TAG = "web-bot-auth";
export const DIRECTORY_TAG = "http-message-signatures-directory";

/** What a signature is over. For a response, `method` and `url` are those of its request. */
export interface Message {
  method: string;
  url: URL;
  headers: Headers;
}

/** One signature of a message. */
export interface Signature {
  label: string;
  /** The covered components, and the signature's parameters. */
  input: InnerList;
  value: BufferSource;
}

/** Says what is wrong with a signature, in words that are safe to log. */
export class BadSignature extends Error {}

/** RFC 9421 §2.2. */
const DERIVED = new Map<string, (message: Message) => string>([
  ["@method", ({ method }) => method],
  ["@target-uri", ({ url }) => url.origin + url.pathname + url.search],
  ["@authority", ({ url }) => url.host],
  ["@scheme", ({ url }) => url.protocol.slice(0, -1)],
  ["@request-target", ({ url }) => url.pathname + url.search],
  ["@path", ({ url }) => url.pathname],
  ["@query", ({ url }) => url.search || "?"],
]);

export function component(name: string, parameters: Record<string, string | boolean> = {}): Item {
  return [name, new Map(Object.entries(parameters))];
}

/** 5.3: the fields that bind a signature to the Session JWT and the access token. */
export function boundFields(headers: Headers): string[] {
  return [SESSION_HEADER.toLowerCase(), ...(headers.has("authorization") ? ["authorization"] : [])];
}

/** RFC 9421 §2.5: the bytes that are signed. */
export function signatureBase(message: Message, input: InnerList): Uint8Array<ArrayBuffer> {
  const lines = new Map(input[0].map((item) => [serializeItem(item), componentValue(message, item)]));
  if (lines.size < input[0].length) throw new BadSignature("It covers a component twice.");
  lines.set('"@signature-params"', serializeInnerList(input));
  return new TextEncoder().encode([...lines].map(([name, value]) => `${name}: ${value}`).join("\n"));
}

/** RFC 9421 §4. */
export function signatureHeaders({ label, input, value }: Signature): Record<string, string> {
  return {
    "signature-input": serializeDictionary(new Map([[label, input]])),
    signature: serializeDictionary({ [label]: value }),
  };
}

/** A request's Web Bot Auth signatures. Those with another tag are somebody else's business. */
export function readSignatures(headers: Headers): Signature[] {
  const values = dictionaryIn(headers, "signature");
  return [...dictionaryIn(headers, "signature-input")].flatMap(([label, input]) => {
    if (!isInnerList(input) || input[1].get("tag") !== REQUEST_TAG) return [];
    const value = values.get(label)?.[0];
    return value instanceof ArrayBuffer ? { label, input, value } : [];
  });
}

export function dictionaryIn(headers: Headers, name: string): Map<string, Item | InnerList> {
  try {
    return parseDictionary(headers.get(name) ?? "");
  } catch {
    throw new BadSignature(`The field ${name} is not a structured dictionary.`);
  }
}

function componentValue(message: Message, item: Item): string {
  const [name, parameters] = item;
  const value = typeof name === "string" ? lookUp(message, name, parameters) : undefined;
  if (value !== undefined) return value;
  throw new BadSignature(`It covers ${serializeItem(item)}, which is missing or not supported.`);
}

function lookUp(message: Message, name: string, parameters: Item[1]): string | undefined {
  const has = (...names: string[]): boolean => [...parameters.keys()].join() === names.join();
  if (name === "@query-param") return has("name") ? queryValue(message.url, parameters.get("name")) : undefined;
  if (name.startsWith("@")) return has() || has("req") ? DERIVED.get(name)?.(message) : undefined;
  if (!/^[a-z0-9!#$%&'*+.^_`|~-]+$/.test(name)) return undefined;
  if (has()) return message.headers.get(name) ?? undefined;
  // §2.1.2.
  const member = has("key") && dictionaryIn(message.headers, name).get(String(parameters.get("key")));
  if (!member) return undefined;
  return isInnerList(member) ? serializeInnerList(member) : serializeItem(member);
}

/** §2.2.8. A name that occurs twice cannot be covered. */
function queryValue(url: URL, name: unknown): string | undefined {
  const encode = (text: string): string => new URLSearchParams({ "": text }).toString().slice(1).replaceAll("+", "%20");
  const [match, ...others] = [...url.searchParams].filter(([each]) => encode(each) === name);
  return match && others.length === 0 ? encode(match[1]) : undefined;
}
