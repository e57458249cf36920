import { DEVICE_GRANT, MEDIATED_GRANT, type SignInType } from "../../protocol/grants.ts";
import type { Outgoing } from "../../protocol/messages.ts";
import type { Client } from "../clients/metadata.ts";
import { type Parameters, readForm } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { jsonText } from "../http/responses.ts";
import type { Settings } from "../settings.ts";
import { authenticateClient } from "./authenticate.ts";
import { redeemCode } from "./code-grant.ts";
import { pollDevice } from "./device-grant.ts";
import { oauthError } from "./errors.ts";
import { draftAsked, type IssuerFormat } from "./format.ts";
import { signInMediated } from "./mediated-grant.ts";
import { refresh } from "./refresh-grant.ts";
import { type ReadWanted, type TokenResponse, wantAccessToken } from "./tokens.ts";

export interface GrantType {
  name: string;
  /** The sign-in that it belongs to. Without one it is always offered. */
  signIn?: SignInType;
  handle(exchange: Exchange, client: Client, form: Parameters, readWanted: ReadWanted): Promise<TokenResponse>;
}

const GRANTS: GrantType[] = [
  { name: "authorization_code", signIn: "direct", handle: redeemCode },
  { name: "refresh_token", handle: refresh },
  { name: DEVICE_GRANT, signIn: "device", handle: pollDevice },
  { name: MEDIATED_GRANT, signIn: "mediated", handle: signInMediated },
];

/** Those of `draft` come first, since two drafts may each have their own under one name. */
export function offeredGrants({ auth, editions }: Settings, draft?: IssuerFormat): GrantType[] {
  const all = [...(draft?.grants ?? []), ...GRANTS, ...editions.flatMap(({ issuer }) => issuer?.grants ?? [])];
  return all
    .filter(({ name }, index) => all.findIndex((other) => other.name === name) === index)
    .filter(({ signIn }) => !signIn || auth.signInTypes.has(signIn));
}

export async function issueTokens(exchange: Exchange): Promise<Outgoing> {
  const form = await readForm(exchange, "token");
  const draft = draftAsked(exchange, form);
  const offered = offeredGrants(exchange.company.settings, draft);
  const asked = form.required("grant_type");
  const grant = offered.find(({ name }) => name === asked);
  if (!grant) {
    throw oauthError(
      "token",
      "unsupported_grant_type",
      `grant_type must be one of: ${offered.map(({ name }) => name).join(", ")}.`,
    );
  }
  const client = await authenticateClient(exchange, form, draft?.clients);
  return jsonText(await grant.handle(exchange, client, form, draft?.readWanted ?? wantAccessToken), 200, {
    pragma: "no-cache",
  });
}
