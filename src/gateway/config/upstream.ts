import { parseUrl } from "../../protocol/urls.ts";
import type { Api } from "../description/api.ts";
import type { Upstream } from "../plan.ts";
import type { Mistakes } from "./mistakes.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "./schema.ts";
import type { Draft } from "./validate.ts";

/** Set by the gateway for each request, or by HTTP itself. Many servers read `_` as `-`. */
const RESERVED_HEADER =
  /^(poppy-.*|papaver-.*|dpop|idempotency-key|host|accept-encoding|content-.*|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|x-(http-)?method(-override)?)$/;

export function readUpstream(draft: Draft, api: Api | undefined, origin: string, mistakes: Mistakes): Upstream {
  const { upstream = {}, login } = draft.config;
  const { url = api && serverOf(api), identity = "signed-header", timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = upstream;
  const objection = url && objectionToUpstream(url, origin);
  if (objection) mistakes.add(["upstream", "url"], objection);
  if (!url && api && !draft.isSpoilt("upstream", "url")) {
    const fix = "Give your API's URL as upstream.url, or without a configuration as --upstream.";
    const hint = api.basePath && ` By the description, it ends in ${api.basePath}.`;
    mistakes.add(["upstream", "url"], `The description names no server in full. ${fix}${hint}`);
  }
  if (identity === "customer-token" && !login && !draft.isSpoilt("login")) {
    const message = "customer-token needs login, since the token comes from there. Add login, or use signed-header.";
    mistakes.add(["upstream", "identity"], message);
  }

  const headers = new Map<string, string>();
  for (const [written, value] of Object.entries(upstream.headers ?? {})) {
    const name = written.toLowerCase();
    const problem = headers.has(name) ? `${name} is here twice. Keep one.` : objectionToHeader(name, value, identity);
    if (problem) mistakes.add(["upstream", "headers", written], problem);
    headers.set(name, value.trim());
  }
  return { url: url ?? "", identity, headers: Object.fromEntries(headers), timeoutSeconds };
}

/** The one that most operations name first. */
export function serverOf({ operations }: Api): string | undefined {
  const firsts = operations.flatMap(({ servers }) => servers.find((server) => /^https?:\/\//i.test(server)) ?? []);
  return [...Map.groupBy(firsts, (server) => server).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

export function objectionToUpstream(text: string, origin: string): string | undefined {
  const url = /^https?:\/\/\S+$/i.test(text) ? parseUrl(text) : undefined;
  if (!url) return "The upstream must be an http:// or https:// URL, such as http://127.0.0.1:3000/v1.";
  if (url.username || url.password) return "The upstream's URL has credentials in it. Put them in upstream.headers.";
  if (/[?#]/.test(text)) return "The upstream's URL has a query or fragment. Remove it.";
  if (url.origin !== parseUrl(origin)?.origin) return undefined;
  return "The upstream has the gateway's own origin. Give the API's own address, or the gateway another origin or port.";
}

function objectionToHeader(name: string, value: string, identity: Upstream["identity"]): string | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return "This is not a header's name. Use letters, digits and hyphens.";
  if (RESERVED_HEADER.test(name.replaceAll("_", "-")))
    return `The header ${name} is reserved for the gateway. Remove it.`;
  if (name === "authorization" && identity === "customer-token") {
    return "With customer-token, authorization carries the customer's token. Send your key in another header.";
  }
  return /^[\t\x20-\x7e]*$/.test(value.trim()) ? undefined : `The value of ${name} must be one line of ASCII.`;
}
