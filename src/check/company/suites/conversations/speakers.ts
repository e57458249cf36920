import { resourceMetadataUrl } from "../../../../protocol/urls.ts";
import { textAt } from "../../../values.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import { expectSuccess } from "../../kit/answers.ts";
import { type Grant, newGrant, signedIn } from "../../kit/grants.ts";
import { conversationEntry } from "../../kit/services.ts";
import { assertSession, newSession, type Session, tokenIn, type Who } from "../../kit/sessions.ts";
import { fixture, given, type Visit } from "../../kit/visit.ts";

/** Set if the endpoint takes only tokens that were issued for it (4.5; 4.3 of 0.1). */
const resourceOf = fixture("the conversation endpoint's metadata", async (visit) => {
  const entry = conversationEntry(visit);
  if (TOKEN_VERSIONS.includes(visit.version)) return textAt(entry, "resource");
  const url = resourceMetadataUrl(visit.probe.policy.check(entry.endpoint).href);
  const { status, json } = await visit.probe.send({ url });
  return status === 200 && textAt(json, "resource") === entry.endpoint ? entry.endpoint : undefined;
});

/** A new signed-out Session that the conversation endpoint accepts. */
export async function visitor(visit: Visit, who: Who = {}): Promise<Session> {
  const session = await newSession(visit, who);
  const resource = TOKEN_VERSIONS.includes(visit.version) && (await resourceOf(visit));
  if (!resource) return session;
  const narrowed = assertSession(session, { session_id: session.id, resource }).then((answer) =>
    tokenIn(expectSuccess(answer, "Asked for a token for conversations"), session.key),
  );
  return { ...session, token: await given("a Session Token", narrowed) };
}

/** The same, signed in. */
export async function customer(visit: Visit, grant?: Grant): Promise<Session> {
  const resource = await resourceOf(visit);
  return signedIn(visit, resource === undefined ? undefined : { resource }, grant);
}

/** Who owns a conversation. */
export interface Owner {
  session: Session;
  isSignedIn: boolean;
}

export function ownerAgain({ session: { visit, client, userId }, isSignedIn }: Owner): Promise<Session> {
  return isSignedIn ? customer(visit) : visitor(visit, { client, userId });
}

/** Someone else, by default a new User. If the owner had to sign in, so does this one. */
export async function stranger({ session: { visit }, isSignedIn }: Owner, who: Who = {}): Promise<Session> {
  return isSignedIn ? customer(visit, await newGrant(visit, {}, who)) : visitor(visit, who);
}
