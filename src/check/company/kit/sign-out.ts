import { isPeersFault, Skip } from "../../verdicts.ts";
import type { Answer } from "./answers.ts";
import { type Fields, heldTokens, type OAuthCall, postOAuth } from "./oauth.ts";
import type { Run, Visit } from "./visit.ts";

/** 4.6. `changes` are laid over the valid fields. */
export function revoke(visit: Visit, token: string, call: OAuthCall = {}, changes: Fields = {}): Promise<Answer> {
  const fields = { token, token_type_hint: "refresh_token", ...changes };
  return postOAuth(visit, fields, { endpoint: "revocation_endpoint", ...call });
}

/** Revokes the sign-ins that a run still holds, so that none stays on the account. Gives how many it could not. */
export async function revokeSignIns(run: Run, isDone: (madeIn: Visit) => boolean = () => true): Promise<number> {
  const tokens = heldTokens(run);
  let left = 0;
  for (const [token, { visit, client }] of [...tokens].filter(([, { visit }]) => isDone(visit))) {
    const answer = await revoke(visit, token, { client }).catch((error: unknown) => {
      if (!isPeersFault(error) && !(error instanceof Skip)) throw error;
    });
    if (answer?.status === 200) tokens.delete(token);
    else left++;
  }
  return left;
}
