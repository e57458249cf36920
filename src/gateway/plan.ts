import type { CompanyOptions, ScopeDefinition } from "papaver/company";
import type { Api, ApiOperation } from "./description/api.ts";

/** All that a gateway runs on: its configuration, checked against the description, with every default filled in. */
export interface Plan {
  /** Passed to the Company as they are. */
  company: Pick<
    CompanyOptions,
    | "origin"
    | "name"
    | "description"
    | "logoUrl"
    | "versions"
    | "domains"
    | "mcp"
    | "trustProxy"
    | "limits"
    | "lifetimes"
  >;
  listen: { port: number; host: string | undefined; https: boolean };
  /** A SQLite file or a PostgreSQL URL. Default: one in the home folder. */
  database: string | undefined;
  api: Api;
  upstream: Upstream;
  login: Login | undefined;
  scopes: Record<string, ScopeDefinition>;
  /** Nothing else is ever asked of the upstream, but for their quotes and lookups. */
  served: Served[];
}

export interface Upstream {
  /** Stands in for the description's `servers`. */
  url: string;
  /** How the upstream learns who is calling. */
  identity: "signed-header" | "customer-token";
  /** Sent with every request, such as the gateway's own API key. Names are in lower case. */
  headers: Record<string, string>;
  timeoutSeconds: number;
}

/** One ordinary client at the company's OpenID Connect provider. */
export interface Login {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  scopes: string[] | undefined;
  /** More parameters for the authorization request, such as `audience` or `resource`. */
  parameters?: Record<string, string> | undefined;
  /** The claim of the ID token that is the account. */
  accountClaim: string;
  /** Whether Device Sign-In is offered too. */
  device: boolean;
}

export interface Served {
  operation: ApiOperation;
  /** What Agents are told that it does. */
  description: string;
  scopes: string[];
  /** Missing where none is needed. */
  approval: Approval | undefined;
}

export interface Approval {
  /** Gives the terms, and changes nothing. Without it the request is the terms. */
  quote: ApiOperation | undefined;
  /** Finds out what became of a write that got no answer. Without it the operator does. */
  lookup: ApiOperation | undefined;
  /** The members that show the write to be done, where the lookup answers with an ordinary record. */
  doneWhen?: Record<string, string | number | boolean> | undefined;
}
