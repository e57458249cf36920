import { z } from "zod";
import { forOneAnswer, type Job } from "./job.ts";
import type { Decision, PageServer } from "./page-server.ts";
import { asMessage, type Proposal } from "./terms.ts";

/** The ways to the User that do not lead through the model. */
export interface Reach {
  pages: PageServer;
  /** Writes the URL to the log and opens it in the User's browser. Gives false if none could be opened. */
  show(purpose: string, url: string): Promise<boolean>;
}

/** A client may cut a longer message off, and the User must see all of the terms. */
const MESSAGE_CHARACTERS = 4000;

/** A client that renders Markdown would make a link or an image of this, or hide the terms in it (Operations 3). */
const MARKUP = /<[a-z!/?]|\][(:]/i;

const FORM = {
  type: "object",
  properties: { approve: { type: "boolean", title: "I approve exactly this", default: false } },
  required: ["approve"],
} as const;

const YES = z.object({ action: z.literal("accept"), content: z.object({ approve: z.literal(true) }) });
const ACCEPTED = z.object({ action: z.literal("accept") });
const DECLINED = z.object({ action: z.literal("decline") });

/** Only an explicit yes gives "approve". `otherWay` is what the User can do in a terminal if no browser opens. */
export async function askForApproval(
  { job, reach, until }: { job: Job; reach: Reach; until: AbortSignal },
  proposal: Proposal,
  otherWay: string,
): Promise<Decision> {
  const message = asMessage(proposal);
  if (job.abilities.form && message.length <= MESSAGE_CHARACTERS && !MARKUP.test(message)) {
    job.progress = { note: "Nothing has happened yet. This app is asking the user to approve." };
    const requestedSchema = { ...FORM, required: [...FORM.required] };
    const response = await job.elicit({ mode: "form", message, requestedSchema }, until);
    if (YES.safeParse(response).success) return "approve";
    if (DECLINED.safeParse(response).success) return "decline";
    // Only a client that failed to ask leaves the question to the page.
    if (response !== undefined || until.aborted) return undefined;
  }
  // Never by URL elicitation, which must not carry a URL that is itself the permission.
  const { url, decision } = await reach.pages.offer(proposal, until);
  job.progress = {
    note: `Nothing has happened yet. The user is asked in their browser. If they see no page: ${otherWay}`,
  };
  void reach.show(`To approve or decline at ${proposal.company.domain}`, url).then((isOpen) => {
    if (isOpen || until.aborted) return;
    job.announce({
      note: `Nothing has happened yet. No browser could be opened to ask the user. Tell them: ${otherWay}`,
    });
  });
  return decision;
}

/** Takes the User to a Company's page, by the client if it can and otherwise by the browser. */
export async function sendUserTo(
  job: Job,
  reach: Reach,
  purpose: string,
  url: string,
): Promise<"opened" | "refused" | "no_browser"> {
  if (!job.abilities.url) return (await reach.show(purpose, url)) ? "opened" : "no_browser";
  job.progress = { note: "This app is asking the user to open the company's page." };
  const message = `${purpose}, open this page.`;
  const response = await forOneAnswer(job, (until) => job.elicit({ mode: "url", message, url }, until));
  return ACCEPTED.safeParse(response).success ? "opened" : "refused";
}
