import { sha256 } from "../../../protocol/ids.ts";
import { parseScopes } from "../../../protocol/scopes.ts";
import { SECOND } from "../../../protocol/time.ts";
import type { Step } from "../../../protocol/trace.ts";
import type { Grant } from "../../../storage/company/grants.ts";
import type { LiveSession } from "../../../storage/company/session-tokens.ts";
import { typeOf } from "../../clients/jwt.ts";
import type { Client } from "../../clients/metadata.ts";
import { verifying } from "../../clients/verification.ts";
import type { Parameters } from "../../http/body.ts";
import { invalidRequest, ProtocolError, Unverified } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { oauthError } from "../../oauth/errors.ts";
import { provedKey } from "../../oauth/proofs.ts";
import { chooseService } from "../../oauth/resources.ts";
import type { ReadWanted, TokenResponse, Wanted } from "../../oauth/tokens.ts";
import { expandScopes } from "../../settings/scopes.ts";
import { readAssertion, spendAssertion, userClaims } from "./assertions.ts";
import { schemeAt } from "./callers.ts";
import { type Draft, prefixOf } from "./draft.ts";
import {
  accountMismatch,
  type Binding,
  findOwnSession,
  invalidSession,
  issueSessionToken,
  startSession,
  tieSession,
} from "./sessions.ts";

const INVALID_GRANT = { step: "session", status: 400, code: "invalid_grant" } as const;

/** 4.2: starts or renews a Session. Its token is signed out, and a Session that is signed in stays so. */
export async function redeemAssertion(
  draft: Draft,
  exchange: Exchange,
  client: Client,
  form: Parameters,
): Promise<TokenResponse> {
  const { company, source } = exchange;
  const { clientId } = client.identity;
  const binding = await readBinding(draft, exchange, client, {}, form, "session");
  const userId = await verifying(exchange, INVALID_GRANT, () => verifyUser(draft, exchange, client, form));
  const id = form.optional("session_id");
  await company.limiter.spend(["requestsPerUser", clientId, userId]);
  // Anyone can make up Agents and User IDs, and each Session is stored.
  if (!id) await company.limiter.spend(["newSessions", source]);
  const session = await (id
    ? findOwnSession(draft, company, { id, clientId, userId })
    : startSession(draft, company, { clientId, userId }));
  return issueSessionToken(draft, exchange, session, binding);
}

/** Gives the User ID that the Session assertion vouches for. */
async function verifyUser(draft: Draft, exchange: Exchange, client: Client, form: Parameters): Promise<string> {
  const { settings, clients } = exchange.company;
  const name = "The Session assertion";
  const rules = { audience: draft.sessionAudience(settings), maxSeconds: draft.assertionMinutes * 60 };
  const jwt = readAssertion(exchange, form.optional("assertion"), { name, claims: userClaims, ...rules });
  const { iss, sub } = jwt.claims;
  // RFC 8725 §3.11 and §3.12: the same keys sign browser assertions, delegations and client assertions.
  if ((typeOf(jwt.header) ?? "jwt") !== "jwt") throw new Unverified(`${name}'s typ must be JWT, or be left out.`);
  if (iss !== client.identity.clientId) throw new Unverified(`${name}'s iss must be the client_id.`);
  if (sub === iss) throw new Unverified(`${name}'s sub must be a User ID, and not the client_id.`);
  await clients.checkSignature(client, jwt, exchange.source);
  await spendAssertion(exchange, jwt);
  return sub;
}

/** 4.3: `resource` decides whether the token is bound to the proof's key, or is a Bearer token for one MCP server. */
async function readBinding(
  draft: Draft,
  exchange: Exchange,
  client: Client,
  held: Partial<Grant>,
  form: Parameters,
  step: Step,
): Promise<Binding> {
  if (client.authMethod !== "private_key_jwt") {
    throw new ProtocolError("client", 401, "invalid_client", "Only a client with private_key_jwt can have a Session.");
  }
  const service = chooseService(exchange.company.settings, client, held, form, step);
  if (service && !service.versions.includes(draft.version)) {
    throw oauthError(step, "invalid_target", `That resource is not in the document of ${draft.version}.`);
  }
  const key = await provedKey(exchange);
  // RFC 9449 §10. An Account Token is tied to no key (4.8).
  if (held.jkt && key !== held.jkt && step !== "refresh") {
    throw oauthError("dpop", "invalid_grant", "This needs a DPoP proof from the key that the sign-in began with.");
  }
  if (schemeAt(service) === "Bearer") return { resource: service?.resource, jkt: undefined };
  if (key) return { resource: service?.resource, jkt: key };
  throw oauthError("dpop", "invalid_dpop_proof", "Send a DPoP proof, or name an MCP server in resource.");
}

/** 4.5, 4.6 and 4.8: what the core's grants give when they are used for a Session. */
export function wantSessionToken(draft: Draft): ReadWanted {
  return async (exchange, client, held, form, step) => {
    const { company } = exchange;
    const binding = await readBinding(draft, exchange, client, held, form, step);
    const id = form.optional("session_id");
    const owner = { clientId: client.identity.clientId, userId: held.userId };
    const session = id ? await findOwnSession(draft, company, { ...owner, id }) : undefined;
    const userId = session?.userId ?? held.userId;
    if (userId === undefined) throw invalidRequest(step, "session_id is missing. Start a Session first.");

    const wanted = wantInSession(draft, exchange, session ?? userId, binding, form.optional("scope"));
    if (held.account !== undefined) wanted.checkAccount?.(held.account);
    // A sign-in of a later version has no User ID until now.
    if (held.id && held.userId === undefined && !(await company.store.sessionTokens.tieGrant(held.id, userId))) {
      throw invalidSession();
    }
    return wanted;
  };
}

/** 4.4. `target` is the Session to sign in, or the User ID to start one for. `scope` narrows the Session Token. */
export function wantInSession(
  draft: Draft,
  exchange: Exchange,
  target: LiveSession | string,
  binding: Binding,
  scope?: string,
): Wanted {
  const { company } = exchange;
  const [existing, userId] = typeof target === "string" ? [undefined, target] : [target, target.userId];
  const asked = scope === undefined ? undefined : expandScopes(company.settings.scopeGroups, parseScopes(scope));
  return {
    jkt: undefined,
    refreshPrefix: prefixOf(draft, "accountToken"),
    userId,
    checkAccount(account) {
      if ((existing?.account ?? account) !== account) throw accountMismatch();
    },
    async mint(grant, granted, refresh_token) {
      // Before the code is spent, so that the account which loses a race is left with no sign-in that nobody holds.
      if (existing) await tieSession(company, existing, grant.account);
      return {
        hashes: { refreshHash: await sha256(refresh_token) },
        async respond() {
          const session = existing ?? (await startSession(draft, company, { clientId: grant.clientId, userId }));
          const scopes = granted.filter((name) => asked?.includes(name) ?? true);
          return {
            ...(await issueSessionToken(draft, exchange, session, binding, { grant, scopes })),
            refresh_token,
            refresh_token_expires_in: Math.ceil((grant.expiresAt - company.clock()) / SECOND),
          };
        },
      };
    },
  };
}
