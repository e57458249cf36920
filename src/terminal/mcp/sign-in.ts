import { addAbortListener } from "node:events";
import type { SignInResult } from "papaver/agent";
import { printable } from "../../protocol/text.ts";
import type { Visit } from "../agent.ts";
import type { SignInFlow, SignInRequest } from "../sign-in.ts";
import { type Reach, sendUserTo } from "./asking.ts";
import { forOneAnswer, type Job } from "./job.ts";
import { type Outcome, refusal } from "./outcomes.ts";
import { exactly } from "./terms.ts";

const NOTES: Record<SignInResult["status"], string | undefined> = {
  done: "The user is signed in with these scopes, which may be fewer than you asked for.",
  declined: "The user did not sign in. Do not ask again unless they want it.",
  expired: "The sign-in took too long.",
  failed: undefined,
  pending: undefined,
};

export async function signIn(job: Job, reach: Reach, visit: Visit, request: SignInRequest): Promise<Outcome> {
  const flow = await visit.startSignIn(request);
  const reached = await invite(job, reach, flow.pending, request.type === "device");
  if (reached === "opened") await forOneAnswer(job, (until) => untilEnded(flow, until));
  await flow.cancel();
  if (reached === "no_browser") {
    const { domain, signInTypes } = visit.connection.company;
    if (signInTypes.includes("device")) return signIn(job, reach, visit, { ...request, type: "device" });
    return refusal(
      `No browser could be opened. The user can sign in with "papaver connect ${domain} --sign-in" in a terminal.`,
    );
  }
  const { status, ...said } = await flow.result;
  return { status, note: NOTES[status], said };
}

/** The model gets a link only where the User has to carry it to another device, or has no other way to see its code. */
async function invite(
  job: Job,
  reach: Reach,
  pending: SignInFlow["pending"],
  isElsewhere: boolean,
): ReturnType<typeof sendUserTo> {
  const { domain, name } = pending.company;
  if (pending.type === "device" && (isElsewhere || !job.abilities.url)) {
    job.announce({
      note: `Show the user the domain, this link and this code, to sign in on any device. Never open the link yourself.`,
      said: { name, link: pending.typedUrl, code: pending.userCode },
    });
    return "opened";
  }
  const code = pending.type === "device" ? ` with the code ${exactly(printable(pending.userCode))}` : "";
  const purpose = `To sign in at ${domain}, which calls itself ${exactly(printable(name, 80))}${code}`;
  const reached = await sendUserTo(job, reach, purpose, pending.url);
  job.progress = { note: "The user is signing in, in their browser." };
  return reached;
}

function untilEnded({ result }: SignInFlow, until: AbortSignal): Promise<unknown> {
  return Promise.race([result, new Promise((resolve) => addAbortListener(until, resolve))]);
}
