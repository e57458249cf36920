import { randomId } from "../../../../protocol/ids.ts";
import { makeKey } from "../../../jwt.ts";
import { textAt } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { type Answer, describe, expectSuccess } from "../../kit/answers.ts";
import type { Client } from "../../kit/identity.ts";
import { assertSession, newSession, type Session, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";

/** A sound start of a Session. It is the control of every spoiled one. */
export const soundStart: Fixture<{ session: Session; answer: Answer }> = fixture("a Session", async (visit) => {
  const [client, key] = await Promise.all([visit.identity.client(visit.version), makeKey()]);
  const asking = { visit, client, key, userId: randomId("user"), id: "", token: undefined };
  const answer = expectSuccess(await assertSession(asking), "Asked to start a Session");
  const id = textAt(answer.json, "session_id");
  demand(id, `Asked to start a Session, ${describe(answer)} with no session_id.`);
  return { answer, session: { ...asking, id, token: tokenIn(answer, key) } };
});

/** A further client that the Company has given a Session, so it does not just turn strangers away. */
export const otherClient: Fixture<Client> = fixture("a second client", async (visit) => {
  const client = await visit.identity.another(visit.version);
  return (await newSession(visit, { client })).client;
});

type Changes = Parameters<typeof assertSession>;

/** The sound start again, with these changes. */
export async function startWith(visit: Visit, fields?: Changes[1], call?: Changes[2]): Promise<Answer> {
  return assertSession((await soundStart(visit)).session, fields, call);
}
