import { sha256 } from "../../protocol/ids.ts";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { acceptedSchemes, invalidProof, invalidToken } from "./challenges.ts";
import { BadProof, verifyProof } from "./dpop.ts";

/** The token in a request's `Authorization`. */
export interface Presented {
  isDpop: boolean;
  value: string;
  hash: string;
}

/** What a live access token stands for, whoever issued it. */
export interface Access {
  clientId: string;
  clientName?: string | undefined;
  account: string;
  scopes: string[];
  /** Set for our own tokens. */
  grantId?: string | undefined;
  jkt: string | undefined;
  /** Whether it was issued for the service with this `resource`, or without one as the default token (4.5). */
  isFor(resource: string | undefined): boolean;
}

export async function presentedToken({ request }: Exchange): Promise<Presented | undefined> {
  const [, scheme, value = ""] = /^(bearer|dpop)(?: +(.*))?$/is.exec(request.headers.get("authorization") ?? "") ?? [];
  return scheme ? { isDpop: scheme.toLowerCase() === "dpop", value, hash: await sha256(value) } : undefined;
}

export async function findAccess({ company }: Exchange, presented: Presented): Promise<Access | undefined> {
  if (company.externalTokens) return company.externalTokens.read(presented.value);
  const token = await company.store.grants.findAccessToken(presented.hash, company.clock());
  if (!token) return undefined;
  const { id: grantId, clientId, clientName, account } = token.grant;
  const isFor: Access["isFor"] = (resource) => resource === token.resource;
  return { clientId, clientName, account, scopes: token.scopes, grantId, jkt: token.jkt, isFor };
}

/** Why this token may not be used in this request, if it may not. The caller decides when that is told. */
export async function objectionTo(
  exchange: Exchange,
  presented: Presented,
  access: Access | undefined,
): Promise<ProtocolError | undefined> {
  const { company, service } = exchange;
  const invalid = (description: string): ProtocolError => invalidToken(exchange, description);
  if (!access) return invalid("The access token is unknown, expired or revoked.");
  if (!access.isFor(service?.resource)) return invalid("The access token was not issued for this service.");

  const scheme = access.jkt ? "DPoP" : "Bearer";
  if (!acceptedSchemes(company.settings, service).includes(scheme))
    return invalid(`This service takes no ${scheme} token.`);
  if (presented.isDpop !== !!access.jkt) return invalid(`The access token must be sent with the scheme ${scheme}.`);
  if (!access.jkt) return undefined;
  try {
    const proved = await verifyProof(exchange, presented.hash);
    if (!proved) throw new BadProof("The DPoP header is missing.");
    return proved === access.jkt ? undefined : invalid("The access token is bound to another key.");
  } catch (error) {
    if (error instanceof BadProof) return invalidProof(exchange, error);
    throw error;
  }
}
