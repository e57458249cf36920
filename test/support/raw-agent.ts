/* A Personal Agent made from the text of the protocol alone. It imports nothing of Papaver, so it shares no misreading. */
import { createHash, randomBytes } from "node:crypto";
import { base64url, calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from "jose";
import { type Fields, formOf, RawBrowser } from "./raw-browser.ts";
import { type Fetch, localFetch, serve } from "./server.ts";

export const random = () => randomBytes(32).toString("base64url");
export const hash = (text: string) => createHash("sha256").update(text).digest("base64url");

export interface Key {
  alg: "ES256" | "PS384";
  kid: string;
  jwk: JWK;
  privateKey: CryptoKey;
}

export async function makeKey(alg: Key["alg"] = "ES256"): Promise<Key> {
  const { publicKey, privateKey } = await generateKeyPair(alg, { extractable: true });
  const jwk = await exportJWK(publicKey);
  return { alg, kid: await calculateJwkThumbprint(jwk), jwk, privateKey };
}

/** What to change in a valid JWT. A member that is `undefined` is left out. */
export interface Spoil {
  header?: Record<string, unknown>;
  claims?: Record<string, unknown>;
  key?: Key;
}

/** Signs with Web Crypto, because jose refuses to write a header that is wrong. */
export async function signJwt(key: Key, header: object, claims: object, spoil: Spoil = {}) {
  const { alg, privateKey } = spoil.key ?? key;
  const input = [
    { alg, kid: key.kid, ...header, ...spoil.header },
    { ...claims, ...spoil.claims },
  ]
    .map((part) => base64url.encode(JSON.stringify(part)))
    .join(".");
  const algorithm = alg === "ES256" ? { name: "ECDSA", hash: "SHA-256" } : { name: "RSA-PSS", saltLength: 48 };
  const signature = await crypto.subtle.sign(algorithm, privateKey, Buffer.from(input));
  return `${input}.${base64url.encode(new Uint8Array(signature))}`;
}

export async function replyOf(response: Response) {
  const text = await response.text();
  const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
  return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
}
export type Reply = Awaited<ReturnType<typeof replyOf>>;

export interface RawAgentOptions {
  name?: string;
  alg?: Key["alg"];
  clock?: () => number;
  fetch?: Fetch;
  /** With it no server is started, and the test hands requests to `answer`. */
  origin?: string;
}

export async function startRawAgent(options: RawAgentOptions = {}) {
  const server = options.origin ? undefined : await serve(options.name ?? "agent", (request) => agent.answer(request));
  const agent: RawAgent = new RawAgent(options.origin ?? server?.origin ?? "", await makeKey(options.alg), options);
  return Object.assign(agent, { close: async () => server?.close() });
}

export class RawAgent {
  readonly origin: string;
  readonly clientId: string;
  readonly redirectUri: string;
  readonly fetch: Fetch;
  readonly #clock: () => number;
  /** Signs delegations and assertions. */
  key: Key;
  /** The two documents that it serves. A test may change them. */
  metadata: Record<string, unknown>;
  jwks: { keys: object[] };
  /** Answers for a path in place of those documents. */
  readonly routes = new Map<string, () => Response | Promise<Response>>();
  /** The paths that it has been asked for. */
  readonly served: string[] = [];

  constructor(origin: string, key: Key, { clock = Date.now, fetch = localFetch }: RawAgentOptions) {
    this.origin = origin;
    this.clientId = `${origin}/client.json`;
    this.redirectUri = `${origin}/callback`;
    this.fetch = fetch;
    this.#clock = clock;
    this.key = key;
    this.jwks = { keys: [{ ...key.jwk, kid: key.kid }] };
    this.metadata = {
      client_id: this.clientId,
      client_name: "Raw Agent",
      jwks_uri: `${origin}/jwks.json`,
      redirect_uris: [this.redirectUri],
      token_endpoint_auth_method: "private_key_jwt",
    };
  }

  /** Unix seconds. */
  now() {
    return Math.floor(this.#clock() / 1000);
  }

  async answer(request: Request) {
    const { pathname } = new URL(request.url);
    this.served.push(pathname);
    const document = { "/client.json": this.metadata, "/jwks.json": this.jwks }[pathname];
    return this.routes.get(pathname)?.() ?? (document ? Response.json(document) : new Response(null, { status: 404 }));
  }

  /** 4.1. */
  assertion(aud: string, spoil?: Spoil) {
    const [iss, iat] = [this.clientId, this.now()];
    return signJwt(this.key, {}, { iss, sub: iss, aud, iat, exp: iat + 60, jti: random() }, spoil);
  }

  /** 5.2. */
  delegation(delegated: Key, spoil?: Spoil) {
    const iat = this.now();
    const claims = { iss: this.clientId, cnf: { jwk: delegated.jwk }, iat, exp: iat + 3600, jti: random() };
    return signJwt(this.key, { typ: "poppy-delegation+jwt" }, claims, spoil);
  }

  /** 3: reads a Company's documents. A version other than the well-known one is found by `supported_versions`. */
  async discover(origin: string, version?: string) {
    const get = async (url: string) => {
      const reply = await replyOf(await this.fetch(url));
      return reply.status === 200 ? reply.body : undefined;
    };
    const wellKnown = await get(`${origin}/.well-known/poppy.json`);
    const isListed = version !== undefined && version !== wellKnown.protocol_version;
    const poppy = isListed ? await get(wellKnown.supported_versions[version]) : wellKnown;
    const resource = await get(`${origin}/.well-known/oauth-protected-resource`);
    const [server] = resource?.authorization_servers ?? [];
    const issuer = server && (await get(`${server}/.well-known/oauth-authorization-server`));
    const openapi = poppy.apis && (await get(poppy.apis.find((api: { type: string }) => api.type === "openapi").url));
    return { poppy, resource, issuer, openapi, identifier: server ?? origin, api: openapi?.servers[0].url };
  }

  /** A new User, in a new Session at the Company. */
  async visit(origin: string, version?: string) {
    return new RawUser(this, await this.discover(origin, version), await makeKey());
  }
}

export interface CallOptions {
  json?: unknown;
  body?: BodyInit;
  /** Laid over the valid ones. `undefined` removes one. */
  headers?: Record<string, string | undefined>;
  session?: Spoil;
  delegation?: Spoil;
}

export class RawUser {
  readonly agent: RawAgent;
  readonly company: Awaited<ReturnType<RawAgent["discover"]>>;
  readonly browser: RawBrowser;
  /** The delegated key. */
  key: Key;
  userId = random();
  sid = random();
  accessToken: string | undefined;
  refreshToken: string | undefined;

  constructor(agent: RawAgent, company: RawUser["company"], key: Key) {
    this.agent = agent;
    this.company = company;
    this.key = key;
    this.browser = new RawBrowser(agent.fetch);
  }

  /** 5.2. */
  async sessionJwt(htm: string, url: string, { session, delegation }: CallOptions = {}) {
    const header = { typ: "poppy-session+jwt", poppy_dlg: await this.agent.delegation(this.key, delegation) };
    const who = { iss: this.agent.clientId, aud: this.company.identifier, sid: this.sid, sub: this.userId };
    const ath = this.accessToken && hash(this.accessToken);
    const what = { htm, htu: url.replace(/[?#].*/s, ""), iat: this.agent.now(), jti: random(), ath };
    return signJwt(this.key, header, { ...who, ...what }, session);
  }

  /** Builds a request such as "GET /menu". A path is relative to the API; a whole URL is taken as it is. */
  async prepare(line: string, options: CallOptions = {}): Promise<[string, RequestInit]> {
    const [method = "", target = ""] = line.split(" ");
    const url = target.startsWith("/") ? this.company.api + target : target;
    const version = this.company.poppy.protocol_version;
    const headers = Object.entries({
      "poppy-session": await this.sessionJwt(method, url, options),
      ...(version !== "0.3" && { "poppy-version": version, "poppy-extensions": '"operations";v="3"' }),
      authorization: this.accessToken && `Bearer ${this.accessToken}`,
      "content-type": (options.body ?? options.json) === undefined ? undefined : "application/json",
      ...options.headers,
    }).filter((header): header is [string, string] => header[1] !== undefined);
    return [url, { method, headers, body: options.body ?? JSON.stringify(options.json) }];
  }

  async send([url, init]: [string, RequestInit]) {
    return replyOf(await this.agent.fetch(url, init));
  }

  async call(line: string, options?: CallOptions) {
    return this.send(await this.prepare(line, options));
  }

  /** 4.2: the URL to open, and the verifier that goes with it. */
  authorization(changes: Fields = {}) {
    const verifier = random();
    const query = formOf({
      response_type: "code",
      client_id: this.agent.clientId,
      redirect_uri: this.agent.redirectUri,
      scope: this.company.issuer.scopes_supported.join(" "),
      state: "the-state",
      code_challenge: hash(verifier),
      code_challenge_method: "S256",
      prompt: "consent",
      ...changes,
    });
    return { url: `${this.company.issuer.authorization_endpoint}?${query}`, verifier };
  }

  /** Logs in and consents. Gives the fields of the token request that would redeem the code. */
  async authorize(changes: Fields = {}) {
    const { url, verifier } = this.authorization(changes);
    const back = await this.browser.clickThrough(url);
    const code = back.searchParams.get("code");
    if (!code) throw new Error(`The sign-in gave no code: ${back}`);
    const redirect_uri = changes.redirect_uri ?? this.agent.redirectUri;
    return { grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri };
  }

  /** A form with the client's authentication (4.1). */
  async authenticated(fields: Fields, spoil?: Spoil) {
    return formOf({
      client_id: this.agent.clientId,
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: await this.agent.assertion(this.company.identifier, spoil),
      ...fields,
    });
  }

  /** Posts to one of the issuer's endpoints, named as in its metadata. */
  async post(endpoint: string, fields: Fields, spoil?: Spoil) {
    const body = await this.authenticated(fields, spoil);
    return this.send([this.company.issuer[endpoint], { method: "POST", body }]);
  }

  /** A token request. It keeps the tokens that it is given. */
  async token(fields: Fields, spoil?: Spoil) {
    const reply = await this.post("token_endpoint", fields, spoil);
    this.accessToken = reply.body?.access_token ?? this.accessToken;
    this.refreshToken = reply.body?.refresh_token ?? this.refreshToken;
    return reply;
  }

  async signIn(changes?: Fields) {
    const reply = await this.token(await this.authorize(changes));
    if (reply.status !== 200) throw new Error(`The code was refused: ${reply.text}`);
    return reply.body;
  }

  refresh(changes: Fields = {}, spoil?: Spoil) {
    return this.token({ grant_type: "refresh_token", refresh_token: this.refreshToken, ...changes }, spoil);
  }

  revoke(changes: Fields = {}, spoil?: Spoil) {
    const fields = { token: this.refreshToken, token_type_hint: "refresh_token", ...changes };
    return this.post("revocation_endpoint", fields, spoil);
  }
}

/** Operations 6: the header that approves an operation. */
export function approvalOf({ operation_id, revision }: { operation_id: string; revision: string }, rest = "") {
  return { "poppy-approval": `operation_id="${operation_id}", revision="${revision}", approver="user"${rest}` };
}
