import { isObject, type Json } from "../../../protocol/json.ts";
import type { Dossier, Exchange } from "../view.ts";

const LABELS = {
  sid: "Session ID",
  session_id: "Session ID",
  sub: "User ID",
  iss: "Agent",
  aud: "Company",
  scope: "Scopes",
  signed_in: "Signed in",
};

/** The Session that an exchange shows: in its Session JWT (5.3), or before 0.3 in the answer that gave its token. */
export function sessionIn({ jwts, response }: Exchange): Dossier["session"] {
  const signed = jwts.find(({ foundIn }) => foundIn === "poppy-session");
  if (signed) return { facts: factsIn(signed.claims), jwts };
  const isFromIssuer = jwts.some(({ foundIn }) => foundIn === "client_assertion");
  if (!isFromIssuer || response?.status !== 200 || !response.body.includes('"session_id"')) return null;
  const assertion = jwts.find(({ foundIn }) => foundIn === "assertion");
  try {
    return { facts: [...factsIn(JSON.parse(response.body)), ...factsIn(assertion?.claims ?? null)], jwts };
  } catch {
    return null;
  }
}

function factsIn(source: Json): [string, string][] {
  return Object.entries(LABELS).flatMap(([name, label]) =>
    isObject(source) && source[name] !== undefined ? [[label, String(source[name])] as [string, string]] : [],
  );
}
