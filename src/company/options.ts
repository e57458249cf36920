import type { NetworkOptions } from "../net/network.ts";
import type { Clock } from "../protocol/time.ts";
import type { Observers } from "../protocol/trace.ts";
import type { Storage } from "../storage/storage.ts";
import type { Action } from "./actions/action.ts";
import type { AgentIdentity } from "./caller.ts";

/** One kind of account access (4.7). The hints rate the gravest action that needs the scope. */
export interface ScopeDefinition {
  /** Shown on the consent page and to Agents. Say what it opens up, and which tasks need it. */
  description: string;
  changes: "none" | "reversible" | "irreversible";
  personalData: boolean;
}

/** A customer who is logged in to your site. */
export interface Account {
  /** Stable. Actions get it as `account`. */
  id: string;
  /** Shown on the consent page, so that the customer sees which account they are connecting. */
  name?: string | undefined;
}

/** Sign-in through your site's own login. */
export interface SiteSignIn {
  /** Who is logged in to the browser that sent this request: an account, its ID alone, or nobody. */
  account(request: Request): Account | string | null | undefined | Promise<Account | string | null | undefined>;
  /** Your login page. After the login it must send the browser on to `next`, a path on this origin. */
  loginUrl(next: string): string;
}

/** What a Company refuses to go beyond. An error quotes the name of the limit that it hit. */
export interface Limits {
  /** Of a request's body. Default: 1 MiB. */
  bodyBytes: number;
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
  /** A minute, for one User of one Agent. Default: 600. */
  requestsPerUser: number;
  /** A minute, for all Users of one Agent. Default: 60,000. */
  requestsPerClient: number;
  /** A minute from one address, each of: failed checks, fetches of an Agent's documents, sign-in pages. Default: 300. */
  unverifiedRequests: number;
  /** A minute, for one sign-in. Default: 60. */
  refreshesPerGrant: number;
}

/** How long things last, in seconds. */
export interface Lifetimes {
  /** A Session ends after this long without a request. Default: 24 hours. */
  session: number;
  /** Default: 1 hour. Revocation takes effect at once all the same. */
  accessToken: number;
  /** A sign-in and its refresh tokens. Default: 90 days. */
  grant: number;
  /** An authorization code. Default: 60 seconds. */
  code: number;
  /** The time to approve an operation, unless `propose` sets `expiresAt`. Default: 15 minutes. */
  operation: number;
  /** How long an operation's `run` may take before its outcome counts as unknown. Default: 20 seconds. */
  run: number;
}

/** Options of {@link createCompany}. Every document that the Company serves is derived from them. */
export interface CompanyOptions extends Observers {
  /** Where the public reaches you, such as `"https://shop.example"`. URLs come from this, never from `Host`. */
  origin: string;
  name: string;
  /** One line that helps an Agent decide whether your API fits its task. */
  description?: string | undefined;
  logoUrl?: string | undefined;
  /** At least 32 random characters. To rotate it, give a list with the new one first. */
  secret: string | readonly string[];
  storage: Storage;
  scopes?: Record<string, ScopeDefinition> | undefined;
  /** Without it the Company has no issuer, and serves only signed-out Sessions. */
  signIn?: SiteSignIn | undefined;
  actions?: readonly Action[] | undefined;
  /** Which Agents you deal with (4.1), asked on each request. Default: every Agent whose identity checks out. */
  admit?: ((agent: AgentIdentity) => Admission | Promise<Admission>) | undefined;
  /** How many of your own proxies stand in front and append to `X-Forwarded-For`. Default: 0, which ignores it. */
  trustProxy?: number | undefined;
  limits?: Partial<Limits> | undefined;
  lifetimes?: Partial<Lifetimes> | undefined;
  network?: NetworkOptions | undefined;
  /** Default: `Date.now`. */
  clock?: Clock | undefined;
}

/** `"signed_out"` lets an Agent have Sessions but start no sign-in. */
export type Admission = "accept" | "signed_out" | "refuse";

/** What the host knows about a request beyond the `Request` itself. */
export interface RequestInfo {
  /** The IP address of the connection. Without it, all unverified callers share one rate limit. */
  address?: string | undefined;
  /** Keeps work alive after the response on serverless hosts. */
  waitUntil?: ((work: Promise<unknown>) => void) | undefined;
}
