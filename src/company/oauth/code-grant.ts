import { sha256 } from "../../protocol/ids.ts";
import type { CodeConsent } from "../../storage/company/grants.ts";
import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { oauthError } from "./errors.ts";
import { checkMaySignIn } from "./sign-in-rules.ts";
import { completeSignIn, type ReadWanted, type TokenResponse } from "./tokens.ts";

const invalidGrant = (description: string): ProtocolError => oauthError("code", "invalid_grant", description);

/** 4.2. Every check comes before the code is redeemed, so a refused request spends nothing. */
export async function redeemCode(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
): Promise<TokenResponse> {
  const { company } = exchange;
  const { grants } = company.store;
  await checkMaySignIn(exchange, client, "direct");
  const hash = await sha256(form.required("code"));
  const now = company.clock();

  const code = await grants.findCode(hash, now);
  if (code?.consent.clientId !== client.identity.clientId) throw invalidGrant("The code is unknown or has expired.");
  await checkSameRequest(client, code.consent, form);
  if (code.grantId) {
    // RFC 6749 §4.1.2. Only who holds the verifier gets this far, so a stolen code cannot end a sign-in.
    await grants.revokeGrant(code.grantId, now);
    throw invalidGrant("The code was used before. The tokens that it gave are revoked.");
  }
  return completeSignIn(
    exchange,
    "code",
    hash,
    code.consent,
    await readWanted(exchange, client, code.consent, form, "code"),
  );
}

/** RFC 6749 §4.1.3 and RFC 7636 §4.6. */
async function checkSameRequest(client: Client, consent: CodeConsent, form: Parameters): Promise<void> {
  // MCP clients follow OAuth 2.1, whose token request has no redirect_uri (§10.2).
  const implied = client.authMethod === "none" ? consent.redirectUri : undefined;
  if ((form.optional("redirect_uri") ?? implied) !== consent.redirectUri) {
    throw invalidGrant("redirect_uri must be the one in the authorization request.");
  }
  const verifier = form.optional("code_verifier") ?? "";
  if (!/^[\w.~-]{43,128}$/.test(verifier) || (await sha256(verifier)) !== consent.codeChallenge) {
    throw invalidGrant("code_verifier must be 43 to 128 unreserved characters that match the code_challenge.");
  }
}
