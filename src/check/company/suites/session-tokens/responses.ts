import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, expectAnswer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { scopesOnOffer } from "../../kit/issuer.ts";
import { soundStart, startWith } from "./starting.ts";

const DAY_SECONDS = 24 * 60 * 60;

/** 4.2: all that the JWT bearer grant can give. */
export function expectSignedOut({ body }: Answer, sent: string): void {
  demand(body.signed_in === false, `${sent}, the token's signed_in is ${quote(body.signed_in)}, and not false.`);
  demand((body.scope ?? "") === "", `${sent}, the signed-out token has the scope ${quote(body.scope)}.`);
}

/** 4.2: the answer that starts a Session. */
export const RESPONSE_CHECKS: readonly Check[] = [
  {
    id: "token.start",
    title: "The JWT bearer grant starts a Session, with a token and a session_id.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Take the JWT bearer grant at your token endpoint, and answer 200 with access_token and session_id.",
    run: async (visit) => expectAnswer((await soundStart.judged(visit)).answer, "Asked to start a Session", 200),
  },
  {
    id: "token.type",
    title: "A token that was asked for with a proof is a DPoP token.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: 'Bind the token to the key of the proof, and answer with "token_type": "DPoP".',
    async run(visit) {
      const { session, answer } = await soundStart(visit);
      demand(session.token?.key, `The token_type is ${quote(answer.body.token_type)}.`);
    },
  },
  {
    id: "token.expires-in",
    title: "A token's expires_in is a number above 0.",
    level: "error",
    requirements: ["0.1/4.2-c"],
    versions: TOKEN_VERSIONS,
    fix: "Give the token's lifetime in expires_in, as a JSON number of seconds.",
    async run(visit) {
      const seconds = (await soundStart(visit)).answer.body.expires_in;
      demand(typeof seconds === "number" && seconds > 0, `The token's expires_in is ${quote(seconds)}.`);
    },
  },
  {
    id: "token.short-lived",
    title: "A Session Token lasts hours, not days.",
    level: "warning",
    requirements: ["0.1/4.2-c"],
    versions: TOKEN_VERSIONS,
    fix: "Let Session Tokens last about an hour. The Agent renews them by itself.",
    async run(visit) {
      const seconds = (await soundStart(visit)).answer.body.expires_in;
      if (typeof seconds !== "number") skip("It needs the token's expires_in, which is no number.");
      demand(seconds <= DAY_SECONDS, `The token lasts ${seconds} seconds, which is more than a day.`);
    },
  },
  {
    id: "token.signed-out",
    title: "A new Session is signed out, and its token has no scopes.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: 'Answer the JWT bearer grant with "signed_in": false and an empty scope.',
    run: async (visit) => expectSignedOut((await soundStart(visit)).answer, "In a new Session"),
  },
  {
    id: "token.no-scope-unsigned",
    title: "Asking for scopes in the JWT bearer grant gets none.",
    level: "error",
    requirements: ["0.1/4.3-m"],
    versions: TOKEN_VERSIONS,
    fix: "Let a request's scope only narrow what the Session has. Scopes come from a sign-in alone.",
    async run(visit) {
      const [scope = "poppy:read"] = await scopesOnOffer(visit);
      const answer = await startWith(visit, { scope });
      const granted = isSuccess(answer) ? textAt(answer.json, "scope") : undefined;
      demand(!granted, `Asked for ${quote(scope)} with no sign-in, the Company granted ${quote(granted)}.`);
    },
  },
  {
    id: "token.no-store",
    title: "No cache may store a Session Token.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Send Cache-Control: no-store with every token response (RFC 6749 §5.1).",
    async run(visit) {
      const control = (await soundStart(visit)).answer.headers.get("cache-control") ?? undefined;
      demand(/\bno-store\b/i.test(control ?? ""), `The token response's Cache-Control is ${quote(control)}.`);
    },
  },
  {
    id: "token.several-sessions",
    title: "Each start gives the User a new Session.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Start a new Session whenever the grant has no session_id. One User may have several at once.",
    async run(visit) {
      const { session } = await soundStart(visit);
      const answer = expectSuccess(await startWith(visit), "Asked for a second Session of one User");
      demand(answer.body.session_id !== session.id, "A second start for one User gave the same session_id.");
    },
  },
];
