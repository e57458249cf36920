import { resourceMetadataUrl } from "../../../../protocol/urls.ts";
import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, SINCE_0_2, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { challengeParameter, describe, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { signedInAt } from "../../kit/audiences.ts";
import { signedIn } from "../../kit/grants.ts";
import { mcpServer } from "../../kit/mcp.ts";
import { accountRead, withQuery } from "../../kit/reads.ts";
import { send } from "../../kit/sessions.ts";
import { fixture, given, type Visit } from "../../kit/visit.ts";
import { accountTool, attempt, isServed, signedInMcp, signedOutMcp } from "./mcp-calls.ts";
import { expectChallenge, narrowedAt, skipIfOutOfReach, withMadeUpToken } from "./tokens.ts";

const control = fixture("a signed-in MCP call", async (visit) => {
  const { session } = await signedInMcp.judged(visit);
  const answer = await skipIfOutOfReach(visit, await attempt(visit, session));
  demand(answer.result, `With a token for the server, ${describe(answer)} with no result.`);
  return session;
});

const madeUpCall = fixture("an MCP call with a made-up token", async (visit) => {
  await needAccountAccess(visit);
  return attempt(visit, withMadeUpToken((await signedOutMcp(visit)).session));
});

/** From 0.3, a server whose tools are all public may ignore tokens. */
async function needAccountAccess(visit: Visit): Promise<void> {
  if (JWT_VERSIONS.includes(visit.version) && (await signedOutMcp(visit)).opening.result) await accountTool(visit);
}

export const MCP_TOKEN_CHECKS: readonly Check[] = [
  {
    id: "mcp.signed-in",
    title: "The server takes a token that was issued for it, in the scheme of its token_type.",
    level: "error",
    requirements: ["1.0/7-c", "1.0/7-e", "0.1/6-b", "0.1/6-c"],
    versions: VERSIONS,
    fix: "Accept your issuer's tokens for the server's url. If the server knows no DPoP, issue Bearer tokens for it.",
    run: control.judged,
  },
  {
    id: "mcp.needs-account",
    title: "A signed-out call of an account's tool gets a challenge.",
    level: "error",
    requirements: ["1.0/7-j", "0.1/6-g"],
    versions: VERSIONS,
    fix: "Refuse in HTTP, not in a tool result: 401 with no error code, or in 0.1 and 0.2 403 sign_in_required, in WWW-Authenticate.",
    async run(visit) {
      const { session, opening } = await signedOutMcp(visit);
      if (opening.result) await accountTool(visit);
      const answer = opening.result ? await attempt(visit, session) : opening;
      if (TOKEN_VERSIONS.includes(visit.version)) expectChallenge(answer, "Signed out", 403, "sign_in_required");
      else expectChallenge(answer, "Signed out", 401, undefined);
    },
  },
  {
    id: "mcp.invalid-token",
    title: "A token that was never issued gets 401 invalid_token.",
    level: "error",
    requirements: ["1.0/7-j", "0.1/6-g"],
    versions: VERSIONS,
    fix: 'Answer 401 with error="invalid_token" in WWW-Authenticate.',
    run: async (visit) => expectChallenge(await madeUpCall(visit), "With a made-up token", 401, "invalid_token"),
  },
  {
    id: "mcp.challenge-metadata",
    title: "The server's challenges point to its own resource metadata.",
    level: "error",
    requirements: ["1.0/7-l"],
    versions: SINCE_0_2,
    fix: "Put the URL of the MCP server's metadata, not the domain's, in each challenge's resource_metadata.",
    async run(visit) {
      const [answer, { url }] = [await madeUpCall(visit), await mcpServer(visit)];
      if (answer.challenges.length === 0) skip("A made-up token got no challenge.");
      const named = challengeParameter(answer, "resource_metadata");
      demand(named, `${describe(answer)} with a challenge that has no resource_metadata.`);
      if (named === resourceMetadataUrl(url)) return;
      const resource = textAt((await visit.probe.send({ url: named })).json, "resource");
      demand(resource === url, `The challenge points to ${quote(named)}, whose resource is ${quote(resource)}.`);
    },
  },
  {
    id: "mcp.foreign-token",
    title: "The server refuses the Company's default token.",
    level: "error",
    requirements: ["1.0/4.5-m", "0.1/6-d"],
    versions: VERSIONS,
    fix: "Take only tokens whose audience is the server's url, and answer others with 401 invalid_token.",
    async run(visit) {
      await needAccountAccess(visit);
      await control(visit);
      const session = await signedIn(visit);
      const answer = await attempt(visit, session);
      // A server that knows only Bearer may read the DPoP scheme as no token at all.
      if (session.token?.key && answer.status === 401) return;
      expectChallenge(answer, "With a token that was asked for with no resource", 401, "invalid_token");
    },
  },
  {
    id: "mcp.token-elsewhere",
    title: "The server's token is refused at the Company's other API.",
    level: "error",
    requirements: ["1.0/7-h", "1.0/4.5-k", "0.1/4.3-k"],
    versions: VERSIONS,
    fix: "Check each token's audience at every service, even at those on the MCP server's host.",
    async run(visit) {
      const [session, read] = [await control(visit), await accountRead(visit)];
      const own = send(await signedInAt(visit, read), read).then((answer) =>
        expectSuccess(answer, "With its own token"),
      );
      await given("a signed-in call of the other API", own);
      const answer = await send(session, read);
      demand(!isSuccess(answer), `With the MCP server's token, ${describe(answer)}.`);
    },
  },
  {
    id: "mcp.scopes-enforced",
    title: "A token without a tool's scopes gets 403 insufficient_scope.",
    level: "error",
    requirements: ["1.0/7-d", "1.0/7-j", "0.1/6-c", "0.1/6-g"],
    versions: VERSIONS,
    fix: 'Check the token\'s scopes at each tool, and refuse in HTTP: 403 with error="insufficient_scope" in WWW-Authenticate.',
    async run(visit) {
      const { name, scopes } = await accountTool(visit);
      if (scopes.length === 0) skip(`The server does not say which scopes ${quote(name)} needs.`);
      await control(visit);
      const answer = await attempt(visit, await narrowedAt(visit, await mcpServer(visit), scopes));
      expectChallenge(
        answer,
        `Calling ${quote(name)} with a token that was asked for with only another scope`,
        403,
        "insufficient_scope",
      );
    },
  },
  {
    id: "mcp.token-in-url",
    title: "The server does not take a token from the URL.",
    level: "error",
    requirements: ["1.0/5.6-d", "0.1/4.3-r"],
    versions: VERSIONS,
    fix: "Read tokens from the Authorization header only.",
    async run(visit) {
      await accountTool(visit);
      const session = await control(visit);
      const url = withQuery((await mcpServer(visit)).url, "access_token", session.token?.value ?? "");
      const answer = await attempt(visit, session, { url, headers: { authorization: undefined } });
      demand(!isServed(answer), `With the token only in the query, ${describe(answer)} with the tool's result.`);
    },
  },
];
