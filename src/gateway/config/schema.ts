import type { Lifetimes, Limits, Version } from "papaver/company";
import { z } from "zod";
import { VERSIONS } from "../../check/versions.ts";

export const DEFAULT_PORT = 8080;
export const DEFAULT_TIMEOUT_SECONDS = 15;

const text = (description: string) => z.string().regex(/\S/, "cannot be empty").describe(description);
const amount = (description: string) => z.number().positive().optional().describe(description);
/** Every version that exists. Which of them can be served is for the Company to say, in `checkCompany`. */
const version = z.enum(VERSIONS as readonly string[] as readonly Version[]);

const listen = z.strictObject({
  port: z.int().min(0).max(65_535).optional().describe(`Default: that of a localhost origin, or ${DEFAULT_PORT}.`),
  host: text("The address to listen on, such as 0.0.0.0. Default: loopback.").optional(),
  https: z.boolean().optional().describe("Serve HTTPS with a certificate of the local authority. Default: false."),
});

const upstream = z.strictObject({
  url: text("What the description's paths are appended to. Default: its first server.").optional(),
  identity: z
    .enum(["signed-header", "customer-token"])
    .optional()
    .describe("How your API learns who is calling. Default: signed-header."),
  headers: z.record(z.string(), text("The header's value.")).optional().describe("Sent with every request."),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe(`How long to wait for an answer. Default: ${DEFAULT_TIMEOUT_SECONDS}.`),
});

const login = z.strictObject({
  issuer: text("The URL of your OpenID Connect provider."),
  clientId: text("The ID of the client that you registered there for the gateway."),
  clientSecret: text("That client's secret. Take it from the environment.").optional(),
  scopes: z
    .array(text("A scope of the provider."))
    .optional()
    .describe("What to ask the provider for. Default: openid, and profile and email if it lists them."),
  parameters: z
    .record(z.string(), text("The parameter's value."))
    .optional()
    .describe("More parameters for the authorization request, such as audience or resource."),
  accountClaim: text("The claim of the ID token that is the customer's account. Default: sub.").optional(),
  device: z.boolean().optional().describe("Offer Device Sign-In too. Default: false."),
});

const scope = z.strictObject({
  description: text("What it opens up, as the customer reads it on the consent page."),
  changes: z.enum(["none", "reversible", "irreversible"]).describe("The gravest change that it allows."),
  personalData: z.boolean().describe("Whether it reveals personal data: true or false."),
});

const operation = z.strictObject({
  scopes: z
    .array(text("A name under scopes."))
    .optional()
    .describe("What a customer must have granted. [] serves it to anyone, signed out."),
  description: text("What Agents are told that it does. Default: what the description says.").optional(),
  approval: z.boolean().optional().describe("Whether the User approves each call. Default: true for a write."),
  quote: text("The operation that gives this write's terms, and changes nothing.").optional(),
  lookup: text("The read that finds out what became of this write if it got no answer.").optional(),
  doneWhen: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .optional()
    .describe("The members of the lookup's record that show the write to be done, such as { status: paid }."),
});

const ownVersion = z.strictObject({ version: version.describe("The protocol's version to serve at this host.") });
const domain = z.union([z.enum(["redirect", "serve"]), ownVersion], {
  error: 'must be redirect, serve, or a version to serve, as in { version: "0.4" }',
});

const limits = z.strictObject({
  bodyBytes: amount("Of a request's body. Default: 1048576."),
  bodySeconds: amount("For a request's body to arrive. Default: 30."),
  operationInputBytes: amount("Of the input of a write that needs approval. Default: 65536."),
  jsonDepth: amount("Of a request's JSON. Default: 64."),
  jsonValues: amount("In a request's JSON. Default: 50000."),
  jwtBytes: amount("Of a Session JWT or an assertion. Default: 16384."),
  metadataBytes: amount("Of an Agent's metadata or key set. Default: 100000."),
  metadataSeconds: amount("To fetch either. Default: 5."),
  metadataFetches: amount("At once, of documents that are not known yet. Default: 500."),
  requestsPerUser: amount("A minute, for one User of one Agent. Default: 600."),
  requestsPerClient: amount("A minute, for all Users of one Agent. Default: 60000."),
  unverifiedRequests: amount("A minute from one address, of each kind that has no User yet. Default: 300."),
  newSessions: amount("A minute: signed out from one address, or signed in to one account. Default: 3000."),
  newSignIns: amount("A minute from one address: pushed requests and device codes. Default: 1000."),
  refreshesPerGrant: amount("A minute, for one sign-in. Default: 60."),
  guesses: amount("A minute from one address: wrong device codes. Default: 10."),
} satisfies { [Name in keyof Limits]?: unknown });

const lifetimes = z.strictObject({
  session: amount("Of a Session without a request, which may end a thousandth of this early. Default: 86400."),
  accessToken: amount("Of an access token. Default: 3600."),
  grant: amount("Of a sign-in. Default: 7776000, which is 90 days."),
  code: amount("Of an authorization code. Default: 60."),
  signIn: amount("To finish a sign-in. Default: 600."),
  devicePoll: amount("Between two polls in Device Sign-In. Default: 5."),
  operation: amount("To approve a write. Default: 900."),
} satisfies { [Name in keyof Lifetimes]?: unknown });

/** The configuration file. Its descriptions are what an editor shows, and what a missing key is explained with. */
export const configSchema = z.strictObject({
  openapi: text("Your API's description: a path relative to this file, or a URL."),
  name: text("The name that your customers know you by. Default: the description's title.").optional(),
  description: text("One line that helps an Agent decide whether your API fits its task.").optional(),
  logoUrl: text("The HTTPS URL of your logo.").optional(),
  origin: text("Where Agents reach the gateway, such as https://agents.shop.example. Default: localhost.").optional(),
  listen: listen.optional().describe("Where the gateway listens."),
  trustProxy: z.int().min(0).optional().describe("How many of your proxies append to X-Forwarded-For. Default: 0."),
  database: text("A SQLite file or a postgres:// URL. Default: a file in PAPAVER_HOME.").optional(),
  versions: z.array(version).optional().describe("The protocol's versions to serve, the main one first. Default: 1.0."),
  mcp: z.enum(["all", "agents", "off"]).optional().describe("Who may use MCP. Default: all."),
  domains: z.record(z.string(), domain).optional().describe("More hosts of yours, and what each does."),
  upstream: upstream.optional().describe("Your API."),
  login: login.optional().describe("Where your customers log in."),
  scopes: z.record(z.string(), scope).optional().describe("What a customer can grant, once an operation needs it."),
  operations: z.record(z.string(), operation).optional().describe("What is served, by operationId. Nothing else is."),
  limits: limits.optional().describe("What the gateway refuses to go beyond."),
  lifetimes: lifetimes.optional().describe("How long things last, in seconds."),
});

export type Config = z.infer<typeof configSchema>;
export type OperationConfig = z.infer<typeof operation>;
