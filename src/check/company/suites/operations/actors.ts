import { textAt } from "../../../values.ts";
import { skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import { isSuccess } from "../../kit/answers.ts";
import { type Audience, signedInAt } from "../../kit/audiences.ts";
import { type Grant, needAuto, newGrant, refresh, sharedGrant } from "../../kit/grants.ts";
import type { Fields } from "../../kit/oauth.ts";
import { assertSession, newSession, type Session, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";

/** Someone who calls the Company. Services may take different tokens, so there is a Session for each. */
export type Actor = (service: Audience) => Promise<Session>;

function actor(open: Actor): Actor {
  const sessions = new Map<string | undefined, Promise<Session>>();
  return (service) => {
    const session = sessions.get(service.resource) ?? open(service);
    sessions.set(service.resource, session);
    return session;
  };
}

/** New Sessions, by default of the shared sign-in. */
export function signedInActor(visit: Visit, grant?: Grant, fields?: Fields): Actor {
  return actor((service) => signedInAt(visit, service, fields, grant));
}

/** Another User of the same Agent. The test pages sign it in to the same account, which is the hard case. */
export const otherUser: Fixture<Actor> = fixture("another User's sign-in", async (visit) =>
  signedInActor(visit, await newGrant(visit)),
);

/** Another Agent that gives the owner's User ID. */
export async function otherAgent(visit: Visit, metadata: Record<string, unknown> = {}): Promise<Actor> {
  needAuto(visit);
  const client = await visit.identity.another(visit.version, { metadata });
  const { userId } = (await sharedGrant(visit)).session;
  return signedInActor(visit, await newGrant(visit, {}, { client, userId }));
}

/** The owner, in a Session that has not signed in. */
export function signedOutActor(visit: Visit): Actor {
  return actor(async ({ resource }) => {
    const { client, userId, key } = (await sharedGrant(visit)).session;
    const session = await newSession(visit, { client, userId, key });
    if (!resource || !TOKEN_VERSIONS.includes(visit.version)) return session;
    const answer = await assertSession(session, { session_id: session.id, resource });
    return isSuccess(answer) ? { ...session, token: tokenIn(answer, key) } : skip("No signed-out token could be had.");
  });
}

/** The owner, with only those of the `wanted` scopes that are not among the `withheld`. */
export async function narrowedActor(visit: Visit, wanted: string[], withheld: string[]): Promise<Actor> {
  const grant = await sharedGrant(visit);
  const kept = grant.scopes.filter((name) => wanted.includes(name) && name !== "poppy:write");
  if (kept.length === 0 || withheld.every((name) => kept.includes(name)))
    skip("It needs an OpenAPI description that gives the change a scope which the read does not have.");
  const scope = kept.join(" ");
  // RFC 6749 §3.3: an issuer may give other scopes than those asked for, if it says so.
  const given = textAt((await refresh(grant, { scope })).json, "scope")?.split(" ") ?? kept;
  if (given.some((name) => !kept.includes(name))) skip("The issuer gives no token with fewer scopes at a refresh.");
  return signedInActor(visit, grant, { scope });
}
