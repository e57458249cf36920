import type { ApiOperation } from "../description/api.ts";
import type { Proposal, Proposed } from "./proposal.ts";
import { key, list, oneLine, value } from "./text.ts";

export const SCHEMA_FILE = "gateway.schema.json";

export interface Settings {
  openapi: string;
  name: string;
  description: string | undefined;
  origin: string;
  upstream: string;
  issuer: string | undefined;
}

/** Prose has `##` or follows a setting, so that uncommenting any block of lines switches on settings alone. */
export function configText(settings: Settings, proposal: Proposal): string {
  const sections = [head(settings), upstream(settings), login(settings), scopes(proposal), operations(proposal)];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function head({ openapi, name, description, origin }: Settings): string[] {
  return [
    `# yaml-language-server: $schema=./${SCHEMA_FILE}`,
    "## A Papaver gateway. Lines with ## explain. A line with one # is a setting that is off: remove the # to use it.",
    `## \${NAME} in a value comes from the environment. Paths are relative to this file.`,
    "",
    `openapi: ${value(openapi)}`,
    `name: ${value(name)}`,
    description ? `description: ${value(description)}` : '# description: "What your API is for, in one line"',
    "",
    "## Where Agents reach the gateway. In public that is an HTTPS origin, with your TLS proxy in front.",
    `origin: ${value(origin)}`,
    "# listen: { host: 0.0.0.0, port: 8080 }",
    "# trustProxy: 1",
    "",
    '## The versions of the protocol to serve. Add "0.4", "0.3", "0.2" or "0.1" for older Agents.',
    'versions: ["1.0"]',
  ];
}

function upstream(settings: Settings): string[] {
  return [
    "## Your API.",
    "upstream:",
    `  url: ${value(settings.upstream)}`,
    "  ## How it learns who is calling: signed-header, or customer-token for the customer's own token from login.",
    "  identity: signed-header",
    `  # headers: { x-api-key: "\${API_KEY}" }`,
  ];
}

function login({ issuer = "https://login.example.com", origin }: Settings): string[] {
  return [
    "## Customers log in at your OpenID Connect provider. Register one client there, with your origin and",
    `## /poppy/login/callback as its redirect URI: ${callbackOf(origin)}`,
    "# login:",
    `#   issuer: ${value(issuer)}`,
    "#   clientId: poppy",
    `#   clientSecret: "\${LOGIN_CLIENT_SECRET}"`,
  ];
}

export function callbackOf(origin: string): string {
  return `${origin}/poppy/login/callback`;
}

function scopes(proposal: Proposal): string[] {
  return [
    "## What a customer can grant. A scope is offered only once a served operation needs it.",
    "## Customers read the description. The hints assume the worst, so correct them:",
    "## changes is none, reversible or irreversible, and personalData is true or false.",
    "scopes:",
    ...[...proposal.scopes].flatMap(([name, { description, changes, personalData }]) => [
      `  ${key(name)}:`,
      `    description: ${value(oneLine(description, 200) || name)}`,
      `    changes: ${changes}`,
      `    personalData: ${personalData}`,
    ]),
  ];
}

function operations({ served, proposed, leftOff }: Proposal): string[] {
  const group = (heading: string[], lines: string[]): string[] =>
    lines.length > 0 ? ["", ...heading.map((line) => `  ## ${line}`), ...lines] : [];
  const groups = [
    ...group(
      ["Served to anyone: the reads that the description does not secure."],
      served.map((operation) => `  ${key(operation.name)}: { scopes: [] }  # ${about(operation)}`),
    ),
    ...group(
      [
        "Proposed. Fill in login, then remove the # before each one that Agents may use.",
        "With approval, the User sees the terms of each call first: the request, or the answer of its quote.",
      ],
      proposed.map(proposedLine),
    ),
    ...group(
      ["Left off. To serve one all the same, list it like those above."],
      leftOff.map(({ operation, reason }) => `  ## ${operation.name} (${routeOf(operation)}) ${oneLine(reason, 200)}.`),
    ),
  ];
  return ["## Only what is listed here is served.", "operations:", ...groups.slice(1)];
}

function proposedLine({ operation, scopes, approval, quote }: Proposed): string {
  const entry = `  # ${key(operation.name)}: { scopes: ${list(scopes)}${approval ? ", approval: true" : ""} }`;
  const hint = quote
    ? `\n    ## If ${routeOf(quote)} changes nothing and gives its terms, add quote: ${value(quote.name)}`
    : "";
  return `${entry}  # ${about(operation)}${hint}`;
}

function routeOf({ method, path }: ApiOperation): string {
  return `${method} ${oneLine(path, 100)}`;
}

function about(operation: ApiOperation): string {
  const summary = oneLine(operation.description.split("\n")[0] ?? "", 60);
  const hasOwn = summary && !operation.description.startsWith(`${operation.method} /`);
  return hasOwn ? `${routeOf(operation)}: ${summary}` : routeOf(operation);
}
