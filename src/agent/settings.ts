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

const PREFIX = "/poppy/agent";

/** The options, checked and with their defaults. */
export interface Settings {
  origin: string;
  name: string;
  logoUrl: string | undefined;
  clientId: string;
  jwksUri: string;
  redirectUri: string;
  currentUser: AgentOptions["currentUser"];
  limits: Limits;
  budgets: Record<"metadata" | "issuer" | "description" | "api", Budget>;
}

export function readSettings(options: AgentOptions): Settings {
  const url = parseOwnOrigin(options.origin);
  const { name, logoUrl, currentUser } = options;
  if (typeof name !== "string" || name.trim() === "") throw misconfigured("name must be the Agent's name.");
  const logoObjection = logoUrl === undefined ? undefined : new UrlPolicy(url).objection(logoUrl);
  if (logoObjection) throw misconfigured(`logoUrl ${logoObjection}.`);

  const limits = withDefaults("limits", DEFAULT_LIMITS, options.limits);
  const budget = (size: keyof Limits, time: keyof Limits): Budget => {
    return { name: size, maxBytes: limits[size], timeoutMs: limits[time] * SECOND };
  };
  return {
    origin: url.origin,
    name,
    logoUrl,
    clientId: `${url.origin}${PREFIX}/client.json`,
    jwksUri: `${url.origin}${PREFIX}/jwks.json`,
    redirectUri: `${url.origin}${PREFIX}/callback`,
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
