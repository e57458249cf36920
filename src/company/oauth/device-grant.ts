import { randomSecret } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Consent } from "../../storage/company/grants.ts";
import type { Client } from "../clients/metadata.ts";
import { type Parameters, readForm } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import { authenticateClient } from "./authenticate.ts";
import { oauthError } from "./errors.ts";
import { draftAsked } from "./format.ts";
import { readResources } from "./resources.ts";
import { newUserCode } from "./short-codes.ts";
import { checkMaySignIn, readRequestedScopes } from "./sign-in-rules.ts";
import { completeSignIn, hashOf, type ReadWanted, type TokenResponse } from "./tokens.ts";

/** Polls that left `interval` apart can arrive closer together. */
const POLL_LEEWAY = 0.8;

export type DeviceRequest = Pick<Consent, "scopes" | "resources">;

/** 4.3, RFC 8628 §3.1. */
export async function startDeviceSignIn(exchange: Exchange): Promise<Response> {
  const { store, settings, clock, limiter } = exchange.company;
  const form = await readForm(exchange, "device");
  const client = await authenticateClient(exchange, form, draftAsked(exchange, form)?.clients);
  await checkMaySignIn(exchange, client, "device");
  const scopes = readRequestedScopes(settings, form, "device");
  const request: DeviceRequest = { scopes, resources: readResources(settings, client, form, "device") };

  await limiter.spend(["newSignIns", exchange.source]);
  const device_code = randomSecret("pdc");
  const { signIn: lifetime, devicePoll } = settings.lifetimes;
  const hash = await hashOf("device", device_code);
  let user_code: string;
  do {
    user_code = newUserCode();
  } while (
    !(await store.signIns.openSignIn(
      hash,
      client.identity.clientId,
      request,
      after(clock(), lifetime),
      await hashOf("user", user_code),
    ))
  );

  exchange.trace.ok("device", "Started Device Sign-In", { scopes });
  const verification_uri = settings.origin + settings.paths.device;
  const verification_uri_complete = `${verification_uri}?user_code=${user_code}`;
  const times = { expires_in: Math.ceil(lifetime), interval: Math.ceil(devicePoll) };
  return json({ device_code, user_code, verification_uri, verification_uri_complete, ...times });
}

/** RFC 8628 §3.4 and §3.5. */
export async function pollDevice(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
): Promise<TokenResponse> {
  const { store, settings, clock } = exchange.company;
  await checkMaySignIn(exchange, client, "device");
  const now = clock();
  const found = await store.signIns.findSignIn<Consent>("hash", await hashOf("device", form.required("device_code")));
  if (found?.clientId !== client.identity.clientId || found.isRedeemed) {
    throw oauthError("device", "invalid_grant", "The device code is unknown or was used before.");
  }
  if (found.state === "denied") throw oauthError("device", "access_denied", "The User declined.");
  if (found.expiresAt <= now) throw oauthError("device", "expired_token", "The device code has expired. Start again.");

  // Before the poll is recorded, so that a retry with a nonce is not told to slow down.
  const wanted = await readWanted(exchange, client, found.content, form, "device");
  if (found.state === "approved") return completeSignIn(exchange, "device", found.hash, found.content, wanted);
  const isInTime = await store.signIns.recordPoll(
    found.hash,
    now,
    now - Math.floor(settings.lifetimes.devicePoll * SECOND * POLL_LEEWAY),
  );
  throw isInTime
    ? oauthError("device", "authorization_pending", "The User has not decided yet.")
    : oauthError("device", "slow_down", "Wait 5 seconds longer between polls.");
}
