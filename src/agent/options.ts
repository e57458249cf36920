import type { NetworkOptions } from "../net/network.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { Clock } from "../protocol/time.ts";
import type { Observers } from "../protocol/trace.ts";
import type { Storage } from "../storage/storage.ts";

/** What an Agent refuses to go beyond. An error quotes the name of the limit that it hit. */
export interface Limits {
  /** Of a discovery document or an OAuth answer. Default: 100 KB. */
  metadataBytes: number;
  /** To fetch a discovery document. Default: 5. */
  metadataSeconds: number;
  /** Of an OpenAPI description. Default: 32 MiB. */
  descriptionBytes: number;
  /** Of an API's answer. Default: 8 MiB. */
  responseBytes: number;
  /** For one request to an API or an issuer, or for a description. Default: 30. */
  requestSeconds: number;
  /** The longest that one call waits between retries, in all, before it gives its result so far. Default: 10. */
  waitSeconds: number;
  /** Default: 64. */
  jsonDepth: number;
}

/** Metadata and keys that you publish yourself (4.1), for an Agent that Companies cannot reach. */
export interface HostedIdentity {
  /** The URL of the metadata. It is used in every version. */
  clientId: string;
  /** A private P-256 JWK, or a JWKS with one. Its public half is published under its `kid`, or else its thumbprint. */
  key: JsonObject;
  /** One of the metadata's, which sends the browser on to the Agent's callback with the query. Default: that callback. */
  redirectUri?: string | undefined;
}

/** Options of {@link createAgent}. */
export interface AgentOptions<AppRequest = Request> extends Observers {
  /** Where Companies reach `agent.fetch`, such as `"https://agent.example"`. */
  origin: string;
  /** Where the Agent's own paths sit. It is part of the `client_id`, so another makes another Agent. Default: `"/poppy/agent"`. */
  prefix?: string | undefined;
  /** In place of the identity that the Agent would serve itself. */
  identity?: HostedIdentity | undefined;
  /** Shown on Companies' consent pages. */
  name: string;
  logoUrl?: string | undefined;
  /**
   * At least 32 random characters, which seal keys and tokens. To rotate it, give a list, or a text with commas, with
   * the new one first. Undefined, as from a variable that is not set, throws.
   */
  secret: string | readonly string[] | undefined;
  /** From `sqlite`, `postgres` or `d1`. Several Agents and Companies can share one. */
  storage: Storage;
  /**
   * Which of your users is logged in to the browser that sent this request. The sign-in callback accepts only the
   * user who began, so that a forwarded link connects nobody's account (10.8). It gets the `original` that was
   * given to `agent.fetch`, or else the request itself.
   */
  currentUser?: ((request: AppRequest) => string | null | undefined | Promise<string | null | undefined>) | undefined;
  /** Also signs requests as the Agent's operator (Web Bot Auth, 5.3), for Companies behind a bot filter. Default: false. */
  operatorSignatures?: boolean | undefined;
  limits?: Partial<Limits> | undefined;
  network?: NetworkOptions | undefined;
  /** Default: `Date.now`. */
  clock?: Clock | undefined;
}
