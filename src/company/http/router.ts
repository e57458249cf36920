import type { Incoming, Outgoing } from "../../protocol/messages.ts";
import { normalizePath } from "../../protocol/urls.ts";
import type { Context } from "../context.ts";
import type { RequestContext } from "../options.ts";
import type { Service } from "../settings/services.ts";
import type { Edition } from "../settings/versions.ts";
import { ProtocolError } from "./errors.ts";
import { type Exchange, exchangeAt, refusalFor } from "./exchange.ts";
import { observe } from "./observing.ts";
import { PathTemplate } from "./path-template.ts";

export interface Route {
  method: string;
  path: string;
  /** Default: that of the main origin. */
  host?: string;
  service?: Service;
  /** Set for a resource, which belongs to one version. */
  edition?: Edition;
  handle(exchange: Exchange, parameters: ReadonlyMap<string, string>): Outgoing | Promise<Outgoing>;
  /** How to show a refusal, where the reader is a person. Default: as JSON. */
  present?(exchange: Exchange, refusal: ProtocolError): Promise<Response>;
}

interface Match {
  route: Route;
  parameters: ReadonlyMap<string, string>;
}

const NO_PARAMETERS: Match["parameters"] = new Map();

export class Router {
  /** Those without parameters by their path. They come before any template that fits too. */
  readonly #fixed: ReadonlyMap<string, Match[]>;
  readonly #templates: { route: Route; template: PathTemplate }[];
  readonly #company: Context;
  readonly #hosts: ReadonlySet<string | undefined>;

  constructor(company: Context, routes: readonly Route[]) {
    this.#company = company;
    this.#hosts = new Set(routes.map(({ host }) => host));
    const all = routes.map((route) => ({ route, template: new PathTemplate(route.path) }));
    const fixed = all.filter(({ template }) => template.parameters.length === 0);
    this.#fixed = Map.groupBy(
      fixed.map(({ route }) => ({ route, parameters: NO_PARAMETERS })),
      ({ route }) => route.path,
    );
    this.#templates = all
      .filter(({ template }) => template.parameters.length > 0)
      .sort((a, b) => Number(a.template.shape > b.template.shape) - Number(a.template.shape < b.template.shape));
  }

  handles(url: URL): boolean {
    return this.#matches(url).length > 0;
  }

  /** Never throws. */
  async dispatch(request: Incoming, url: URL, info: RequestContext | undefined): Promise<Outgoing> {
    const matches = this.#matches(url);
    const match = matches.find(({ route }) => route.method === request.method);
    const exchange = exchangeAt(url, this.#company, request, info, match?.route);
    return observe(exchange, (match ?? matches[0])?.route.path, () =>
      match ? answer(exchange, match) : Promise.resolve(unrouted(matches).toResponse()),
    );
  }

  #matches(url: URL): Match[] {
    const path = normalizePath(url.pathname);
    const { domain } = this.#company.settings;
    // A proxy may pass on any Host, so one that we do not know stands for the main origin.
    const host = this.#hosts.has(url.host) ? url.host : domain;
    const matches = this.#fixed.get(path)?.filter(({ route }) => (route.host ?? domain) === host) ?? [];
    const segments = path.split("/");
    for (const { route, template } of this.#templates) {
      const parameters = template.match(segments);
      if (parameters && (route.host ?? domain) === host) matches.push({ route, parameters });
    }
    return matches;
  }
}

async function answer(exchange: Exchange, { route, parameters }: Match): Promise<Outgoing> {
  try {
    return await route.handle(exchange, parameters);
  } catch (error) {
    const refusal = refusalFor(exchange, error);
    return route.present?.(exchange, refusal) ?? refusal.toResponse();
  }
}

function unrouted(matches: Match[]): ProtocolError {
  if (matches.length === 0) return new ProtocolError("call", 404, "not_found", "There is nothing at this path.");
  const allow = [...new Set(matches.map(({ route }) => route.method))].join(", ");
  return new ProtocolError("call", 405, "invalid_request", `This path takes ${allow}.`, { headers: { allow } });
}
