import { AsyncLocalStorage } from "node:async_hooks";
import type { TraceEvent } from "papaver/company";
import { maskClientId, maskMessage, maskPath } from "./masks.ts";
import { claimedClient, explainStatus, isOfProtocol } from "./requests.ts";

export const MAX_REQUESTS = 500;
const MAX_STEPS = 40;

export type Step = Pick<TraceEvent, "step" | "section" | "ok" | "message">;

/** One request, as `/traces.json` gives it. */
export interface Entry {
  at: string;
  store: string;
  host: string;
  method: string;
  path: string;
  status: number;
  duration_ms: number;
  client_id: string | null;
  /** False if the request only claimed that `client_id`. */
  verified: boolean;
  refused: boolean;
  error: string | null;
  reason: string | null;
  steps: Step[];
}

interface Current {
  entry: Entry;
  sessionId?: string | undefined;
}

/** The latest requests to the stores, in this process's memory, each with the steps that its Company took. */
export class RequestLog {
  readonly #entries: Entry[] = [];
  readonly #current = new AsyncLocalStorage<Current>();
  readonly #clock: () => number;

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  /** The one answered last comes first. */
  latest(): Entry[] {
    return this.#entries.toReversed();
  }

  async during(store: string, request: Request, answer: () => Response | Promise<Response>): Promise<Response> {
    const entry = this.#begin(store, request);
    const started = performance.now();
    // Not awaited, since the store may answer before the body has come. A body that breaks off claims nothing.
    claimedClient(request).then(
      (claimed) => {
        entry.client_id ??= claimed ?? null;
      },
      () => {},
    );
    let response = new Response(null, { status: 500 });
    try {
      response = await this.#current.run({ entry }, answer);
      return response;
    } finally {
      entry.status = response.status;
      entry.duration_ms = Math.round(performance.now() - started);
      if (entry.verified || isOfProtocol(request, entry.status)) await this.#keep(entry, response);
    }
  }

  record(event: TraceEvent): void {
    const current = this.#current.getStore();
    if (!current || current.entry.steps.length >= MAX_STEPS) return;
    const { entry } = current;
    const { step, section, ok, clientId, sessionId, details } = event;
    if (entry.status === 0) {
      current.sessionId ??= sessionId;
      if (clientId) Object.assign(entry, { client_id: maskClientId(clientId) ?? clientId, verified: true });
      if (!ok && typeof details?.error === "string") entry.error = details.error;
    } else if (!sessionId || sessionId !== current.sessionId) {
      // A conversation's turn outlives its request. So does a timer that the request started, whose work is for others.
      return;
    }
    entry.steps.push({ step, section, ok, message: maskMessage(event) });
  }

  #begin(store: string, { url, method }: Request): Entry {
    const { host, pathname } = new URL(url);
    const asked = { at: new Date(this.#clock()).toISOString(), store, host, method, path: maskPath(pathname) };
    const unanswered = { status: 0, duration_ms: 0, client_id: null, verified: false, refused: false };
    return { ...asked, ...unanswered, error: null, reason: null, steps: [] };
  }

  async #keep(entry: Entry, response: Response): Promise<void> {
    // MCP and redirects refuse with a good status. A bad operator signature is only ignored.
    const failed = entry.steps.findLast(({ ok, step }) => !ok && step !== "operator");
    entry.refused = entry.status >= 400 || failed !== undefined;
    if (failed) entry.reason = failed.message;
    else if (entry.refused) Object.assign(entry, await explainStatus(response));
    if (this.#entries.push(entry) > MAX_REQUESTS) this.#entries.shift();
  }
}
