import { messageOf } from "../protocol/errors.ts";
import type { PeerRequest, Reply } from "./network.ts";

/** One request to a peer, and what came of it. It holds secrets. */
export interface Exchange {
  method: string;
  url: string;
  request: { headers: [name: string, value: string][]; body: string };
  /** The body of an event stream is left out. */
  response: { status: number; headers: [name: string, value: string][]; body: string } | undefined;
  /** Why there is no response, which may be that a guard refused to send the request. */
  error: string | undefined;
  milliseconds: number;
}

/** Tells `observer` of what `send` does. The observer gets copies, and can neither change nor fail the exchange. */
export function observed<Answer extends Reply>(
  { url, method = "GET", headers = {}, body = "" }: PeerRequest,
  send: () => Promise<Answer>,
  observer: ((exchange: Exchange) => void) | undefined,
): Promise<Answer> {
  if (!observer) return send();
  const start = performance.now();
  const tell = async (response: Exchange["response"], error?: string): Promise<void> => {
    const request = { headers: Object.entries(headers), body };
    return observer({ method, url: String(url), request, response, error, milliseconds: performance.now() - start });
  };
  const sent = send();
  sent
    .then(
      (reply) => tell({ status: reply.status, headers: [...reply.headers], body: reply.text }),
      (error: unknown) => tell(undefined, messageOf(error)),
    )
    .catch(() => {});
  return sent;
}
