import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { mcpServer } from "../../kit/mcp.ts";
import { assertSession, newSession, type Session, send, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture } from "../../kit/visit.ts";
import { expectRefusal, services } from "./gates.ts";

async function askForMcp(session: Session, isProved: boolean): Promise<Answer> {
  const { resource } = await mcpServer(session.visit);
  return assertSession(session, { session_id: session.id, resource }, { dpopKey: isProved ? session.key : undefined });
}

function expectType(answer: Answer, sent: string, type: string): void {
  const stated = textAt(expectSuccess(answer, sent).json, "token_type");
  demand(stated?.toLowerCase() === type.toLowerCase(), `${sent}, the token_type is ${quote(stated)}, and not ${type}.`);
}

/** `session` has its DPoP token, and `holder` is the same Session with its token for the MCP server. */
const mcpToken: Fixture<{ session: Session; holder: Session }> = fixture(
  "a token for the MCP server",
  async (visit) => {
    const { wantsBearer } = await mcpServer(visit);
    const session = await newSession(visit);
    const answer = await askForMcp(session, !wantsBearer);
    expectType(answer, "Asked for a token for the MCP server", wantsBearer ? "Bearer" : "DPoP");
    demand(answer.body.session_id === session.id, "The token for the MCP server is for another Session.");
    return { session, holder: { ...session, token: tokenIn(answer, session.key) } };
  },
);

/** 4.3: tokens for an MCP server. */
export const BEARER_CHECKS: readonly Check[] = [
  {
    id: "token.for-mcp",
    title: "A Session gets a token for its MCP server, of the type that the server takes.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "For a resource that is your MCP server, issue a Bearer token, unless in 0.2 the server says that it takes DPoP.",
    run: (visit) => mcpToken.judged(visit),
  },
  {
    id: "token.mcp-decides-type",
    title: "The MCP server decides its token's type, and the presence of a proof does not.",
    level: "error",
    requirements: [],
    versions: ["0.2"],
    fix: "For a server without DPoP issue Bearer even if a proof came. For one with DPoP, refuse a request with no proof.",
    async run(visit) {
      await mcpToken(visit);
      const session = await newSession(visit);
      if ((await mcpServer(visit)).wantsBearer)
        expectType(await askForMcp(session, true), "With a proof, for an MCP server that takes no DPoP", "Bearer");
      else
        expectAnswer(
          await askForMcp(session, false),
          "With no proof, for a DPoP MCP server",
          400,
          "invalid_dpop_proof",
        );
    },
  },
  {
    id: "token.mcp-only",
    title: "A token for the MCP server is refused at the other services.",
    level: "error",
    requirements: ["0.1/4.3-k"],
    versions: TOKEN_VERSIONS,
    fix: "Accept a token for an MCP server at that URL alone, even where other services share its host.",
    async run(visit) {
      const { holder } = await mcpToken(visit);
      for (const { url } of await services(visit))
        expectRefusal(await send(holder, { url }), "With the MCP server's token");
    },
  },
  {
    id: "token.both-kinds",
    title: "A Session's DPoP token still works after it gets one for the MCP server.",
    level: "error",
    requirements: ["0.1/4.3-k"],
    versions: TOKEN_VERSIONS,
    fix: "Let a Session hold a token for each MCP server beside the one for its other services.",
    async run(visit) {
      const { session } = await mcpToken(visit);
      const { url, control } =
        (await services(visit)).find(({ resource }) => !resource) ?? skip("Each service has tokens of its own.");
      const answer = await send(session, { url });
      demand(answer.status === control.status, `With the Session's earlier DPoP token, ${describe(answer)}.`);
    },
  },
];
