import type { CallResult, PendingApproval } from "../results.ts";

/** A response that a {@link BrowserPage} received. */
export interface BrowserResponse {
  url(): string;
  status(): number;
  /** By names in lower case. */
  headers(): Record<string, string>;
  request(): { method(): string };
}

/** A tab of the Agent's own browser, never the User's (6). A Playwright `Page` is one. */
export interface BrowserPage {
  /** Gives the last response, after any redirects. */
  goto(url: string): Promise<BrowserResponse | null>;
  /** Gives the value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  waitForNavigation(): Promise<unknown>;
  /** It must report redirects, and the requests of the page's scripts too. */
  on(event: "response", listener: (response: BrowserResponse) => void): unknown;
  off(event: "response", listener: (response: BrowserResponse) => void): unknown;
}

/** Options of {@link Browsing.join}. */
export interface JoinOptions {
  /** True insists on the account, and false leaves it out. By default it is used if its scopes allow that. */
  signedIn?: boolean | undefined;
}

/** What came of {@link Browsing.join}. */
export type JoinResult =
  | { status: "joined"; signedIn: boolean; browser: JoinedBrowser }
  /** There is nothing to join: browse as an ordinary signed-out visitor. */
  | { status: "not_offered" }
  /** The Company asks Agents not to browse: use its tools or a conversation. */
  | { status: "disabled" }
  /** Do not browse. After `needs_sign_in`, sign in and join again. */
  | Extract<CallResult, { status: "needs_sign_in" | "failed" }>;

/** What the website asked for. Each is plain JSON without secrets. */
export type WebsiteResult =
  /** It has not asked for an approval. */
  | { status: "none" }
  /** Nothing happened, and the reference was stale. Have the browser make its request again. */
  | { status: "needs_repeat" }
  /** `earlier` was performed, so this request may be a second copy, and is dropped. If it is meant, make it again. */
  | { status: "already_done"; earlier: PendingApproval }
  /** `unknown` is about an earlier approval, which has to end first. Check again after that. */
  | Extract<CallResult, { status: "needs_approval" | "needs_sign_in" | "unknown" | "failed" }>;

/** A tab in the User's Session, whose responses are watched for operations (Operations 4). */
export interface JoinedBrowser {
  /**
   * Call it once a request that may change something has been answered. It takes the oldest request for approval.
   * `approve` only records a website's approval, and gives `unknown`: repeat the browser's request, then `resume`.
   */
  check(): Promise<WebsiteResult>;
  /** Stops watching. The browser keeps its cookie. */
  close(): void;
}

/** The part of a connection that concerns the Company's website. */
export interface Browsing {
  /** Joins a tab to the User's Session. Do so before browsing, and keep any model away from the tab until it ends. */
  join(page: BrowserPage, options?: JoinOptions): Promise<JoinResult>;
}
