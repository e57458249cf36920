import { UrlPolicy } from "../../net/policy.ts";
import { misconfigured } from "../../protocol/errors.ts";
import { isReservedField, type SignInType } from "../../protocol/grants.ts";
import { isObject } from "../../protocol/json.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { CompanyOptions } from "../options.ts";
import type { AuthOptions, ExternalIssuer, MediatedSignIn, OidcSignIn, SiteSignIn } from "../sign-in-options.ts";
import { type Scopes, scopesFor } from "./scopes.ts";

/** `signIn` and `auth`, checked. */
export interface Auth {
  /** Our origin, an external issuer, or none. */
  issuer: string | undefined;
  external: ExternalIssuer | undefined;
  /** How customers log in to our own pages. */
  login: SiteSignIn<unknown> | OidcSignIn | undefined;
  disabled: boolean;
  /** What our own issuer offers now. */
  signInTypes: ReadonlySet<SignInType>;
  mediated: MediatedSignIn | undefined;
  requirePar: boolean;
  dpop: NonNullable<AuthOptions["dpop"]>;
  dpopNonces: boolean;
}

/** Those that a login sets itself, or that would override them or show the secret to the browser. */
const OWN_PARAMETERS =
  /^(response_(type|mode)|client_(id|secret)|redirect_uri|scope|state|nonce|code_challenge(_method)?|request(_uri)?)$/;

type Options = Pick<CompanyOptions<unknown>, "signIn" | "auth">;

export function readAuth({ signIn, auth = {} }: Options, origin: URL, scopes: Scopes, needsIssuer: boolean): Auth {
  const {
    disabled = false,
    device = false,
    mediated,
    requirePar = false,
    dpop = "optional",
    dpopNonces = false,
    ...rest
  } = auth;
  const [unknown] = Object.keys(rest);
  if (unknown) throw misconfigured(`auth.${unknown} does not exist.`);
  for (const [name, value] of Object.entries({ disabled, device, requirePar, dpopNonces })) {
    if (typeof value !== "boolean") throw misconfigured(`auth.${name} must be true or false.`);
  }
  if (!["optional", "required", "off"].includes(dpop))
    throw misconfigured('auth.dpop must be "optional", "required" or "off".');

  const { login, external } = readSignIn(signIn, origin);
  if (external && (device || mediated || requirePar)) {
    throw misconfigured(
      "With an external issuer, set up Device Sign-In, Mediated Sign-In and PAR there, and not in auth.",
    );
  }
  if (device && !login) throw misconfigured("auth.device needs signIn, since the customer approves on your page.");
  if (mediated && login && "oidc" in login && login.oidc.keepTokens)
    throw misconfigured("signIn.oidc.keepTokens rules out auth.mediated, which gets no tokens from the provider.");
  if (mediated) checkMediated(mediated, scopes);

  const offersSignIn = !!(signIn || mediated);
  if (!offersSignIn && !disabled && scopes.size > 0)
    throw misconfigured("scopes need signIn, or no customer could grant them.");
  if (offersSignIn && scopes.size === 0)
    throw misconfigured("signIn needs at least one entry in scopes, since a sign-in must grant one.");
  // Draft 1.1 has Agents ask for it at every sign-in once the issuer lists it, and counts it as no access.
  if (!external && scopes.has("offline_access"))
    throw misconfigured('Drop or rename the scope "offline_access". Every sign-in gives a refresh token without it.');

  const offered = { direct: login, device, mediated };
  const types = (["direct", "device", "mediated"] as const).filter((type) => offered[type] && !disabled);
  // 3.2: an issuer that is there only for a draft's sake offers no sign-in.
  const isDisabled = disabled || (needsIssuer && !offersSignIn);
  const issuer = external?.issuer ?? (offersSignIn || isDisabled ? origin.origin : undefined);
  return {
    issuer,
    external,
    login,
    disabled: isDisabled,
    signInTypes: new Set(types),
    mediated,
    requirePar,
    dpop,
    dpopNonces,
  };
}

function readSignIn(signIn: Options["signIn"], origin: URL): Pick<Auth, "login" | "external"> {
  if (!signIn) return { login: undefined, external: undefined };
  const form: Partial<SiteSignIn<unknown> & OidcSignIn & ExternalIssuer> = Object(signIn);
  if ([form.account ?? form.loginUrl, form.oidc, form.issuer].filter((part) => part !== undefined).length > 1) {
    throw misconfigured("signIn takes one of three forms: { account, loginUrl }, { oidc } or { issuer }.");
  }
  if ("issuer" in form) {
    checkProvider("signIn.issuer", form.issuer, origin);
    return { login: undefined, external: signIn as ExternalIssuer };
  }
  if (form.oidc) {
    checkProvider("signIn.oidc.issuer", form.oidc.issuer, origin);
    checkOidc(form.oidc);
  } else if (typeof form.account !== "function" || typeof form.loginUrl !== "function") {
    throw misconfigured(
      "signIn needs two functions: account(request) and loginUrl(next). Or give { oidc } or { issuer }.",
    );
  }
  return { login: signIn as Auth["login"], external: undefined };
}

function checkOidc({ clientId, keepTokens = false, parameters = {} }: OidcSignIn["oidc"]): void {
  if (!clientId) throw misconfigured("signIn.oidc needs the clientId that you registered at the provider.");
  if (typeof keepTokens !== "boolean") throw misconfigured("signIn.oidc.keepTokens must be true or false.");
  if (!isObject(parameters))
    throw misconfigured('signIn.oidc.parameters must be an object, such as { audience: "…" }.');
  for (const [name, value] of Object.entries(parameters)) {
    if (OWN_PARAMETERS.test(name))
      throw misconfigured(`signIn.oidc.parameters cannot set ${name}: the login depends on it.`);
    if (typeof value !== "string") throw misconfigured(`signIn.oidc.parameters.${name} must be a string.`);
  }
}

/** It is named in our own configuration, so it may have a private address. */
function checkProvider(option: string, issuer: string | undefined, origin: URL): void {
  const url = parseUrl(issuer ?? "");
  const objection = url ? new UrlPolicy(origin, [url.hostname]).objection(url) : "is not a URL";
  if (objection || /[?#]/.test(issuer ?? ""))
    throw misconfigured(`${option} ${objection ?? "has a query or fragment"}.`);
}

function checkMediated({ fields, check }: MediatedSignIn, scopes: Scopes): void {
  if (!Array.isArray(fields) || fields.length === 0 || typeof check !== "function") {
    throw misconfigured("auth.mediated needs a list of fields and a check function.");
  }
  for (const [index, { name, label, secret }] of fields.entries()) {
    if (typeof name !== "string" || !/^[\w.-]+$/.test(name) || !label || typeof secret !== "boolean") {
      throw misconfigured("Each of auth.mediated.fields needs a plain name, a label and secret: true or false.");
    }
    if (isReservedField(name) || fields.findIndex((field) => field.name === name) !== index) {
      throw misconfigured(`auth.mediated cannot have a field named "${name}": the token request has that already.`);
    }
  }
  if (scopesFor(scopes, "mediated").length === 0) {
    throw misconfigured('auth.mediated can grant nothing. Add "mediated" to the signInTypes of a scope.');
  }
}
