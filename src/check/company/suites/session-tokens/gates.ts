import { nameOf } from "../../../../net/network.ts";
import { randomId } from "../../../../protocol/ids.ts";
import type { Key } from "../../../jwt.ts";
import { demand, noneIfSkipped, skip } from "../../../verdicts.ts";
import { type Answer, describe, expectSuccess } from "../../kit/answers.ts";
import { type Audience, audienceOf, signedOutAt } from "../../kit/audiences.ts";
import { publicRead } from "../../kit/reads.ts";
import { conversationEntry } from "../../kit/services.ts";
import { type Call, type Session, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { soundStart, startWith } from "./starting.ts";

export const NO_TOKEN = { authorization: undefined, dpop: undefined };

export type Flaw = Pick<Call, "proof" | "headers">;

/** A place that verifies DPoP proofs, and a request that it lets through. */
export interface Gate {
  url: URL;
  key: Key;
  ask(flaw: Flaw): Promise<Answer>;
}

/** An API, or the conversations. */
export interface Service extends Gate, Audience {
  session: Session;
  /** What the sound request got. */
  control: Answer;
}

async function serviceAt(visit: Visit, url: string, { resource }: Audience): Promise<Service> {
  const session = await signedOutAt(visit, { resource });
  const ask = (flaw: Flaw): Promise<Answer> => send(session, { url, ...flaw });
  const control = await ask({});
  return { url: control.url, key: session.key, ask, resource, session, control };
}

async function api(visit: Visit): Promise<Service> {
  const read = await publicRead(visit);
  const service = await serviceAt(visit, read.url, read);
  expectSuccess(service.control, "With a Session Token, its proof and no cookie");
  return service;
}

/** A conversation that does not exist changes nothing, and only a request that got through is told so. */
async function conversations(visit: Visit): Promise<Service> {
  const entry = conversationEntry(visit);
  const url = `${entry.endpoint.replace(/\/$/, "")}/${randomId("cnv")}/events`;
  const service = await serviceAt(visit, url, await audienceOf(visit, entry, entry.endpoint));
  const { control } = service;
  demand(control.status !== 401, `With a Session Token, its proof and no cookie, ${describe(control)}.`);
  if (control.status !== 404 || !isRefusal(await service.ask({ headers: NO_TOKEN })))
    skip("The conversations do not tell a refused token from an unknown conversation.");
  return service;
}

export const services: Fixture<Service[]> = fixture("a service that takes a Session Token", async (visit) => {
  await soundStart(visit);
  const found = (
    await Promise.all([api(visit).catch(noneIfSkipped), conversations(visit).catch(noneIfSkipped)])
  ).flat();
  return found.length > 0
    ? found
    : skip("It needs conversations, or a GET that needs neither arguments nor an account.");
});

export async function tokenGate(visit: Visit): Promise<Gate> {
  const { session, answer } = await soundStart(visit);
  return { url: answer.url, key: session.key, ask: (flaw) => startWith(visit, {}, flaw) };
}

export async function allGates(visit: Visit): Promise<Gate[]> {
  return [await tokenGate(visit), ...(await services(visit).catch(noneIfSkipped))];
}

/** Whatever its code, which has a check of its own. */
export function isRefusal({ status }: Answer): boolean {
  return status === 400 || status === 401 || status === 403;
}

export function expectRefusal(answer: Answer, sent: string): void {
  demand(isRefusal(answer), `${sent}, ${describe(answer)}, where it should refuse the request.`);
}

/** Tries each flaw at each gate. A key opens the message of its flaw. Gives the detail of a pass. */
export async function expectRefusedAt<Each extends Gate>(
  gates: readonly Each[],
  flawsAt: (gate: Each) => Record<string, Flaw> | Promise<Record<string, Flaw>>,
): Promise<string> {
  for (const gate of gates) {
    for (const [sent, flaw] of Object.entries(await flawsAt(gate))) expectRefusal(await gate.ask(flaw), sent);
  }
  return `Refused at ${gates.map(({ url }) => nameOf(url)).join(" and ")}.`;
}
