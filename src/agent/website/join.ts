import type { Link } from "../link.ts";
import { isSignedIn } from "../oauth/tokens.ts";
import { failed } from "../results.ts";
import type { BrowserPage, JoinOptions, JoinResult } from "./api.ts";
import { leaveJoinPage } from "./join-page.ts";
import { signInNeeded } from "./passes.ts";
import { watch } from "./watch.ts";

const MAX_TRIES = 3;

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
    const pass = await company.dialect.website.join(link(), page, endpoint, options).catch(async (error: unknown) => {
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
