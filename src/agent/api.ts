import type { CallOptions, Calls } from "./operations/api.ts";

export type { Tool } from "./operations/api.ts";

/** A Personal Agent. Its functions can be passed on without binding. */
export interface Agent {
  /** The URL of its metadata, by which Companies know it. */
  readonly clientId: string;
  /** Serves its metadata, its keys and the sign-in callback, or 404 for any other path. It never throws. */
  fetch(request: Request): Promise<Response>;
  /** Whether the path of this URL is one of the Agent's own, so that your app can serve all others. */
  handles(url: string | URL): boolean;
  /** One of your users, by your own ID. No Company ever sees that ID. */
  user(id: string): User;
  /** Sweeps what has expired. On Node a timer calls it; elsewhere use a cron job. */
  maintain(): Promise<void>;
  /** Stops the timer and closes connections to Companies. The storage stays open. */
  close(): Promise<void>;
}

/** One person that the Agent acts for. */
export interface User {
  readonly id: string;
  /** Discovers and verifies the Company at a domain. Documents are cached, so call it whenever you need it. */
  connect(domain: string, options?: ConnectOptions): Promise<Connection>;
}

/** Options of {@link User.connect}. */
export interface ConnectOptions extends CallOptions {}

/** A scope, as the Company describes it. Without hints it is taken to be irreversible and to use personal data. */
export interface ScopeInfo {
  name: string;
  description: string | undefined;
  changes: "none" | "reversible" | "irreversible";
  personalData: boolean;
}

/** What discovery established about a Company. */
export interface CompanyInfo {
  /** Verified, and the Company's identity. */
  domain: string;
  /** Only its own claim, like the logo. */
  name: string;
  logoUrl: string | undefined;
  /** The `protocol_version` of the document in use. */
  version: string;
  offersSignIn: boolean;
  offersOperations: boolean;
  scopes: ScopeInfo[];
}

/** Options of {@link Connection.signIn}. */
export interface SignInOptions {
  /** Those already granted are asked for again along with these, as 4.7 requires. */
  scopes: readonly string[];
  /**
   * A path in your app to end on. It gets the query parameter `sign_in`, which is `done`, `declined` or `failed`.
   * Without it the User sees a plain page that says so.
   */
  returnTo?: string | undefined;
}

/** A sign-in that waits for the User. */
export interface PendingSignIn {
  id: string;
  /** The Company's own page. Open it in the User's browser. */
  url: string;
  scopes: string[];
  /** RFC 3339. */
  expiresAt: string;
}

/** One User at one Company. It holds no state itself, so any process can connect again and carry on. */
export interface Connection extends Calls {
  readonly company: CompanyInfo;
  /** Starts Direct Sign-In. Tokens in use stay so until it succeeds. */
  signIn(options: SignInOptions): Promise<PendingSignIn>;
  /** What the User granted, which may be less than was asked for. Empty when signed out. */
  grantedScopes(): Promise<string[]>;
  /** Stops using the account at once, and revokes its tokens. If the Company cannot be told, it throws: call it again. */
  signOut(): Promise<void>;
}
