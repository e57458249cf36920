import { createHash, randomUUID } from "node:crypto";
import { calculateJwkThumbprint, createLocalJWKSet, EmbeddedJWK, jwtVerify } from "jose";
import type { AgentOptions, Connection } from "papaver/agent";
import { json, type MockCompany, openWorld, type Responder, refusal, type Sent } from "../support/mock-company.ts";

export type Draft = "0.1" | "0.2";
export const DRAFTS: Draft[] = ["0.1", "0.2"];
export const ASSERTION_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";
export const BOTH = ["poppy:read", "poppy:write"];
export const PASSWORD = "correct horse battery";

export interface Session {
  id: string;
  clientId: string;
  userId: string;
  /** The first account that it was signed in to. */
  account?: string;
  /** The Account Token's record, while it is signed in. */
  grant?: Grant;
  ended?: boolean;
}

interface Grant {
  clientId: string;
  userId: string;
  account: string;
  scopes: string[];
}

/** Whose request this is. */
export interface Caller {
  session: Session;
  /** None if the token is signed out. */
  account: string | undefined;
  scopes: string[];
}

interface Token {
  session: Session;
  grant: Grant | undefined;
  jkt: string | undefined;
  resource: string | undefined;
  expiresAt: number;
}

interface Service {
  /** Those that it needs. An empty list takes any sign-in, and none takes any Session. */
  scopes?: string[] | undefined;
  resource?: string | undefined;
  bearer?: boolean;
}

type Handler = (sent: Sent, caller: Caller) => Response | Promise<Response>;

const hash = (text: string) => createHash("sha256").update(text).digest("base64url");
const secret = (prefix: string) => `${prefix}_${randomUUID()}`;
const refuse = (error: string, status = 400, headers = {}): never => {
  throw json({ error }, status, headers);
};
export const tokenError = (status: number, error: string, more = "", headers = {}) =>
  new Response(null, { status, headers: { "www-authenticate": `DPoP error="${error}"${more}`, ...headers } });

/** Lets a check throw its answer. */
const answering =
  (respond: Responder): Responder =>
  async (sent) => {
    try {
      return await respond(sent);
    } catch (thrown) {
      if (thrown instanceof Response) return thrown;
      throw thrown;
    }
  };

/**
 * Sections 3 to 6 of Spec 0.1 or 0.2, written from the text, on top of a {@link MockCompany}, whose logs and queues of
 * answers it keeps. `mount` adds a route that takes Session Tokens.
 */
export class SessionTokenCompany {
  readonly sessions = new Map<string, Session>();
  readonly tokens = new Map<string, Token>();
  readonly accountTokens = new Map<string, Grant>();
  /** Every body that the token and mediated endpoints gave tokens in. */
  readonly issued: Record<string, unknown>[] = [];
  /** By URL, whether each MCP server supports DPoP. */
  readonly mcpServers = new Map<string, boolean>();
  readonly mediatedRequests: Sent[] = [];
  readonly auth: Record<string, unknown>;
  /** The nonces that proofs must have. */
  nonces: { issuer?: string; api?: string } = {};
  /** The account that the User signs in to next. */
  account = "ada's";
  /** The only `aud` that a client assertion may have. Default: the issuer. */
  clientAudience: string | undefined;
  rotates = false;
  wantsCode = false;
  deviceApproved = false;
  /** The `resource` that the OpenAPI API demands. */
  apiResource: string | undefined;
  readonly version: Draft;
  readonly company: MockCompany;
  readonly #now: () => number;
  readonly #fetchFromAgent: (url: string) => Promise<Response>;
  readonly #seen = new Set<string>();
  readonly #codes = new Map<string, Record<string, string>>();

  constructor(
    version: Draft,
    company: MockCompany,
    now: () => number,
    fetchFromAgent: (url: string) => Promise<Response>,
  ) {
    this.version = version;
    this.company = company;
    this.#now = now;
    this.#fetchFromAgent = fetchFromAgent;
    const { issuer, origin, domain, routes } = company;
    const fields = [
      { name: "email", label: "Email", secret: false },
      { name: "password", label: "Password", secret: true },
    ];
    this.auth = {
      issuer,
      direct: { scopes: [...BOTH, "addresses"] },
      device: { scopes: BOTH },
      mediated: { endpoint: `${issuer}/sign-in`, fields, scopes: ["poppy:read"] },
      custom_scopes: { addresses: "Manage saved addresses" },
    };
    Object.assign(company.poppy, { protocol_version: version, auth: this.auth, extensions: {} });
    Object.assign(company.issuerMetadata, {
      poppy_domains: [domain],
      device_authorization_endpoint: `${issuer}/device-code`,
      protected_resources: undefined,
      grant_types_supported: undefined,
    });
    const described = JSON.stringify(company.description).replace(/"(read|write)"/g, '"poppy:$1"');
    Object.assign(company.description, JSON.parse(described));
    routes.delete(`${origin}/.well-known/oauth-protected-resource`);
    routes.set(
      `${issuer}/token`,
      answering((sent) => this.#token(sent)),
    );
    routes.set(
      `${issuer}/revoke`,
      answering((sent) => this.#revoke(sent)),
    );
    routes.set(
      `${issuer}/device-code`,
      answering((sent) => this.#startDevice(sent)),
    );
    this.mount(`${issuer}/sign-in`, (sent, caller) => this.#mediate(sent, caller));

    const api = company.api;
    company.api = (sent) => {
      const scopes =
        sent.method !== "GET" ? ["poppy:write"] : sent.url.pathname.includes("/orders") ? ["poppy:read"] : undefined;
      return this.guard(api, { scopes, resource: this.apiResource })(sent);
    };
  }

  mount(url: string, handler: Handler, service: Service = {}) {
    this.company.routes.set(url, this.guard(handler, service));
  }

  /** 4.3 and 6. */
  guard(handler: Handler, { scopes: needs, resource, bearer }: Service = {}): Responder {
    return answering(async (sent) => {
      const [scheme, value = ""] = (sent.headers.get("authorization") ?? "").split(" ");
      const token = this.tokens.get(value);
      const isLive = token && token.expiresAt > this.#now() && !token.session.ended && token.resource === resource;
      if (!isLive || scheme !== (bearer ? "Bearer" : "DPoP") || !token.jkt !== !!bearer)
        return tokenError(401, "invalid_token");
      if (!bearer) {
        const proof = await this.#proof(sent, value);
        if (!proof || proof.jkt !== token.jkt) return tokenError(401, "invalid_dpop_proof");
        const nonce = this.nonces.api;
        if (nonce && proof.nonce !== nonce) return tokenError(401, "use_dpop_nonce", "", { "dpop-nonce": nonce });
      }
      const grant = token.session.grant && token.grant;
      const scopes = grant?.scopes ?? [];
      if (needs && !grant) return tokenError(403, "sign_in_required");
      if (needs?.some((scope) => !scopes.includes(scope)))
        return tokenError(403, "insufficient_scope", `, scope="${needs.join(" ")}"`);
      return handler(sent, { session: token.session, account: grant?.account, scopes });
    });
  }

  /** 4.5: the User approves at this authorization URL. Gives the code. */
  approve(url: string) {
    const code = secret("code");
    this.#codes.set(code, Object.fromEntries(new URL(url).searchParams));
    return code;
  }

  /** 4.9: the User disconnects the Agent in the account's settings. */
  disconnect() {
    this.accountTokens.clear();
    for (const session of this.sessions.values()) delete session.grant;
  }

  /** 4.1, 4.2 and 5: the claims and `typ` of a JWT that this client has signed, if it is valid and new. */
  async verify(jwt: string | undefined, clientId: string, audience: string, lifetime = 300) {
    try {
      const metadata = await (await this.#fetchFromAgent(clientId)).json();
      const keys = createLocalJWKSet(await (await this.#fetchFromAgent(metadata.jwks_uri)).json());
      const options = {
        issuer: clientId,
        clockTolerance: 5,
        currentDate: new Date(this.#now()),
        requiredClaims: ["sub", "iat", "exp"],
      };
      const { payload, protectedHeader } = await jwtVerify(jwt ?? "", keys, options);
      const isValid =
        metadata.client_id === clientId &&
        payload.aud === audience &&
        Number(payload.exp) - Number(payload.iat) <= lifetime;
      return isValid && this.#isNew(payload.jti) ? { claims: payload, typ: protectedHeader.typ } : undefined;
    } catch {
      return undefined;
    }
  }

  #isNew(jti = "") {
    return jti.length >= 22 && !this.#seen.has(jti) && !!this.#seen.add(jti);
  }

  async #proof(sent: Sent, token?: string) {
    const options = { typ: "dpop+jwt", algorithms: ["ES256"], currentDate: new Date(this.#now()), maxTokenAge: 60 };
    const verified = await jwtVerify(sent.headers.get("dpop") ?? "", EmbeddedJWK, options).catch(() => undefined);
    if (!verified) return undefined;
    const { htm, htu, ath, jti, nonce } = verified.payload;
    const isBound =
      htm === sent.method && htu === sent.url.origin + sent.url.pathname && ath === (token && hash(token));
    return isBound && this.#isNew(jti)
      ? { jkt: await calculateJwkThumbprint(verified.protectedHeader.jwk ?? {}), nonce }
      : undefined;
  }

  async #client({ form }: Sent) {
    const clientId = form.client_id ?? "";
    const isTyped = form.client_assertion_type === "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
    const audience = this.clientAudience ?? this.company.issuer;
    const verified = isTyped ? await this.verify(form.client_assertion, clientId, audience) : undefined;
    return verified?.claims.sub === clientId ? clientId : refuse("invalid_client", 401);
  }

  async #token(sent: Sent) {
    const { tokenRequests, tokenAnswers, issuer } = this.company;
    tokenRequests.push(sent);
    const answer = tokenAnswers.shift();
    if (answer) return typeof answer === "function" ? answer(sent) : answer;
    const { form } = sent;
    const clientId = await this.#client(sent);
    const jkt = await this.#binding(sent);
    const issue = (session: Session, grant?: Grant, more = {}) =>
      json(this.#issue(session, grant, jkt, form.resource, more));

    if (form.grant_type === ASSERTION_GRANT) {
      const verified = await this.verify(form.assertion, clientId, this.version === "0.1" ? `${issuer}/token` : issuer);
      if (!verified || verified.typ === "poppy-browser+jwt") return refusal("invalid_grant");
      return issue(this.#session(form.session_id, clientId, String(verified.claims.sub)));
    }
    if (form.grant_type === "refresh_token") {
      const grant = this.accountTokens.get(form.refresh_token ?? "");
      if (grant?.clientId !== clientId) return refusal("invalid_grant");
      const session = this.#signIn(this.#session(form.session_id, clientId, grant.userId), grant);
      if (this.rotates) this.accountTokens.delete(form.refresh_token ?? "");
      return issue(session, grant, this.rotates ? this.#accountToken(grant) : {});
    }

    const code = form.code ?? form.device_code ?? "";
    const asked = this.#codes.get(code);
    if (asked?.client_id !== clientId) return refusal("invalid_grant");
    const session = this.#session(form.session_id ?? "", clientId);
    if (form.grant_type === DEVICE_GRANT && !this.deviceApproved) return refusal("authorization_pending");
    this.#codes.delete(code);
    const isProven = asked.code_challenge_method === "S256" && asked.code_challenge === hash(form.code_verifier ?? "");
    if (form.grant_type !== DEVICE_GRANT && !(isProven && asked.redirect_uri === form.redirect_uri))
      return refusal("invalid_grant");
    const grant = this.#grant(session, form.grant_type === DEVICE_GRANT ? "device" : "direct", asked.scope);
    return issue(this.#signIn(session, grant), grant, this.#accountToken(grant));
  }

  /** 4.3: the key to bind a token to, or none for a Bearer token. */
  async #binding(sent: Sent) {
    const takesDpop = this.mcpServers.get(sent.form.resource ?? "");
    if (this.version === "0.2" && takesDpop === false) return undefined;
    if (this.version === "0.1" && takesDpop !== undefined && !sent.proof) {
      return sent.form.session_id || sent.form.refresh_token ? undefined : refuse("invalid_dpop_proof");
    }
    const proof = (await this.#proof(sent)) ?? refuse("invalid_dpop_proof");
    const nonce = this.nonces.issuer;
    return nonce && proof.nonce !== nonce ? refuse("use_dpop_nonce", 400, { "dpop-nonce": nonce }) : proof.jkt;
  }

  #session(id: string | undefined, clientId: string, userId?: string): Session {
    if (id === undefined) {
      const session = { id: `ses_${this.sessions.size + 1}`, clientId, userId: userId ?? "" };
      this.sessions.set(session.id, session);
      return session;
    }
    const session = this.sessions.get(id);
    const isTheirs = session?.clientId === clientId && session.userId === (userId ?? session.userId);
    return isTheirs && !session.ended ? session : refuse("invalid_session");
  }

  #scopes(type: string, scope = "") {
    const scopes = scope.split(" ");
    return scopes.every((each) => Object(this.auth[type]).scopes?.includes(each)) ? scopes : refuse("invalid_scope");
  }

  #grant({ clientId, userId }: Session, type: string, scope: string | undefined): Grant {
    return { clientId, userId, account: this.account, scopes: this.#scopes(type, scope) };
  }

  #signIn(session: Session, grant: Grant) {
    if ((session.account ?? grant.account) !== grant.account) refuse("account_mismatch");
    return Object.assign(session, { account: grant.account, grant });
  }

  #accountToken(grant: Grant) {
    const refresh_token = secret("pat");
    this.accountTokens.set(refresh_token, grant);
    return { refresh_token };
  }

  #issue(
    session: Session,
    grant: Grant | undefined,
    jkt: string | undefined,
    resource: string | undefined,
    more: object,
  ) {
    const access_token = secret("pst");
    this.tokens.set(access_token, { session, grant, jkt, resource, expiresAt: this.#now() + 3_600_000 });
    const state = { scope: grant?.scopes.join(" ") ?? "", session_id: session.id, signed_in: !!grant };
    const body = { access_token, token_type: jkt ? "DPoP" : "Bearer", expires_in: 3600, ...state, ...more };
    this.issued.push(body);
    return body;
  }

  async #revoke(sent: Sent) {
    this.company.revocations.push(sent);
    const clientId = await this.#client(sent);
    const grant = this.accountTokens.get(sent.form.token ?? "");
    if (grant && grant.clientId !== clientId) return refusal("invalid_grant");
    this.accountTokens.delete(sent.form.token ?? "");
    for (const session of this.sessions.values()) if (session.grant === grant) delete session.grant;
    return new Response(null);
  }

  async #startDevice(sent: Sent) {
    const client_id = await this.#client(sent);
    const device_code = secret("device");
    this.#codes.set(device_code, { client_id, scope: this.#scopes("device", sent.form.scope).join(" ") });
    const verification_uri = `${this.company.issuer}/device`;
    return json({ device_code, user_code: "WDJB-MJHT", verification_uri, expires_in: 600, interval: 5 });
  }

  /** 4.7. The one-time code is 123456. */
  async #mediate(sent: Sent, { session }: Caller) {
    this.mediatedRequests.push(sent);
    const { scope, credentials } = JSON.parse(sent.body);
    const grant = this.#grant(session, "mediated", scope);
    if (!credentials.email || credentials.password !== PASSWORD) return json({ status: "failed" });
    const complete = async ({ proof }: Sent) => {
      const jkt = await calculateJwkThumbprint(proof?.header.jwk ?? {});
      this.#signIn(session, grant);
      return json(this.#issue(session, grant, jkt, undefined, { status: "complete", ...this.#accountToken(grant) }));
    };
    if (!this.wantsCode) return complete(sent);

    const sign_in_id = `sgn_${this.mediatedRequests.length}`;
    const expires_at = new Date(this.#now() + 300_000).toISOString();
    const waiting = { status: "code_required", sign_in_id, code: { sent_to: "Text to 71" }, expires_at };
    this.mount(`${this.company.issuer}/sign-in/${sign_in_id}`, (next, caller) => {
      this.mediatedRequests.push(next);
      if (caller.session !== session) return json({ error: "sign_in_not_found" }, 404);
      return JSON.parse(next.body).code === "123456" ? complete(next) : json(waiting);
    });
    return json(waiting);
  }
}

/** Our Agent, and `shop.example` speaking only that draft. `draft` is its Session Token side. */
export function openDraft(version: Draft, options?: Partial<AgentOptions>) {
  const world = openWorld(options);
  const speak = (company: MockCompany) =>
    new SessionTokenCompany(version, company, world.now, (url) => world.agent.fetch(new Request(url)));
  const draft = speak(world.company);

  async function signIn(connection: Connection, scopes = BOTH, user = "ada") {
    const { url } = await connection.signIn({ scopes, type: "direct" });
    return world.comeBack(world.redirectFor(url, { code: draft.approve(url) }), user);
  }
  return {
    ...world,
    draft,
    speak,
    signIn,
    /** Ada, connected and signed in with both broad scopes. */
    async signedIn() {
      const connection = await world.connect();
      await signIn(connection);
      return connection;
    },
  };
}

export type DraftWorld = ReturnType<typeof openDraft>;
