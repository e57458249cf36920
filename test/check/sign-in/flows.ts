/* Defects in the ways to sign in. */
import type { Defect } from "../planting.ts";
import { answering, editing, type Sent, type Spoiler } from "../proxy.ts";
import {
  grant,
  isAuthorization,
  isDeviceRequest,
  isPush,
  mending,
  miscoding,
  overlooking,
  redirectTo,
  refusing,
  rereading,
  returning,
  TOKENS,
} from "./spoilers.ts";

const isCode = grant("authorization_code");
const isPoll = grant("device_code");
const isMediated = grant("mediated-sign-in");
const isAnonymous = (sent: Sent) => !sent.form.has("client_assertion");
const hasCredentials = (sent: Sent) => sent.json?.credentials;
const asked = (sent: Sent) => (isAuthorization(sent) && sent.url.searchParams.get("redirect_uri")) || "";
const withCode = (sent: Sent) => redirectTo(`${asked(sent)}${asked(sent).includes("?") ? "&" : "?"}code=planted`);
const readsAsS256 = (method: string) =>
  mending((query) => query.get("code_challenge_method") === method && query.set("code_challenge_method", "S256"));

/** Where it should show an error for a `request_uri`, it gives a code. */
function takingAnyRequestUri(): Spoiler {
  let back = "";
  return async (sent, pass) => {
    if (isPush(sent)) back = sent.form.get("redirect_uri") ?? "";
    const answer = await pass();
    return sent.url.searchParams.has("request_uri") && answer.status === 400
      ? redirectTo(`${back}?code=planted`)
      : answer;
  };
}

function rememberingConsent(): Spoiler {
  let hasApproved = false;
  return (sent, pass) => {
    hasApproved ||= sent.form.has("decision");
    return hasApproved && asked(sent) && sent.headers.has("cookie") ? withCode(sent) : pass();
  };
}

function preferringTheUrl(): Spoiler {
  let state: string | null = null;
  const edit = returning((query) => state && query.set("state", state));
  return (sent, pass) => {
    if (sent.url.searchParams.has("request_uri")) state = sent.url.searchParams.get("state");
    return edit(sent, pass);
  };
}

/** A browser that opens the link with a cookie, and posts nothing, has approved. */
function approvingOnSight(): Spoiler {
  let isApproved = false;
  return (sent, pass) => {
    if (isPoll(sent) && isApproved) return Response.json(TOKENS);
    isApproved = sent.method === "GET" && sent.url.searchParams.has("user_code") && sent.headers.has("cookie");
    return pass();
  };
}

/** It checks a code and marks it as used in two steps, so only redemptions that overlap all win. */
function racing(): Spoiler {
  let running = 0;
  return async (sent, pass) => {
    if (!isCode(sent)) return pass();
    const overlaps = running++ > 0;
    const answer = await pass().finally(() => running--);
    return overlaps ? Response.json(TOKENS) : answer;
  };
}

export const FLOW_DEFECTS: Record<string, Defect | Defect[]> = {
  "direct.opens": refusing((sent) => sent.url.searchParams.has("prompt"), "invalid_request"),
  "direct.completes": refusing(isCode, "unsupported_grant_type"),
  "direct.state": returning((query) => query.set("state", decodeURIComponent(query.get("state") ?? ""))),
  "direct.iss": returning((query) => query.set("iss", `${query.get("iss")}/`)),
  "direct.iss-on-error": returning((query) => query.has("error") && query.delete("iss")),
  "direct.redirect-unlisted": [/\.invalid/, /callback\/more/, /callback\?/, /CALLBACK/].map((form) =>
    answering((sent) => form.test(asked(sent)), withCode),
  ),
  "direct.loopback-port": refusing((sent) => /127\.0\.0\.1:/.test(asked(sent)), "invalid_request"),
  "direct.pkce-required": answering((sent) => asked(sent) && !sent.url.searchParams.has("code_challenge"), withCode),
  "direct.pkce-method": readsAsS256("S0"),
  "direct.pkce-plain": readsAsS256("plain"),
  "direct.response-type": mending((query) => query.set("response_type", "code")),
  "direct.prompt-consent": rememberingConsent(),
  "direct.framing": editing(isAuthorization, ({ headers }) =>
    headers.set("content-security-policy", "frame-ancestors *"),
  ),
  "direct.nothing-approved": rereading(
    (sent) => sent.form.has("decision"),
    (form) => form.append("scope", "orders:read"),
  ),
  "direct.pkce-verifier": [true, false].map((has) =>
    overlooking((sent) => isCode(sent) && sent.form.has("code_verifier") === has),
  ),
  "direct.code-redirect": overlooking(isCode, /redirect_uri/),
  "direct.code-client": overlooking(isCode, /unknown/),
  "direct.code-unknown": miscoding(isCode, "invalid_grant", "invalid_request"),
  "direct.code-once": overlooking(isCode, /used before/),
  "direct.code-race": [racing(), miscoding(isCode, "invalid_grant", "server_error", 500)],
  "direct.code-session": overlooking(isCode, /invalid_session/),

  "par.response": editing(isPush, (answer) => delete answer.json.expires_in),
  "par.authenticated": overlooking((sent) => isPush(sent) && isAnonymous(sent)),
  "par.redirect": overlooking(isPush, /redirect_uri/),
  "par.nested": rereading(isPush, (form) => form.delete("request_uri")),
  "par.client": takingAnyRequestUri(),
  "par.fixed": preferringTheUrl(),
  "par.once": takingAnyRequestUri(),
  "par.dpop-bound": (sent, pass) => {
    if (isPush(sent)) sent.headers.delete("dpop");
    return pass();
  },
  "par.required": editing(/oauth-authorization-server/, ({ json }) => {
    json.require_pushed_authorization_requests = true;
  }),

  "device.response": editing(isDeviceRequest, ({ json }) => Object.assign(json, { interval: "5" })),
  "device.code-private": editing(isDeviceRequest, ({ json }) => {
    json.verification_uri_complete += `&code=${json.device_code}`;
  }),
  "device.link-host": editing(isDeviceRequest, ({ json }) =>
    Object.assign(json, { verification_uri: "https://login.invalid/" }),
  ),
  "device.authenticated": overlooking((sent) => isDeviceRequest(sent) && isAnonymous(sent)),
  "device.pending": miscoding(isPoll, "authorization_pending", "invalid_grant"),
  "device.unknown": miscoding(isPoll, "invalid_grant", "authorization_pending"),
  "device.completes": editing(isPoll, ({ json }) => delete json.refresh_token),
  "device.link-approves-nothing": approvingOnSight(),
  "device.once": overlooking(isPoll, /used before/),
  "device.client": overlooking(isPoll, /unknown/),

  "mediated.wrong-credentials": [
    miscoding(isMediated, "invalid_grant", "wrong_password", 401),
    { version: "0.1", spoil: editing(hasCredentials, ({ json }) => Object.assign(json, { status: "denied" })) },
  ],
  "mediated.no-echo": editing(hasCredentials, ({ json }, sent) => Object.assign(json, { sent: sent.json.credentials })),
  "mediated.authenticated": miscoding(isMediated, "invalid_client", "invalid_grant"),
  "mediated.scope": miscoding(isMediated, "invalid_scope", "invalid_request"),
  "mediated.unknown-sign-in": miscoding((sent) => sent.form.has("sign_in_id"), "invalid_grant", "code_required"),

  "scope.required": mending((query) => query.has("scope") || query.set("scope", "orders:read")),
  "scope.unknown": [
    miscoding(isDeviceRequest, "invalid_scope", "invalid_request"),
    returning((query) => query.has("error") && query.set("error", "invalid_request")),
  ],
  "scope.no-more-than-asked": mending((query) => query.set("scope", "orders:read orders:write")),
};
