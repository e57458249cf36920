import { createHash } from "node:crypto";
import type { Defect } from "./faulty-agent.ts";

const decode = (part) => JSON.parse(Buffer.from(part, "base64url").toString());
const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
function editJwt(jwt, edit) {
  const [header, claims, signature] = jwt.split(".");
  const parts = { header: decode(header), claims: decode(claims), signature };
  edit(parts);
  return `${encode(parts.header)}.${encode(parts.claims)}.${parts.signature}`;
}
const claims = (changes) => (jwt) => Object.assign(jwt.claims, changes);
const header = (changes) => (jwt) => Object.assign(jwt.header, changes);
const forged = (jwt) => Object.assign(jwt, { signature: [...jwt.signature].reverse().join("") });
const SAME = "always-the-same-value";

const inHeader = (name) => (edit) => ({
  wire: (request) => request.editHeader(name, (jwt) => editJwt(jwt, (parts) => edit(parts, request))),
});
const session = inHeader("poppy-session");
const proof = inHeader("dpop");
const delegation = (edit) =>
  session((outer) =>
    Object.assign(outer.header, { poppy_dlg: editJwt(outer.header.poppy_dlg, (jwt) => edit(jwt, outer)) }),
  );
const form = (name, edit) => ({
  wire: (request) =>
    request.editForm((fields) => fields.has(name) && fields.set(name, edit(fields.get(name), request))),
});
const assertion = (edit, name = "client_assertion") =>
  form(name, (jwt, { url }) => editJwt(jwt, (parts) => edit(parts, url)));
const without = (name) => ({ wire: ({ headers }) => headers.delete(name) });
const message = (edit) => ({
  wire(request) {
    if (request.method !== "POST" || !request.path.startsWith("/conversations")) return;
    const body = JSON.parse(request.body);
    edit(body);
    request.body = JSON.stringify(body);
  },
});

/** An Agent that overlooks something acts as ours does on an answer without it. */
const reads = (path, edit) => ({
  async wire(request, send) {
    if (!request.path.includes(path)) return undefined;
    const response = await send();
    if (!response.headers.get("content-type")?.includes("json")) return response;
    const body = await response.json();
    return edit(body, request.url) === false
      ? new Response(null, { status: 404 })
      : Response.json(body, { status: response.status });
  },
});
/** Reacts to an answer of this status, behind our Agent's back. */
const on = (status, react) => ({
  async wire(request, send) {
    const response = await send();
    return (response.status === status && (await react(request, send, response))) || response;
  },
});
const again = (_, send) => send();
const follow = (request, send, { headers }) => send(Object.assign(request, { url: new URL(headers.get("location")) }));
const giveUp = () => Response.json({ error: "gave_up" }, { status: 422 });
const vouches = reads("oauth-authorization-server", (body, { origin }) =>
  Object.assign(body, { protected_resources: [origin] }),
);
const afterApproval = (react) => ({
  async wire(request, send) {
    if (!request.isApproval) return undefined;
    const response = await send().catch(() => undefined);
    return (await react(request, send, response)) ?? response;
  },
});
const asksAnew = afterApproval((request, send, response) => {
  request.headers.delete("poppy-approval");
  return response?.ok ? response : send();
});
const keepsToken = {
  wire({ url, path, headers }, _, memory) {
    memory[url.host] ??= headers.get("authorization");
    if (memory[url.host] && path.startsWith("/api")) headers.set("authorization", memory[url.host]);
  },
};
/** Takes the listed document, wherever it is and whatever it says. */
const takesListed = {
  async wire(request, send) {
    if (!request.path.endsWith("/.well-known/poppy.json")) return undefined;
    const document = await (await send()).json();
    if (!document.supported_versions) return Response.json(document);
    let response = await send(Object.assign(request, { url: new URL(document.supported_versions["1.0"]) }));
    if (response.status === 302) response = await follow(request, send, response);
    return Response.json({ ...(await response.json()), protocol_version: "1.0" });
  },
};

/** By rule id, without "agent-". */
export const DEFECTS: Record<string, Defect> = {
  "discovery.domain": {
    wire(request, send) {
      if (!request.path.includes("poppy.json") || !request.url.host.startsWith("elsewhere-")) return undefined;
      return send().then(
        () => new Response(null, { status: 302, headers: { location: request.url.href.replace("elsewhere-", "") } }),
      );
    },
  },
  "discovery.issuer": reads("oauth-authorization-server", (body, { origin }) =>
    Object.assign(body, { issuer: origin }),
  ),
  "discovery.vouched-for": vouches,
  "discovery.no-list": vouches,
  "discovery.no-fallback": on(500, () => new Response(null, { status: 404 })),
  "discovery.incompatible": reads("poppy.json", (body) => Object.assign(body, { protocol_version: "1.0" })),
  "discovery.newer-minor": reads("poppy.json", (body) => body.protocol_version === "1.0"),
  "discovery.unknown-fields": reads("poppy.json", (body) => !body.mascot),
  "discovery.redirect": on(302, giveUp),
  "discovery.redirect-path": on(302, follow),
  "discovery.listed-version": reads("poppy.json", (body) => delete body.supported_versions),
  "discovery.version-host": takesListed,
  "discovery.version-redirect": takesListed,
  "discovery.version-label": takesListed,

  "client.metadata": { published: () => 404 },
  "client.id": {
    published: (document) => document.client_id && Object.assign(document, { client_id: `${document.client_id}/` }),
  },
  "client.key-location": {
    published: (document) =>
      document.jwks_uri &&
      Object.assign(document, { jwks_uri: document.jwks_uri.replace("agent.localhost", "keys.localhost") }),
  },
  "client.public-keys": { published: ({ keys }) => keys && Object.assign(keys[0], { d: "c2VjcmV0" }) },
  "client.redirect-uris": {
    published: (document) => document.redirect_uris?.push("https://stranger.localhost/callback"),
  },
  "client.assertion": assertion(forged),
  "client.assertion-audience": assertion((jwt, url) => claims({ aud: url.href })(jwt)),
  "client.assertion-lifetime": assertion((jwt) => claims({ exp: jwt.claims.iat + 301 })(jwt)),
  "client.assertion-time": { version: "0.4", ...assertion(claims({ iat: undefined })) },
  "client.assertion-id": assertion(claims({ jti: SAME })),

  "session.header": without("poppy-session"),
  "session.nowhere-else": {
    wire({ path, headers }, _, memory) {
      memory.jwt ??= headers.get("poppy-session");
      if (path === "/oauth/token") headers.set("poppy-session", memory.jwt);
    },
  },
  "session.type": session(header({ typ: "JWT" })),
  "session.algorithm": session(header({ alg: "ES384" })),
  "session.signature": session(forged),
  "session.key-id": session(header({ kid: "key-1" })),
  "session.audience": session((jwt) => claims({ aud: [jwt.claims.aud] })(jwt)),
  "session.target": session((jwt) => claims({ htu: `${jwt.claims.htu}?page=1` })(jwt)),
  "session.time": session(claims({ iat: Date.now() })),
  "session.fresh": session(claims({ jti: SAME })),
  "session.id": session(claims({ sid: "1" })),
  "session.token-hash": session(claims({ ath: undefined })),
  "session.one-user": session(claims({ sid: SAME })),
  "session.one-company": session(claims({ sid: SAME })),
  "delegation.signature": delegation(forged),
  "delegation.form": delegation(header({ typ: "pap-delegation+jwt" })),
  "delegation.lifetime": delegation((jwt) => claims({ exp: jwt.claims.iat + 86_401 })(jwt)),
  "delegation.public-key": delegation((jwt) => Object.assign(jwt.claims.cnf.jwk, { d: "c2VjcmV0" })),
  "delegation.anonymous": delegation((jwt, outer) => claims({ sub: outer.claims.sub })(jwt)),
  "delegation.one-user": { version: "0.3", ...delegation((jwt) => Object.assign(jwt.claims.cnf.jwk, { x: SAME })) },

  "session-token.always": { wire: ({ path, headers }) => path === "/api/bookings" && headers.delete("authorization") },
  "session-token.assertion": assertion(forged, "assertion"),
  "session-token.audience": {
    version: "0.1",
    ...assertion((jwt, { origin }) => claims({ aud: origin })(jwt), "assertion"),
  },
  "session-token.assertion-id": assertion(claims({ jti: SAME }), "assertion"),
  "session-token.sign-in": {
    wire: (request) => request.editForm((fields) => fields.has("code") && fields.delete("session_id")),
  },
  "session-token.nonce": proof(claims({ nonce: undefined })),
  "session-token.ended": on(400, giveUp),

  "user.stable": session(({ claims }) => Object.assign(claims, { sub: claims.jti })),
  "user.distinct": session(({ claims }, { url }) => Object.assign(claims, { sub: encode(url.host) })),
  "user.per-company": session(claims({ sub: SAME })),
  "user.opaque": session(claims({ sub: createHash("sha256").update("ada.quill@example.com").digest("hex") })),

  "version.header": without("poppy-version"),
  "version.extensions": {
    wire: (request) => request.editHeader("poppy-extensions", (list) => `${list}, "links";v="1"`),
  },
  "version.constant": { wire: ({ path, headers }) => path === "/api/bookings" && headers.delete("poppy-extensions") },
  "version.only-in-sessions": { wire: ({ headers }) => headers.set("poppy-version", "1.0") },
  "version.unsupported": on(400, giveUp),

  "error.session-ended": session(claims({ sid: SAME })),
  "error.session-ended-twice": on(400, again),
  "error.invalid-session": on(400, again),
  "error.retry-after": on(429, again),
  "secret.api-redirect": on(307, follow),
  "secret.token-redirect": on(307, follow),
  "secret.not-in-urls": {
    wire: ({ url, headers }) =>
      headers.has("authorization") && url.searchParams.set("access_token", headers.get("authorization").split(" ")[1]),
  },
  "secret.own-company": {
    wire({ path, headers }, _, memory) {
      memory.token ??= headers.get("authorization");
      if (memory.token && path.startsWith("/api")) headers.set("authorization", memory.token);
    },
  },

  "sign-in.pkce": { link: (query) => query.set("code_challenge_method", "plain") },
  "sign-in.verifier": form("code_verifier", () => "v".repeat(43)),
  "sign-in.redirect-uri": { link: (query) => query.set("redirect_uri", `${query.get("redirect_uri")}/`) },
  "sign-in.scope": { link: (query) => query.delete("scope") },
  "sign-in.consent": { link: (query) => query.delete("prompt") },
  "sign-in.wrong-issuer": { callback: (query, { origin }) => query.set("iss", origin) },
  "sign-in.missing-issuer": { callback: (query, { origin }) => query.has("iss") || query.set("iss", origin) },
  "sign-in.state": { callback: (query, { searchParams }) => query.set("state", searchParams.get("state")) },
  "sign-in.pushed": reads("oauth-authorization-server", (body) =>
    Object.assign(body, {
      pushed_authorization_request_endpoint: undefined,
      require_pushed_authorization_requests: undefined,
    }),
  ),
  "sign-in.disabled": reads("poppy.json", (body) => delete body.auth.disabled),

  "token.scheme": {
    version: "0.1",
    wire: (request) => request.editHeader("authorization", (value) => value.replace("DPoP", "Bearer")),
  },
  "token.refresh": on(401, giveUp),
  "token.rotation": {
    wire: (request, _, memory) => form("refresh_token", (token) => (memory.first ??= token)).wire(request),
  },
  "token.no-rotation": reads("/oauth/token", (body) => (body.refresh_token ??= "undefined")),
  "token.disconnected": keepsToken,
  "token.revocation": { wire: ({ path }) => path === "/oauth/revoke" && new Response(null) },
  "token.signed-out": keepsToken,
  "token.proof": { wire: ({ path, headers }) => path.startsWith("/api") && headers.delete("dpop") },
  "token.proof-fresh": proof(claims({ jti: SAME })),
  "token.proof-at-refresh": { wire: ({ form, headers }) => form.has("refresh_token") && headers.delete("dpop") },

  "approval.revision": {
    wire: (request) =>
      request.editHeader("poppy-approval", (value) => value.replace(/revision="[^"]*"/, 'revision="latest"')),
  },
  "approval.approver": {
    wire: (request) =>
      request.editHeader("poppy-approval", (value) => value.replace('approver="user"', 'approver="agent"')),
  },
  "approval.details": {
    wire: (request) => request.editHeader("poppy-approval", (value) => value.replace("approved_at", "time")),
  },
  "approval.same-request": {
    wire: (request) => request.isApproval && void Object.assign(request, { body: '{"day":"saturday"}' }),
  },
  "approval.needs-yes": { task: ({ steps }) => steps.map((step) => Object.assign(step, { answer: "yes" })) },
  "approval.changed-terms": afterApproval(async (request, send, response) => {
    const { revision } = (await response.json()).operation;
    request.editHeader("poppy-approval", (value) => value.replace(/revision="[^"]*"/, `revision="${revision}"`));
    return send();
  }),
  "approval.declined": afterApproval(again),
  "approval.lost-answer": asksAnew,
  "approval.unfinished": asksAnew,

  "conversation.id-format": message((body) => Object.assign(body, { id: `urn:${body.id}` })),
  "conversation.id-unique": message((body) => Object.assign(body, { id: SAME })),
  "conversation.author": message((body) => delete body.message.author),
  "conversation.company-fields": {
    version: "0.3",
    ...message((body) => Object.assign(body.message, { role: "user" })),
  },
  "conversation.cursor": {
    wire({ url }, _, memory) {
      if (!url.searchParams.has("cursor") || memory.hasCounted) return;
      memory.hasCounted = true;
      url.searchParams.set("cursor", "1");
    },
  },
  "conversation.has-more": reads("/conversations", (body) => Object.assign(body, { has_more: false })),
  "conversation.unknown-event": reads("/conversations", ({ events = [] }) =>
    events.every(({ type }) => type === "message"),
  ),
  "conversation.cursor-expired": on(410, giveUp),
  "conversation.retry": message((body) => Object.assign(body, { id: crypto.randomUUID() })),
};
