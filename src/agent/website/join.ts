import { nameOf } from "../../net/network.ts";
import { messageOf } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import type { Link } from "../link.ts";
import { grantedScopes, isSignedIn } from "../oauth/tokens.ts";
import { codeIn, type Result } from "../operations/verdicts.ts";
import { type Delivery, deliver } from "../sessions/delivery.ts";
import { currentSession } from "../sessions/headers.ts";
import { signInTypes } from "../sign-in/offers.ts";
import type { BrowserPage, JoinOptions, JoinResult } from "./api.ts";
import { leaveJoinPage, loadCode, submitCode } from "./join-page.ts";
import { watch } from "./watch.ts";

const MAX_TRIES = 3;

/** How one pass through the steps ended. */
type Pass =
  | { status: "joined"; sid: string | undefined; signedIn: boolean }
  | Result<"needs_sign_in">
  | (Result<"failed"> & { mayRestart?: true });

/** 6. `link` gives the latest view, since the tab may be watched for long. */
export async function join(link: () => Link, page: BrowserPage, options: JoinOptions): Promise<JoinResult> {
  const { agent, company, trace } = link();
  const endpoint = company.document.web?.browser_session_endpoint;
  if (company.document.web?.disabled) return { status: "disabled" };
  if (!endpoint) return { status: "not_offered" };
  const objection = agent.network.policy.objection(endpoint);
  if (objection) return failed("url_refused", `The browser_session_endpoint ${objection}.`);
  if (options.signedIn && !(await isSignedIn(link()))) return signInNeeded(link());

  for (let tries = 1; ; tries++) {
    const pass = await tryJoin(link(), page, endpoint, options).catch(async (error: unknown) => {
      await leaveJoinPage(page);
      throw error;
    });
    if (pass.status === "joined") {
      trace.ok("join", `The browser joined the Session, signed ${pass.signedIn ? "in" : "out"}`);
      return { status: "joined", signedIn: pass.signedIn, browser: watch(link, page, pass) };
    }
    await leaveJoinPage(page);
    if (pass.status === "needs_sign_in") return pass;
    trace.refused("join", pass.message);
    if (!pass.mayRestart || tries === MAX_TRIES) return failed(pass.code, pass.message);
  }
}

async function tryJoin(link: Link, page: BrowserPage, endpoint: string, options: JoinOptions): Promise<Pass> {
  let code: string | undefined;
  try {
    code = await loadCode(page, endpoint);
  } catch (error) {
    return failed("browser_failed", `The browser could not load ${nameOf(endpoint)}: ${printable(messageOf(error))}`);
  }
  if (!code) return failed("invalid_response", `${nameOf(endpoint)} did not answer with a join form of its own.`);

  let delivery = await authorize(link, endpoint, code, options.signedIn !== false);
  const lacksScope = delivery.signedIn && delivery.reply?.challenge?.error === "insufficient_scope";
  if (options.signedIn && (lacksScope || (delivery.reply && !delivery.signedIn))) return signInNeeded(link);
  if (lacksScope) delivery = await authorize(link, endpoint, code, false);
  const refusal = readRefusal(delivery, code);
  if (refusal) return refusal;

  const sid = await currentSession(link);
  // Like the Company's words, the browser's could quote the code, so neither is passed on from here.
  if (await submitCode(page, endpoint).catch(() => false))
    return { status: "joined", sid, signedIn: delivery.signedIn };
  return { ...failed("join_failed", "The Company did not accept the browser's form."), mayRestart: true };
}

/** Step 2. A code is authorized only once, so a request that may have arrived is not sent again. */
function authorize(link: Link, endpoint: string, code: string, withAccount: boolean): Promise<Delivery> {
  const url = new URL(endpoint);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/authorize`;
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", url: url.href, headers, body: JSON.stringify({ code }) };
  return deliver(
    link,
    { ...request, service: endpoint, isTrusted: true },
    { repeatable: false, account: withAccount ? "wanted" : "none" },
  );
}

function readRefusal({ reply, error, inDoubt }: Delivery, code: string): Pass | undefined {
  if (reply && reply.status < 300) return undefined;
  const said = reply && codeIn(reply.members);
  const result = reply
    ? failed(
        said && !said.includes(code) ? said : `http_${reply.status}`,
        `The Company answered ${reply.status} when asked to authorize the browser.`,
      )
    : failed(error.code, error.message);
  // The code may have expired, or be spent.
  return inDoubt || said === "invalid_request" ? { ...result, mayRestart: true } : result;
}

async function signInNeeded(link: Link): Promise<Result<"needs_sign_in" | "failed">> {
  if (signInTypes(link).length === 0) return failed("sign_in_unavailable", "This connection cannot sign in.");
  const { signedOut } = await link.agent.store.grants.accountState(link.userId);
  const scopes = [...new Set([...(await grantedScopes(link)), ...link.company.dialect.website.joinScopes])];
  return { status: "needs_sign_in", scopes, signedOut };
}

function failed(code: string, message: string): Result<"failed"> {
  return { status: "failed", code, message };
}
