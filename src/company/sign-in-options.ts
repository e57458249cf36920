import type { CredentialField } from "../protocol/grants.ts";
import type { AgentIdentity } from "./caller.ts";

type Awaitable<Value> = Value | Promise<Value>;

/** A customer who is logged in to your site. */
export interface Account {
  /** Stable. Actions get it as `account`. */
  id: string;
  /** Shown on the consent page, so that the customer sees which account they are connecting. */
  name?: string | undefined;
}

/** An account, its ID alone, or nobody. */
export type FoundAccount = Account | string | null | undefined;

/** Papaver is the issuer, and customers use your site's own login. */
export interface SiteSignIn<SiteRequest = Request> {
  /** Who is logged in to the browser that sent this request. Behind `papaver/node` it gets your framework's own. */
  account(request: SiteRequest): Awaitable<FoundAccount>;
  /** Your login page. After the login it must send the browser on to `next`, a path on this origin. */
  loginUrl(next: string): string;
}

/** Papaver is the issuer, and customers log in at an OpenID Connect provider, where it is one ordinary client. */
export interface OidcSignIn {
  oidc: {
    issuer: string;
    clientId: string;
    clientSecret?: string | undefined;
    /** Default: `openid`, and `profile` and `email` if the provider lists them. */
    scopes?: readonly string[] | undefined;
    /** More parameters for the authorization request, such as `audience` or `resource`. */
    parameters?: Readonly<Record<string, string>> | undefined;
    /** Keeps the customer's tokens while an Agent is connected, for `company.providerToken`. Default: false. */
    keepTokens?: boolean | undefined;
    /** The account that an ID token stands for, or nobody to refuse the login. Default: its `sub`. */
    account?: ((claims: { sub: string } & Record<string, unknown>) => Awaitable<FoundAccount>) | undefined;
  };
}

/** Another server is the issuer and already conforms. Papaver only verifies its tokens, whose `sub` is the account. */
export interface ExternalIssuer {
  issuer: string;
  /** The `aud` of its default tokens. Default: your origin. */
  audience?: string | undefined;
  /** Credentials for its introspection endpoint (RFC 7662), if its access tokens are not JWTs. */
  introspection?: { clientId: string; clientSecret: string } | undefined;
}

/** Mediated Sign-In, in which an Agent sends the customer's credentials. It is transitional: prefer the other types. */
export interface MediatedSignIn {
  fields: readonly CredentialField[];
  /** The account that the credentials open, or nobody. Throw a `Refusal` to refuse a sign-in whose credentials are right. */
  check(credentials: Readonly<Record<string, string>>, agent: AgentIdentity): Awaitable<FoundAccount>;
  /** Sends the customer this one-time code, and says where, as in "Text to the number ending in 71". Give false to skip it. */
  sendCode?: ((account: string, code: string, agent: AgentIdentity) => Awaitable<string | false>) | undefined;
}

/** What the issuer offers and demands. */
export interface AuthOptions {
  /** Offers Agents no new sign-in (3.2). The Company keeps its issuer, and earlier sign-ins go on working. */
  disabled?: boolean | undefined;
  /** Device Sign-In (4.3). Default: false, since its links are easier to phish with. */
  device?: boolean | undefined;
  /** It can grant only scopes that name `"mediated"` in their `signInTypes`. */
  mediated?: MediatedSignIn | undefined;
  /** Whether Direct Sign-In must be pushed (RFC 9126). It always may be. Default: false. */
  requirePar?: boolean | undefined;
  /** Whether tokens are bound to a key (RFC 9449). Default: `"optional"`, which binds them if the Agent sends a proof. */
  dpop?: "optional" | "required" | "off" | undefined;
  /** Whether a proof must hold a recent nonce of ours, so that it cannot be made in advance. Default: false. */
  dpopNonces?: boolean | undefined;
}
