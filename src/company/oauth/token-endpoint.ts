import { type Parameters, readForm } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import { type AuthenticatedClient, authenticateClient } from "./authenticate.ts";
import { redeemCode } from "./code-grant.ts";
import { oauthError } from "./errors.ts";
import { refresh } from "./refresh-grant.ts";
import type { TokenResponse } from "./tokens.ts";

type GrantHandler = (exchange: Exchange, client: AuthenticatedClient, form: Parameters) => Promise<TokenResponse>;

export const GRANTS: ReadonlyMap<string, GrantHandler> = new Map([
  ["authorization_code", redeemCode],
  ["refresh_token", refresh],
]);

export async function issueTokens(exchange: Exchange): Promise<Response> {
  const form = await readForm(exchange, "token");
  const grant = GRANTS.get(form.required("grant_type"));
  if (!grant) {
    throw oauthError("token", "unsupported_grant_type", `grant_type must be one of: ${[...GRANTS.keys()].join(", ")}.`);
  }
  const client = await authenticateClient(exchange, form);
  return json(await grant(exchange, client, form), 200, { pragma: "no-cache" });
}
