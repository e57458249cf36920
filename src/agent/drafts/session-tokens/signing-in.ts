import type { TokenEndpointResponse } from "oauth4webapi";
import type { Link } from "../../link.ts";
import { isRefusal, OAuthError, Refusal } from "../../oauth/issuer-client.ts";
import { isSignedIn } from "../../oauth/tokens.ts";
import { currentSession, leaveSession } from "../../sessions/headers.ts";
import type { Redeemed } from "../../sign-in/format.ts";
import { endsSession, type Rules } from "./grants.ts";
import { findTicket, type Ticket } from "./sessions.ts";
import { changeSession, readSession } from "./vault.ts";

/** Gives the tokens, and the Session that they are for. */
type Exchange = (ticket: Ticket) => Promise<{ response: TokenEndpointResponse; sid: string }>;

/** 4.4: makes the request that may end a sign-in, in the User's Session or, if that cannot take it, in a new one. */
export async function signSessionIn(link: Link, rules: Rules, exchange: Exchange): Promise<Redeemed> {
  await leaveIfSignedOut(link);
  let first: unknown;
  for (;;) {
    const ticket = await findTicket(link, { rules, account: "as_is" });
    try {
      const { response, sid } = await exchange(ticket);
      await noteSignIn(link, sid, response);
      return { response, sid, isProved: true, mayBeOtherAccount: sid !== ticket.sid || !ticket.session.wasSignedIn };
    } catch (error) {
      // The first request may have spent the code, and then its error is the one that explains.
      if (first) throw isRefusal(error, "invalid_grant") ? explained(first) : error;
      if (!endsSession(error)) throw error;
      first = error;
      await leaveSession(link, ticket.sid);
    }
  }
}

/** A Session stays tied to its first account, and after a sign-out the User may well choose another. */
async function leaveIfSignedOut(link: Link): Promise<void> {
  const sid = await currentSession(link);
  if ((await readSession(link, sid))?.wasSignedIn && !(await isSignedIn(link))) await leaveSession(link, sid);
}

/** 4.3: the Session's earlier tokens are not used again, whatever becomes of the new one. */
async function noteSignIn(link: Link, sid: string, response: TokenEndpointResponse): Promise<void> {
  if (response.token_type !== "dpop") throw new OAuthError("The sign-in gave no DPoP Session Token.");
  await changeSession(link, sid, async (session) => session && { ...session, wasSignedIn: true, tokens: [] });
}

function explained(error: unknown): unknown {
  if (!isRefusal(error, "account_mismatch")) return error;
  return new Refusal("The Session was signed in to another account. Sign out, then sign in again.", error.error, {});
}
