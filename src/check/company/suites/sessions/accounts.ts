import { sha256 } from "../../../../protocol/ids.ts";
import { demand } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, isSuccess } from "../../kit/answers.ts";
import { signedInAt } from "../../kit/audiences.ts";
import { accountRead } from "../../kit/reads.ts";
import { newSession, send } from "../../kit/sessions.ts";
import { given } from "../../kit/visit.ts";
import { stranger } from "./clients.ts";
import { expectRefused, knock, signedInGate } from "./gate.ts";

/** 5.3, step 3, and 5.4: where a Session meets an account. */
export const ACCOUNT_CHECKS: readonly Check[] = [
  {
    id: "session.token-hash",
    title: "An access token is refused unless the Session JWT's ath is its hash.",
    level: "error",
    requirements: ["1.0/5.3-g"],
    versions: JWT_VERSIONS,
    fix: "On a request with an access token, require ath to be that token's SHA-256 hash, in base64url.",
    run: async (visit) =>
      expectRefused(await signedInGate(visit), {
        "With a token and no ath": { jwt: { claims: { ath: undefined } } },
        "With another token's ath": { jwt: { claims: { ath: await sha256("another token") } } },
      }),
  },
  {
    id: "session.token-owner",
    title: "An access token is refused in another Agent's Session.",
    level: "error",
    requirements: ["1.0/5.3-h"],
    versions: JWT_VERSIONS,
    fix: "Require the token's client_id to be the Session JWT's iss. Otherwise any Agent can use a token that leaked.",
    async run(visit) {
      const at = await signedInGate(visit);
      const session = { ...(await newSession(visit, { client: await stranger(visit) })), token: at.session.token };
      const answer = await knock(at, { session });
      // The fault can fairly be laid on either the Session or the token.
      const isRefused = answer.status === at.refusal.status || answer.error === "invalid_token";
      demand(isRefused, `With one Agent's token in another's Session, ${describe(answer)}, where it should refuse.`);
    },
  },
  {
    id: "session.no-account",
    title: "Claims in the Session JWT give no access to an account.",
    level: "error",
    requirements: ["1.0/5.3-k"],
    versions: JWT_VERSIONS,
    fix: "Take the account and its scopes from the access token alone. The Agent writes whatever it likes in the JWT.",
    async run(visit) {
      const [read, session] = [await accountRead(visit), await newSession(visit)];
      const claims = { scope: read.scopes.join(" "), signed_in: true, account: session.userId };
      const answer = await send(session, { ...read, jwt: { claims } });
      demand(!isSuccess(answer), `With no token, and a JWT that claims the scopes, ${describe(answer)}.`);
    },
  },
  {
    id: "session.signed-out-again",
    title: "A request with no token is signed out, even in a Session that had one before.",
    level: "error",
    requirements: ["1.0/5.4-a", "1.0/5.3-k"],
    versions: JWT_VERSIONS,
    fix: "Judge each request by its own token. Never keep the account's access on the Session or the User ID.",
    async run(visit) {
      const read = await accountRead(visit);
      const session = await signedInAt(visit, read);
      const signedIn = send(session, read).then((answer) => demand(isSuccess(answer), `${describe(answer)}.`));
      await given("a signed-in call", signedIn);
      const answer = await send({ ...session, token: undefined }, read);
      demand(!isSuccess(answer), `With no token, after a signed-in call in the same Session, ${describe(answer)}.`);
    },
  },
];
