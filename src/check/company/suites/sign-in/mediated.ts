import { randomId } from "../../../../protocol/ids.ts";
import { makeKey } from "../../../jwt.ts";
import { at, listAt, quote, textAt, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, SINCE_0_2, TOKEN_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { type Answer, describe, expectAnswer, isSuccess } from "../../kit/answers.ts";
import { issuer } from "../../kit/issuer.ts";
import { type Fields, postOAuth } from "../../kit/oauth.ts";
import { newSession, type Session, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { MUST } from "./must.ts";
import { expectError, expectRefusal, NO_ASSERTION, unknownScope } from "./steps.ts";

const GRANT_TYPE = "https://personalagentprotocol.org/grant/mediated-sign-in";
const MAX_FIELDS = 20;

/** Mediated Sign-In as nobody. Every value is random, so no real account can be hit or locked. */
interface Nobody {
  session: Session;
  /** Set in 0.1 and 0.2, where it is no OAuth grant. */
  endpoint: string | undefined;
  scope: string;
  credentials: Record<string, string>;
}

async function nobodyAt(visit: Visit): Promise<Nobody> {
  const isGrant = JWT_VERSIONS.includes(visit.version);
  const entries = [at(visit.document, "extensions", "mediated-sign-in")].flat();
  const entry = isGrant
    ? entries.find((each) => textAt(each, "version") === "1")
    : at(visit.document, "auth", "mediated");
  const [scope] = textsAt(entry, "scopes");
  const endpoint = isGrant ? undefined : textAt(entry, "endpoint");
  if (!scope || !(isGrant || endpoint)) skip("The Company offers no Mediated Sign-In.");
  const names = listAt(entry, "fields")
    .slice(0, MAX_FIELDS)
    .flatMap((field) => textAt(field, "name") ?? []);
  const invent = (name: string): string => randomId("nobody") + (/mail/i.test(name) ? "@checker.invalid" : "");
  const credentials = Object.fromEntries(names.map((name) => [name, invent(name)]));
  return { session: await newSession(visit), endpoint, scope, credentials };
}

async function postGrant({ session }: Nobody, fields: Fields): Promise<Answer> {
  const { visit, client } = session;
  const takesDpop = listAt((await issuer(visit)).metadata, "dpop_signing_alg_values_supported").length > 0;
  return postOAuth(
    visit,
    { grant_type: GRANT_TYPE, ...fields },
    { client, dpopKey: takesDpop ? await makeKey() : undefined },
  );
}

function offer(nobody: Nobody, changes: Fields = {}): Promise<Answer> {
  const { session, endpoint, scope, credentials } = nobody;
  if (endpoint) return send(session, { url: endpoint, json: { scope, credentials, ...changes } });
  return postGrant(nobody, { ...credentials, scope, ...changes });
}

const tried: Fixture<{ nobody: Nobody; answer: Answer }> = fixture("a Mediated Sign-In", async (visit) => {
  const nobody = await nobodyAt(visit);
  const answer = await offer(nobody);
  if (answer.error === "unauthorized_client") skip("The Company does not let this Agent use Mediated Sign-In.");
  return { nobody, answer };
});

export const MEDIATED: Suite = {
  checks: [
    {
      ...MUST,
      id: "mediated.wrong-credentials",
      title: "Wrong credentials end a Mediated Sign-In with the protocol's answer.",
      requirements: ["mediated-sign-in-1/5-a"],
      fix: "Answer wrong credentials with 400 invalid_grant, or in 0.1 and 0.2 with the status failed.",
      async run(visit) {
        const { nobody, answer } = await tried.judged(visit);
        // A Company may ask everyone for a code, so as not to tell which accounts exist.
        if (!nobody.endpoint)
          return expectError(answer, "Given made-up credentials", "invalid_grant", "access_denied", "code_required");
        const { status } = answer.body;
        const holds = status === "failed" || status === "code_required";
        return demand(holds, `Given made-up credentials, ${describe(answer)} with the status ${quote(status)}.`);
      },
    },
    {
      ...MUST,
      id: "mediated.no-echo",
      title: "No answer repeats the credentials.",
      requirements: ["0.1/4.7-c"],
      versions: TOKEN_VERSIONS,
      fix: "Leave what the Agent sent out of every answer, error descriptions included.",
      async run(visit) {
        const { nobody, answer } = await tried(visit);
        const [name] = Object.entries(nobody.credentials).find(([, value]) => answer.text.includes(value)) ?? [];
        demand(name === undefined, `${describe(answer)} with the value of ${quote(name)} in it.`);
      },
    },
    {
      ...MUST,
      id: "mediated.authenticated",
      title: "Credentials are taken only from an authenticated Agent.",
      requirements: ["1.0/4.1-h"],
      fix: "Verify the client assertion, or in 0.1 and 0.2 the Session Token, before you look at credentials.",
      async run(visit) {
        const { nobody } = await tried(visit);
        const answer = nobody.endpoint
          ? await offer({ ...nobody, session: { ...nobody.session, token: undefined } })
          : await offer(nobody, NO_ASSERTION);
        const isLookedAt =
          ["invalid_grant", "code_required"].includes(answer.error ?? "") || answer.body.status === "failed";
        demand(!isLookedAt, `From an unknown caller, ${describe(answer)}, so it tried the credentials.`);
        expectRefusal(answer, "From an unknown caller");
      },
    },
    {
      ...MUST,
      id: "mediated.scope",
      title: "A Mediated Sign-In for a missing or unknown scope gets invalid_scope.",
      requirements: ["mediated-sign-in-1/5-a", "0.1/4.4-c"],
      fix: "Answer invalid_scope unless every scope is one that Mediated Sign-In lists.",
      async run(visit) {
        const { nobody, answer: control } = await tried(visit);
        for (const [sent, scope] of Object.entries({
          "With no scope": undefined,
          "With an unknown scope": unknownScope(),
        })) {
          const answer = await offer(nobody, { scope });
          if (!isSuccess(answer) ? answer.error === control.error : answer.body.status === control.body.status)
            skip("The Company looks at the credentials first, and the checker has none.");
          expectAnswer(answer, sent, visit.version === "0.1" ? [200, 400] : 400, "invalid_scope");
        }
      },
    },
    {
      ...MUST,
      id: "mediated.unknown-sign-in",
      title: "A one-time code for an unknown sign-in is refused.",
      requirements: ["mediated-sign-in-1/5-a"],
      versions: SINCE_0_2,
      fix: "Answer an unknown sign_in_id with 400 invalid_grant, or in 0.2 with 404 sign_in_not_found.",
      async run(visit) {
        const { nobody } = await tried(visit);
        const [id, code, sent] = [randomId("sgn"), "000000", "Given an unknown sign_in_id"];
        if (!nobody.endpoint)
          return expectError(await postGrant(nobody, { sign_in_id: id, one_time_code: code }), sent, "invalid_grant");
        const answer = await send(nobody.session, { url: `${nobody.endpoint}/${id}`, json: { code } });
        return expectAnswer(answer, sent, 404, "sign_in_not_found");
      },
    },
  ],
};
