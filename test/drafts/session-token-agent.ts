/* A Personal Agent of drafts 0.1 and 0.2, made from their text alone. It imports nothing of Papaver. */
import { hash, type Key, makeKey, type RawAgent, RawUser, random, type Spoil, signJwt } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";

export const JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer";

export interface DraftCall {
  json?: unknown;
  body?: BodyInit;
  /** Laid over the valid ones. `undefined` removes one. */
  headers?: Record<string, string | undefined>;
  proof?: Spoil;
}

/** What to change in a valid token request. `proof: false` sends none. */
export interface TokenSpoil {
  client?: Spoil;
  assertion?: Spoil;
  proof?: Spoil | false;
}

/** A new User, with no Session yet. The Agent lists its extensions in `agent.metadata.extensions`. */
export async function draftUser(agent: RawAgent, origin: string, version = "0.1") {
  return new DraftUser(agent, await agent.discover(origin, version), await makeKey());
}

/** A new User in a signed-out Session. */
export async function startDraftSession(agent: RawAgent, origin: string, version = "0.1") {
  const user = await draftUser(agent, origin, version);
  const reply = await user.start();
  if (reply.status !== 200) throw new Error(`The Session was refused: ${reply.text}`);
  return user;
}

export class DraftUser {
  readonly agent: RawAgent;
  readonly company: RawUser["company"];
  readonly browser: RawUser["browser"];
  /** For the parts of OAuth that every version shares. */
  readonly oauth: RawUser;
  /** The DPoP key. */
  key: Key;
  userId = random();
  sessionId: string | undefined;
  sessionToken: string | undefined;
  accountToken: string | undefined;
  nonce: string | undefined;

  constructor(agent: RawAgent, company: RawUser["company"], key: Key) {
    this.agent = agent;
    this.company = company;
    this.key = key;
    this.oauth = new RawUser(agent, company, key);
    this.browser = this.oauth.browser;
  }

  get mcpUrl(): string {
    return this.company.poppy.apis.find((api: { type: string }) => api.type === "mcp").url;
  }

  /** 4.3. */
  proof(htm: string, url: string, token?: string, spoil?: Spoil) {
    const header = { typ: "dpop+jwt", jwk: this.key.jwk, kid: undefined };
    const what = { htm, htu: url.replace(/[?#].*/s, ""), ath: token && hash(token), nonce: this.nonce };
    return signJwt(this.key, header, { ...what, iat: this.agent.now(), jti: random() }, spoil);
  }

  /** 4.2. */
  assertion(spoil?: Spoil) {
    const { poppy, issuer } = this.company;
    return this.#sign({}, { aud: poppy.protocol_version === "0.1" ? issuer.token_endpoint : issuer.issuer }, spoil);
  }

  /** 5. */
  browserAssertion(spoil?: Spoil) {
    const claims = { session_id: this.sessionId, return_to: `${this.company.identifier}/orders` };
    const aud = this.company.poppy.web.browser_session_endpoint;
    return this.#sign({ typ: "poppy-browser+jwt" }, { ...claims, aud }, spoil);
  }

  #sign(header: object, claims: object, spoil?: Spoil) {
    const iat = this.agent.now();
    const common = { iss: this.agent.clientId, sub: this.userId, iat, exp: iat + 60, jti: random() };
    return signJwt(this.agent.key, header, { ...common, ...claims }, spoil);
  }

  /** A token request in the current Session. It keeps what it is given, but for a token for one `resource`. */
  async token(fields: Fields, { client, proof }: TokenSpoil = {}) {
    const url = this.company.issuer.token_endpoint;
    const body = await this.oauth.authenticated({ session_id: this.sessionId, ...fields }, client);
    const headers = proof === false ? undefined : { dpop: await this.proof("POST", url, undefined, proof) };
    const reply = await this.send([url, { method: "POST", body, headers }]);
    this.keep({ ...reply.body, ...(fields.resource && { access_token: undefined }) });
    return reply;
  }

  keep(tokens: { access_token?: string; refresh_token?: string; session_id?: string }) {
    this.sessionToken = tokens.access_token ?? this.sessionToken;
    this.accountToken = tokens.refresh_token ?? this.accountToken;
    this.sessionId = tokens.session_id ?? this.sessionId;
  }

  async renew(fields: Fields = {}, spoil: TokenSpoil = {}) {
    return this.token({ grant_type: JWT_BEARER, assertion: await this.assertion(spoil.assertion), ...fields }, spoil);
  }

  start(fields: Fields = {}, spoil?: TokenSpoil) {
    return this.renew({ session_id: undefined, ...fields }, spoil);
  }

  /** 4.5, up to the code. */
  authorize(scope: string = this.company.poppy.auth.direct.scopes.join(" ")) {
    return this.oauth.authorize({ scope, prompt: undefined });
  }

  async signIn(scope?: string) {
    const reply = await this.token(await this.authorize(scope));
    if (reply.status !== 200) throw new Error(`The code was refused: ${reply.text}`);
    return reply.body;
  }

  /** 4.8. */
  refresh(fields: Fields = {}, spoil?: TokenSpoil) {
    return this.token({ grant_type: "refresh_token", refresh_token: this.accountToken, ...fields }, spoil);
  }

  /** 4.9. */
  revoke(token = this.accountToken, spoil?: Spoil) {
    return this.oauth.revoke({ token }, spoil);
  }

  /** 4.3: a Bearer Session Token for the MCP server. */
  async mcpToken(fields: Fields = {}): Promise<string> {
    const ask = [{ resource: this.mcpUrl, ...fields }, { proof: false }] as const;
    return (await (this.accountToken ? this.refresh(...ask) : this.renew(...ask))).body.access_token;
  }

  /** Builds a request such as "GET /menu". A path is relative to the API; a whole URL is taken as it is. */
  async prepare(line: string, options: DraftCall = {}): Promise<[string, RequestInit]> {
    const [method = "", target = ""] = line.split(" ");
    const url = target.startsWith("/") ? this.company.api + target : target;
    const headers = Object.entries({
      authorization: this.sessionToken && `DPoP ${this.sessionToken}`,
      dpop: await this.proof(method, url, this.sessionToken, options.proof),
      "content-type": (options.body ?? options.json) === undefined ? undefined : "application/json",
      ...options.headers,
    }).filter((header): header is [string, string] => header[1] !== undefined);
    return [url, { method, headers, body: options.body ?? JSON.stringify(options.json) }];
  }

  send(request: [string, RequestInit]) {
    return this.oauth.send(request);
  }

  async call(line: string, options?: DraftCall) {
    return this.send(await this.prepare(line, options));
  }

  /** One MCP request with a Bearer token. The JSON-RPC result is in `result`. */
  async mcp(token: string | undefined, method: string, params: object = {}, url = this.mcpUrl) {
    const accept = "application/json, text/event-stream";
    const headers = { authorization: token && `Bearer ${token}`, dpop: undefined, accept };
    const reply = await this.call(`POST ${url}`, { json: { jsonrpc: "2.0", id: 1, method, params }, headers });
    const message = reply.body ?? JSON.parse(/^data: (.+)$/m.exec(reply.text)?.[1] ?? "{}");
    return { ...reply, result: message.result };
  }
}
