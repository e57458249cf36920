import type { Reply } from "../../net/network.ts";
import { parseChallenges } from "../../protocol/challenges.ts";
import { isObject, type Json, type JsonObject, parseJsonExactly } from "../../protocol/json.ts";
import { isScopeName, parseScopes } from "../../protocol/scopes.ts";

/** An API's reply, read once. */
export interface ApiReply extends Reply {
  /** JSON if it parses, other text as a string, and null for none. */
  body: Json;
  /** The body if it is an object, and else an empty one. */
  members: JsonObject;
  /** The OAuth challenge of a 401 or 403 (7). */
  challenge: { error: string | undefined; scopes: string[]; namesMetadata: boolean } | undefined;
}

/** A peer may quote what it was sent, and its words may reach a model (10.2). */
export function withoutSecrets(text: string, secrets: readonly (string | null | undefined)[]): string {
  return secrets.reduce<string>(
    (rest, secret) => (secret && secret.length >= 8 ? rest.replaceAll(secret, "[secret]") : rest),
    text,
  );
}

export function readApiReply(reply: Reply, maxDepth: number, secrets: readonly (string | undefined)[]): ApiReply {
  const body = readBody(reply.text, maxDepth, secrets);
  return { ...reply, body, members: isObject(body) ? body : {}, challenge: readChallenge(reply) };
}

function readBody(text: string, maxDepth: number, secrets: readonly (string | undefined)[]): Json {
  if (text === "") return null;
  try {
    // Written out again first, because JSON can spell a secret with escapes.
    return JSON.parse(withoutSecrets(JSON.stringify(parseJsonExactly(text, { maxDepth })), secrets));
  } catch {
    return withoutSecrets(text, secrets);
  }
}

function readChallenge({ status, headers }: Reply): ApiReply["challenge"] {
  if (status !== 401 && status !== 403) return undefined;
  const challenge = challengeIn(headers);
  return status === 401 || challenge.error === "insufficient_scope" ? challenge : undefined;
}

export function challengeIn(headers: Headers): NonNullable<ApiReply["challenge"]> {
  const ours = parseChallenges(headers.get("www-authenticate")).filter(
    ({ scheme }) => scheme === "bearer" || scheme === "dpop",
  );
  // There is one challenge for each scheme, and only that of the scheme in use need carry the details.
  const find = (name: string): string | undefined => ours.map(({ parameters }) => parameters.get(name)).find(Boolean);
  const error = find("error");
  return { error, scopes: parseScopes(find("scope")).filter(isScopeName), namesMetadata: !!find("resource_metadata") };
}
