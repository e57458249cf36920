import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { expectSuccess } from "../../kit/answers.ts";
import { isPositive } from "../../kit/device.ts";
import { sharedGrant } from "../../kit/grants.ts";
import { apiEntry } from "../../kit/services.ts";
import { newSession, send, tokenIn } from "../../kit/sessions.ts";
import { MUST } from "./must.ts";
import { accountAccess, expectRefusal, renew, workingGrant } from "./steps.ts";

/** What signing in gives. */
export const TOKEN_RESPONSES: Suite = {
  checks: [
    {
      ...MUST,
      id: "refresh.issued",
      title: "A sign-in ends with an access token and a refresh token.",
      requirements: ["1.0/4.7-o"],
      fix: "Return a refresh_token from every sign-in, without asking for offline_access.",
      run: sharedGrant.judged,
    },
    {
      ...MUST,
      id: "refresh.token-response",
      title: "The members of a sign-in's token response have their OAuth types.",
      fix: "Send token_type as Bearer or DPoP, expires_in as a positive number, and scope as one text (RFC 6749 §5.1).",
      async run(visit) {
        const { token_type, expires_in = 1, scope = "all" } = (await sharedGrant(visit)).answer.body;
        const types = TOKEN_VERSIONS.includes(visit.version) ? /^dpop$/i : /^(bearer|dpop)$/i;
        demand(typeof token_type === "string" && types.test(token_type), `token_type is ${quote(token_type)}.`);
        demand(isPositive(expires_in), `expires_in is ${quote(expires_in)}.`);
        demand(typeof scope === "string" && scope !== "", `scope is ${quote(scope)}.`);
      },
    },
    {
      ...MUST,
      id: "refresh.no-store",
      title: "A response with a refresh token may not be cached.",
      fix: "Send Cache-Control: no-store from the token endpoint (RFC 6749 §5.1).",
      async run(visit) {
        const header = (await sharedGrant(visit)).answer.headers.get("cache-control") ?? undefined;
        demand(/\bno-store\b/i.test(header ?? ""), `The token response's Cache-Control is ${quote(header)}.`);
      },
    },
    {
      ...MUST,
      id: "refresh.works",
      title: "A refresh token gives a new access token, again and again.",
      fix: "Accept the refresh_token grant. Keep the token valid, or return its successor.",
      async run(visit) {
        const grant = await workingGrant.judged(visit);
        tokenIn(expectSuccess(await renew(grant), "Given the newest refresh token"), grant.dpopKey);
      },
    },
    {
      ...MUST,
      id: "refresh.not-at-apis",
      title: "A refresh token is no access token.",
      requirements: ["0.1/4.8-a"],
      fix: "Keep the two kinds of token apart, and take refresh tokens only at the token and revocation endpoints.",
      async run(visit) {
        const { read, session } = await accountAccess(visit);
        const token = { value: (await workingGrant(visit)).refreshToken, key: session.token?.key };
        expectRefusal(await send({ ...session, token }, read), "With a refresh token as the access token");
      },
    },
    {
      ...MUST,
      id: "refresh.any-session",
      title: "A sign-in serves each of the User's Sessions.",
      requirements: ["1.0/4.4-d", "0.1/4.8-f"],
      fix: "Tie tokens to the client and the account, and never to the Session that first used them.",
      async run(visit) {
        const { read, session } = await accountAccess(visit);
        const { client, userId, key, token } = session;
        const second = { ...(await newSession(visit, { client, userId, key })), token };
        if (TOKEN_VERSIONS.includes(visit.version)) {
          const answer = await renew(await workingGrant(visit), { session_id: second.id, resource: read.resource });
          second.token = tokenIn(expectSuccess(answer, "Asked to sign in a second Session"), key);
        }
        expectSuccess(await send(second, read), "In a second Session of the same User");
      },
    },
    {
      ...MUST,
      id: "refresh.resource",
      title: "One sign-in gives tokens for the Company's MCP server too.",
      requirements: ["1.0/4.5-p", "1.0/4.5-q"],
      versions: ["1.0"],
      fix: "Let a sign-in without resource cover every service that you offer Agents.",
      async run(visit) {
        const { url } = apiEntry(visit, "mcp");
        const answer = await renew(await workingGrant(visit), { resource: url });
        if (answer.error === "invalid_target")
          skip("The Company leaves its MCP server out for this Agent, as 4.5 allows.");
        expectSuccess(answer, "Asked for a token for the MCP server");
      },
    },
  ],
};
