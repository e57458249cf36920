import { nameOf } from "../../net/network.ts";
import { messageOf } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import type { Link } from "../link.ts";
import { codeIn } from "../operations/verdicts.ts";
import { failed } from "../results.ts";
import { type Delivery, deliver } from "../sessions/delivery.ts";
import { currentSession } from "../sessions/headers.ts";
import type { BrowserPage, JoinOptions } from "./api.ts";
import { loadCode, submitCode } from "./join-page.ts";
import { type Pass, signInNeeded } from "./passes.ts";

/** 6: the browser gets a code, the Agent authorizes it, and the browser hands it back. */
export async function joinByCode(link: Link, page: BrowserPage, endpoint: string, options: JoinOptions): Promise<Pass> {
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
    { ...request, service: endpoint, isTrusted: true, defaultToken: true },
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
