import { z } from "zod";
import { serializeChallenge } from "../../protocol/challenges.ts";
import { ASSERTION_ALGORITHMS } from "../../protocol/session-jwt.ts";
import { SECOND } from "../../protocol/time.ts";
import { findClient } from "../clients/identities.ts";
import { CLOCK_SKEW, checkTimes, type Jwt, readJwt, typeOf } from "../clients/jwt.ts";
import type { Client } from "../clients/metadata.ts";
import { admit, type Failure, spendJti, verifying } from "../clients/verification.ts";
import type { Parameters } from "../http/body.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";

const ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
const INVALID_CLIENT = { step: "client", code: "invalid_client" } as const;

/** RFC 7523 §3, and what 4.1 adds. */
const assertionClaims = z.object({
  iss: z.string(),
  sub: z.string(),
  aud: z.union([z.string(), z.array(z.string())]),
  iat: z.number().optional(),
  exp: z.number(),
  nbf: z.number().optional(),
  jti: z.string().min(1),
});
const FORMAT = { name: "The client assertion", algorithms: ASSERTION_ALGORITHMS, claims: assertionClaims };

/** What versions differ in when a client authenticates. */
export interface ClientRules extends Pick<Failure, "tellsOutage"> {
  maxMinutes: number;
  /** RFC 7523 alone lets `aud` be the endpoint's URL or a list, and `iat` be left out. */
  followsRfcAlone: boolean;
  failureStatus: number;
}

const CORE_RULES: ClientRules = {
  maxMinutes: 5,
  followsRfcAlone: false,
  failureStatus: 400,
  // 4.1 follows the Client ID Metadata Document draft, which has 503 for a document that is out of reach just now.
  tellsOutage: true,
};

/** 4.1: `private_key_jwt`. Only an ordinary MCP client, which has no key, may merely name itself. */
export function authenticateClient(
  exchange: Exchange,
  form: Parameters,
  rules: ClientRules = CORE_RULES,
): Promise<Client> {
  const { company, source } = exchange;
  return verifying(exchange, failureFor(exchange, rules), async () => {
    // RFC 7521 §4.2.1. No client here has a secret, with an assertion or without.
    if (form.optional("client_secret") || triesBasic(exchange)) {
      throw new Unverified("Send no client_secret, and no Basic credentials. Authenticate with a client_assertion.");
    }
    const keyless = await findKeylessClient(exchange, form);
    if (keyless) return keyless;

    const assertion = readAssertion(exchange, form, rules);
    const { iss, exp } = assertion.claims;
    const client = await company.clients.find(iss, source);
    if (client.authMethod !== "private_key_jwt") {
      throw new Unverified("The client metadata's token_endpoint_auth_method must be private_key_jwt.");
    }
    await company.clients.checkSignature(client, assertion, source);
    await admit(exchange, client.identity);

    exchange.trace = exchange.trace.about({ clientId: iss });
    await spendJti(exchange, iss, assertion, exp + CLOCK_SKEW, [["requestsPerClient", iss]]);
    exchange.trace.ok("client", `Verified the client assertion of ${client.identity.domain}`);
    return client;
  });
}

async function findKeylessClient(exchange: Exchange, form: Parameters): Promise<Client | undefined> {
  const { settings, limiter } = exchange.company;
  const clientId = form.optional("client_id");
  if (!clientId || !settings.servesMcpClients || form.optional("client_assertion")) return undefined;
  const client = await findClient(exchange, clientId);
  if (client.authMethod !== "none") return undefined;
  await admit(exchange, client.identity);
  // Anyone can name it, so this counts against the address, where it cannot harm the client's other users.
  await limiter.spend(["unverifiedRequests", "keyless", exchange.source]);
  return client;
}

/** RFC 6749 §5.2. A 401 needs a challenge, and an assertion has no scheme to name, so only Basic gets one. */
function failureFor(exchange: Exchange, { failureStatus, tellsOutage }: ClientRules): Failure {
  const failure = { ...INVALID_CLIENT, status: failureStatus, tellsOutage };
  if (!triesBasic(exchange)) return failure;
  const challenge = serializeChallenge("Basic", { realm: exchange.company.settings.origin });
  return { ...failure, status: 401, headers: { "www-authenticate": challenge } };
}

function triesBasic({ request }: Exchange): boolean {
  return /^basic /i.test(request.headers.get("authorization") ?? "");
}

function readAssertion(
  { company, url }: Exchange,
  form: Parameters,
  rules: ClientRules,
): Jwt<z.infer<typeof assertionClaims>> {
  const { origin, paths, limits } = company.settings;
  const compact = form.optional("client_assertion");
  if (!compact || form.optional("client_assertion_type") !== ASSERTION_TYPE) {
    throw new Unverified(`Send a client_assertion, with client_assertion_type ${ASSERTION_TYPE}.`);
  }

  const assertion = readJwt(compact, FORMAT, limits.jwtBytes);
  const { iss, sub, aud, exp } = assertion.claims;
  // RFC 8725 §3.11: a JWT that says it is something else is no assertion.
  if (![undefined, "jwt", "client-authentication+jwt"].includes(typeOf(assertion.header))) {
    throw new Unverified("The client assertion's typ must be client-authentication+jwt or JWT, or be left out.");
  }
  if (sub !== iss || (form.optional("client_id") ?? iss) !== iss) {
    throw new Unverified("The client assertion's iss and sub must both be the client_id.");
  }
  // A list that names anyone else could be replayed here by them.
  const [named, own] = [[aud].flat(), [origin, origin + paths.token, origin + url.pathname]];
  const isOwn = named.length > 0 && named.every((each) => own.includes(each));
  if (rules.followsRfcAlone ? !isOwn : aud !== origin)
    throw new Unverified(`The client assertion's aud must be the issuer, ${origin}.`);
  const now = company.clock();
  const iat = assertion.claims.iat ?? (rules.followsRfcAlone ? now / SECOND : undefined);
  if (iat === undefined) throw new Unverified("The client assertion's iat is missing.");
  checkTimes(assertion.name, { ...assertion.claims, iat }, now);
  if (exp - iat > rules.maxMinutes * 60)
    throw new Unverified(`The client assertion's exp is over ${rules.maxMinutes} minutes after its iat.`);
  return assertion;
}
