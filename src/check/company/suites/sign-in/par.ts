import { makeKey } from "../../../jwt.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import type { Suite } from "../../check.ts";
import { type Answer, expectAnswer } from "../../kit/answers.ts";
import { isPositive } from "../../kit/device.ts";
import {
  type Authorization,
  clickThrough,
  draftAuthorization,
  mustPush,
  push,
  redeem,
  requestUriIn,
  sendPush,
  withRequestUri,
} from "../../kit/direct.ts";
import type { Fields } from "../../kit/oauth.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { type Approval, expectNoCode, follow, walked } from "./authorizing.ts";
import { MUST } from "./must.ts";
import { ELSEWHERE, expectRefusal, NO_ASSERTION } from "./steps.ts";

const MUST_IN_1_0 = { ...MUST, versions: ["1.0"] } as const;

const draft = async (visit: Visit): Promise<Authorization> => draftAuthorization(await newSession(visit));

const pushed: Fixture<Answer> = fixture("a pushed request", async (visit) => {
  const authorization = await draft(visit);
  const answer = await sendPush(authorization, authorization.parameters);
  requestUriIn(answer);
  return answer;
});

/** `changes` are added to the URL that the browser opens. */
async function pushAnother(visit: Visit, changes?: Fields): Promise<Authorization> {
  await pushed(visit);
  const authorization = await draft(visit);
  const uri = await given("a pushed request", push(authorization, authorization.parameters));
  return withRequestUri(authorization, uri, changes);
}

async function approvePushed(visit: Visit, changes?: Fields): Promise<Approval> {
  await walked(visit);
  const authorization = await pushAnother(visit, changes);
  return { authorization, callback: await clickThrough(authorization) };
}

async function expectPushRefused(visit: Visit, changes: Fields, sent: string): Promise<void> {
  await pushed(visit);
  const authorization = await draft(visit);
  expectRefusal(await sendPush(authorization, { ...authorization.parameters, ...changes }), sent);
}

export const PAR: Suite = {
  checks: [
    {
      ...MUST_IN_1_0,
      id: "par.response",
      title: "A pushed request gets 201 with a request_uri and its expires_in.",
      fix: "Answer 201 with request_uri, and expires_in as a positive number of seconds (RFC 9126 §2.2).",
      async run(visit) {
        const { body } = expectAnswer(await pushed.judged(visit), "Given a pushed request", 201);
        demand(isPositive(body.expires_in), `The pushed request's expires_in is ${quote(body.expires_in)}.`);
      },
    },
    {
      ...MUST_IN_1_0,
      id: "par.authenticated",
      title: "A pushed request needs a client assertion.",
      requirements: ["1.0/4.1-h"],
      fix: "Authenticate the client there as you do at the token endpoint (RFC 9126 §2.1).",
      run: (visit) => expectPushRefused(visit, NO_ASSERTION, "Given a push with no client assertion"),
    },
    {
      ...MUST_IN_1_0,
      id: "par.redirect",
      title: "A pushed request's redirect_uri must be one that the client lists.",
      requirements: ["1.0/4.2-d"],
      fix: "Check a pushed redirect_uri against the client's metadata. Poppy allows no others, also with PAR.",
      run: (visit) =>
        expectPushRefused(
          visit,
          { redirect_uri: `${ELSEWHERE}/callback` },
          "Given a push with an unlisted redirect_uri",
        ),
    },
    {
      ...MUST_IN_1_0,
      id: "par.nested",
      title: "A pushed request cannot have a request_uri.",
      fix: "Refuse a push that has a request_uri parameter (RFC 9126 §2.1).",
      run: async (visit) =>
        expectPushRefused(visit, { request_uri: requestUriIn(await pushed(visit)) }, "Given a push with a request_uri"),
    },
    {
      ...MUST_IN_1_0,
      id: "par.client",
      title: "A request_uri works only for the client that pushed it.",
      fix: "Keep the client_id with the pushed request, and compare it with the one in the URL (RFC 9126 §2.2).",
      async run(visit) {
        const { id } = await visit.identity.another(visit.version);
        expectNoCode(await follow(await pushAnother(visit, { client_id: id })), "With another client's request_uri");
      },
    },
    {
      ...MUST_IN_1_0,
      id: "par.fixed",
      title: "Nothing in the browser's URL changes a pushed request.",
      fix: "With a request_uri, use only the parameters that were pushed (RFC 9101 §6.3).",
      async run(visit) {
        await walked(visit);
        const { page } = await follow(await pushAnother(visit, { state: "from-the-browser" }));
        demand(
          page.leftFor?.searchParams.get("state") !== "from-the-browser",
          "A state in the URL replaced the pushed one.",
        );
      },
    },
    {
      ...MUST_IN_1_0,
      id: "par.once",
      title: "A request_uri gives one code.",
      level: "warning",
      fix: "Forget a pushed request once the User has answered it (RFC 9126 §7.3).",
      async run(visit) {
        const { authorization } = await given("a pushed sign-in", approvePushed(visit));
        expectNoCode(await follow(authorization), "With a request_uri that had given a code");
      },
    },
    {
      ...MUST_IN_1_0,
      id: "par.dpop-bound",
      title: "A push with a DPoP proof binds its code to that key.",
      fix: "Keep the thumbprint of the push's proof with the code, and require that key to redeem it (RFC 9449 §10.1).",
      async run(visit) {
        const { authorization, callback } = await given("a pushed sign-in", approvePushed(visit));
        if (!authorization.dpopKey) skip("The issuer takes no DPoP.");
        const answer = await redeem(authorization, callback, {}, { dpopKey: await makeKey() });
        expectRefusal(answer, "With a proof from another key than the push's");
      },
    },
    {
      ...MUST_IN_1_0,
      id: "par.required",
      title: "An issuer that says it requires PAR refuses a request that was not pushed.",
      fix: "Refuse requests without a request_uri, or drop require_pushed_authorization_requests (RFC 9126 §5).",
      async run(visit) {
        if (!(await mustPush(visit))) return "The issuer does not require PAR.";
        return expectNoCode(await follow(await draft(visit)), "With a request that was not pushed");
      },
    },
  ],
};
