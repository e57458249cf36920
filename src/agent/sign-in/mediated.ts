import { z } from "zod";
import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { printable } from "../../protocol/text.ts";
import { after, DAY, SECOND } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { OAuthError, Refusal } from "../oauth/issuer-client.ts";
import { poll } from "../sessions/patience.ts";
import type { PendingSignIn, SignIns } from "./api.ts";
import { endSignIn, endWithTokens, resultFor } from "./endings.ts";
import type { MediatedStep } from "./format.ts";
import type { MediatedOffer } from "./offers.ts";
import { commonPart, findSignIn, type MediatedSignIn, pendingPart, saveSignIn, withTurn } from "./records.ts";

const LIFETIME = DAY;

type Answer = Parameters<SignIns["continueSignIn"]>[1];

/** Mediated Sign-In 4. */
const codeRequired = z.object({
  sign_in_id: z.string().min(1).optional().catch(undefined),
  sent_to: z.string().optional().catch(undefined),
  expires_in: z.number().positive().optional().catch(undefined),
});

/** Nothing is sent yet: the app first asks the User, and shows who it is that wants to know. */
export async function startMediated(link: Link, { fields }: MediatedOffer, scopes: string[]): Promise<PendingSignIn> {
  const { agent, company, trace } = link;
  const pending = await saveSignIn(link, {
    type: "mediated",
    ...(await commonPart(link)),
    pending: {
      type: "mediated",
      ...pendingPart(link, randomId("sin"), scopes, agent.clock() + LIFETIME),
      needs: "credentials",
      issuer: company.identifier,
      fields,
    },
  });
  trace.ok("mediated", `Started Mediated Sign-In for ${scopes.join(" ")}`, { scopes });
  return pending;
}

/** Mediated Sign-In 3 and 4. An outage throws, and leaves the sign-in waiting for the same answer. */
export async function answerMediated(link: Link, found: MediatedSignIn, answer: Answer): Promise<void> {
  const step = async (started: MediatedSignIn): Promise<{ next: MediatedSignIn; dueAt: number } | undefined> => {
    // A form that was submitted twice: the first has done this step.
    if (started.pending.needs !== found.pending.needs) return undefined;
    const next = await send(link, started, answer);
    return next && { next, dueAt: 0 };
  };
  const isOver = await poll(link.agent.settings.limits.requestSeconds * SECOND, async () => {
    const hadTurn = await withTurn(link, found, step);
    return hadTurn || (await findSignIn(link, found.pending.id))?.type !== "mediated" || undefined;
  });
  if (!isOver) throw new OAuthError("Another task has been answering this sign-in for too long.");
}

async function send(link: Link, started: MediatedSignIn, answer: Answer): Promise<MediatedSignIn | undefined> {
  const step = stepFor(started, answer);
  try {
    await endWithTokens(link, started, await link.company.dialect.signIns.mediate(link, started, step));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const sent = "code" in step ? [step.code] : Object.values(step.credentials);
    const next = error.error === "code_required" && awaitCode(link, started, error, sent);
    if (next) return next;
    await endSignIn(link, started, resultFor(error));
  }
  return undefined;
}

/** Only the listed fields are sent, whatever else the app's object holds. */
function stepFor({ signInId, pending }: MediatedSignIn, answer: Answer): MediatedStep {
  const { code, credentials } = Object(answer);
  if (signInId) return { signInId, code: required("code", code) };
  const values = pending.fields.map(({ name }) => [name, required(`credentials.${name}`, credentials?.[name])]);
  return { scope: pending.scopes.join(" "), credentials: Object.fromEntries(values) };
}

function required(name: string, value: unknown): string {
  if (typeof value === "string" && value !== "") return value;
  throw new PapaverError("invalid_argument", `This sign-in needs ${name}, as a string.`);
}

function awaitCode(link: Link, started: MediatedSignIn, refusal: Refusal, sent: string[]): MediatedSignIn | undefined {
  const { sign_in_id: signInId = started.signInId, sent_to, expires_in } = codeRequired.parse(refusal.members());
  if (!signInId) return undefined;
  const { pending } = started;
  const isFirst = pending.needs === "credentials";
  link.trace[isFirst ? "ok" : "refused"](
    "mediated",
    isFirst ? "The Company wants a one-time code" : "The code was wrong",
  );
  const expiresAt = expires_in
    ? new Date(after(link.agent.clock(), Math.min(expires_in, LIFETIME / SECOND))).toISOString()
    : pending.expiresAt;
  // Only now can a credential that the Company quotes be recognised, so its later words are not taken.
  const sentTo = isFirst && sent_to && printable(sent.reduce((text, value) => text.replaceAll(value, "…"), sent_to));
  return { ...started, signInId, pending: { ...pending, needs: "code", expiresAt, ...(sentTo && { sentTo }) } };
}
