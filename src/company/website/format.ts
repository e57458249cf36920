import type { Context } from "../context.ts";
import type { Route } from "../http/router.ts";
import type { Pass } from "../sessions/pass.ts";

/** A join of one request, whose cookie follows the sign-in of its Session. */
export interface JoinFormat {
  /** Answers the browser's POST. */
  take: Route["handle"];
  /** The pass of the join, with the sign-in that its Session has now. */
  currentPass(company: Context, pass: Pass): Promise<Pass>;
  /** The browser logged out on the website. */
  signOut(company: Context, pass: Pass): Promise<void>;
}
