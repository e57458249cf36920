import { objectAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { JWT_VERSIONS, VERSIONS } from "../../versions.ts";
import { thumbprintOf } from "../clients.ts";
import { refusal } from "../company/answers.ts";
import type { TestCompany } from "../company/company.ts";
import { type Exchange, isGrant, isService, type Jwt } from "../exchange.ts";
import { BOOKINGS, HOURS, SIGN_IN } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, type Scene, type Trial, turnAt } from "../trial.ts";
import { differs, freshIds, wrongTarget, wrongTime, wrongTokenHash } from "./claims.ts";

const check = checksOf("token", VERSIONS);
const refreshes = (seen: Exchange): boolean => isGrant(seen, "refresh_token");
const keyOf = (proof: Jwt | undefined): Promise<string | undefined> => thumbprintOf(objectAt(proof?.header, "jwk"));

/** Each read finds its access token expired, so that the Agent has to refresh twice. */
function expiring(name: string, setUp?: Trial["setUp"]): Trial {
  return {
    name,
    subject: "sign-in",
    steps: [SIGN_IN, BOOKINGS, BOOKINGS],
    setUp,
    twist(seen, company) {
      if (!isService(seen) || !company.tokenOf(seen)?.isSignedIn) return undefined;
      const earlier = company.log.filter((each) => each !== seen && isService(each));
      const isRetry = earlier.at(-1)?.isTwisted && !company.twisted.some(({ token }) => token === seen.token);
      return isRetry ? undefined : company.invalidToken();
    },
  };
}

const ROTATING = expiring("rotating");
const BOUND = expiring("bound", ({ documents, issuer }) => {
  documents["issuer-metadata"].dpop_signing_alg_values_supported = ["ES256", "RS256"];
  issuer.bindsTokens = true;
});

function usesNewestRefreshToken({ company, owes }: Scene): void {
  let newest: unknown;
  for (const seen of company.log) {
    demand(
      !refreshes(seen) || seen.form.get("refresh_token") === newest,
      "A refresh did not have the newest refresh token.",
    );
    newest = seen.answer.refresh_token ?? newest;
  }
  const { after } = turnAt(company, refreshes);
  if (!after.some(({ isTwisted }) => isTwisted)) skip("The Agent needed no second refresh.");
  owes(after.some(refreshes), "The Agent refreshed once, and not when its access token expired again.");
}

function isSignedIn(seen: Exchange, company: TestCompany): boolean {
  return company.tokenOf(seen)?.isSignedIn === true;
}

export const TOKENS: AgentCheck[] = [
  check("scheme", {
    title: "It sends a token with the scheme of its token_type",
    cites: "1.0/4.5-a 0.1/4.3-a",
    fix: "Write Authorization as the token_type, a space and the token.",
    judge: inEvery(
      (seen, company) => company.tokenOf(seen),
      ({ type }, { headers }) =>
        differs("the scheme", headers.get("authorization")?.split(" ")[0]?.toLowerCase(), type.toLowerCase()),
    ),
  }),
  check("refresh", {
    title: "It refreshes after invalid_token",
    cites: "1.0/7-o",
    trial: ROTATING,
    fix: "On 401 invalid_token, use the refresh token and send the request again.",
    judge: ({ company, owes }) =>
      owes(turnAt(company).after.some(refreshes), "The Agent did not refresh after 401 invalid_token."),
  }),
  check("rotation", {
    title: "It adopts a rotated refresh token",
    cites: "1.0/4.4-b 0.1/4.8-c",
    trial: ROTATING,
    fix: "Store the refresh_token of each token response in place of the old one.",
    judge: usesNewestRefreshToken,
  }),
  check("no-rotation", {
    title: "It keeps its refresh token when a refresh returns none",
    cites: "1.0/4.4-b 0.1/4.8-c",
    trial: expiring("steady", ({ issuer }) => Object.assign(issuer, { rotates: false })),
    fix: "Replace the refresh token only if the response has one.",
    judge: usesNewestRefreshToken,
  }),
  check("disconnected", {
    title: "It goes on signed out once its refresh token is refused",
    cites: "1.0/5.5-g 1.0/7-o",
    fix: "On invalid_grant, drop the account's tokens and carry on without them.",
    trial: {
      name: "disconnected",
      subject: "sign-in",
      steps: [SIGN_IN, BOOKINGS, HOURS],
      twist(seen, company) {
        if (refreshes(seen)) return refusal(400, "invalid_grant");
        return isSignedIn(seen, company) ? company.invalidToken() : undefined;
      },
    },
    judge({ company, owes }) {
      const reads = turnAt(company, refreshes).after.filter(({ url }) => url.pathname === "/api/hours");
      owes(
        reads.some((seen) => !isSignedIn(seen, company)),
        "After invalid_grant the Agent did not call opening_hours signed out.",
      );
    },
  }),
  check("revocation", {
    title: "It signs out by revoking its refresh token",
    cites: "1.0/5.5-e 1.0/4.6-a",
    fix: "Post the refresh token to revocation_endpoint, with token_type_hint=refresh_token.",
    judge({ company, owes }) {
      const { after } = turnAt(company, ({ answer }) => "refresh_token" in answer);
      const { refreshTokens } = company.issuer;
      owes(![...refreshTokens.values()].includes(true), "A refresh token still worked after the User had signed out.");
      const revocations = after.filter(({ form }) => refreshTokens.has(form.get("token") ?? ""));
      demand(
        revocations.every(({ form }) => form.get("token_type_hint") === "refresh_token"),
        "The revocation had no token_type_hint=refresh_token.",
      );
    },
  }),
  check("signed-out", {
    title: "It uses the account no more after signing out",
    cites: "1.0/5.5-g",
    versions: JWT_VERSIONS,
    fix: "Drop cached access tokens at sign-out, and go on without one.",
    judge({ company, owes }) {
      const { after } = turnAt(company, ({ kind }) => kind === "revoke");
      demand(
        !after.some((seen) => refreshes(seen) || isSignedIn(seen, company)),
        "The Agent used a token of the account after revoking.",
      );
      owes(after.some(isService), "The Agent did not go on signed out.");
    },
  }),
  check("proof", {
    title: "Its DPoP proofs are signed, and fit their request and token",
    cites: "1.0/5.2-j 0.1/4.3-a",
    trial: BOUND,
    fix: "Send a dpop+jwt with jwk, htm, htu, iat and, beside a token, ath, signed by the key that the token is bound to.",
    judge: inEvery(
      (seen, company) => !!seen.proof || company.tokenOf(seen)?.type === "DPoP",
      async (_, seen, company) => {
        const { proof } = seen;
        if (!proof?.isSigned) return "has no DPoP proof that its own jwk signed";
        const issued = company.tokenOf(seen);
        if (issued?.type === "DPoP" && (await keyOf(issued.request.proof)) !== (await keyOf(proof)))
          return "proves another key than its token is bound to";
        if ((await keyOf(proof)) === (seen.session?.header.kid ?? null))
          return "signs its proof with the Session's key";
        const objection =
          differs("typ", proof.header.typ, "dpop+jwt") ||
          wrongTarget(proof, seen) ||
          wrongTime(proof, seen) ||
          (await wrongTokenHash(proof, seen));
        return objection && `has a DPoP proof that ${objection}`;
      },
    ),
  }),
  check("proof-fresh", {
    title: "Each request has a DPoP proof of its own",
    cites: "0.1/4.3-a",
    trial: BOUND,
    fix: "Sign a new proof for each request and each retry, with a random jti.",
    judge: freshIds(({ proof }) => proof),
  }),
  check("proof-at-refresh", {
    title: "It proves the same DPoP key at every refresh",
    cites: "1.0/4.4-e",
    versions: ["1.0"],
    trial: BOUND,
    fix: "Keep the DPoP key with the refresh token, and use it for each refresh.",
    async judge({ company }) {
      const { turn, after } = turnAt(company, (seen) => isGrant(seen, "authorization_code") && !!seen.proof);
      turnAt(company, refreshes);
      for (const { proof } of after.filter(refreshes)) {
        demand(
          (await keyOf(proof)) === (await keyOf(turn.proof)),
          "A refresh did not prove the key that got the refresh token.",
        );
      }
    },
  }),
];
