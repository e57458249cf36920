import { randomId } from "../../../../protocol/ids.ts";
import { demand, noneIfSkipped, skip } from "../../../verdicts.ts";
import { type Answer, describe, expectAnswer, isSuccess } from "../../kit/answers.ts";
import { signedInAt } from "../../kit/audiences.ts";
import { accountRead, publicRead, type Read, tasksRead } from "../../kit/reads.ts";
import { conversationEntry } from "../../kit/services.ts";
import { type Call, newSession, type Session, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";

/** A Session header that no verifier can pass. */
export const NO_JWT: Partial<Call> = { headers: { "poppy-session": "not.a.jwt" } };

/** A harmless request, and whether an answer to it shows that the Session got in. */
export interface Entrance {
  read: Read;
  admits(answer: Answer): boolean;
}

/** An entrance that verifies the header. 5.3 lets an endpoint ignore it, so only these can be held to the rules. */
export interface Gate extends Entrance {
  session: Session;
  /** What it says to a header that is no JWT. */
  refusal: Answer;
}

/** Each place that a signed-out Session can be tried at. */
export const entrances: Fixture<Entrance[]> = fixture("an endpoint to call", async (visit) => {
  const described = await publicRead(visit).then((read) => [read], noneIfSkipped);
  const reads = new Map([...tasksRead(visit), ...described].map((read) => [read.url, read]));
  const found = [...reads.values()].map((read): Entrance => ({ read, admits: isSuccess }));
  found.push(...(await conversationEntrance(visit).catch(noneIfSkipped)));
  return found.length > 0 ? found : skip("The Company has no endpoint that can be called without changing anything.");
});

/** To find that a conversation is not the caller's, a Company has to know the caller. */
async function conversationEntrance(visit: Visit): Promise<Entrance[]> {
  const url = `${conversationEntry(visit).endpoint.replace(/\/$/, "")}/${randomId("conv")}/events`;
  const admits = (answer: Answer): boolean => answer.status === 404 || asksForMore(answer);
  return [{ read: { url, scopes: [], resource: undefined }, admits }];
}

/** A refusal that comes after the Session was verified, and is about something else. */
export function asksForMore({ status, challenges, error }: Answer): boolean {
  return (status === 401 && challenges.length > 0 && error !== "invalid_session") || error === "extension_required";
}

async function findGate(session: Session, candidates: readonly Entrance[]): Promise<Gate> {
  for (const { read, admits } of candidates) {
    if (!admits(await send(session, read))) continue;
    const refusal = await send(session, { ...read, ...NO_JWT });
    if (!admits(refusal)) return { read, admits, session, refusal };
  }
  return skip("No endpoint was found that takes a sound Session header and refuses a broken one.");
}

export const gate: Fixture<Gate> = fixture("an endpoint that verifies the Session", async (visit) =>
  findGate(await newSession(visit), await entrances(visit)),
);

export const signedInGate: Fixture<Gate> = fixture("an account's endpoint that verifies the Session", async (visit) => {
  const read = await accountRead(visit);
  return findGate(await signedInAt(visit, read), [{ read, admits: isSuccess }]);
});

/** How a request differs from the gate's sound one. */
export type Change = Partial<Call> & { session?: Session };

export function knock({ session: usual, read }: Gate, { session = usual, ...call }: Change = {}): Promise<Answer> {
  return send(session, { ...read, ...call });
}

/** Each key opens a message, as in "With no typ". A refusal of the wrong shape is one finding, of `session.error`. */
export async function expectRefused(at: Gate, changes: Record<string, Change>): Promise<void> {
  for (const [sent, change] of Object.entries(changes)) {
    const answer = await knock(at, change);
    const isUsual = answer.status === at.refusal.status && answer.error === at.refusal.error;
    if (!isUsual) expectAnswer(answer, sent, 400, "invalid_session");
  }
}

export async function expectAdmitted(at: Gate, changes: Record<string, Change>): Promise<void> {
  for (const [sent, change] of Object.entries(changes)) {
    const answer = await knock(at, change);
    demand(at.admits(answer), `${sent}, ${describe(answer)}, where it should take the request.`);
  }
}
