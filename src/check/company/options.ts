import type { NetworkOptions } from "../../net/network.ts";
import type { JsonObject } from "../../protocol/json.ts";
import type { CheckResult } from "../report.ts";
import type { Scenario } from "./scenario.ts";

export type SignInMode = "auto" | "browser" | "device";

/** What a person has to do for a sign-in. */
export interface SignInPrompt {
  url: string;
  /** The code to enter, in Device Sign-In. */
  userCode?: string | undefined;
}

/** What one run may cost the Company, and you. */
export interface CheckLimits {
  /** How many a run may send. Default: 10,000. */
  requests: number;
  /** How long one answer may take. Default: 10. */
  requestSeconds: number;
  /** How long a run may take. Default: 600. */
  runSeconds: number;
}

/** The same, in the units of timers. */
export interface RunLimits {
  maxRequests: number;
  timeoutMs: number;
  durationMs: number;
}

export const DEFAULT_LIMITS: RunLimits = { maxRequests: 10_000, timeoutMs: 10_000, durationMs: 600_000 };

/** Options of {@link checkCompany}. */
export interface CheckCompanyOptions {
  /** A domain, with its port if it has one, or an origin. Under `localhost` the checker hosts its own identity. */
  target: string;
  /** A hosted identity, for a public Company: its `client_id`, and a private JWK or JWKS whose public half it publishes. */
  identity?: { clientId: string; key: JsonObject } | undefined;
  /** `auto` submits each page's first form, which suits test accounts. The others need a person. */
  signIn?: SignInMode | undefined;
  /** Tells the person where to sign in, with `browser` and `device`. */
  onSignIn?: ((prompt: SignInPrompt) => void) | undefined;
  /** Without one, nothing is changed at the Company. */
  scenario?: Scenario | undefined;
  /** Default: all that are on offer. To name one that is not is an error in the report. */
  versions?: readonly string[] | undefined;
  /** The ids of checks, or their subjects, such as `session`. Default: all. */
  only?: readonly string[] | undefined;
  limits?: Partial<CheckLimits> | undefined;
  network?: NetworkOptions | undefined;
  /** Called after each check. */
  onProgress?: ((result: CheckResult, done: number, total: number) => void) | undefined;
  /** Gets what a check threw by a fault of the checker's own. That check is skipped, and the run goes on. */
  onError?: ((error: unknown) => void) | undefined;
}
