import { listen } from "../../../local/listener.ts";
import { nameOf } from "../../../net/network.ts";
import { misconfigured } from "../../../protocol/errors.ts";
import { printable } from "../../../protocol/text.ts";
import { MINUTE, within } from "../../../protocol/time.ts";
import { isLoopbackRedirect } from "../../../protocol/urls.ts";
import { quote } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { JWT_VERSIONS } from "../../versions.ts";
import type { SignInPrompt } from "../options.ts";
import type { Answer } from "./answers.ts";
import type { Applicant } from "./applicant.ts";
import { awaitDecision, foreignLinks, isPending, linkHosts, startDevice } from "./device.ts";
import { authorize, redeem } from "./direct.ts";
import { issuer } from "./issuer.ts";
import { newSession, type Session } from "./sessions.ts";
import type { Run, Visit } from "./visit.ts";

const PATIENCE_MS = 5 * MINUTE;
const NOBODY = "Nobody finished the sign-in in time. Run again, and open the link.";
const DECLINED = "The sign-in was declined.";

interface Ending {
  applicant: Applicant;
  /** Of the token endpoint. */
  answer: Answer;
}

type Tell = (prompt: SignInPrompt) => void;

const turns = new WeakMap<Run, Promise<unknown>>();

/** Has a person sign in. One is asked for one thing at a time. */
export function askPerson(visit: Visit, mode: "browser" | "device"): Promise<Ending> {
  const tell = visit.options.onSignIn;
  if (!tell) throw misconfigured(`signIn "${mode}" needs onSignIn, to show a person the link.`);
  const ask = async (): Promise<Ending> => (mode === "browser" ? inBrowser : onDevice)(await newSession(visit), tell);
  const ending = (turns.get(visit.run) ?? Promise.resolve()).then(ask);
  turns.set(
    visit.run,
    ending.catch(() => {}),
  );
  return ending;
}

async function onDevice(session: Session, tell: Tell): Promise<Ending> {
  const { visit } = session;
  const device = await startDevice(session);
  const [foreign] = foreignLinks(device, await linkHosts(visit));
  demand(!foreign, `The device link ${nameOf(foreign ?? "")} is not the Company's own, so it was not shown.`);
  tell({ url: visit.probe.policy.check(device.url).href, userCode: printable(device.userCode, 64) });
  const answer = await visit.probe.whileWaiting(awaitDecision(device, PATIENCE_MS));
  if (isPending(answer) || answer.error === "expired_token") skip(NOBODY);
  return answer.error === "access_denied" ? skip(DECLINED) : { applicant: device, answer };
}

async function inBrowser(session: Session, tell: Tell): Promise<Ending> {
  const { visit } = session;
  let state: string | undefined;
  let arrive: (url: URL) => void;
  const arrived = new Promise<URL>((resolve) => {
    arrive = resolve;
  });
  const { uri, close } = await openRedirect(session, (request) => {
    const url = new URL(request.url);
    // Any page in the person's browser can call here, so one without our state ends nothing.
    if (url.searchParams.get("state") !== state) return notice(400, "This is not the sign-in that the checker began.");
    arrive(url);
    return notice(200, "The checker has the answer. You can close this page.");
  });
  try {
    const authorization = await authorize(session, { redirect_uri: uri });
    state = authorization.parameters.state;
    tell({ url: authorization.url });
    const callback = (await visit.probe.whileWaiting(within(PATIENCE_MS, arrived))) ?? skip(NOBODY);
    const iss = callback.searchParams.get("iss") ?? undefined;
    demand(iss === (await issuer(visit)).url, `The redirect's iss is ${quote(iss)}, where it should be the issuer.`);
    if (callback.searchParams.get("error") === "access_denied") skip(DECLINED);
    return { applicant: authorization, answer: await redeem(authorization, callback) };
  } finally {
    await close();
  }
}

/** A loopback URI comes first (RFC 8252 §7.3), since a browser needs no certificate for it. 0.1 and 0.2 allow none. */
async function openRedirect(
  { visit, client }: Session,
  answer: (request: Request) => Response,
): Promise<{ uri: string | undefined; close(): Promise<void> }> {
  const { redirectUris } = client;
  const listed =
    JWT_VERSIONS.includes(visit.version) && (redirectUris.find(takesAnyPort) ?? redirectUris.find(isLoopbackRedirect));
  if (listed) {
    const { port, close } = await listen({ ports: [0], host: undefined, tls: undefined, fetch: answer, onError() {} });
    return { uri: withPort(listed, port), close };
  }
  if (!visit.identity.onCallback) skip("The checker cannot take this client's redirect. Use --sign-in device.");
  visit.identity.onCallback(answer);
  return { uri: redirectUris[0], close: async () => {} };
}

/** RFC 8252 §7.3 frees the port only of a loopback address. A Company may hold `localhost` to the port as listed. */
export function takesAnyPort(uri: string): boolean {
  return isLoopbackRedirect(uri) && new URL(uri).hostname !== "localhost";
}

/** All else stays as it was written, since the Company compares it character for character. */
export function withPort(loopbackUri: string, port: number): string {
  return loopbackUri.replace(/^(http:\/\/(?:\[::1\]|[^:/?]+))(:\d+)?/, `$1:${port}`);
}

function notice(status: number, text: string): Response {
  const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
  const head = '<meta name="color-scheme" content="light dark"><title>Papaver checker</title>';
  const body = `<p style="font: 1.2rem system-ui; margin: 20vh 1rem; text-align: center">${text}</p>`;
  return new Response(`<!doctype html><html lang="en">${head}${body}</html>`, { status, headers });
}
