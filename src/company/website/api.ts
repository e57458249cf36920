import type { Json } from "../../protocol/json.ts";
import type { Caller } from "../caller.ts";
import type { RequestContext } from "../options.ts";

/** Lets an Agent's browser join its Session on your website (6). */
export interface WebsiteOptions<SiteRequest = Request> {
  /**
   * Ends the browser's own login, and gives any `Set-Cookie` lines that takes. A signed-in join calls it, since an
   * earlier login must not come back. It is needed if `signIn` is your site's login.
   */
  logout?(request: SiteRequest): readonly string[] | undefined | Promise<readonly string[] | undefined>;
  /** Where the browser lands. Default: `"/"`. */
  home?: string | undefined;
  /** Your pages do not apply scopes, so `poppy:browser-sign-in` gives all that the account can do there. */
  unscoped?: boolean | undefined;
  /** Whether your pages call `act` for actions with `propose`. Default: true. */
  operations?: boolean | undefined;
}

/** Who is at a page: a joined browser, an Agent that fetches it, a customer with their own login, or nobody. */
export interface Visitor extends Caller {
  /** True if `account` comes from your site's own login. `scopes` then has every scope. */
  hasOwnLogin: boolean;
}

/** Options of {@link Website.identify} and {@link Website.act}. */
export interface VisitOptions extends RequestContext {
  /** A joined browser that lacks them gets a page that names them. Anyone else passes, so still check `account`. */
  scopes?: readonly string[] | undefined;
}

/** What came of {@link Website.act}. */
export type ActResult =
  | { status: "done"; result: Json }
  | { status: "refused"; code: string; message: string }
  /** The browser is an ordinary one, and is not logged in. */
  | { status: "needs_login" }
  /** Send this: the action waits for approval or confirmation, is under way, or lacks a scope. */
  | { status: "answered"; response: Response };

/** For the pages of your website. */
export interface Website {
  /** Call it in place of your own login check. If it gives a response, send that. */
  identify(
    request: Request,
    options?: VisitOptions,
  ): Promise<{ ok: true; visitor: Visitor } | { ok: false; response: Response }>;
  /**
   * Performs an action for a form, with the scopes and approval of any other channel. Give the form's `fields`, and
   * the page that waits for an approval gets a button that sends them again.
   */
  act(
    request: Request,
    action: string,
    input: Record<string, unknown>,
    options?: RequestContext & { fields?: Iterable<[string, unknown]> | undefined },
  ): Promise<ActResult>;
  /** Call it when a browser logs out. A joined one stays in its Session, signed out. */
  signOut(request: Request): Promise<void>;
}
