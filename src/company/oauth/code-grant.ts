import { randomId, randomSecret, sha256 } from "../../protocol/ids.ts";
import { after } from "../../protocol/time.ts";
import type { CodeConsent, Grant } from "../../storage/company/grants.ts";
import type { Parameters } from "../http/body.ts";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { AuthenticatedClient } from "./authenticate.ts";
import { checkMaySignIn, oauthError } from "./errors.ts";
import { checkResources } from "./resources.ts";
import { mintTokens, type TokenResponse } from "./tokens.ts";

const invalidGrant = (description: string): ProtocolError => oauthError("code", "invalid_grant", description);

/** 4.2. Every check comes before the code is redeemed, so a refused request spends nothing. */
export async function redeemCode(
  exchange: Exchange,
  client: AuthenticatedClient,
  form: Parameters,
): Promise<TokenResponse> {
  const { company, trace } = exchange;
  const { grants } = company.store;
  checkMaySignIn(client.admission, "code");
  const hash = await sha256(form.required("code"));
  const now = company.clock();

  const code = await grants.findCode(hash, now);
  if (code?.consent.clientId !== client.identity.clientId) throw invalidGrant("The code is unknown or has expired.");
  await checkSameRequest(code.consent, form);
  if (code.grantId) {
    // RFC 6749 §4.1.2. Only who holds the verifier gets this far, so a stolen code cannot end a sign-in.
    await grants.revokeGrant(code.grantId, now);
    throw invalidGrant("The code was used before. The tokens that it gave are revoked.");
  }
  checkResources(company.settings, form, "code");

  const expiresAt = after(now, company.settings.lifetimes.grant);
  const grant: Grant = { ...code.consent, id: randomId("grt"), createdAt: now, expiresAt };
  const { response, hashes } = await mintTokens(company, grant, grant.scopes, randomSecret("prt"));
  if (!(await grants.redeemCode(hash, grant, hashes, now))) throw invalidGrant("The code was used before.");
  trace.ok("code", "Exchanged a code for tokens", { scopes: grant.scopes });
  return response;
}

/** RFC 6749 §4.1.3 and RFC 7636 §4.6. */
async function checkSameRequest(consent: CodeConsent, form: Parameters): Promise<void> {
  if (form.optional("redirect_uri") !== consent.redirectUri) {
    throw invalidGrant("redirect_uri must be the one in the authorization request.");
  }
  const verifier = form.optional("code_verifier") ?? "";
  if (!/^[\w.~-]{43,128}$/.test(verifier) || (await sha256(verifier)) !== consent.codeChallenge) {
    throw invalidGrant("code_verifier must be 43 to 128 unreserved characters that match the code_challenge.");
  }
}
