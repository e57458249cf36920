import { type Outgoing, webHeaders, webResponse } from "../../protocol/messages.ts";
import type { Exchange } from "./exchange.ts";

const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);

/** Ends a request with one event. It names the route and never the path, which may hold a secret or an account's ID. */
export function observe(
  exchange: Exchange,
  route: string | undefined,
  answer: () => Promise<Outgoing>,
): Promise<Outgoing> {
  const { company, request, requestId: id } = exchange;
  if (!id) return answer();
  const method = METHODS.has(request.method) ? request.method : "_OTHER";
  async function timed(): Promise<Outgoing> {
    const started = performance.now();
    const response = await answer();
    const { status } = response;
    const details = {
      method,
      route: route ?? null,
      status,
      durationMs: Math.round((performance.now() - started) * 10) / 10,
    };
    exchange.trace[status < 400 ? "ok" : "refused"]("request", `${method} ${route ?? "(no route)"} ${status}`, details);
    return response;
  }
  if (!company.around) return timed();
  return (
    company.around({ id, method, route, headers: webHeaders(request.headers) }, () => timed().then(webResponse)) ??
    timed()
  );
}
