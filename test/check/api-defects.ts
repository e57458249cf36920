import { type Defect, inVersions } from "./planting.ts";
import { answering, type Draft, editing, type Match, type Sent, type Spoiler } from "./proxy.ts";

const ORDERS = /\/orders$/;
const MCP = /^(?!\/\.well-known).*\/mcp$/;
const MCP_METADATA = /^\/\.well-known\/.*\/mcp$/;

const inDescription = (edit: (json: Draft["json"]) => unknown) => editing(/openapi\.json$/, ({ json }) => edit(json));
const challengeOf = ({ headers }: Draft) => headers.get("www-authenticate") ?? "";

function inChallenge(match: Match, from: RegExp | string, to: string): Spoiler {
  return editing(match, (answer) => {
    if (challengeOf(answer)) answer.headers.set("www-authenticate", challengeOf(answer).replace(from, to));
  });
}

/** Serves the requests that the Company refuses with this challenge. */
function serving(match: Match, challenge: RegExp): Spoiler {
  return editing(match, (answer, sent) => {
    if (!challenge.test(challengeOf(answer))) return;
    answer.headers = new Headers({ "content-type": "application/json" });
    Object.assign(answer, { status: 200, json: { jsonrpc: "2.0", id: sent.json?.id, result: { content: [] } } });
  });
}

/** An MCP answer may be an event stream, so it is edited as text. */
function inMcp(from: string, to: string): Spoiler {
  return editing(MCP, (answer) => Object.assign(answer, { json: undefined, text: answer.text.replace(from, to) }));
}

const refusingTokens = (path: RegExp) =>
  answering(
    ({ url, headers }) => path.test(url.pathname) && headers.has("authorization"),
    () => new Response(null, { status: 401, headers: { "www-authenticate": 'Bearer error="invalid_token"' } }),
  );

const hasTokenInUrl = ({ url }: Sent) => url.searchParams.has("access_token");
const needing = (scope: string) =>
  inDescription((json) => Object.assign(json.paths["/orders"].get, { security: [{ oauth: [scope] }] }));
const inBoth = (spoil: Spoiler): Defect[] => [spoil, { version: "0.1", spoil }];

export const API_DEFECTS: Record<string, Defect | Defect[]> = {
  "api.description": [
    inDescription((json) => Object.assign(json, { openapi: undefined, swagger: "2.0" })),
    inDescription((json) => Object.assign(json, { openapi: "3.2.0" })),
    answering(/openapi\.json$/, () => new Response("<!doctype html><title>API reference</title>")),
  ],
  "api.operations": inDescription((json) => Object.assign(json.paths, { "/lost": { $ref: "#/nowhere" } })),
  "api.servers": inDescription((json) => Object.assign(json, { servers: [{ url: "http://api.localhost" }] })),
  "api.security-schemes": inDescription((json) => delete json.components.securitySchemes),
  "api.scopes-described": needing("addresses"),
  "api.scopes-offered": inBoth(needing("addresses")),
  "api.signed-out": {
    version: "0.1",
    spoil: refusingTokens(/\/(menu|slots)$/),
  },
  "api.signed-in": inBoth(refusingTokens(ORDERS)),
  "api.challenge": [inChallenge(ORDERS, " ", ' error="invalid_token", '), serving(ORDERS, /scope=/)],
  "api.challenge-scope": inChallenge(ORDERS, /scope="[^"]*",? ?/g, ""),
  "api.challenge-schemes": inChallenge(ORDERS, "DPoP", "Bearer"),
  "api.sign-in-required": inChallenge(ORDERS, "sign_in_required", "insufficient_scope"),
  "api.invalid-token": inBoth(inChallenge(ORDERS, 'error="invalid_token", ', "")),
  "api.scopes-enforced": inBoth(serving(ORDERS, /insufficient_scope/)),
  "api.insufficient-scope": inBoth(inChallenge(ORDERS, / scope="[^"]*",?/g, "")),
  "api.token-without-session": answering(
    ({ url, headers }) => ORDERS.test(url.pathname) && !headers.has("poppy-session"),
    () => Response.json({ orders: [] }),
  ),
  "api.token-in-url": answering(hasTokenInUrl, () => Response.json({ orders: [] })),

  "mcp.transport": inBoth(answering(MCP, () => new Response(null, { status: 405, headers: { allow: "GET" } }))),
  "mcp.version": inMcp("2025-06-18", "2025-03-26"),
  "mcp.tools": inMcp("inputSchema", "parameters"),
  "mcp.metadata": editing(MCP_METADATA, ({ json }, { url }) => Object.assign(json, { resource: url.origin })),
  "mcp.issuer": inBoth(editing(MCP_METADATA, ({ json }) => json.authorization_servers.fill("https://agent.example"))),
  "mcp.signed-in": inBoth(refusingTokens(MCP)),
  "mcp.needs-account": inBoth(serving(MCP, /scope=/)),
  "mcp.invalid-token": inBoth(inChallenge(MCP, 'error="invalid_token", ', "")),
  "mcp.challenge-metadata": [
    ...inVersions(inChallenge(MCP, /,? resource_metadata="[^"]*"/, ""), "1.0", "0.2"),
    inChallenge(MCP, /protected-resource[^"]*/, "protected-resource"),
  ],
  "mcp.foreign-token": inBoth(serving(MCP, /invalid_token/)),
  "mcp.token-elsewhere": inBoth(serving(ORDERS, /invalid_token/)),
  "mcp.scopes-enforced": inBoth(serving(MCP, /insufficient_scope/)),
  "mcp.token-in-url": inBoth(
    answering(hasTokenInUrl, ({ json }) => Response.json({ jsonrpc: "2.0", id: json.id, result: { content: [] } })),
  ),
};
