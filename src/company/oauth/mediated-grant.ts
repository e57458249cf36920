import { misconfigured } from "../../protocol/errors.ts";
import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Consent } from "../../storage/company/grants.ts";
import { Refusal } from "../actions/signals.ts";
import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { toAccount } from "../login/login.ts";
import { expandScopes } from "../settings/scopes.ts";
import type { MediatedSignIn } from "../sign-in-options.ts";
import { oauthError } from "./errors.ts";
import { shortCode } from "./short-codes.ts";
import { checkMaySignIn, readRequestedScopes } from "./sign-in-rules.ts";
import { completeSignIn, hashOf, type ReadWanted, type TokenResponse } from "./tokens.ts";

const MAX_ATTEMPTS = 5;

/** Between the two steps. The code is kept only as an HMAC, since a plain hash of six digits hides nothing. */
interface AwaitingCode extends Consent {
  codeSignature: string;
  sentTo: string;
}

/** The Mediated Sign-In extension. Credentials are handed to the Company's `check`, and never stored or traced. */
export async function signInMediated(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
): Promise<TokenResponse> {
  await checkMaySignIn(exchange, client, "mediated");
  const signInId = form.optional("sign_in_id");
  if (signInId) return takeCode(exchange, client, form, readWanted, signInId);
  try {
    return await takeCredentials(
      exchange,
      client,
      form,
      readWanted,
      exchange.company.settings.auth.mediated as MediatedSignIn,
    );
  } catch (error) {
    throw error instanceof Refusal ? oauthError("mediated", "access_denied", error.message) : error;
  }
}

/** Section 3. */
async function takeCredentials(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
  mediated: MediatedSignIn,
): Promise<TokenResponse> {
  const { store, settings, keyring, clock } = exchange.company;
  const { identity } = client;
  const scopes = expandScopes(settings.scopeGroups, readRequestedScopes(settings, form, "mediated"));
  const credentials = Object.fromEntries(mediated.fields.map(({ name }) => [name, form.required(name)]));
  // Before the credentials are tried, so that a retry with a nonce sends the customer no second code.
  const wanted = await readWanted(exchange, client, {}, form, "mediated");
  await countGuess(exchange, client, mediated, credentials);

  const account = toAccount(await mediated.check(credentials, identity), "auth.mediated.check");
  if (!account) throw oauthError("mediated", "invalid_grant", "The credentials are wrong.");
  wanted.checkAccount?.(account.id);
  const consent: Consent = {
    clientId: identity.clientId,
    clientName: identity.name,
    account: account.id,
    scopes,
    jkt: wanted.jkt,
  };

  // Else whoever has the password could guess at six digits all day, and flood the customer with messages.
  if (mediated.sendCode) await exchange.company.limiter.spend(["codesPerHour", account.id]);
  const signInId = randomSecret("sgn");
  const code = shortCode("0123456789", 6);
  const sentTo = !!mediated.sendCode && (await mediated.sendCode(account.id, code, identity));
  // A forgotten `return` must not sign the customer in without the second step.
  if (sentTo !== false && (typeof sentTo !== "string" || sentTo === "")) {
    throw misconfigured("auth.mediated.sendCode must say where it sent the code, or give false to skip it.");
  }
  const hash = await hashOf("mediated", signInId);
  const expiresAt = after(clock(), settings.lifetimes.signIn);
  const awaiting = sentTo ? { ...consent, sentTo, codeSignature: await keyring.sign(hash, code) } : undefined;
  await store.grants.saveCode(hash, awaiting ?? consent, expiresAt);
  if (awaiting) throw codeRequired(signInId, awaiting, expiresAt - clock(), "The User was sent a one-time code.");
  return completeSignIn(exchange, "mediated", hash, consent, wanted);
}

/** Counted for the customer who is named, across all Agents, since anyone can make a new `client_id`. */
async function countGuess(
  { company, source }: Exchange,
  client: Client,
  { fields }: MediatedSignIn,
  credentials: Record<string, string>,
): Promise<void> {
  const names = fields
    .filter(({ secret }) => !secret)
    .map(({ name }) => credentials[name]?.normalize("NFKC").trim().toLowerCase());
  const customer =
    names.length > 0 ? await sha256(await company.keyring.sign("customer", JSON.stringify(names))) : source;
  await company.limiter.spend(
    ["guesses", "credentials", customer],
    ["unverifiedRequests", "credentials", source],
    ["unverifiedRequests", "credentials of", client.identity.clientId],
  );
}

/** Section 4. */
async function takeCode(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
  signInId: string,
): Promise<TokenResponse> {
  const { store, keyring, clock } = exchange.company;
  const code = form.required("one_time_code");
  const now = clock();
  const found = await store.signIns.findSignIn<AwaitingCode>("hash", await hashOf("mediated", signInId));
  if (found?.clientId !== client.identity.clientId || found.state !== "approved" || found.isRedeemed) {
    throw oauthError(
      "mediated",
      "invalid_grant",
      "The sign_in_id is unknown, was used before, or had too many wrong codes.",
    );
  }
  if (found.expiresAt <= now) throw oauthError("mediated", "expired_token", "The sign-in took too long. Start again.");
  const { hash, content } = found;
  const wanted = await readWanted(exchange, client, content, form, "mediated");

  const attempt = (await store.signIns.countAttempt(hash, now)) ?? Infinity;
  if (attempt <= MAX_ATTEMPTS && (await keyring.verify(hash, code.replace(/[\s-]/g, ""), content.codeSignature))) {
    return completeSignIn(exchange, "mediated", hash, content, wanted);
  }
  if (attempt < MAX_ATTEMPTS) throw codeRequired(signInId, content, found.expiresAt - now, "That code is wrong.");
  // Only the last turn ends it, or guesses past the limit could beat a right code that is still being checked.
  if (attempt === MAX_ATTEMPTS) await store.signIns.failSignIn(hash, now);
  throw oauthError("mediated", "invalid_grant", "Too many wrong codes. Start again.");
}

function codeRequired(signInId: string, { sentTo }: AwaitingCode, left: number, description: string): ProtocolError {
  const members = { sign_in_id: signInId, sent_to: sentTo, expires_in: Math.ceil(left / SECOND) };
  return new ProtocolError("mediated", 400, "code_required", description, { members });
}
