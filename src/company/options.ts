import type { NetworkOptions } from "../net/network.ts";
import type { SignInType } from "../protocol/grants.ts";
import type { Clock } from "../protocol/time.ts";
import type { Observers } from "../protocol/trace.ts";
import type { Storage } from "../storage/storage.ts";
import type { Action } from "./actions/action.ts";
import type { AgentIdentity } from "./caller.ts";
import type { ConversationOptions } from "./conversations/api.ts";
import type { DraftVersion } from "./drafts/index.ts";
import type { AuthOptions, ExternalIssuer, OidcSignIn, SiteSignIn } from "./sign-in-options.ts";
import type { TaskOptions } from "./tasks/api.ts";
import type { WebsiteOptions } from "./website/api.ts";

/** A version of the protocol that a Company can serve. */
export type Version = "1.0" | DraftVersion;

/** One kind of account access (4.7). The hints rate the gravest action that needs the scope. */
export interface ScopeDefinition {
  /** Shown on the consent page and to Agents. Say what it opens up, and which tasks need it. */
  description: string;
  /** The gravest change that it allows. */
  changes: "none" | "reversible" | "irreversible";
  /** Whether it reveals personal data. */
  personalData: boolean;
  /** The ways of signing in that can grant it. Default: direct and device. */
  signInTypes?: readonly SignInType[] | undefined;
  /** In drafts 0.1 and 0.2: whether it is asked for by its name, and is no part of `poppy:read` or `poppy:write`. */
  custom?: boolean | undefined;
}

/** An API of yours that Papaver does not serve itself. Guard it with `verify`, or by token introspection. */
export interface ListedApi {
  type: "openapi" | "mcp";
  /** That of the OpenAPI description, or of the MCP server. */
  url: string;
  description: string;
  /** For OpenAPI: the URL in the description's `servers`. Default: the origin of `url`. */
  server?: string | undefined;
  /** For OpenAPI: whether it takes only tokens issued for it (4.5), as an MCP server always does. */
  ownTokens?: boolean | undefined;
  /** At least 32 random characters, with which this API can ask the introspection endpoint about its tokens. */
  introspectionSecret?: string | undefined;
  /** Whose documents list it. Default: the served versions that can share a URL, since their requests name them. */
  versions?: readonly Version[] | undefined;
}

/** What a Company refuses to go beyond. An error quotes the name of the limit that it hit. */
export interface Limits {
  /** Of a request's body. Default: 1 MiB. */
  bodyBytes: number;
  /** For all of it to arrive. Default: 30. */
  bodySeconds: number;
  /** Of an operation's input as JSON, which is stored with its terms even for a signed-out caller. Default: 64 KiB. */
  operationInputBytes: number;
  /** Default: 64. */
  jsonDepth: number;
  /** In one body, not counting the lists and objects around them. Default: 50,000. */
  jsonValues: number;
  /** Of a Session JWT or an assertion. Default: 16 KiB. */
  jwtBytes: number;
  /** Of an Agent's metadata or key set. Default: 100 KB. */
  metadataBytes: number;
  /** To fetch either. Default: 5. */
  metadataSeconds: number;
  /** At once in one process, of documents that it does not know yet. Default: 500. */
  metadataFetches: number;
  /** A minute, for one User of one Agent. Default: 600. */
  requestsPerUser: number;
  /** A minute, for all Users of one Agent. Default: 60,000. */
  requestsPerClient: number;
  /** A minute from one address, for each kind of request that cannot be counted against a User. Default: 300. */
  unverifiedRequests: number;
  /** A minute: those that start signed out from one address, or signed in to one account. Default: 3,000. */
  newSessions: number;
  /** A minute from one address: pushed requests and device codes. Default: 1,000. */
  newSignIns: number;
  /** A minute, for one sign-in. Default: 60. */
  refreshesPerGrant: number;
  /** Mediated Sign-Ins to one account that may send a one-time code, each with five guesses. Default: 10. */
  codesPerHour: number;
  /** A minute: wrong device codes from one address, and Mediated Sign-Ins as one customer. Default: 10. */
  guesses: number;
  /** Of a message's text. Default: 32,000. */
  messageCharacters: number;
  /** Of a message's data and extensions together. Default: 64 KiB. */
  messageDataBytes: number;
  /** Of a conversation's context. Default: 16 KiB. */
  contextBytes: number;
  /** A conversation that has this many takes no more requests, but for a close. Default: 10,000. */
  conversationEvents: number;
  /** That wait to be acted on in one conversation. Default: 100. */
  queuedRequests: number;
  /** The longest that a read is held. A longer `wait` is cut to it. Default: 30. */
  waitSeconds: number;
  /** Streams and held reads that one User has open at one process. Default: 50. */
  readsPerUser: number;
  /** The same, for all signed-out Users at one address. Default: 2,000. */
  readsPerAddress: number;
}

/** How long things last, in seconds. */
export interface Lifetimes {
  /** A Session ends after this long without a request, or up to a thousandth sooner. Default: 24 hours. */
  session: number;
  /** Default: 1 hour. Revocation takes effect at once all the same. */
  accessToken: number;
  /** A sign-in and its refresh tokens. Default: 90 days. */
  grant: number;
  /** An authorization code, or a pushed request that has not been opened. Default: 60 seconds. */
  code: number;
  /** The time to finish Device Sign-In, a pushed sign-in, or the step with a one-time code. Default: 10 minutes. */
  signIn: number;
  /** Between two polls in Device Sign-In. Default: 5 seconds. */
  devicePoll: number;
  /** The time to approve an operation, unless `propose` sets `expiresAt`. Default: 15 minutes. */
  operation: number;
  /** How long an operation's `run` may take before its outcome counts as unknown. Default: 20 seconds. */
  run: number;
  /** How long the Company Agent may take over one message. Default: 2 minutes. */
  turn: number;
  /** How long an event is kept, and a conversation after its last change. Default: 30 days. */
  conversation: number;
}

/** Options of {@link createCompany}. Every document that the Company serves is derived from them. */
export interface CompanyOptions<SiteRequest = Request> extends Observers {
  /** Where the public reaches you, such as `"https://shop.example"`. URLs come from this, never from `Host`. */
  origin: string;
  /** The name that your customers know you by. */
  name: string;
  /** One line that helps an Agent decide whether your API fits its task. */
  description?: string | undefined;
  logoUrl?: string | undefined;
  /**
   * At least 32 random characters. To rotate it, give a list, or a text with commas, with the new one first.
   * Undefined, as from a variable that is not set, throws.
   */
  secret: string | readonly string[] | undefined;
  /** From `sqlite`, `postgres` or `d1`. Several Companies and Agents can share one. */
  storage: Storage;
  /** What a customer can grant, by the name of the scope. */
  scopes?: Record<string, ScopeDefinition> | undefined;
  /** Without it the Company has no issuer, and serves only signed-out Sessions. */
  signIn?: SiteSignIn<SiteRequest> | OidcSignIn | ExternalIssuer | undefined;
  /** More ways to sign in, and what the issuer demands of Agents. */
  auth?: AuthOptions | undefined;
  /** What Agents can do, in every channel. Make each with {@link action}. */
  actions?: readonly Action[] | undefined;
  /** Who may use the actions through MCP. Default: `"all"`, which is Personal Agents and ordinary MCP clients. */
  mcp?: "all" | "agents" | "off" | undefined;
  /** APIs that you serve yourself, to list beside the actions. */
  apis?: readonly ListedApi[] | undefined;
  /** Offers a Company Agent to talk with. */
  conversations?: ConversationOptions | undefined;
  /** `"disabled"` asks Agents to use your other channels, and no browser. */
  website?: WebsiteOptions<SiteRequest> | "disabled" | undefined;
  /** The tasks that you exclude, your skills, and whether you take feedback. */
  tasks?: TaskOptions | undefined;
  /** The path under which all but the well-known documents are served. Default: `"/poppy"`. */
  prefix?: string | undefined;
  /** What to serve. The first is the well-known document, which points to the others. Default: `["1.0"]`. */
  versions?: readonly Version[] | undefined;
  /**
   * More hosts of this Company. Each redirects discovery to `origin`, or serves a document of its own, which is of the
   * first of `versions` unless it names another.
   */
  domains?: Record<string, "redirect" | "serve" | { version: Version }> | undefined;
  /** Whether to verify operator signatures (5.3), and put the result in the caller's `operator`. Default: false. */
  operatorSignatures?: boolean | undefined;
  /**
   * Which Agents you deal with (4.1). It is asked on each request, and told the type if that is a sign-in.
   * Default: every Agent whose identity checks out.
   */
  admit?: ((agent: AgentIdentity, signIn?: SignInType) => Admission | Promise<Admission>) | undefined;
  /** How many of your own proxies stand in front and append to `X-Forwarded-For`. Default: 0, which ignores it. */
  trustProxy?: number | undefined;
  limits?: Partial<Limits> | undefined;
  lifetimes?: Partial<Lifetimes> | undefined;
  network?: NetworkOptions | undefined;
  /**
   * Runs around each request to `fetch`, to give it a span. It must call `answer` once, and not throw.
   * @internal For `papaver/otel`.
   */
  around?: ((request: RoutedRequest, answer: () => Promise<Response>) => Promise<Response>) | undefined;
  /** Default: `Date.now`. */
  clock?: Clock | undefined;
}

/** A request as `around` sees it. */
interface RoutedRequest {
  /** The `requestId` of its events. */
  id: string;
  /** `"_OTHER"` for one that HTTP does not define. */
  method: string;
  /** The template of its path, if the Company serves that. */
  route: string | undefined;
  headers: Headers;
}

/** `"signed_out"` lets an Agent have Sessions but start no sign-in. */
export type Admission = "accept" | "signed_out" | "refuse";

/** What the host knows about a request beyond the `Request` itself. */
export interface RequestContext {
  /** The IP address of the connection. Without it, all unverified callers share one rate limit. */
  address?: string | undefined;
  /** Your framework's own request, which `signIn.account` then gets in place of the web one. */
  original?: unknown;
  /** Keeps work alive after the response on serverless hosts. */
  waitUntil?: ((work: Promise<unknown>) => void) | undefined;
}
