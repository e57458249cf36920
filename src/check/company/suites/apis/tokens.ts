import { randomSecret } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { type Answer, challengeParameter, describe } from "../../kit/answers.ts";
import { type Audience, signedInAt } from "../../kit/audiences.ts";
import { sharedGrant } from "../../kit/grants.ts";
import type { Session } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";

/** The same Session with a token that nobody issued, in the scheme of the one that it had. */
export function withMadeUpToken(session: Session): Session {
  return { ...session, token: { value: randomSecret("token"), key: session.token?.key } };
}

/** Signed in, with one scope that is not among those `needed`. */
export async function narrowedAt(visit: Visit, audience: Audience, needed: readonly string[]): Promise<Session> {
  const others = (await sharedGrant(visit)).scopes.filter((scope) => !needed.includes(scope));
  // One of a Company's own scopes may include another. The protocol's never do.
  const scope = others.find((name) => name.startsWith("poppy:")) ?? others[0];
  return signedInAt(visit, audience, { scope: scope ?? skip("The sign-in has no other scope to narrow a token to.") });
}

/** A Company may insist on an extension (3.3), and a User may have granted less than the call needs (4.7). */
export async function skipIfOutOfReach<Got extends Answer>(visit: Visit, answer: Got): Promise<Got> {
  if (answer.error === "extension_required") skip(`${describe(answer)}: the checker lacks that extension.`);
  if (answer.error !== "insufficient_scope" || !visit.options.signIn) return answer;
  const { scopes } = await sharedGrant(visit);
  const lacking = scopesNamedBy(answer).filter((scope) => !scopes.includes(scope));
  return lacking.length > 0 ? skip(`It needs a sign-in that grants ${quote(lacking)}.`) : answer;
}

/** Token errors belong in `WWW-Authenticate`, whatever the body says. */
export function expectChallenge(answer: Answer, sent: string, status: number, error: string | undefined): void {
  const found = challengeParameter(answer, "error");
  const isChallenged = answer.challenges.some(({ scheme }) => scheme === "bearer" || scheme === "dpop");
  const seen = isChallenged ? `a challenge whose error is ${quote(found)}` : "no Bearer or DPoP challenge";
  const wanted = `${status} with ${error ?? "no error code"} in WWW-Authenticate`;
  const holds = answer.status === status && isChallenged && found === error;
  demand(holds, `${sent}, ${describe(answer)} with ${seen}, where it should answer ${wanted}.`);
}

export function scopesNamedBy(answer: Answer): string[] {
  return challengeParameter(answer, "scope")?.split(" ").filter(Boolean) ?? [];
}
