import { sha256 } from "../../protocol/ids.ts";
import { readForm } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { NO_STORE } from "../http/responses.ts";
import { authenticateClient } from "./authenticate.ts";
import { oauthError } from "./errors.ts";
import { draftAsked } from "./format.ts";
import { signInOf } from "./tokens.ts";

/** 4.6, RFC 7009. The hint is ignored, as §2.1 allows. A storage failure gives 503, never success (§2.2.1). */
export async function revoke(exchange: Exchange): Promise<Response> {
  const { store, clock } = exchange.company;
  const form = await readForm(exchange, "revocation");
  const draft = draftAsked(exchange, form);
  const client = await authenticateClient(exchange, form, draft?.clients);
  const hash = await sha256(form.required("token"));
  const now = clock();

  const refreshToken = await store.grants.findRefreshToken(hash, now);
  const token = refreshToken ?? (await store.grants.findAccessToken(hash, now));
  if (token && token.grant.clientId !== client.identity.clientId) {
    throw oauthError("revocation", "invalid_grant", "The token was not issued to this client.");
  }
  if (refreshToken) await store.grants.revokeGrant(refreshToken.grant.id, now);
  else if (token) await store.grants.revokeAccessToken(hash);
  const wasAccessToken = token ?? (await draft?.revoke(exchange, client, hash));
  const revoked = refreshToken
    ? "a sign-in and all its tokens"
    : wasAccessToken
      ? "an access token"
      : "nothing: no such token";
  if (token) exchange.trace = exchange.trace.about(signInOf(token.grant));
  exchange.trace.ok("revocation", `Revoked ${revoked}`);
  return new Response(null, { status: 200, headers: NO_STORE });
}
