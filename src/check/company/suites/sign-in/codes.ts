import { randomSecret } from "../../../../protocol/ids.ts";
import { demand } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { expectSuccess, isSuccess } from "../../kit/answers.ts";
import { redeem } from "../../kit/direct.ts";
import { given } from "../../kit/visit.ts";
import { approved, opened } from "./authorizing.ts";
import { MUST } from "./must.ts";
import { atIssuer, ELSEWHERE, expectError, expectRefusal, strangerTo } from "./steps.ts";

/** The exchange of a code at the token endpoint. */
export const CODES: Suite = atIssuer([
  {
    ...MUST,
    id: "direct.pkce-verifier",
    title: "A code is redeemed only with its code_verifier.",
    requirements: ["1.0/4.2-a"],
    fix: "Require code_verifier, and compare its SHA-256 hash with the request's code_challenge (RFC 7636 §4.6).",
    async run(visit) {
      const flaws = { "With another code_verifier": randomSecret("other"), "With no code_verifier": undefined };
      // A refusal may use a code up, so each flaw gets its own.
      for (const [sent, code_verifier] of Object.entries(flaws)) {
        const { authorization, callback } = await approved(visit);
        expectError(await redeem(authorization, callback, { code_verifier }), sent, "invalid_grant", "invalid_request");
      }
    },
  },
  {
    ...MUST,
    id: "direct.code-redirect",
    title: "A code is redeemed only with the redirect_uri that it was sent to.",
    fix: "Keep redirect_uri with the code, and compare it at the token endpoint (RFC 6749 §4.1.3).",
    async run(visit) {
      const { authorization, callback } = await approved(visit);
      const redirect_uri = `${authorization.parameters.redirect_uri}/other`;
      expectRefusal(await redeem(authorization, callback, { redirect_uri }), "With another redirect_uri");
    },
  },
  {
    ...MUST,
    id: "direct.code-client",
    title: "A code is redeemed only by the client that asked for it.",
    fix: "Keep the client_id with the code, and compare it with the authenticated client (RFC 6749 §4.1.3).",
    async run(visit) {
      const { authorization, callback } = await approved(visit);
      const session = await strangerTo(authorization.session);
      expectRefusal(await redeem({ ...authorization, session }, callback), "Given another client's code");
    },
  },
  {
    ...MUST,
    id: "direct.code-unknown",
    title: "An unknown code gets invalid_grant.",
    fix: "Answer a code that you did not issue with 400 invalid_grant (RFC 6749 §5.2).",
    async run(visit) {
      const { authorization } = await opened(visit);
      const callback = new URL(`?code=${randomSecret("unknown")}`, ELSEWHERE);
      expectError(await redeem(authorization, callback), "Given an unknown code", "invalid_grant");
    },
  },
  {
    ...MUST,
    id: "direct.code-once",
    title: "A code works once.",
    fix: "Mark a code as used when it is redeemed, and then answer invalid_grant (RFC 6749 §4.1.2).",
    async run(visit) {
      const { authorization, callback } = await approved(visit);
      await given(
        "a redeemed code",
        redeem(authorization, callback).then((got) => expectSuccess(got, "Given a code")),
      );
      expectError(await redeem(authorization, callback), "Given a code for the second time", "invalid_grant");
    },
  },
  {
    ...MUST,
    id: "direct.code-race",
    title: "Of several redemptions of one code at once, at most one wins.",
    fix: "Spend a code in one atomic step, such as a conditional update, and answer the others with invalid_grant.",
    async run(visit) {
      const { authorization, callback } = await approved(visit);
      const answers = await Promise.all([1, 2, 3].map(() => redeem(authorization, callback)));
      const wins = answers.filter(isSuccess).length;
      demand(wins <= 1, `Of 3 redemptions of one code at once, ${wins} gave tokens.`);
      for (const answer of answers.filter((each) => !isSuccess(each)))
        expectRefusal(answer, "Having lost the race for a code");
    },
  },
  {
    ...MUST,
    id: "direct.code-session",
    title: "A code signs in no Session of another Agent.",
    versions: TOKEN_VERSIONS,
    fix: "Check that the Session in session_id belongs to the client that redeems the code.",
    async run(visit) {
      const { authorization, callback } = await approved(visit);
      const { id } = await strangerTo(authorization.session);
      expectRefusal(await redeem(authorization, callback, { session_id: id }), "With another Agent's session_id");
    },
  },
]);
