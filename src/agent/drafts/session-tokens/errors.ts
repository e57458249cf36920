import { isScopeName, parseScopes } from "../../../protocol/scopes.ts";
import { type ApiReply, challengeIn } from "../../sessions/replies.ts";

/** 0.1 gives no status for the errors of a proof, and the token endpoint's is 400. */
const TOKEN_ERRORS: Record<number, string[]> = {
  400: ["use_dpop_nonce", "invalid_dpop_proof"],
  401: ["use_dpop_nonce", "invalid_dpop_proof", "invalid_token", "sign_in_required"],
  403: ["sign_in_required", "insufficient_scope"],
};

/** 6: the errors of a token become a challenge, also where a Company has put them in the body. */
export function readTokenError(reply: ApiReply): ApiReply {
  const challenge = challengeIn(reply.headers);
  const { error: said, scope } = reply.members;
  const error = TOKEN_ERRORS[reply.status]?.find((known) => known === (challenge.error ?? said));
  if (!error) return reply;
  const inBody = typeof scope === "string" ? parseScopes(scope).filter(isScopeName) : [];
  return {
    ...reply,
    challenge: { ...challenge, error, scopes: challenge.scopes.length > 0 ? challenge.scopes : inBody },
  };
}
