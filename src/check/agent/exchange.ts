import { parseDictionary } from "structured-headers";
import { isObject, type JsonObject, parseJson } from "../../protocol/json.ts";

export interface Jwt {
  compact: string;
  header: JsonObject;
  claims: JsonObject;
  /** Whether the key that the protocol names for it made its signature. */
  isSigned: boolean;
}

/** What an Agent publishes at its `client_id`. */
export interface Client {
  id: string;
  metadata?: JsonObject;
  keySet?: JsonObject;
  /** Why one of the two could not be read. */
  problem?: string;
}

const KINDS = [
  ["document", /^\/(\.well-known|files)\/poppy\.json$/],
  ["resource-metadata", /^\/\.well-known\/oauth-protected-resource$/],
  ["issuer-metadata", /^\/\.well-known\/oauth-authorization-server$/],
  ["description", /^\/openapi\.json$/],
  ["authorize", /^\/oauth\/authorize$/],
  ["push", /^\/oauth\/push$/],
  ["token", /^\/oauth\/token$/],
  ["revoke", /^\/oauth\/revoke$/],
  ["api", /^\/api\//],
  ["conversation", /^\/conversations(\/|$)/],
  ["operation", /^\/operations\//],
] as const;

export type Kind = (typeof KINDS)[number][0] | "other";

/** One request of the Agent's, and what a test Company made of it. */
export interface Exchange {
  kind: Kind;
  method: string;
  url: URL;
  headers: Headers;
  body: string;
  form: URLSearchParams;
  json: JsonObject;
  /** In Unix milliseconds. */
  at: number;
  /** The Company's origin, which is its issuer too. */
  issuer: string;
  /** Whether it came to the Company's second host, which stands for a stranger's. */
  isElsewhere: boolean;
  /** The token in `Authorization`. */
  token: string | undefined;
  session: Jwt | undefined;
  delegation: Jwt | undefined;
  clientAssertion: Jwt | undefined;
  sessionAssertion: Jwt | undefined;
  proof: Jwt | undefined;
  client?: Client | undefined;
  /** The JSON of the answer. */
  answer: JsonObject;
  /** Whether it got the trial's odd answer. */
  isTwisted: boolean;
}

export function exchangeOf({ method, headers }: Request, url: URL, body: string, issuer: string): Exchange {
  const form = new URLSearchParams(headers.get("content-type")?.includes("urlencoded") ? body : "");
  const session = jwtOf(headers.get("poppy-session"));
  return {
    kind: KINDS.find(([, path]) => path.test(url.pathname))?.[0] ?? "other",
    method,
    url,
    headers,
    body,
    form,
    json: objectIn(body),
    at: Date.now(),
    issuer,
    isElsewhere: url.origin !== issuer,
    token: headers.get("authorization")?.split(/ +/)[1],
    session,
    delegation: jwtOf(session?.header.poppy_dlg),
    clientAssertion: jwtOf(form.get("client_assertion")),
    sessionAssertion: jwtOf(form.get("assertion")),
    proof: jwtOf(headers.get("dpop")),
    answer: {},
    isTwisted: false,
  };
}

/** Empty unless the text is a JSON object. */
export function objectIn(text: string): JsonObject {
  try {
    const value = parseJson(text, { maxDepth: 32 });
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

function jwtOf(compact: unknown): Jwt | undefined {
  if (typeof compact !== "string") return undefined;
  const part = (index: number): JsonObject =>
    objectIn(Buffer.from(compact.split(".")[index] ?? "", "base64url").toString());
  return { compact, header: part(0), claims: part(1), isSigned: false };
}

/** Whether it went to an API or to an endpoint of the protocol, where requests belong to a Session. */
export function isService({ kind }: Exchange): boolean {
  return kind === "api" || kind === "conversation" || kind === "operation";
}

export function isGrant({ kind, form }: Exchange, type: string): boolean {
  return kind === "token" && form.get("grant_type") === type;
}

/** The approval that it carries, in the form of any version of Operations. */
export function approvalIn({ kind, url, headers, json }: Exchange): JsonObject | undefined {
  const [, , id = "", verb] = url.pathname.split("/");
  if (kind === "operation") return verb === "confirm" ? { ...json, operation_id: id } : undefined;
  const header = headers.get("poppy-approval");
  if (header === null) return undefined;
  try {
    const members = [...parseDictionary(header)].map(([name, [value]]) => [name, value]);
    return Object.fromEntries(members.filter(([, value]) => typeof value === "string" || typeof value === "number"));
  } catch {
    return {};
  }
}

/** For a message. The query is left out, since it may hold a secret. */
export function nameOf({ method, url }: Exchange): string {
  return `${method} ${url.host}${url.pathname.slice(0, 60)}`;
}
