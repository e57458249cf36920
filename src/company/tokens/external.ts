import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as oauth from "oauth4webapi";
import { z } from "zod";
import { messageOf } from "../../protocol/errors.ts";
import { parseScopes } from "../../protocol/scopes.ts";
import type { Clock } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import { CLOCK_SKEW, typeOf } from "../clients/jwt.ts";
import { Unavailable } from "../http/errors.ts";
import type { Provider } from "../login/provider.ts";
import { servedOrigins } from "../settings/origins.ts";
import type { Settings } from "../settings.ts";
import type { ExternalIssuer } from "../sign-in-options.ts";
import type { Access } from "./access.ts";

const ALGORITHMS = [
  "RS256",
  "RS384",
  "RS512",
  "PS256",
  "PS384",
  "PS512",
  "ES256",
  "ES384",
  "ES512",
  "EdDSA",
  "Ed25519",
];

const ABOUT_THE_TOKEN = ["unsupported_token_type", "invalid_token"];

const textOrList = z.union([z.string(), z.array(z.string())]);
/** RFC 9068 and RFC 7662, and the other names that common servers use. */
const tokenClaims = z.object({
  // It is an account's ID, with the same bound. A far longer one would not fit in a PostgreSQL index.
  sub: z.string().min(1).max(256),
  client_id: z.string().optional(),
  azp: z.string().optional(),
  aud: textOrList.optional(),
  scope: textOrList.optional(),
  scp: textOrList.optional(),
  // How common servers mark their ID tokens and refresh tokens.
  typ: z
    .string()
    .regex(/^(?!(id|refresh|offline|logout)$)/i)
    .optional(),
  token_use: z.enum(["access", "access_token"]).optional(),
  at_hash: z.never().optional(),
  // A token bound in a way that we cannot check must not pass as unbound.
  cnf: z.object({ jkt: z.string() }).optional(),
});

/** Reads the access tokens of an external issuer: JWTs by its keys, and others by introspection. */
export class ExternalTokens {
  readonly #provider: Provider;
  readonly #options: ExternalIssuer;
  readonly #settings: Settings;
  readonly #clock: Clock;
  #keys: { uri: string; get: JWTVerifyGetKey } | undefined;

  constructor(provider: Provider, options: ExternalIssuer, settings: Settings, clock: Clock) {
    this.#provider = provider;
    this.#options = options;
    this.#settings = settings;
    this.#clock = clock;
  }

  async read(token: string): Promise<Access | undefined> {
    if (token === "" || token.length > this.#settings.limits.jwtBytes) return undefined;
    const isJwt = /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/.test(token);
    const { data: claims } = tokenClaims.safeParse(await (isJwt ? this.#verify(token) : this.#introspect(token)));
    const clientId = claims?.client_id ?? claims?.azp;
    // A client's token for itself has no account.
    if (!claims || !clientId || claims.sub === clientId) return undefined;
    const scopes = parseScopes([claims.scope ?? claims.scp ?? []].flat().join(" "));
    // An ID token has no scope, and a sign-in always grants one (4.7).
    if (scopes.length === 0) return undefined;
    return {
      clientId,
      account: claims.sub,
      scopes: scopes.filter((scope) => this.#settings.scopes.has(scope)),
      jkt: claims.cnf?.jkt,
      isFor: (resource) => this.#isFor([claims.aud ?? []].flat(), resource),
    };
  }

  /** 4.5 and 7: a token that names a service of ours works only there, whatever else it names. */
  #isFor(audiences: string[], resource: string | undefined): boolean {
    const named = this.#settings.services
      .flatMap((service) => service.resource ?? [])
      .filter((each) => audiences.includes(each));
    if (resource !== undefined || named.length > 0) return named.length === 1 && named[0] === resource;
    const { audience } = this.#options;
    if (audience !== undefined) return audiences.includes(audience);
    return (
      audiences.length === 0 ||
      servedOrigins(this.#settings).some((own) => audiences.includes(own) || audiences.includes(`${own}/`))
    );
  }

  async #verify(token: string): Promise<unknown> {
    const { issuer, jwks_uri: uri } = await this.#provider.metadata();
    if (!uri) return this.#introspect(token);
    if (!parseUrl(uri)) throw new Unavailable(`The jwks_uri of ${issuer} is not a URL.`);
    if (this.#keys?.uri !== uri)
      this.#keys = { uri, get: createRemoteJWKSet(new URL(uri), { [customFetch]: this.#provider.fetch }) };
    const rules = { issuer, algorithms: ALGORITHMS, requiredClaims: ["exp", "aud"], clockTolerance: CLOCK_SKEW };
    try {
      const jwt = await jwtVerify(token, this.#keys.get, { ...rules, currentDate: new Date(this.#clock()) });
      // RFC 8725 §3.11: a JWT that says it is something else is no access token.
      return [undefined, "jwt", "at+jwt"].includes(typeOf(jwt.protectedHeader)) ? jwt.payload : undefined;
    } catch (cause) {
      const isOutage =
        cause instanceof errors.JWKSInvalid ||
        cause instanceof errors.JWKSTimeout ||
        Object(cause).code === errors.JOSEError.code;
      if (isOutage || cause instanceof Unavailable)
        throw new Unavailable(`The issuer's keys: ${messageOf(cause)}`, { cause });
      return undefined;
    }
  }

  async #introspect(token: string): Promise<unknown> {
    const { introspection } = this.#options;
    if (!introspection) return undefined;
    const { server, client, authentication, how } = await this.#provider.asClient(
      introspection.clientId,
      introspection.clientSecret,
    );
    try {
      const hinted = { ...how, additionalParameters: { token_type_hint: "access_token" } };
      const sent = await oauth.introspectionRequest(server, client, authentication, token, hinted);
      const answer = await oauth.processIntrospectionResponse(server, client, sent);
      // A refresh token is "active" too. It shows by another type, or by having neither a type nor an audience.
      const type = answer.token_type ?? (answer.aud ? "bearer" : "");
      return answer.active && /^(bearer|dpop|access_token)$/i.test(type) ? answer : undefined;
    } catch (error) {
      // Some servers refuse a malformed token, where RFC 7662 has them call it inactive. That is no outage.
      if (error instanceof oauth.ResponseBodyError && ABOUT_THE_TOKEN.includes(error.error)) return undefined;
      throw new Unavailable(`Introspection at ${server.issuer} failed: ${messageOf(error)}`);
    }
  }
}
