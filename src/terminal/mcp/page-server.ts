import { addAbortListener } from "node:events";
import { type Listener, listen } from "../../local/listener.ts";
import { randomSecret } from "../../protocol/ids.ts";
import { approvalPage, noticePage } from "./page.ts";
import type { Proposal } from "./terms.ts";

export type Decision = "approve" | "decline" | undefined;

const ADDRESS = "127.0.0.1";
const MAX_FORM_BYTES = 100;

/** Serves each proposal on loopback, at a secret URL that takes one decision. It listens from the first one on. */
export class PageServer {
  readonly #open = new Map<string, { proposal: Proposal; decide(decision: Decision): void }>();
  readonly #onError: (error: unknown) => void;
  #listener: Promise<Listener> | undefined;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** Whoever has `url` can approve, so it must never reach the model. */
  async offer(proposal: Proposal, until: AbortSignal): Promise<{ url: string; decision: Promise<Decision> }> {
    const host = await this.#host();
    const path = `/${randomSecret("approve")}`;
    const { promise, resolve } = Promise.withResolvers<Decision>();
    const decide = (decision: Decision): void => {
      this.#open.delete(path);
      resolve(decision);
    };
    this.#open.set(path, { proposal, decide });
    addAbortListener(until, () => decide(undefined));
    return { url: `http://${host}${path}`, decision: promise };
  }

  async close(): Promise<void> {
    await (await this.#listener)?.close();
  }

  async #host(): Promise<string> {
    const fetch = (request: Request): Promise<Response> => this.#answer(request);
    this.#listener ??= listen({ ports: [0], host: ADDRESS, tls: undefined, fetch, onError: this.#onError });
    return `${ADDRESS}:${(await this.#listener).port}`;
  }

  async #answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const host = await this.#host();
    // Another site's name may resolve to loopback, and its pages may post here.
    const isOwn = headers.get("host") === host && (method !== "POST" || headers.get("origin") === `http://${host}`);
    if (!isOwn) return noticePage(403, "Refused", "This request did not come from the approval page.");
    const decision = method === "POST" ? await readDecision(request) : undefined;
    // No await comes between this and `decide`, so of two posts only one finds it.
    const open = this.#open.get(new URL(request.url).pathname);
    if (!open) return noticePage(404, "This page has closed", "It was answered or withdrawn. Ask your assistant.");
    if (method === "GET" || method === "HEAD") return approvalPage(open.proposal);
    if (method !== "POST") return new Response(null, { status: 405, headers: { allow: "GET, HEAD, POST" } });
    if (!decision) return noticePage(400, "Nothing was decided", "Go back, and choose Approve or Decline.");
    open.decide(decision);
    return decision === "approve"
      ? noticePage(200, "You approved", "Go back to your assistant for the company's answer. You can close this page.")
      : noticePage(200, "You declined", "No approval is sent. You can close this page.");
  }
}

async function readDecision(request: Request): Promise<Decision> {
  if (!(Number(request.headers.get("content-length") ?? Number.NaN) <= MAX_FORM_BYTES)) return undefined;
  const decision = new URLSearchParams(await request.text()).get("decision");
  return decision === "approve" || decision === "decline" ? decision : undefined;
}
