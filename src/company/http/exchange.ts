import { networkOf } from "../../net/addresses.ts";
import { hasCode, messageOf } from "../../protocol/errors.ts";
import type { Incoming } from "../../protocol/messages.ts";
import type { Tracer } from "../../protocol/trace.ts";
import { type Extensions, isCompatible, VERSION_HEADER } from "../../protocol/versions.ts";
import type { Context } from "../context.ts";
import type { RequestContext } from "../options.ts";
import type { Service } from "../settings/services.ts";
import { type Edition, sharingOneUrl } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { invalidToken } from "../tokens/challenges.ts";
import { ProtocolError, SignInLapsed, temporarilyUnavailable, Unavailable } from "./errors.ts";

/** One request to a Company. */
export interface Exchange {
  readonly company: Context;
  readonly request: Incoming;
  /** The request's path and query on a configured origin. `Host` only chooses among those. */
  readonly url: URL;
  /** The caller's network, to limit what cannot be counted against an Agent. */
  readonly source: string;
  readonly waitUntil: RequestContext["waitUntil"];
  /** The request as the site's own callbacks take it. */
  readonly original: unknown;
  /** The listed API that the request is for, where that matters to its token. */
  readonly service: Service | undefined;
  readonly edition: Edition;
  /** What the caller declares, once its Session is verified. */
  extensions: Extensions;
  /** The sign-in behind the request's token, once that is verified. */
  grantId?: string | undefined;
  /** Empty unless something observes the Company. */
  readonly requestId: string;
  /** Names the Agent and the Session once they are verified. */
  trace: Tracer;
}

type Routed = Partial<Pick<Exchange, "service" | "edition">>;

export function beginExchange(company: Context, request: Request, info?: RequestContext, routed?: Routed): Exchange {
  return exchangeAt(new URL(request.url), company, request, info, routed);
}

export function exchangeAt(
  { host, pathname, search }: URL,
  company: Context,
  request: Incoming,
  info: RequestContext = {},
  { service, edition }: Routed = {},
): Exchange {
  const { origin, domains } = company.settings;
  const requestId = company.trace.isHeard || company.around ? crypto.randomUUID() : "";
  return {
    company,
    request,
    url: new URL(`${service?.origin ?? domains.get(host)?.origin ?? origin}/${pathname.replace(/^\//, "")}${search}`),
    original: info.original ?? request,
    service,
    edition: edition ?? editionAsked(company.settings, request, service),
    extensions: new Map(),
    source: networkOf(addressOf(request, info, company.settings.trustProxy)) ?? "unknown",
    waitUntil: info.waitUntil?.bind(info),
    requestId,
    trace: requestId ? company.trace.about({ requestId }) : company.trace,
  };
}

/** At a URL that versions share, the request says which it speaks. If it names none of them, the first refuses it. */
function editionAsked({ editions }: Settings, { headers }: Incoming, service: Service | undefined): Edition {
  const defaults = sharingOneUrl(editions);
  const offered = service ? editions.filter(({ version }) => service.versions.includes(version)) : defaults;
  const named = headers.get(VERSION_HEADER) ?? "";
  return offered.find(({ version }) => isCompatible(named, version)) ?? offered[0] ?? defaults[0];
}

/** Each proxy appends the address that it saw, so only the last entries can be believed. */
function addressOf(request: Incoming, { address = "" }: RequestContext, proxies: number): string {
  const forwarded = proxies > 0 ? request.headers.get("x-forwarded-for")?.split(",").slice(-proxies)[0] : undefined;
  return forwarded?.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2") ?? address;
}

/** Reports whatever was thrown, and gives what the peer may know of it. */
export function refusalFor(exchange: Exchange, thrown: unknown): ProtocolError {
  const { trace, edition } = exchange;
  // The request's own token has just been revoked, with all of the account's.
  const reason = thrown instanceof SignInLapsed ? invalidToken(exchange, thrown.message) : thrown;
  const error = reason instanceof ProtocolError ? edition.toRefusal(reason, exchange) : reason;
  if (error instanceof ProtocolError) {
    const details = { status: error.status, error: error.code ?? null };
    trace.refused(error.step, error.cause ? `${error.message} (${messageOf(error.cause)})` : error.message, details);
    return error;
  }
  trace.fault(error);
  const fault =
    error instanceof Unavailable || hasCode(error, "storage_unavailable", "storage_too_new")
      ? temporarilyUnavailable()
      : new ProtocolError("call", 500, "server_error", "Something went wrong at the Company.");
  trace.refused("call", fault.message, { status: fault.status, error: fault.code ?? null });
  return fault;
}
