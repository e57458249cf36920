/* One defect for each rule about a poppy.json. They are planted in a file, and in the documents that the lab serves. */
import type { Version } from "../../src/check/versions.ts";

export interface DocumentDefect {
  version?: Version;
  pointer: string | null;
  /** Members that replace the document's own. */
  set?: Record<string, unknown>;
  save?: (text: string) => string | Uint8Array<ArrayBuffer>;
}

const URL = "https://shop.example/x";
const api = (more: object) => ({ apis: [{ type: "mcp", url: URL, description: "Stock", ...more }] });
const agent = (more: object) => ({
  agent: { protocols: [{ type: "poppy", endpoint: URL, description: "Help", ...more }] },
});
const organization = (more: object) => ({ organization: { name: "Shop", domain: "shop.example", ...more } });
const auth = (more: object) => ({ auth: { issuer: URL, ...more } });
const extension = (name: string, entries: unknown) => ({ extensions: { [name]: entries } });
const mediated = (field: object) =>
  extension("mediated-sign-in", [
    { version: "1", scopes: ["a"], fields: [{ name: "pin", label: "PIN", secret: true, ...field }] },
  ]);

const saved = (save: NonNullable<DocumentDefect["save"]>, pointer: string | null = null) => ({ pointer, save });
const at = (pointer: string, set: Record<string, unknown>, version: Version = "1.0") => ({ pointer, set, version });

export const DOCUMENT_DEFECTS: Record<string, DocumentDefect | DocumentDefect[]> = {
  "file.encoding": saved((text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le"))),
  "file.bom": saved((text) => `\ufeff${text}`),
  "file.json": [saved(() => "<!doctype html><div id=app></div>"), saved((text) => text.slice(0, -1))],
  "file.fence": saved((text) => `\`\`\`json\n${text}\n\`\`\`\n`),
  "file.comments": saved((text) => `// Ours\n${text}`),
  "file.commas": saved((text) => text.replace(/}$/, ",}")),
  "file.quotes": saved((text) => text.replace('"name"', "“name”")),
  "file.spaces": saved((text) => text.replace(":", ":\u00a0")),
  "file.object": saved((text) => `[${text}]`, ""),
  "file.duplicates": saved((text) => text.replace("{", '{"web":{},'), "/web"),
  "file.garbled": { pointer: null, set: organization({ name: "CafÃ©" }) },
  "file.limits": { pointer: null, set: { notes: "x".repeat(100_000) } },
  "document.version": [
    at("/protocol_version", { protocol_version: 1 }),
    at("/protocol_version", { protocol_version: "1.0.0" }),
  ],
  "document.version-published": at("/protocol_version", { protocol_version: "2.0" }),
  "document.supported-versions": at("/supported_versions", { supported_versions: ["0.3"] }),
  "document.other-versions": at("/supported_versions/1.0", { supported_versions: { "1.0": URL } }),
  "document.version-host": at("/supported_versions/0.3", { supported_versions: { "0.3": "https://cdn.example/0.3" } }),
  "document.organization": at("/organization", { organization: "Shop" }),
  "document.name": at("/organization/name", organization({ name: " " })),
  "document.domain": [
    at("/organization/domain", organization({ domain: "https://shop.example" })),
    at("/organization/domain", organization({ domain: "shop.example:8443" }), "0.4"),
  ],
  "document.domain-match": [
    at("/organization/domain", organization({ domain: "preview.example" })),
    at("/organization/domain", organization({ domain: "preview.example" }), "0.1"),
  ],
  "document.port": at("/organization/domain", organization({ domain: "shop.example:8443" })),
  "document.logo": at("/organization/logo_uri", organization({ logo_uri: { small: URL } })),
  "document.channel": at("/web", { agent: undefined, apis: undefined, web: undefined }),
  "document.empty-channel": at("/apis", { apis: [] }),
  "document.web": at("/web", { web: URL }),
  "document.web-flags": at("/web/disabled", { web: { disabled: "false" } }),
  "document.web-disabled-join": at("/web/browser_session_endpoint", {
    web: { disabled: true, browser_session_endpoint: URL },
  }),
  "document.web-disabled-channel": at("/web/disabled", { web: { disabled: true }, agent: undefined, apis: undefined }),
  "document.web-unscoped": at("/web/browser_session_endpoint", { web: { unscoped: true } }),
  "document.tasks": [
    at("/tasks/endpoint", { tasks: { url: URL } }),
    at("/excluded_tasks/url", { excluded_tasks: {} }, "0.3"),
    at("/feedback", { feedback: URL }, "0.2"),
  ],
  "document.apis": at("/apis/0", { apis: [URL] }),
  "document.api-type": [
    at("/apis/0/type", api({ type: undefined })),
    at("/apis/0/type", api({ type: "graphql" }), "0.1"),
  ],
  "document.api-url": at("/apis/0/url", api({ url: undefined })),
  "document.api-description": at("/apis/0/description", api({ description: undefined })),
  "document.known-types": at("/apis/0/type", api({ type: "OpenAPI" })),
  "document.repeated-service": at("/apis/1/url", { apis: [...api({}).apis, ...api({}).apis] }),
  "document.agent": at("/agent/protocols", { agent: { endpoint: URL } }),
  "document.agent-type": at("/agent/protocols/0/type", agent({ type: undefined })),
  "document.agent-endpoint": at("/agent/protocols/0/endpoint", agent({ endpoint: undefined })),
  "document.agent-description": at("/agent/protocols/0/description", agent({ description: undefined })),
  "document.agent-access": at("/agent/protocols/0/access", agent({ access: "signed-in" })),
  "document.auth": at("/auth", { auth: "oauth2" }),
  "document.auth-needed": [
    at("/auth", { auth: undefined, ...api({}) }, "0.1"),
    at("/auth", { auth: undefined, ...agent({}) }, "0.2"),
  ],
  "document.issuer": [at("/auth/issuer", auth({ issuer: `${URL}?tenant=1` })), at("/auth/issuer", { auth: {} }, "0.1")],
  "document.auth-disabled": at("/auth/disabled", auth({ disabled: 1 })),
  "document.auth-disabled-access": at("/agent/protocols/0/access", {
    ...auth({ disabled: true }),
    ...agent({ access: "signed_in" }),
  }),
  "document.auth-disabled-mediated": at("/extensions/mediated-sign-in/0", {
    ...auth({ disabled: true }),
    ...mediated({}),
  }),
  "document.sign-in-types": at("/auth/direct/scopes", auth({ direct: { scopes: "poppy:read" } }), "0.1"),
  "document.mediated": at("/auth/mediated/fields", auth({ mediated: { endpoint: URL, scopes: [] } }), "0.1"),
  "document.scope-descriptions": at("/auth/scopes", auth({ scopes: ["orders"] })),
  "document.scope-names": at("/auth/scopes/read write", auth({ scopes: { "read write": "Both" } })),
  "document.reserved-scopes": at(
    "/auth/direct/scopes/1",
    auth({ direct: { scopes: ["poppy:read", "poppy:admin"] } }),
    "0.1",
  ),
  "document.custom-scopes": at("/auth/device/scopes/0", auth({ device: { scopes: ["constructor"] } }), "0.1"),
  "document.scope-hints": at("/auth/scope_hints/a/personal_data", auth({ scope_hints: { a: { changes: "none" } } })),
  "document.scope-changes": at(
    "/auth/scope_hints/a/changes",
    auth({ scope_hints: { a: { changes: "some", personal_data: true } } }),
  ),
  "document.extensions": [
    at("/extensions/links", extension("links", { version: "1" })),
    at("/extensions/links", extension("links", [{ version: "1" }]), "0.3"),
  ],
  "document.extension-names": [
    at("/extensions/gift-wrap", extension("gift-wrap", [{ version: "1" }])),
    at("/extensions/gift-wrap", extension("gift-wrap", { version: "1" }), "0.1"),
  ],
  "document.extension-version": at(
    "/extensions/shop.example~1wrap/0/version",
    extension("shop.example/wrap", [{ version: 1 }]),
  ),
  "document.extension-repeats": at(
    "/extensions/links/1/version",
    extension("links", [{ version: "1" }, { version: "1" }]),
  ),
  "document.extension-known": at("/extensions/operations/0/version", extension("operations", [{ version: "1" }])),
  "document.operations-endpoint": at(
    "/extensions/operations/endpoint",
    extension("operations", { version: "1" }),
    "0.1",
  ),
  "document.operations-join": at("/extensions/operations/0/endpoint", {
    web: {},
    ...extension("operations", [{ version: "3", endpoint: URL }]),
  }),
  "document.browser-control-join": at("/extensions/browser-control/0", {
    web: {},
    ...extension("browser-control", [{ version: "1" }]),
  }),
  "document.mediated-entry": at("/extensions/mediated-sign-in/0/fields/0/secret", mediated({ secret: undefined })),
  "document.mediated-names": at("/extensions/mediated-sign-in/0/fields/0/name", mediated({ name: "client_id" })),
  "document.urls": [at("/apis/0/url", api({ url: "/mcp" })), at("/apis/0/url", api({ url: "https:/shop.example" }))],
  "document.https": at("/apis/0/url", api({ url: "http://shop.example/mcp" })),
  "document.public": at("/apis/0/url", api({ url: "https://192.168.1.4/mcp" })),
  "document.credentials": at("/apis/0/url", api({ url: "https://me:secret@shop.example/mcp" })),
  "document.samples": at("/apis/0/url", api({ url: "https://mcp.example.com/mcp" })),
  "document.resource": at("/apis/0/resource", api({ resource: "orders" }), "0.1"),
  "document.spelling": at("/web/browser_sesion_endpoint", { web: { browser_sesion_endpoint: URL } }),
  "document.misplaced": at("/issuer", { auth: undefined, issuer: URL }),
  "document.foreign-members": at("/auth/direct", auth({ direct: { scopes: ["poppy:read"] } })),
};

export function plant({ set, save = (text) => text }: DocumentDefect, document: object) {
  return save(JSON.stringify({ ...document, ...set }));
}
