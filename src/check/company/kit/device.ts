import type { Json } from "../../../protocol/json.ts";
import { SECOND, sleep } from "../../../protocol/time.ts";
import { isWithin, parseUrl } from "../../../protocol/urls.ts";
import { at, textAt, textsAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, describe, expectSuccess } from "./answers.ts";
import { type Applicant, applicantIn, GRANT_TYPES, sessionIdOf } from "./applicant.ts";
import { Browser, firstForm, type Page } from "./browser.ts";
import { BY_FORMS, MAX_PAGES } from "./direct.ts";
import { issuer } from "./issuer.ts";
import { type Fields, type OAuthCall, postOAuth } from "./oauth.ts";
import type { Session } from "./sessions.ts";
import { given, type Visit } from "./visit.ts";

/** RFC 8628 §3.2 and §3.5: the default interval, and what `slow_down` adds to it. */
const STEP_MS = 5 * SECOND;
const MAX_INTERVAL_MS = 60 * SECOND;
/** How long an approval by forms may take to reach the token endpoint. */
const SETTLE_MS = 15 * SECOND;

/** A Device Sign-In that has begun (4.3). */
export interface Device extends Applicant {
  answer: Answer;
  deviceCode: string;
  userCode: string;
  /** The complete link, if there is one. */
  url: string;
  intervalMs: number;
  nextPollAt: number;
}

export function askForDevice({ session, scopes }: Applicant, changes: Fields = {}): Promise<Answer> {
  const call = { client: session.client, endpoint: "device_authorization_endpoint" };
  return postOAuth(session.visit, { scope: scopes.join(" "), ...changes }, call);
}

export async function startDevice(session: Session, changes: Fields = {}): Promise<Device> {
  const applicant = await applicantIn(session, "device");
  const answer = expectSuccess(await askForDevice(applicant, changes), "Asked for a Device Sign-In");
  const [deviceCode, userCode, link] = ["device_code", "user_code", "verification_uri"].map((name) =>
    textAt(answer.json, name),
  );
  demand(deviceCode && userCode && link, `${describe(answer)} without a device_code, user_code or verification_uri.`);
  const url = textAt(answer.json, "verification_uri_complete") ?? link;
  const interval = at(answer.json, "interval");
  const intervalMs = isPositive(interval) ? Math.max(interval, 1) * SECOND : STEP_MS;
  return { ...applicant, answer, deviceCode, userCode, url, intervalMs, nextPollAt: 0 };
}

export function isPositive(value: Json | undefined): value is number {
  return typeof value === "number" && value > 0;
}

/** One poll, no sooner than `interval` allows. `changes` are laid over the valid fields. */
export async function poll(device: Device, changes: Fields = {}, call: OAuthCall = {}): Promise<Answer> {
  const { session, dpopKey, deviceCode } = device;
  const wait = device.nextPollAt - Date.now();
  if (wait > MAX_INTERVAL_MS) skip("The Company asks for over a minute between polls.");
  if (wait > 0) await sleep(wait);
  const fields = { grant_type: GRANT_TYPES.device, device_code: deviceCode, session_id: sessionIdOf(session) };
  const answer = await postOAuth(
    session.visit,
    { ...fields, ...changes },
    { client: session.client, dpopKey, ...call },
  );
  if (answer.error === "slow_down") device.intervalMs += STEP_MS;
  if (isPending(answer)) device.nextPollAt = Date.now() + device.intervalMs;
  return answer;
}

export function isPending({ error }: Answer): boolean {
  return error === "authorization_pending" || error === "slow_down";
}

/** Polls until there is a decision, or the time is up. */
export async function awaitDecision(device: Device, limitMs: number = SETTLE_MS): Promise<Answer> {
  const deadline = Date.now() + limitMs;
  let answer = await poll(device);
  while (isPending(answer) && device.nextPollAt < deadline) answer = await poll(device);
  return answer;
}

/** Opens the link and submits each page's first form. Gives the last poll's answer. */
export async function approveByForms(
  device: Device,
  browser: Browser = new Browser(device.session.visit.probe),
): Promise<Answer> {
  let page = await given(BY_FORMS, browser.open({ url: device.url }));
  for (let pages = 0; pages < MAX_PAGES && page.status < 400 && firstForm(page); pages++) {
    // After a login and a consent, a further form may be one of the website's own, which must be left alone.
    const answer = pages >= 2 ? await poll(device) : undefined;
    if (answer && !isPending(answer)) return answer;
    page = await given(BY_FORMS, browser.submit(page, codeField(page, device)));
  }
  const answer = await awaitDecision(device);
  return isPending(answer) ? skip(`It needs ${BY_FORMS}, and the device's pages led to no approval.`) : answer;
}

function codeField(page: Page, { userCode }: Device): Fields {
  const empty = [...(firstForm(page)?.fields ?? [])].find(([name, value]) => value === "" && /code/i.test(name));
  return empty ? { [empty[0]]: userCode } : {};
}

/** The Device Sign-In's links that no Agent may show, since they could lead to another Company's page (4.3). */
export function foreignLinks({ answer }: Device, hosts: readonly string[]): string[] {
  return ["verification_uri", "verification_uri_complete"]
    .flatMap((name) => textAt(answer.json, name) ?? [])
    .filter((link) => !hosts.some((host) => isWithin(parseUrl(link)?.hostname ?? "", host)));
}

/** The hosts that such a link may be on or under. */
export async function linkHosts(visit: Visit): Promise<string[]> {
  const { url, metadata } = await issuer(visit);
  const listed = TOKEN_VERSIONS.includes(visit.version)
    ? textsAt(metadata, "poppy_domains").map((domain) => `https://${domain}`)
    : textsAt(metadata, "protected_resources");
  const others = HEADER_VERSIONS.includes(visit.version) ? [] : listed;
  return [url, visit.origin, ...others].flatMap((each) => parseUrl(each)?.hostname ?? []);
}
