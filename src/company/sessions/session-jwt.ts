import { SESSION_HEADER, SESSION_TYPE, type SessionClaims, sessionClaims } from "../../protocol/session-jwt.ts";
import { isSignedBy, type Jwt, readJwt } from "../clients/jwt.ts";
import type { Client } from "../clients/metadata.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { checkBinding } from "./request-binding.ts";

const FORMAT = { name: "The Session JWT", type: SESSION_TYPE, algorithms: ["ES256"], claims: sessionClaims };

export interface VerifiedSessionJwt {
  client: Client;
  jwt: Jwt<SessionClaims>;
}

/** 5.2 and 5.3, as far as they need no stored state. The checks that cost nothing come before any fetch. */
export async function verifySessionJwt(exchange: Exchange, tokenHash: string | undefined): Promise<VerifiedSessionJwt> {
  const { request, source, company } = exchange;
  const { identifier, limits } = company.settings;
  const compact = request.headers.get(SESSION_HEADER);
  if (!compact) throw new Unverified(`The ${SESSION_HEADER} header is missing.`);

  const jwt = readJwt(compact, FORMAT, limits.jwtBytes, company.jwtHeaders);
  const delegation = jwt.header.poppy_dlg;
  if (typeof delegation !== "string") throw new Unverified("The Session JWT has no delegation in poppy_dlg.");
  if (jwt.claims.aud !== identifier) throw new Unverified(`The Session JWT's aud must be ${identifier}.`);
  checkBinding(exchange, jwt, tokenHash);

  const client = await company.clients.find(jwt.claims.iss, source);
  const delegated = await company.delegations.verify(delegation, client, source, company.clock());
  if (jwt.header.kid !== delegated.thumbprint) {
    throw new Unverified("The Session JWT's kid must be the thumbprint of the delegated key.");
  }
  if (jwt.claims.iat > delegated.claims.exp)
    throw new Unverified("The Session JWT was signed after its delegation's exp.");
  if (!(await isSignedBy(jwt, delegated.key)))
    throw new Unverified("The Session JWT was not signed by the delegated key.");
  return { client, jwt };
}
