import type { Link } from "../../link.ts";
import { OAuthError } from "../../oauth/issuer-client.ts";
import { currentGrant, currentGrantId, type Grant } from "../../oauth/tokens.ts";
import type { AccessToken } from "../../oauth/vault.ts";
import { currentSession, leaveSession } from "../../sessions/headers.ts";
import { endsSession, type Order, obtainToken, takesProof } from "./grants.ts";
import { changeSession, readSession, type Session } from "./vault.ts";

/** A turn is lost when the Session starts or ends or the sign-in changes, which each do once at most unless others keep at it. */
const MAX_TURNS = 8;

/**
 * What to do with the User's account, if there is a sign-in.
 * - `"wanted"` signs the Session in.
 * - `"aside"` leaves it out. That takes a second Session: a signed-in one is renewed only with the Account Token (4.2).
 * - `"as_is"` uses it only if the Session already does, which leaves a new Session free for another account (4.4).
 */
export type AccountUse = "wanted" | "aside" | "as_is";

export interface Need extends Order {
  account: AccountUse;
  /** A token that must not be used again. */
  rejected?: string | undefined;
}

/** A Session, and its newest token for a service. */
export interface Ticket {
  sid: string;
  session: Session;
  token: AccessToken;
  /** Set if the Company has issued the token just now. */
  isNew?: true;
}

/** Starts a Session, signs it in or renews its token, as far as that is needed. */
export async function findTicket(link: Link, need: Need): Promise<Ticket> {
  let hasLeft = false;
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const grant = await currentGrant(link);
    const sid = await currentSession(link, grant && need.account === "aside" ? "signed-out" : "");
    try {
      const ticket =
        heldIn(link, need, sid, await readSession(link, sid), grant) ?? (await renew(link, need, sid, grant));
      if (ticket) return ticket;
    } catch (error) {
      if (!endsSession(error) || hasLeft) throw error;
      hasLeft = true;
      await leaveSession(link, sid);
    }
  }
  throw new OAuthError("The Session or the sign-in kept changing, so no Session Token could be had.");
}

/** Gives nothing if it has to be looked for again. */
async function renew(link: Link, need: Need, sid: string, grant: Grant | undefined): Promise<Ticket | undefined> {
  let ticket: Ticket | undefined;
  await changeSession(link, sid, async (stored) => {
    // While this task waited for its turn, another may have signed in or out, or renewed the token.
    if ((await currentGrantId(link)) !== (grant?.id ?? null)) return undefined;
    const session = withSignIn(stored, sid, grant);
    ticket = heldIn(link, need, sid, session, grant);
    if (ticket) return session;

    // The Session is started first where the request could not start it: one without a proof only renews (4.3 of 0.1),
    // and one with only an Account Token does not tell an issuer of several versions which of them is meant.
    const grantId = grantFor(need, session, grant);
    const order = session || (takesProof(need) && !grantId) ? need : { ...need, resource: undefined, isForMcp: false };
    const next = await obtainToken(link, order, session, session && grantId);
    const token = next?.tokens.at(-1);
    if (next && token && order === need) ticket = { sid, session: next, token, isNew: true };
    return next;
  });
  return ticket;
}

/** 4.4: a sign-in ends with a token for its Session, which is stored in one step with the Account Token. */
function withSignIn(session: Session | undefined, sid: string, grant: Grant | undefined): Session | undefined {
  if (!session || !isNewTo(session, sid, grant)) return session;
  return {
    ...session,
    wasSignedIn: true,
    grantId: grant.id,
    tokens: [{ ...grant.tokens.access, resource: undefined }],
  };
}

function isNewTo(session: Session, sid: string, grant: Grant | undefined): grant is Grant {
  return grant?.tokens.sid === sid && session.grantId !== grant.id;
}

function grantFor({ account }: Need, session: Session | undefined, grant: Grant | undefined): string | undefined {
  return account === "wanted" || (account === "as_is" && session?.grantId === grant?.id) ? grant?.id : undefined;
}

function heldIn(
  link: Link,
  need: Need,
  sid: string,
  session: Session | undefined,
  grant: Grant | undefined,
): Ticket | undefined {
  if (!session || isNewTo(session, sid, grant) || session.grantId !== grantFor(need, session, grant)) return undefined;
  const token = session.tokens.find(({ resource }) => resource === need.resource);
  // An entry's `resource` may be the URL of an MCP server, whose Bearer token goes nowhere else.
  if (!token || token.value === need.rejected || (!token.isBound && !need.isForMcp)) return undefined;
  return (token.renewAt ?? Infinity) > link.agent.clock() ? { sid, session, token } : undefined;
}
