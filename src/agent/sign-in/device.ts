import * as oauth from "oauth4webapi";
import { PapaverError } from "../../protocol/errors.ts";
import { DEVICE_GRANT } from "../../protocol/grants.ts";
import { randomId } from "../../protocol/ids.ts";
import { printable } from "../../protocol/text.ts";
import { after, DAY, SECOND } from "../../protocol/time.ts";
import { isWithin, parseUrl } from "../../protocol/urls.ts";
import type { Link } from "../link.ts";
import { askIssuer, Busy, OAuthError, Refusal, requestTokens } from "../oauth/issuer-client.ts";
import { Patience } from "../sessions/patience.ts";
import type { PendingSignIn } from "./api.ts";
import { endSignIn, endWithTokens, resultFor } from "./endings.ts";
import type { TokenRequest } from "./format.ts";
import { commonPart, type DeviceSignIn, pendingPart, saveSignIn, withTurn } from "./records.ts";

/** In seconds. The first two are those of RFC 8628 §3.2 and §3.5. */
const DEFAULT_INTERVAL = 5;
const SLOW_DOWN = 5;
const MAX_BACKOFF = 60;
const MAX_LIFETIME = DAY / SECOND;

/** RFC 6749 §5.2: this Agent may not use the grant, whatever the metadata lists (4.1). */
const NOT_FOR_US = ["unauthorized_client", "invalid_client", "unsupported_grant_type"];

/** 4.3. `wanted` has the scopes granted before as well as those now `needed`. */
export async function startDevice(link: Link, wanted: string[], needed: readonly string[]): Promise<PendingSignIn> {
  const { answer, scopes } = await askForCode(link, wanted, needed);
  const now = link.agent.clock();
  const interval = Math.min(Math.max(answer.interval ?? DEFAULT_INTERVAL, 1), MAX_LIFETIME);
  const typedUrl = checkLink(link, answer.verification_uri);
  const started: DeviceSignIn = {
    type: "device",
    ...(await commonPart(link)),
    deviceCode: answer.device_code,
    interval,
    pending: {
      type: "device",
      ...pendingPart(link, randomId("sin"), scopes, after(now, Math.min(answer.expires_in, MAX_LIFETIME))),
      url: checkLink(link, answer.verification_uri_complete ?? typedUrl),
      typedUrl,
      userCode: printable(answer.user_code, 64),
    },
  };
  const pending = await saveSignIn(link, started, after(now, interval));
  link.trace.ok("device", `Started Device Sign-In for ${scopes.join(" ")}`, { scopes });
  return pending;
}

async function askForCode(
  link: Link,
  scopes: string[],
  needed: readonly string[],
): Promise<{ answer: oauth.DeviceAuthorizationResponse; scopes: string[] }> {
  const parameters = { scope: scopes.join(" ") };
  try {
    const answer = await askIssuer(link, {}, async ({ server, client, authentication, options }) => {
      const sent = await oauth.deviceAuthorizationRequest(server, client, authentication, parameters, options);
      return oauth.processDeviceAuthorizationResponse(server, client, sent);
    });
    return { answer, scopes };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // An earlier scope may be beyond this type of sign-in, which only this answer shows.
    const fewer = scopes.filter((scope) => needed.includes(scope));
    if (error.error === "invalid_scope" && fewer.length < scopes.length) return askForCode(link, fewer, needed);
    link.trace.refused("device", error.message);
    throw new PapaverError(NOT_FOR_US.includes(error.error) ? "sign_in_unavailable" : "sign_in_failed", error.message);
  }
}

/** Else a Company could pass off another's sign-in page as its own. */
function checkLink({ agent, company }: Link, text: string): string {
  const url = agent.network.policy.objection(text) ? undefined : parseUrl(text);
  const owners = company.dialect.deviceLinkHomes(company).flatMap((each) => parseUrl(each)?.hostname || []);
  if (url && owners.some((owner) => isWithin(url.hostname, owner))) return url.href;
  throw new PapaverError(
    "sign_in_failed",
    `${company.domain} gave a sign-in link that is not its own or its issuer's.`,
  );
}

/** RFC 8628 §3.4 and §3.5. It asks only if the interval has passed, whichever process asked last. */
export async function pollDevice(link: Link, found: DeviceSignIn): Promise<void> {
  const { clock, settings } = link.agent;
  await withTurn(link, found, async (started) => {
    // A wait belongs in the schedule that all processes share, and not in this one poll.
    const patience = new Patience({ ...settings.limits, waitSeconds: 0 });
    const request: TokenRequest = (asking, parameters) =>
      requestTokens(link, { ...asking, patience }, DEVICE_GRANT, { ...parameters, device_code: started.deviceCode });
    try {
      await endWithTokens(link, started, await link.company.dialect.signIns.redeem(link, started, request));
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      const interval = intervalAfter(link, error, started.interval);
      if (interval === undefined) return void (await endSignIn(link, started, resultFor(error)));
      const asked = error instanceof Busy ? Math.min(error.retryAfter / SECOND, MAX_LIFETIME) : 0;
      return { next: { ...started, interval }, dueAt: after(clock(), Math.max(interval, asked)) };
    }
    return undefined;
  });
}

/** None means that the issuer has ended the sign-in. */
function intervalAfter({ trace }: Link, error: OAuthError, interval: number): number | undefined {
  if (!(error instanceof Refusal)) {
    trace.refused("device", error.message);
    return error instanceof Busy ? interval : Math.max(interval, Math.min(2 * interval, MAX_BACKOFF));
  }
  if (error.error === "authorization_pending") return interval;
  return error.error === "slow_down" ? interval + SLOW_DOWN : undefined;
}
