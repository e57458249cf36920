import type { SignInType } from "../../protocol/grants.ts";
import { coversScopes, parseScopes } from "../../protocol/scopes.ts";
import { printable } from "../../protocol/text.ts";
import type { Step } from "../../protocol/trace.ts";
import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { expandScopes, scopesFor } from "../settings/scopes.ts";
import type { Settings } from "../settings.ts";
import { oauthError } from "./errors.ts";

/* What every type of sign-in checks. */

const STEPS: Record<SignInType, Step> = { direct: "sign_in", device: "device", mediated: "mediated" };

/** 3.2 and 4.1. It is asked at each step, since the answer may change while the customer decides. */
export async function checkMaySignIn(
  { company: { settings, blocklist } }: Exchange,
  client: Client,
  type: SignInType,
): Promise<void> {
  const refuse = (description: string): Error => oauthError(STEPS[type], "unauthorized_client", description);
  if (!settings.auth.signInTypes.has(type)) throw refuse("This Company does not offer this sign-in now.");
  const isMcpClient = client.authMethod === "none" && type === "direct" && settings.servesMcpClients;
  if (client.authMethod !== "private_key_jwt" && !isMcpClient)
    throw refuse("token_endpoint_auth_method must be private_key_jwt.");
  if ((await blocklist.has(client.identity)) || (await settings.admit(client.identity, type)) !== "accept")
    throw refuse("This Agent may not sign in this way here.");
}

/** 4.7. A group keeps its name. */
export function readRequestedScopes(settings: Settings, parameters: Parameters, type: SignInType): string[] {
  const refuse = (description: string): Error => oauthError(STEPS[type], "invalid_scope", description);
  const scopes = parseScopes(parameters.optional("scope"));
  if (scopes.length === 0) throw refuse("scope is missing.");
  const offered = scopesFor(settings.scopes, type);
  const other = scopes.find((scope) => !coversScopes(offered, expandScopes(settings.scopeGroups, [scope])));
  if (other === undefined) return scopes;
  throw refuse(
    settings.scopes.has(other) || settings.scopeGroups.has(other)
      ? `${other} cannot be had by ${type} sign-in.`
      : `There is no scope ${printable(other, 60)}.`,
  );
}
