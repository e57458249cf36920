import { html } from "hono/html";
import { serializeDictionary } from "structured-headers";
import type { Incoming } from "../../protocol/messages.ts";
import { CONFIRMATION_REQUIRED, OPERATIONS } from "../../protocol/operations.ts";
import { OPERATION_HEADER } from "../../protocol/website.ts";
import type { Tracked } from "../actions/invocation.ts";
import type { Exchange } from "../http/exchange.ts";
import { json, redirect } from "../http/responses.ts";
import { type Html, page } from "../pages/layout.ts";
import { editionOf } from "../settings/versions.ts";
import type { Visitor } from "./api.ts";
import type { Joined } from "./browsers.ts";

type Fields = Iterable<[string, unknown]> | undefined;

interface Notice {
  status: number;
  error: string;
  title: string;
  text: string;
  more?: Html | string;
  /** Further members of the JSON. */
  members?: Record<string, string>;
  headers?: Record<string, string>;
}

function wantsJson({ headers }: Incoming): boolean {
  const accept = headers.get("accept") ?? "";
  return accept.includes("json") && !accept.includes("text/html");
}

/** Operations 4: JSON for a page's scripts, and otherwise a page. */
async function notice(
  { company, request }: Exchange,
  { status, error, title, text, more = "", members, headers = {} }: Notice,
): Promise<Response> {
  if (wantsJson(request)) return json({ error, error_description: text, ...members }, status, headers);
  return page(company.settings, { title, status, headers, body: html`<h1>${title}</h1><p>${text}</p>${more}` });
}

/** 6: it names what is missing, so that the Agent can ask for it. */
export function scopesMissing(
  exchange: Exchange,
  { account, scopes }: Visitor,
  { pass }: Joined,
  needed: readonly string[],
): Promise<Response> {
  const { settings } = exchange.company;
  const { website, nameScopes } = editionOf(settings, pass.version);
  const missing = [...needed, ...website.joinScopes].filter(
    (scope) => account === undefined || !scopes.includes(scope),
  );
  const text = `This needs the scopes ${nameScopes(settings.scopes, missing).join(" ")}. Sign in for them, and then join the Session again.`;
  exchange.trace.refused("scope", text);
  return notice(exchange, { status: 403, error: "insufficient_scope", title: "This needs more access", text });
}

/** The operation itself is not in it: the Agent gets that only from the endpoint. */
export function awaitingApproval(
  exchange: Exchange,
  reference: { sid: string; ref: string },
  fields: Fields,
): Promise<Response> {
  const { url } = exchange;
  const inputs = [...(fields ?? [])].flatMap(([name, value]) =>
    typeof value === "string" ? html`<input type="hidden" name="${name}" value="${value}">` : [],
  );
  const form = html`<form method="post" action="${url.href}">${inputs}<div class="buttons"><button type="submit" class="primary">Continue</button></div></form>`;
  return notice(exchange, {
    ...{ status: 403, error: "approval_required", title: "Waiting for approval", more: fields ? form : "" },
    text: "Nothing has happened yet. This is waiting for approval in your personal agent. Once it is approved, send it again.",
    headers: { [OPERATION_HEADER]: serializeDictionary(reference) },
  });
}

/** A tracked operation has a page of its own. */
export function proposed({ request }: Exchange, { operation }: Tracked): Response {
  return operation.url && !wantsJson(request) ? redirect(operation.url) : json({ operation }, 202);
}

export function awaitingConfirmation(exchange: Exchange, url: string): Promise<Response> {
  const text = `Nothing has happened yet. The customer confirms this in their own browser, at ${url}`;
  return notice(exchange, {
    status: 403,
    error: CONFIRMATION_REQUIRED,
    title: "Waiting for confirmation",
    text,
    members: { confirmation_url: url },
  });
}

export function cannotApprove(exchange: Exchange): Promise<Response> {
  const text =
    "Nothing has happened. This needs the approval of a personal agent that declared the operations extension.";
  return notice(exchange, {
    status: 403,
    error: "extension_required",
    title: "This needs approval",
    text,
    members: { extension: OPERATIONS },
  });
}

export function underWay(exchange: Exchange): Promise<Response> {
  const text = "It is not known yet how this went. Do not ask for it again until it is.";
  return notice(exchange, {
    status: 503,
    error: "outcome_unknown",
    title: "This is under way",
    text,
    headers: { "retry-after": "1" },
  });
}
