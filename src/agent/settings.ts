import type { Budget } from "../net/network.ts";
import { parseOwnOrigin, UrlPolicy } from "../net/policy.ts";
import { misconfigured } from "../protocol/errors.ts";
import { withDefaults } from "../protocol/numbers.ts";
import { SECOND } from "../protocol/time.ts";
import type { AgentOptions, Limits } from "./options.ts";

const DEFAULT_LIMITS: Limits = {
  metadataBytes: 100_000,
  metadataSeconds: 5,
  descriptionBytes: 32 * 1024 * 1024,
  responseBytes: 8 * 1024 * 1024,
  requestSeconds: 30,
  waitSeconds: 10,
  jsonDepth: 64,
};

const DEFAULT_PREFIX = "/poppy/agent";

export const CLIENT_DOCUMENT = "client.json";

/** The options, checked and with their defaults. */
export interface Settings {
  origin: string;
  name: string;
  logoUrl: string | undefined;
  clientId: string;
  /** Whether someone else serves the metadata and keys. */
  isHosted: boolean;
  jwksUri: string;
  /** Where Companies send the browser, and where it reaches this Agent. They differ only with a hosted identity. */
  redirectUri: string;
  callbackUri: string;
  signInUri: string;
  currentUser: AgentOptions<unknown>["currentUser"];
  limits: Limits;
  budgets: Record<"metadata" | "issuer" | "description" | "api", Budget>;
}

export function readSettings(options: AgentOptions<unknown>): Settings {
  const url = parseOwnOrigin(options.origin);
  const { name, logoUrl, currentUser, identity } = options;
  if (typeof name !== "string" || name.trim() === "") throw misconfigured("name must be the Agent's name.");
  const urls = { logoUrl, ...(identity && { "identity.clientId": String(identity.clientId) }) };
  for (const [option, value] of Object.entries(urls)) {
    const objection = value === undefined ? undefined : new UrlPolicy(url).objection(value);
    if (objection) throw misconfigured(`${option} ${objection}.`);
  }

  const base = url.origin + readPrefix(options.prefix);
  const limits = withDefaults("limits", DEFAULT_LIMITS, options.limits);
  const budget = (size: keyof Limits, time: keyof Limits): Budget => {
    return { name: size, timeName: time, maxBytes: limits[size], timeoutMs: limits[time] * SECOND };
  };
  return {
    origin: url.origin,
    name,
    logoUrl,
    clientId: identity?.clientId ?? `${base}/${CLIENT_DOCUMENT}`,
    isHosted: !!identity,
    jwksUri: `${base}/jwks.json`,
    redirectUri: identity?.redirectUri ?? `${base}/callback`,
    callbackUri: `${base}/callback`,
    signInUri: `${base}/sign-in`,
    currentUser,
    limits,
    budgets: {
      metadata: budget("metadataBytes", "metadataSeconds"),
      issuer: budget("metadataBytes", "requestSeconds"),
      description: budget("descriptionBytes", "requestSeconds"),
      api: budget("responseBytes", "requestSeconds"),
    },
  };
}

function readPrefix(prefix = DEFAULT_PREFIX): string {
  // No segment of dots alone, which a URL would resolve away.
  if (typeof prefix === "string" && /^(\/(?!\.+(\/|$))[\w.~-]+)+$/.test(prefix)) return prefix;
  throw misconfigured(
    `prefix must be a path without a slash at its end, such as "${DEFAULT_PREFIX}", not "${prefix}".`,
  );
}
