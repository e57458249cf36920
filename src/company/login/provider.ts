import * as oauth from "oauth4webapi";
import { DocumentCache } from "../../net/cache.ts";
import { type Budget, documentIn, invalidReply, Network, type NetworkOptions } from "../../net/network.ts";
import { messageOf } from "../../protocol/errors.ts";
import { isObject } from "../../protocol/json.ts";
import { type Clock, MINUTE, parseRetryAfter, SECOND } from "../../protocol/time.ts";
import { issuerMetadataUrl } from "../../protocol/urls.ts";
import { Unavailable } from "../http/errors.ts";
import { metadataBudget } from "../settings/numbers.ts";
import type { Settings } from "../settings.ts";

/** So that one stray header cannot shut every customer out for long. */
const MAX_PAUSE = MINUTE;

interface Init {
  method: string;
  headers: HeadersInit;
  body?: URLSearchParams | undefined;
}

/** An authorization server that our own configuration names: an OpenID Connect login, or an external issuer. */
export class Provider {
  readonly issuer: string;
  /** Of its own, so that the leave to reach this host on a private address extends to no URL of a peer. */
  readonly #network: Network;
  readonly #budget: Budget;
  readonly #jsonDepth: number;
  readonly #clock: Clock;
  readonly #metadata: DocumentCache<oauth.AuthorizationServer>;
  /** By endpoint, when the wait that its last `Retry-After` asked for is over. */
  readonly #pausedUntil = new Map<string, number>();

  constructor(issuer: string, { origin, limits }: Settings, clock: Clock, network: NetworkOptions = {}) {
    const hosts = [new URL(issuer).hostname, ...(network.dangerouslyAllowPrivateHosts ?? [])];
    this.issuer = issuer;
    this.#network = new Network(new URL(origin), { ...network, dangerouslyAllowPrivateHosts: hosts });
    this.#budget = metadataBudget(limits);
    this.#jsonDepth = limits.jsonDepth;
    this.#clock = clock;
    this.#metadata = new DocumentCache({
      clock,
      maxEntries: 1,
      maxBytes: Math.ceil(limits.metadataBytes),
      remembers: () => true,
    });
  }

  /** From OpenID Connect's URL, or else RFC 8414's. */
  metadata(): Promise<oauth.AuthorizationServer> {
    return this.#reach(() =>
      this.#metadata.get("", async () => {
        const url = `${this.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
        let reply = await this.#network.send({ url }, this.#budget);
        if (reply.status !== 200)
          reply = await this.#network.send({ url: issuerMetadataUrl(this.issuer) }, this.#budget);
        const document = documentIn(reply, this.#jsonDepth);
        if (!isObject(document) || document.issuer !== this.issuer) {
          throw invalidReply(reply, `does not have the issuer ${this.issuer}, to the character`);
        }
        return { value: document as oauth.AuthorizationServer, replies: [reply] };
      }),
    );
  }

  /** For oauth4webapi and jose. A server error is an outage, and never a verdict on a token. */
  readonly fetch = (url: string, { method, headers, body }: Init): Promise<Response> =>
    this.#reach(async () => {
      const wait = (this.#pausedUntil.get(url) ?? 0) - this.#clock();
      // A customer who has just logged in would lose their code, and causes only this one request.
      if (wait > 0 && body?.get("grant_type") !== "authorization_code")
        throw new Error(`It asked for a pause, which lasts ${Math.ceil(wait / SECOND)} s more.`);
      const request = { url, method, headers: Object.fromEntries(new Headers(headers)), body: body?.toString() };
      const reply = await this.#network.send(request, this.#budget);
      if (reply.status < 500 && reply.status !== 429) return new Response(reply.text || null, reply);
      const now = this.#clock();
      const pause = parseRetryAfter(reply.headers.get("retry-after"), now);
      if (pause) this.#pausedUntil.set(url, now + Math.min(pause, MAX_PAUSE));
      throw invalidReply(reply, `answered with status ${reply.status}`);
    });

  /** What oauth4webapi needs to call it as a registered client. The guarded fetch decides on plain HTTP. */
  async asClient(clientId: string, secret: string | undefined) {
    const server = await this.metadata();
    const methods = server.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
    // In the body where that is offered, since providers disagree on how Basic escapes a secret.
    const withSecret = methods.includes("client_secret_post") ? oauth.ClientSecretPost : oauth.ClientSecretBasic;
    return {
      server,
      client: { client_id: clientId, [oauth.clockSkew]: Math.round((this.#clock() - Date.now()) / SECOND) },
      authentication: secret ? withSecret(secret) : oauth.None(),
      how: { [oauth.customFetch]: this.fetch, [oauth.allowInsecureRequests]: true },
    };
  }

  close(): Promise<void> {
    return this.#network.close();
  }

  async #reach<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (cause) {
      throw new Unavailable(`The provider ${this.issuer} failed: ${messageOf(cause)}`, { cause });
    }
  }
}
