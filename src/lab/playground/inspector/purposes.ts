import type { Exchange } from "../../../net/exchanges.ts";

export interface Purpose {
  purpose: string;
  section: string;
}

const WELL_KNOWN: [RegExp, Purpose][] = [
  [/\/poppy[^/]*\.json$/, { purpose: "Discovery", section: "3" }],
  [/\/\.well-known\/oauth-protected-resource/, { purpose: "Protected resource metadata", section: "3.2" }],
  [/\/\.well-known\/(oauth-authorization-server|openid-configuration)/, { purpose: "Issuer metadata", section: "3.2" }],
];

/** What a request is for, from its form alone. The sections are those of 1.0, as in the Agent's trace. */
export function purposeOf({ method, url, request, response }: Exchange): Purpose {
  const headers = new Headers(request.headers.filter(([name]) => /^(content-type|poppy-approval)$/i.test(name)));
  const path = URL.parse(url)?.pathname ?? "";
  const document = method === "GET" && WELL_KNOWN.find(([pattern]) => pattern.test(path));
  if (document) return document[1];
  if (headers.get("content-type")?.includes("form-urlencoded")) {
    const form = new URLSearchParams(request.body);
    if (form.has("client_assertion")) return oauthPurpose(form);
  }
  if (headers.has("poppy-approval") || /\/operations\/[^/]+\/confirm$/.test(path)) {
    return { purpose: "Approval", section: "Operations 6" };
  }
  const start = response?.body.slice(0, 2000) ?? "";
  const isProposal = start.includes('"approval_required"') || start.includes('"state":"proposed"');
  if (isProposal) return { purpose: "Terms", section: "Operations 4" };
  if (start.includes('"confirmation_required"')) return { purpose: "Confirmation", section: "Operations 8.1" };
  if (/\/operations\/[^/]+(\/cancel)?$/.test(path)) return { purpose: "Operation", section: "Operations 7" };
  if (/^\{\s*"openapi"|^openapi:/.test(start)) return { purpose: "API description", section: "7" };
  if (/\/conversations\b/.test(path)) return { purpose: "Conversation", section: "8" };
  if (/\btasks\b/.test(path) && method === "GET") return { purpose: "Tasks", section: "9" };
  return { purpose: request.body.includes('"jsonrpc"') ? "MCP" : "API call", section: "7" };
}

function oauthPurpose(form: URLSearchParams): Purpose {
  const grant = form.get("grant_type");
  if (form.has("token")) return { purpose: "Revocation", section: "4.6" };
  if (form.has("response_type")) return { purpose: "Pushed authorization request", section: "4.2" };
  if (grant === "authorization_code") return { purpose: "Token", section: "4.2" };
  if (grant === "refresh_token") return { purpose: "Refresh", section: "4.4" };
  if (grant === null || form.has("device_code")) return { purpose: "Device Sign-In", section: "4.3" };
  return { purpose: "Session token", section: "5" };
}
