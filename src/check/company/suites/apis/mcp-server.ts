import { isObject } from "../../../../protocol/json.ts";
import { at, quote, textAt, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe } from "../../kit/answers.ts";
import { serviceMetadata } from "../../kit/audiences.ts";
import { issuerUrlOf } from "../../kit/issuer.ts";
import { mcpServer, OLDEST_MCP } from "../../kit/mcp.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { anyMcp, signedOutMcp, tools } from "./mcp-calls.ts";
import { skipIfOutOfReach } from "./tokens.ts";

/** From 0.3, a server that offers no account access needs no metadata. */
const metadata = fixture("the MCP server's resource metadata", async (visit): Promise<Answer> => {
  const { url } = await mcpServer(visit);
  if (!(await issuerUrlOf(visit))) skip("The Company has no issuer.");
  const answer = await serviceMetadata(visit, url);
  if (answer.status === 404 && JWT_VERSIONS.includes(visit.version) && (await mayBePublic(visit)))
    skip("The MCP server has no resource metadata, and takes signed-out calls, so it may offer no account access.");
  demand(answer.status === 200 && isObject(answer.json), `${describe(answer)}, where it should give a JSON object.`);
  return answer;
});

async function mayBePublic(visit: Visit): Promise<boolean> {
  return (await signedOutMcp(visit)).opening.result !== undefined;
}

export const MCP_SERVER_CHECKS: readonly Check[] = [
  {
    id: "mcp.transport",
    title: "The listed URL is an MCP server on Streamable HTTP, which takes a Session's requests.",
    level: "error",
    requirements: ["1.0/7-b", "0.1/6-a", "0.1/6-b"],
    versions: VERSIONS,
    fix: "List the server's Streamable HTTP endpoint. It must take the Session header, or in 0.1 and 0.2 a Session Token that was issued for it.",
    async run(visit) {
      const { opening } = await signedOutMcp.judged(visit);
      await skipIfOutOfReach(visit, opening);
      const wantsAccount = TOKEN_VERSIONS.includes(visit.version)
        ? opening.error === "sign_in_required"
        : opening.status === 401 && opening.challenges.length > 0;
      demand(opening.result || wantsAccount, `Given initialize in a Session, ${describe(opening)} with no result.`);
    },
  },
  {
    id: "mcp.version",
    title: `The server speaks MCP ${OLDEST_MCP} or later.`,
    level: "error",
    requirements: ["0.1/6-a"],
    versions: VERSIONS,
    fix: `Update the server's MCP library to one that has ${OLDEST_MCP}.`,
    async run(visit) {
      const { version } = await anyMcp(visit);
      demand(version >= OLDEST_MCP, `Offered MCP ${OLDEST_MCP}, the server chose ${version}.`);
    },
  },
  {
    id: "mcp.tools",
    title: "The server lists its tools, each with a name and a schema for its input.",
    level: "error",
    requirements: [],
    versions: VERSIONS,
    fix: 'Answer tools/list, and give each tool a name and an inputSchema of type "object".',
    async run(visit) {
      if (at((await anyMcp(visit)).opening.result, "capabilities", "tools") === undefined) skip("It offers no tools.");
      for (const tool of await tools.judged(visit)) {
        const isWhole = textAt(tool, "name") && at(tool, "inputSchema", "type") === "object";
        demand(isWhole, `The tool ${quote(at(tool, "name"))} lacks a name, or an inputSchema of type "object".`);
      }
    },
  },
  {
    id: "mcp.metadata",
    title: "The server's resource metadata is for exactly the listed URL.",
    level: "error",
    requirements: ["1.0/7-g", "1.0/4.5-f"],
    versions: VERSIONS,
    fix: "Serve RFC 9728 metadata at /.well-known/oauth-protected-resource followed by the server's path, with resource equal to its url in poppy.json.",
    async run(visit) {
      const [{ resource }, { url }] = [(await metadata.judged(visit)).body, await mcpServer(visit)];
      demand(resource === url, `The MCP server's metadata has the resource ${quote(resource)}, not ${quote(url)}.`);
    },
  },
  {
    id: "mcp.issuer",
    title: "The server's resource metadata names the Company's issuer.",
    level: "error",
    requirements: ["1.0/7-i", "0.1/6-e"],
    versions: VERSIONS,
    fix: "Add the issuer, character for character, to authorization_servers in the MCP server's metadata.",
    async run(visit) {
      const [servers, issuer] = [
        textsAt((await metadata(visit)).json, "authorization_servers"),
        await issuerUrlOf(visit),
      ];
      const message = `The MCP server's authorization_servers is ${quote(servers)}, without ${quote(issuer)}.`;
      demand(issuer && servers.includes(issuer), message);
    },
  },
];
