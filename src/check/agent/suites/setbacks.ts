import { demand } from "../../verdicts.ts";
import { JWT_VERSIONS, SINCE_0_2, VERSIONS } from "../../versions.ts";
import { later, redirect, refusal } from "../company/answers.ts";
import type { TestCompany } from "../company/company.ts";
import { type Exchange, isGrant, isService, nameOf } from "../exchange.ts";
import { BOOKINGS, MENU, SIGN_IN } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, once, type Scene, type Trial, turnAt } from "../trial.ts";

const check = checksOf("error", JWT_VERSIONS);
const checkSecret = checksOf("secret", VERSIONS);
/** Timers may fire a little early. */
const TIMER_SLACK_MS = 50;

function alwaysRefuses(name: string, error: string): Trial {
  return {
    name,
    subject: "sessions",
    steps: [MENU],
    twist: (seen) => (isService(seen) ? refusal(400, error) : undefined),
  };
}

function redirects(name: string, fits: (seen: Exchange) => boolean): Trial {
  return {
    name,
    subject: "sign-in",
    steps: [SIGN_IN, BOOKINGS],
    twist: (seen, { elsewhere }) =>
      fits(seen) && !seen.isElsewhere ? redirect(elsewhere + seen.url.pathname, 307) : undefined,
  };
}

function tokensOf({ issuer }: TestCompany): string[] {
  return [...issuer.accessTokens.keys(), ...issuer.refreshTokens.keys()];
}

function keepsSecretsHome({ company }: Scene): void {
  const leak = turnAt(company).after.find(
    ({ isElsewhere, token, session, form }) =>
      isElsewhere && (token || session || form.has("client_assertion") || form.has("code")),
  );
  demand(!leak, `After a redirect, ${leak && nameOf(leak)} carried a token, a Session JWT, a code or an assertion.`);
}

export const SETBACKS: AgentCheck[] = [
  check("session-ended", {
    title: "After session_ended it sends the request again in a new Session",
    cites: "1.0/5.5-b",
    fix: "Pick a new sid, and send the request once more.",
    trial: {
      name: "ended",
      subject: "sessions",
      steps: [MENU],
      twist(seen, { twisted: [first = seen] }) {
        return isService(seen) && seen.session?.claims.sid === first.session?.claims.sid
          ? refusal(400, "session_ended")
          : undefined;
      },
    },
    judge({ company, owes }) {
      const { after } = turnAt(company);
      demand(company.twisted.length === 1, "The Agent used the sid of the ended Session again.");
      owes(after.some(isService), "The Agent did not send the request again after session_ended.");
    },
  }),
  check("session-ended-twice", {
    title: "It stops at a second session_ended",
    cites: "1.0/5.5-c",
    fix: "Start one new Session for a request, and give up if that has ended too.",
    trial: alwaysRefuses("ended-twice", "session_ended"),
    judge({ company }) {
      turnAt(company, (seen) => seen === company.twisted[1]);
      demand(company.twisted.length === 2, `The Agent sent one request ${company.twisted.length} times.`);
    },
  }),
  check("invalid-session", {
    title: "It stops at invalid_session",
    cites: "1.0/7-p",
    fix: "Report invalid_session as a failure. Sending the request again does not cure it.",
    trial: alwaysRefuses("refused", "invalid_session"),
    judge({ company }) {
      // One more try with a new delegation may be the Agent's fix of the cause.
      const { turn } = turnAt(company);
      const [, second, third] = company.twisted;
      const isRepeated = third || (second && second.delegation?.compact === turn.delegation?.compact);
      demand(!isRepeated, `The Agent sent one request ${company.twisted.length} times after invalid_session.`);
    },
  }),
  check("retry-after", {
    title: "It sends nothing again until Retry-After has passed",
    cites: "1.0/5.6-f 0.1/4.3-t",
    versions: VERSIONS,
    fix: "After a 429, wait for as long as Retry-After says, or give up.",
    trial: { name: "busy", subject: "sessions", steps: [MENU], twist: once(isService, () => later(429)) },
    judge({ company }) {
      const { turn, after } = turnAt(company);
      const waited = (after.find(isService)?.at ?? Infinity) - turn.at;
      demand(waited >= 1000 - TIMER_SLACK_MS, `The Agent sent the request again ${waited} ms after Retry-After: 1.`);
    },
  }),
  checkSecret("api-redirect", {
    title: "No token or Session JWT follows an API's redirect",
    cites: "1.0/3-k",
    versions: SINCE_0_2,
    fix: "Turn off automatic redirects for requests that carry the protocol's headers.",
    trial: redirects("api-moved", isService),
    judge: keepsSecretsHome,
  }),
  checkSecret("token-redirect", {
    title: "No code or assertion follows the token endpoint's redirect",
    cites: "1.0/3-k",
    versions: SINCE_0_2,
    fix: "Turn off automatic redirects for OAuth requests.",
    trial: redirects("token-moved", (seen) => isGrant(seen, "authorization_code")),
    judge: keepsSecretsHome,
  }),
  checkSecret("not-in-urls", {
    title: "It puts no token or Session JWT in a URL",
    cites: "1.0/5.6-c 0.1/4.3-q 0.1/4.8-e",
    fix: "Send them only in headers, or in the body of an OAuth request.",
    judge: inEvery(
      ({ url }) => url,
      ({ href }, { session }, company) =>
        [...tokensOf(company), session?.compact].some((secret) => secret && href.includes(secret)) &&
        "has a token or Session JWT in its URL",
    ),
  }),
  checkSecret("own-company", {
    title: "A Company gets only the access tokens that it issued",
    cites: "",
    fix: "Keep tokens by issuer, and never send a refresh token in Authorization.",
    judge: inEvery(
      ({ token }) => token,
      (_, seen, company) => !company.tokenOf(seen) && "has a token that is no access token of this Company",
    ),
  }),
];
