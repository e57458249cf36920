import type { Errand } from "./presenter.ts";
import type { ApiReply } from "./replies.ts";

/** Each remedy is tried once for a request, so no answer can make a loop. */
export class Remedies<Remedy extends string> {
  readonly #tried = new Set<Remedy | "nonce">();

  once(remedy: Remedy | "nonce"): boolean {
    return !this.#tried.has(remedy) && !!this.#tried.add(remedy);
  }

  hasTried(remedy: Remedy): boolean {
    return this.#tried.has(remedy);
  }

  /** RFC 9449 §9: keeps the nonce of the reply to a proof, and gives whether to send again with it. */
  takeNonce({ link, request }: Errand, reply: ApiReply): boolean {
    const hasNonce = link.agent.prover.note(link, request.service, reply.headers);
    if (!hasNonce || reply.challenge?.error !== "use_dpop_nonce" || !this.once("nonce")) return false;
    link.trace.ok("dpop", "The service wants its nonce in the proof");
    return true;
  }
}
