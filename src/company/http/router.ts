import { normalizeTarget } from "../../protocol/urls.ts";
import { ProtocolError } from "./errors.ts";
import { type Exchange, refusalFor } from "./exchange.ts";
import { PathTemplate } from "./path-template.ts";

export interface Route {
  method: string;
  path: string;
  handle(exchange: Exchange, parameters: ReadonlyMap<string, string>): Response | Promise<Response>;
  /** How to show a refusal, where the reader is a person. Default: as JSON. */
  present?(exchange: Exchange, refusal: ProtocolError): Promise<Response>;
}

interface Match {
  route: Route;
  parameters: ReadonlyMap<string, string>;
}

export class Router {
  readonly #routes: { route: Route; template: PathTemplate }[];

  constructor(routes: readonly Route[]) {
    this.#routes = routes
      .map((route) => ({ route, template: new PathTemplate(route.path) }))
      .sort((a, b) => Number(a.template.shape > b.template.shape) - Number(a.template.shape < b.template.shape));
  }

  handles(url: URL): boolean {
    return this.#matches(url).length > 0;
  }

  /** Never throws. */
  async dispatch(exchange: Exchange): Promise<Response> {
    const matches = this.#matches(exchange.url);
    const match = matches.find(({ route }) => route.method === exchange.request.method);
    if (!match) return unrouted(matches).toResponse();
    try {
      return await match.route.handle(exchange, match.parameters);
    } catch (error) {
      const refusal = refusalFor(exchange, error);
      return match.route.present?.(exchange, refusal) ?? refusal.toResponse();
    }
  }

  #matches(url: URL): Match[] {
    const segments = normalizeTarget(url).slice(url.origin.length).split("/");
    return this.#routes.flatMap(({ route, template }) => {
      const parameters = template.match(segments);
      return parameters ? { route, parameters } : [];
    });
  }
}

function unrouted(matches: Match[]): ProtocolError {
  if (matches.length === 0) return new ProtocolError("call", 404, "not_found", "There is nothing at this path.");
  const allow = [...new Set(matches.map(({ route }) => route.method))].join(", ");
  return new ProtocolError("call", 405, "invalid_request", `This path takes ${allow}.`, { headers: { allow } });
}
