import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import type { Suite } from "../../check.ts";
import { expectSuccess, isSuccess } from "../../kit/answers.ts";
import { applicantIn, offers } from "../../kit/applicant.ts";
import { askForDevice } from "../../kit/device.ts";
import { type Grant, needAuto, newGrant, sharedGrant } from "../../kit/grants.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { expectNoCode, tryFlawed } from "./authorizing.ts";
import { MUST } from "./must.ts";
import { atIssuer, expectError, renew, scopesIn, unknownScope, workingGrant } from "./steps.ts";

/** At each type of sign-in that is offered. */
async function expectInvalidScope(visit: Visit, scope: string | undefined, sent: string): Promise<void> {
  const [hasDirect, hasDevice] = [await offers(visit, "direct"), await offers(visit, "device")];
  if (!hasDirect && !hasDevice) skip("The Company offers neither Direct nor Device Sign-In.");
  if (hasDevice) {
    const applicant = await applicantIn(await newSession(visit), "device");
    const answer = await askForDevice(applicant, { scope });
    // 4.1: the issuer may keep this type of sign-in from Agents.
    if (answer.error !== "unauthorized_client" || !hasDirect) expectError(answer, sent, "invalid_scope");
  }
  if (!hasDirect) return;
  const reached = await tryFlawed(visit, { scope });
  expectNoCode(reached, sent);
  // RFC 9700 §4.11.2 lets it show a page and not redirect.
  const error = reached.page.leftFor?.searchParams.get("error") ?? reached.page.error ?? "invalid_scope";
  demand(error === "invalid_scope", `${sent}, the authorization request got ${quote(error)}, not invalid_scope.`);
}

/** A sign-in for one scope, and another scope that it could have asked for. */
const narrowGrant: Fixture<{ grant: Grant; other: string }> = fixture("a sign-in for one scope", async (visit) => {
  needAuto(visit);
  const [scope, other] = (await workingGrant(visit)).scopes;
  if (!scope || !other) skip("It needs two scopes, and the Company grants one.");
  return { grant: await newGrant(visit, { scope }), other };
});

export const SCOPES: Suite = atIssuer([
  {
    ...MUST,
    id: "scope.required",
    title: "A sign-in request with no scope gets invalid_scope.",
    requirements: ["1.0/4.7-i", "0.1/4.4-c"],
    fix: "Have no default scopes. Answer a request without scope with invalid_scope.",
    run: (visit) => expectInvalidScope(visit, undefined, "With no scope"),
  },
  {
    ...MUST,
    id: "scope.unknown",
    title: "A sign-in request for an unknown scope gets invalid_scope.",
    requirements: ["1.0/4.7-i", "0.1/4.4-c"],
    fix: "Answer invalid_scope when a requested scope is not one of yours.",
    run: (visit) => expectInvalidScope(visit, unknownScope(), "With an unknown scope"),
  },
  {
    ...MUST,
    id: "scope.no-more-than-asked",
    title: "A sign-in grants no scope that was not requested.",
    requirements: ["1.0/4.7-g", "0.1/4.4-b"],
    fix: "Grant only requested scopes. Add neither defaults nor those of an earlier sign-in.",
    async run(visit) {
      const { scopes, asked } =
        visit.options.signIn === "auto" ? (await narrowGrant(visit)).grant : await sharedGrant(visit);
      const extra = scopes.filter((scope) => !asked.includes(scope));
      demand(extra.length === 0, `A sign-in for ${quote(asked.join(" "))} also granted ${quote(extra.join(" "))}.`);
    },
  },
  {
    ...MUST,
    id: "scope.narrowing",
    title: "A refresh for fewer scopes gives a token with no others.",
    requirements: ["1.0/4.7-g", "0.1/4.8-f"],
    fix: "Honour scope in a refresh (RFC 6749 §6).",
    async run(visit) {
      const grant = await workingGrant(visit);
      const [scope, other] = grant.scopes;
      if (!other) skip("It needs two scopes, and the sign-in has one.");
      const got = scopesIn(expectSuccess(await renew(grant, { scope }), "Asked for fewer scopes")) ?? [];
      demand(
        got.every((each) => each === scope),
        `A refresh for ${quote(scope)} gave ${quote(got.join(" "))}.`,
      );
    },
  },
  {
    ...MUST,
    id: "scope.narrowing-keeps-grant",
    title: "A refresh for fewer scopes leaves the refresh token as wide as it was.",
    requirements: [],
    fix: "Narrow only the access token. A new refresh token has the scopes of the old one (RFC 6749 §6).",
    async run(visit) {
      const grant = await newGrant(visit);
      const [scope, other] = grant.scopes;
      if (!other) skip("It needs two scopes, and the sign-in has one.");
      await given(
        "a narrowed token",
        renew(grant, { scope }).then((got) => expectSuccess(got, "Asked for fewer scopes")),
      );
      expectSuccess(await renew(grant, { scope: other }), "Asked for another granted scope after a narrowed refresh");
    },
  },
  {
    ...MUST,
    id: "scope.no-widening",
    title: "A refresh gives no scope that the sign-in lacks.",
    requirements: ["1.0/4.7-g", "0.1/4.8-f"],
    fix: "Answer invalid_scope when a refresh names a scope that the User did not grant (RFC 6749 §6).",
    async run(visit) {
      const { grant, other } = await narrowGrant(visit);
      const answer = await renew(grant, { scope: [...grant.asked, other].join(" ") });
      if (!isSuccess(answer)) expectError(answer, "Asked for more scopes in a refresh", "invalid_scope");
      else
        demand(scopesIn(answer)?.includes(other) === false, `A refresh gave ${quote(other)}, which was never granted.`);
    },
  },
]);
