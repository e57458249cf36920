import { SECOND, sleep } from "../protocol/time.ts";
import type { Listener } from "./listener.ts";

export interface Shutdown {
  /** How long to go on serving while not ready, so that a load balancer can notice. Default: 0. */
  drainSeconds?: number | undefined;
  /** How long to wait for work in flight after that. Default: as long as a Company does. */
  seconds?: number | undefined;
}

const NO_STORE = { "cache-control": "no-store" };

/** A server's probes, and the order in which it shuts down. */
export class Lifetime {
  readonly #isReady: () => Promise<boolean>;
  #state: "serving" | "draining" | "closing" = "serving";

  constructor(isReady: () => Promise<boolean>) {
    this.#isReady = isReady;
  }

  /** Answers the probes, and whatever comes too late. Gives nothing for a request that is to be served. */
  answer({ method, url }: Request): Response | Promise<Response> | undefined {
    const path = (method === "GET" || method === "HEAD") && new URL(url).pathname;
    if (path === "/healthz") return verdict(true);
    if (path === "/readyz") return this.#state === "serving" ? this.#isReady().then(verdict) : verdict(false);
    if (this.#state !== "closing") return undefined;
    const refusal = { error: "temporarily_unavailable", error_description: "This server is shutting down." };
    return Response.json(refusal, { status: 503, headers: { ...NO_STORE, "retry-after": "1", connection: "close" } });
  }

  /** `finish` ends the streams and waits for the work in flight, while no new connection is taken. */
  async shutDown(listener: Listener, drainSeconds: number, finish: () => Promise<unknown>): Promise<void> {
    this.#state = "draining";
    if (drainSeconds > 0) await sleep(drainSeconds * SECOND);
    this.#state = "closing";
    await listener.close(finish());
  }
}

function verdict(isGood: boolean): Response {
  return new Response(isGood ? "ok\n" : "not ready\n", { status: isGood ? 200 : 503, headers: NO_STORE });
}
