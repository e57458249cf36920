import { decodeJwt, decodeProtectedHeader } from "jose";
import type { AgentOptions, Connection } from "papaver/agent";
import { databaseOf } from "../../src/storage/database.ts";
import type { Tables } from "../../src/storage/tables.ts";
import { openApp } from "./app.ts";

/** A request as it left our Agent. */
export class Sent {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: string;

  constructor(url: string, init: RequestInit) {
    this.url = new URL(url);
    this.method = init.method ?? "GET";
    this.headers = new Headers(init.headers);
    this.body = String(init.body ?? "");
  }

  get form() {
    return Object.fromEntries(new URLSearchParams(this.body));
  }

  get jwt() {
    return this.headers.get("poppy-session") ?? "";
  }

  get claims() {
    return decodeJwt(this.jwt);
  }

  /** The header and claims of its DPoP proof. */
  get proof() {
    const proof = this.headers.get("dpop");
    return proof ? { header: decodeProtectedHeader(proof), claims: decodeJwt(proof) } : undefined;
  }

  get jwtHeader() {
    return decodeProtectedHeader(this.jwt);
  }
}

export type Responder = (sent: Sent) => Response | Promise<Response>;
type Members = Record<string, unknown>;

export const json = (body: unknown, status = 200, headers: Record<string, string> = {}) =>
  Response.json(body, { status, headers });
export const redirectTo = (location: string, status = 302) => new Response(null, { status, headers: { location } });
export const challenge = (status: number, header: string) =>
  new Response(null, { status, headers: { "www-authenticate": header } });
export const refusal = (error: string, members: Members = {}) => json({ error, ...members }, 400);
export const tokensOf = (calls: Sent[]) => calls.map(({ headers }) => headers.get("authorization"));
export const dropped: Responder = () => Promise.reject(new Error("socket hang up"));

const text = { type: "string" };
const PATHS = {
  "/menu": { get: { operationId: "menu" } },
  "/orders": { get: { operationId: "my_orders", security: [{ oauth: ["read"] }] } },
  "/orders/{id}": {
    patch: {
      operationId: "change_order",
      security: [{ oauth: ["write"] }],
      requestBody: { content: { "application/json": { schema: { type: "object", properties: { slot: text } } } } },
    },
  },
};

/** A Company written by hand from the text, which shares no code with ours. A test may change any part of it. */
export class MockCompany {
  readonly origin: string;
  readonly domain: string;
  readonly poppy: Members;
  readonly domainMetadata: Members;
  readonly issuerMetadata: Members;
  readonly description: Members;
  readonly issuer: string;
  /** By URL without its query. */
  readonly routes = new Map<string, Responder>();
  /** Answers for the next API requests, in turn. After them the API answers `{ ok: true }`. */
  readonly answers: (Response | Responder)[] = [];
  /** The same for the token endpoint, which then issues numbered tokens. */
  readonly tokenAnswers: (Response | Responder)[] = [];
  readonly calls: Sent[] = [];
  readonly tokenRequests: Sent[] = [];
  readonly revocations: Sent[] = [];

  constructor(domain: string, issuer = `https://auth.${domain}`) {
    const origin = `https://${domain}`;
    this.domain = domain;
    this.origin = origin;
    this.issuer = issuer;
    this.poppy = {
      protocol_version: "1.0",
      organization: { name: "Mock Shop", domain },
      apis: [{ type: "openapi", url: `${origin}/openapi.json`, description: "Orders" }],
      extensions: { operations: [{ version: "3" }] },
    };
    this.domainMetadata = { resource: origin, authorization_servers: [issuer] };
    this.issuerMetadata = {
      issuer,
      protected_resources: [origin],
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      revocation_endpoint: `${issuer}/revoke`,
      grant_types_supported: ["authorization_code", "refresh_token"],
    };
    const scopes = { read: "See orders", write: "Change orders" };
    const oauth = { type: "oauth2", flows: { authorizationCode: { scopes } } };
    this.description = {
      openapi: "3.1.0",
      servers: [{ url: "/api" }],
      paths: PATHS,
      components: { securitySchemes: { oauth } },
    };

    const { origin: issuerOrigin, pathname } = new URL(issuer);
    this.routes
      .set(`${origin}/.well-known/poppy.json`, () => json(this.poppy))
      .set(`${origin}/.well-known/oauth-protected-resource`, () => json(this.domainMetadata))
      .set(`${issuerOrigin}/.well-known/oauth-authorization-server${pathname.replace(/\/$/, "")}`, () =>
        json(this.issuerMetadata),
      )
      .set(`${origin}/openapi.json`, () => json(this.description))
      .set(`${issuer}/token`, (sent) => next(this.tokenRequests, this.tokenAnswers, sent) ?? json(this.tokens()))
      .set(`${issuer}/revoke`, (sent) => next(this.revocations, [], sent) ?? new Response(null));
  }

  /** Those of the latest token request. */
  tokens(changes: Members = {}) {
    const number = this.tokenRequests.length;
    return {
      access_token: `access-token-${number}`,
      token_type: this.tokenRequests.at(-1)?.proof ? "DPoP" : "Bearer",
      expires_in: 3600,
      refresh_token: `refresh-token-${number}`,
      ...changes,
    };
  }

  /** Lists DPoP, and binds each token that is asked for with a proof. */
  offerDpop() {
    this.issuerMetadata.dpop_signing_alg_values_supported = ["PS256", "ES256"];
  }

  /** Lists a PAR endpoint, and gives the requests that it gets. */
  offerPar(answers: (Response | Responder)[] = []) {
    const pushes: Sent[] = [];
    this.issuerMetadata.pushed_authorization_request_endpoint = `${this.issuer}/par`;
    const pushed = () => json({ request_uri: `urn:request:${pushes.length}`, expires_in: 60 }, 201);
    this.routes.set(`${this.issuer}/par`, (sent) => next(pushes, answers, sent) ?? pushed());
    return pushes;
  }

  /** Offers Device Sign-In, and gives the requests for a code. */
  offerDevice(changes: Members = {}, answers: (Response | Responder)[] = []) {
    const requests: Sent[] = [];
    const code = {
      device_code: "the-device-code",
      user_code: "WDJB-MJHT",
      verification_uri: `${this.issuer}/device`,
      verification_uri_complete: `${this.issuer}/device?user_code=WDJB-MJHT`,
      expires_in: 600,
      ...changes,
    };
    this.#listGrant("urn:ietf:params:oauth:grant-type:device_code");
    this.issuerMetadata.device_authorization_endpoint = `${this.issuer}/device-code`;
    this.routes.set(`${this.issuer}/device-code`, (sent) => next(requests, answers, sent) ?? json(code));
    return requests;
  }

  offerMediated(changes: Members = {}) {
    const fields = [
      { name: "email", label: "Email", secret: false },
      { name: "pin", label: "PIN", secret: true },
    ];
    this.#listGrant("https://personalagentprotocol.org/grant/mediated-sign-in");
    const offer = { version: "1", fields, scopes: ["read"], ...changes };
    this.poppy.extensions = { ...Object(this.poppy.extensions), "mediated-sign-in": [offer] };
  }

  #listGrant(grant: string) {
    this.issuerMetadata.grant_types_supported = [this.issuerMetadata.grant_types_supported, grant].flat();
  }

  api: Responder = (sent) => next(this.calls, this.answers, sent) ?? json({ ok: true });
}

function next(log: Sent[], answers: (Response | Responder)[], sent: Sent) {
  log.push(sent);
  const answer = answers.shift();
  return typeof answer === "function" ? answer(sent) : answer;
}

/** Our Agent in public mode, in a world of mock Companies. No request leaves the process. */
export function openWorld(overrides: Partial<AgentOptions> = {}) {
  const companies: MockCompany[] = [];
  const sent: Sent[] = [];
  let now = Date.now();

  async function dangerouslyFetch(url: string, init: RequestInit) {
    const request = new Sent(url, init);
    sent.push(request);
    const { origin, pathname } = request.url;
    const route = companies.map(({ routes }) => routes.get(origin + pathname)).findLast(Boolean);
    const api = pathname.startsWith("/api/")
      ? (companies.find((each) => each.origin === origin) ?? companies[0])?.api
      : undefined;
    return (route ?? api)?.(request) ?? new Response(null, { status: 404 });
  }
  const network = { dangerouslyFetch, ...overrides.network };
  const app = openApp({ origin: "https://agent.example", clock: () => now, ...overrides, network });

  function addCompany(domain: string, issuer?: string) {
    const company = new MockCompany(domain, issuer);
    companies.push(company);
    return company;
  }
  const company = addCompany("shop.example");

  /** The redirect with which `from` would end this sign-in. */
  function redirectFor(url: string, changes: Record<string, string | undefined> = {}, from = company) {
    const asked = new URL(url).searchParams;
    const answer = { code: "the-one-time-code", state: asked.get("state"), iss: from.issuer, ...changes };
    const query = new URLSearchParams(Object.entries(answer).filter(([, value]) => value) as string[][]);
    return `${asked.get("redirect_uri")}?${query}`;
  }
  const connect = (user = "ada", domain = company.domain) => app.agent.user(user).connect(domain);
  async function signIn(connection: Connection, scopes = ["read", "write"], { user = "ada", from = company } = {}) {
    return app.comeBack(redirectFor((await connection.signIn({ scopes })).url, {}, from), user);
  }

  const world = {
    ...app,
    company,
    addCompany,
    sent,
    connect,
    redirectFor,
    signIn,
    now: () => now,
    /** Every row that the Agent holds in these tables, as text. */
    async rows(...tables: (keyof Tables)[]) {
      const db = databaseOf(app.options.storage);
      return JSON.stringify(await Promise.all(tables.map((table) => db.all(db.build.selectFrom(table).selectAll()))));
    },
    advance(seconds: number) {
      now += seconds * 1000;
    },
    /** Ada, connected and signed in with every scope. */
    async signedIn() {
      const connection = await connect();
      await signIn(connection);
      return connection;
    },
    /** 403 `approval_required`. */
    terms(revision = "r1", changes: Members = {}) {
      const expires_at = new Date(now + 900_000).toISOString();
      const operation = {
        operation_id: "op1",
        revision,
        summary: "Move it.",
        terms: { fee: revision },
        expires_at,
        ...changes,
      };
      return json({ error: "approval_required", operation }, 403);
    },
  };
  return world;
}

export type World = ReturnType<typeof openWorld>;
