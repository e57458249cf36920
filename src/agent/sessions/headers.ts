import { randomId } from "../../protocol/ids.ts";
import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import { serializeExtensions } from "../../protocol/versions.ts";
import type { Link } from "../link.ts";
import type { Credential } from "../oauth/tokens.ts";

/** All the headers of one request in the User's Session. */
export interface SessionHeaders {
  headers: Record<string, string>;
  sid: string;
  /** What must not come back in an answer. */
  secrets: (string | undefined)[];
}

/** 5.2 and 3.4, and 4.5 for a request that is signed in. */
export async function sessionHeaders(
  link: Link,
  request: { method: string; url: string; service: string; headers: Record<string, string> },
  credential?: Credential,
): Promise<SessionHeaders> {
  const { signer, prover, operator } = link.agent;
  const { token, dpopKey } = credential ?? {};
  const { dialect, extensions } = link.company;
  const sid = await currentSession(link);
  const jwt = await signer.sign(link, sid, request, token);
  const dpop = dpopKey && (await prover.prove(link, request.service, dpopKey, request, token));
  const headers = {
    ...request.headers,
    [SESSION_HEADER]: jwt,
    ...dialect.declare(dialect.version, extensions),
    ...(token && { authorization: `${dpop ? "DPoP" : "Bearer"} ${token}` }),
    ...(dpop && { dpop }),
  };
  link.trace.ok("session", `Signed a Session JWT for this request, signed ${token ? "in" : "out"}`);
  const signature = await operator?.sign({ ...request, headers });
  return { headers: { ...headers, ...signature }, sid, secrets: [jwt, token, dpop] };
}

/**
 * The `sid` that a request carries just now. A Session can change neither its versions (3.4) nor its Agent ID (5.2).
 * `aside` names a further Session beside that one.
 */
export async function currentSession({ agent, company, userId, agentId, visit }: Link, aside = ""): Promise<string> {
  const extensions = serializeExtensions(company.extensions);
  const declaration = `${company.document.protocol_version} ${extensions} ${agentId ?? ""}${aside && ` ${aside}`}`;
  if (!visit) return agent.store.links.currentSession(userId, declaration);
  const sid = visit.sids.get(declaration) ?? randomId("sid");
  visit.sids.set(declaration, sid);
  return sid;
}

/** 5.5: after `session_ended`. */
export async function leaveSession({ agent, userId, visit, trace }: Link, sid: string): Promise<void> {
  trace.ok("session", "The Session has ended, so a new one starts");
  if (!visit) return agent.store.links.dropSessions(userId, sid);
  for (const [declaration, each] of visit.sids) if (each === sid) visit.sids.delete(declaration);
}
