import type { Defect } from "./planting.ts";
import { answering, type Draft, editing, type Sent, type Spoiler } from "./proxy.ts";

export const isWellKnown = ({ url }: Sent) => url.pathname === "/.well-known/poppy.json";
export const ISSUER = /^\/\.well-known\/oauth-authorization-server$/;
const RESOURCE = /^\/\.well-known\/oauth-protected-resource$/;
const isSibling = ({ url }: Sent) => url.hostname.includes("-v03");

type Edit = (json: Draft["json"], sent: Sent) => unknown;

const inDocument = (edit: Edit) => editing(isWellKnown, ({ json }, sent) => edit(json, sent));
export const inIssuer = (edit: Edit) => editing(ISSUER, ({ json }, sent) => edit(json, sent));
const inResource = (edit: Edit) => editing(RESOURCE, ({ json }, sent) => edit(json, sent));
/** Edits each copy of one version's document. */
export const inVersion = (version: string, edit: Edit) =>
  editing(/\.json$/, ({ json }, sent) => json?.protocol_version === version && edit(json, sent));

function both(outer: Spoiler, inner: Spoiler): Spoiler {
  return (sent, pass) => outer(sent, async () => inner(sent, pass));
}

export const servedAs = (match: RegExp | typeof isWellKnown, type: string) =>
  editing(match, ({ headers }) => headers.set("content-type", type));

const uncached = (match: RegExp | typeof isWellKnown) =>
  editing(match, ({ headers }) => {
    for (const name of ["cache-control", "etag", "expires", "last-modified"]) headers.delete(name);
  });

/** The well-known URL redirects to `place`, where the document is. */
function movedTo(place: string): Spoiler {
  return (sent, pass) => {
    const moved = new URL(place, sent.url);
    if (sent.url.href === moved.href) return pass({ url: new URL("/.well-known/poppy.json", sent.url) });
    return isWellKnown(sent) ? Response.redirect(moved) : pass();
  };
}

const set = (members: object) => (json: object) => Object.assign(json, members);
const noResource = answering(RESOURCE, () => new Response(null, { status: 404 }));

export const DISCOVERY_DEFECTS: Record<string, Defect | Defect[]> = {
  "discovery.final-url": [movedTo("/uploads/poppy.json"), movedTo("/.well-known/poppy.json?v=2")],
  "discovery.not-html": servedAs(isWellKnown, "text/html; charset=utf-8"),
  "discovery.content-type": servedAs(isWellKnown, "text/plain"),
  "discovery.caching": uncached(isWellKnown),
  "discovery.version-host": inDocument((json) =>
    set({ "0.3": "https://cdn.localhost/0.3.json" })(json.supported_versions),
  ),
  "discovery.version-served": answering(/0\.3/, ({ url }) => Response.redirect(new URL("/elsewhere", url))),
  "discovery.version-stated": inVersion("0.3", set({ protocol_version: "0.4" })),
  "discovery.version-nested": inVersion("0.3", set({ supported_versions: {} })),
  "discovery.version-domain": inVersion("0.3", (json) => set({ domain: "shop.example" })(json.organization)),
  "discovery.version-issuer": inVersion("0.3", (json) => set({ issuer: "https://old.localhost" })(json.auth)),
  "discovery.domains-issuer": inVersion(
    "1.0",
    (json, sent) => isSibling(sent) && set({ issuer: sent.url.origin })(json.auth),
  ),
  "discovery.domains-scopes": inVersion(
    "1.0",
    (json, sent) => isSibling(sent) && set({ "orders:read": "Everything" })(json.auth.scopes),
  ),
  "discovery.domains-auth": inVersion("0.2", (json, sent) => isSibling(sent) && delete json.auth.device),

  "resource.published": [noResource, answering(RESOURCE, () => new Response(null, { status: 403 }))],
  "resource.content-type": servedAs(RESOURCE, "text/plain"),
  "resource.identifier": inResource((json) => set({ resource: `${json.resource}/` })(json)),
  "resource.servers": [
    inResource((json) => json.authorization_servers.push("http://staff.example")),
    inResource((json) => set({ authorization_servers: json.authorization_servers[0] })(json)),
  ],
  "resource.issuer-chosen": both(
    inDocument((json) => delete json.auth.issuer),
    inResource((json) => json.authorization_servers.push("https://staff.example")),
  ),
  "resource.issuer-listed": inResource(set({ authorization_servers: ["https://staff.example"] })),
  "resource.issuer-needed": both(
    inDocument((json) => delete json.auth),
    noResource,
  ),

  "issuer.published": answering(ISSUER, () => new Response(null, { status: 404 })),
  "issuer.content-type": servedAs(ISSUER, "text/html"),
  "issuer.caching": uncached(ISSUER),
  "issuer.exact": inIssuer((json) => set({ issuer: `${json.issuer}/` })(json)),
  "issuer.protected-resources": inIssuer((json, { url }) => set({ protected_resources: [`${url.origin}/`] })(json)),
  "issuer.poppy-domains": inIssuer((json, { url }) => set({ poppy_domains: [url.origin] })(json)),
  "issuer.endpoints": inIssuer((json) => delete json.revocation_endpoint),
  "issuer.sign-in-endpoints": [
    inIssuer((json) => delete json.device_authorization_endpoint),
    { version: "0.1", spoil: inIssuer((json) => delete json.authorization_endpoint) },
  ],
  "issuer.push-endpoint": inIssuer(
    set({ require_pushed_authorization_requests: true, pushed_authorization_request_endpoint: undefined }),
  ),
  "issuer.https": inIssuer((json) => set({ token_endpoint: json.token_endpoint.replace("https", "http") })(json)),
  "issuer.refresh-grant": inIssuer(set({ grant_types_supported: ["authorization_code"] })),
  "issuer.session-grant": inIssuer(set({ grant_types_supported: ["authorization_code", "refresh_token"] })),
  "issuer.client-authentication": inIssuer(set({ token_endpoint_auth_methods_supported: ["client_secret_basic"] })),
  "issuer.assertion-algorithms": inIssuer(set({ token_endpoint_auth_signing_alg_values_supported: ["ES256"] })),
  "issuer.proof-algorithms": inIssuer(set({ dpop_signing_alg_values_supported: ["RS256"] })),
  "issuer.challenge-methods": inIssuer(set({ code_challenge_methods_supported: ["plain"] })),
  "issuer.scopes-listed": inDocument((json) => set({ addresses: "Your addresses" })(json.auth.scopes)),
};
