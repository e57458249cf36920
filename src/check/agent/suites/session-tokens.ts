import { textAt } from "../../values.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { challenge, refusal } from "../company/answers.ts";
import { SESSION_GRANT } from "../company/issuer.ts";
import { type Exchange, isGrant, isService, type Jwt } from "../exchange.ts";
import { MENU } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, turnAt } from "../trial.ts";
import { differs, freshIds, wrongLifetime } from "./claims.ts";

const check = checksOf("session-token", TOKEN_VERSIONS);
const assertion = (seen: Exchange): Jwt | undefined => seen.sessionAssertion;
const NONCE = "nonce-of-the-test-kitchen";
const hasNonce = ({ proof }: Exchange): boolean => textAt(proof?.claims, "nonce") === NONCE;

export const SESSION_TOKENS: AgentCheck[] = [
  check("always", {
    title: "Every request to an API or a conversation has a Session Token",
    cites: "0.1/4.3-o",
    fix: "Start a Session first, and send its token signed in or not.",
    judge: inEvery(
      (seen) => isService(seen) && !seen.isElsewhere,
      (_, { token }) => !token && "has no token",
    ),
  }),
  check("assertion", {
    title: "It starts a Session with an assertion that it signed",
    cites: "",
    fix: "Sign the assertion with a key at jwks_uri, and give it iss, iat and an exp within 5 minutes.",
    judge: inEvery(
      (seen) => isGrant(seen, SESSION_GRANT),
      (_, seen, { version }) => {
        const jwt = seen.sessionAssertion;
        if (!jwt?.isSigned) return "has no Session assertion that a published key signed";
        return (
          differs("iss", jwt.claims.iss, seen.client?.id) ||
          wrongLifetime(jwt, seen, version === "0.1" ? Infinity : 300)
        );
      },
    ),
  }),
  check("audience", {
    title: "Its Session assertions have the audience of their version",
    cites: "",
    fix: "Set aud to one string: the token endpoint in 0.1, and the issuer in 0.2.",
    judge: inEvery(assertion, ({ claims }, { issuer }, { version }) =>
      differs("aud", claims.aud, version === "0.1" ? `${issuer}/oauth/token` : issuer),
    ),
  }),
  check("assertion-id", {
    title: "Each Session assertion has a new, unguessable jti",
    cites: "",
    fix: "Sign a new assertion for each request, with 128 random bits as its jti.",
    judge: freshIds(assertion),
  }),
  check("sign-in", {
    title: "It names the Session that a code signs in",
    cites: "",
    fix: "Send session_id with the code.",
    judge: inEvery(
      (seen) => isGrant(seen, "authorization_code"),
      (_, { form }) => !form.get("session_id") && "has no session_id",
    ),
  }),
  check("nonce", {
    title: "It repeats a request with the DPoP nonce that the Company asks for",
    cites: "0.1/4.3-i",
    fix: "On use_dpop_nonce, put the DPoP-Nonce header's value in a new proof and send the request again.",
    trial: {
      name: "nonce",
      subject: "sessions",
      steps: [MENU],
      twist(seen) {
        if (!isService(seen) || hasNonce(seen)) return undefined;
        const { status, headers } = challenge(401, "DPoP", { error: "use_dpop_nonce" });
        return { status, headers: { ...headers, "dpop-nonce": NONCE } };
      },
    },
    judge: ({ company, owes }) =>
      owes(turnAt(company).after.some(hasNonce), "No proof had the nonce after use_dpop_nonce."),
  }),
  check("ended", {
    title: "It starts a new Session when the old one cannot be renewed",
    cites: "",
    fix: "On invalid_token renew the token, and on invalid_session ask again without session_id.",
    trial: {
      name: "over",
      subject: "sessions",
      steps: [MENU],
      twist(seen, company) {
        if (seen.form.has("session_id")) return refusal(400, "invalid_session");
        const [first] = company.issuer.accessTokens.keys();
        return isService(seen) && seen.token === first ? company.invalidToken() : undefined;
      },
    },
    judge({ company, owes }) {
      owes(
        turnAt(company).after.some((seen) => isService(seen) && !seen.isTwisted),
        "The Agent did not send the request again in a new Session.",
      );
    },
  }),
];
