import {
  type Budget,
  Network,
  type NetworkOptions,
  nameOf,
  type RawReply,
  type StreamReply,
} from "../../../net/network.ts";
import type { UrlPolicy } from "../../../net/policy.ts";
import { hasCode } from "../../../protocol/errors.ts";
import { parseRetryAfter, SECOND, sleep } from "../../../protocol/time.ts";
import { skip } from "../../verdicts.ts";
import type { CheckLimits } from "../options.ts";
import { type Answer, readAnswer } from "./answers.ts";

const MAX_BYTES = 2_000_000;
const MAX_TRIES = 3;
const MAX_WAIT_MS = 65 * SECOND;
/** After this many exchanges in a row that never ended, a URL is left alone. A host gets several times as many. */
const PATIENCE = { url: 2, host: 8 };

export interface ProbeRequest {
  url: string | URL;
  method?: string | undefined;
  /** One that is `undefined` is not sent. */
  headers?: Record<string, string | undefined> | undefined;
  body?: string | undefined;
  /** In place of the usual limits. */
  budget?: Partial<Budget> | undefined;
}

/** A request that is signed must be made anew for each try. */
export type Sendable = ProbeRequest | (() => Promise<ProbeRequest>);

/** The one way to the Company. It follows no redirect, obeys `Retry-After`, and bounds what a run can cost. */
export class Probe {
  readonly policy: UrlPolicy;
  /** Every 429 so far. */
  readonly limited: Answer[] = [];
  readonly #network: Network;
  readonly #limits: CheckLimits;
  readonly #quietUntil = new Map<string, number>();
  readonly #stalls = new Map<string, number>();
  #deadline: number;
  #sent = 0;

  constructor(mode: URL, limits: CheckLimits, options?: NetworkOptions) {
    this.#network = new Network(mode, options);
    this.policy = this.#network.policy;
    this.#limits = limits;
    this.#deadline = Date.now() + limits.durationMs;
  }

  send(request: Sendable): Promise<Answer & Pick<RawReply, "bytes">> {
    return this.#exchange(request, (sent, budget) => this.#network.send(sent, budget));
  }

  /** An event stream comes as `chunks`. It is cut when `signal` says so, or at the time limit of one answer. */
  stream(request: Sendable, signal?: AbortSignal): Promise<Answer & Pick<StreamReply, "chunks">> {
    return this.#exchange(request, (sent, budget) => {
      const end = AbortSignal.any([AbortSignal.timeout(budget.timeoutMs), ...(signal ? [signal] : [])]);
      return this.#network.stream(sent, budget, end);
    });
  }

  /** Time that a person takes does not count against the run. */
  async whileWaiting<Result>(work: Promise<Result>): Promise<Result> {
    const [began, deadline] = [Date.now(), this.#deadline];
    this.#deadline = Infinity;
    return work.finally(() => {
      this.#deadline = deadline + Date.now() - began;
    });
  }

  close(): Promise<void> {
    return this.#network.close();
  }

  async #exchange<Got extends StreamReply>(
    sendable: Sendable,
    send: (request: Parameters<Network["send"]>[0], budget: Budget) => Promise<Got>,
  ): Promise<Answer & Got> {
    for (let tries = 1; ; tries++) {
      const make = async (): Promise<ProbeRequest> => (typeof sendable === "function" ? sendable() : sendable);
      let request = await make();
      const url = this.policy.check(request.url);
      if (await this.#takeTurn(url)) request = await make();
      const { method = "GET", body } = request;
      const headers = Object.entries({ "user-agent": "papaver-check", ...request.headers }).filter(
        ([, value]) => value !== undefined,
      );
      const budget = {
        name: "of the checker",
        maxBytes: MAX_BYTES,
        timeoutMs: this.#limits.timeoutMs,
        ...request.budget,
      };
      const reply = await this.#watched(url, send({ url, method, body, headers: Object.fromEntries(headers) }, budget));
      const answer = { ...reply, ...readAnswer(method, reply) };
      if (answer.status !== 429) return answer;
      this.limited.push(answer);
      const wait = parseRetryAfter(answer.headers.get("retry-after"), Date.now()) ?? SECOND;
      this.#quietUntil.set(url.host, Math.max(this.#quietUntil.get(url.host) ?? 0, Date.now() + wait));
      if (tries === MAX_TRIES) skip(`${nameOf(url)} kept answering 429. Raise the checker's rate limit there.`);
    }
  }

  /** Gives whether it had to wait. */
  async #takeTurn(url: URL): Promise<boolean> {
    const waitAt = (): number => (this.#quietUntil.get(url.host) ?? 0) - Date.now();
    const hasToWait = waitAt() > 0;
    for (let wait = waitAt(); wait > 0; wait = waitAt()) {
      if (wait > MAX_WAIT_MS || Date.now() + wait > this.#deadline)
        skip(`${url.host} asked for no requests for ${Math.ceil(wait / SECOND)} seconds. Run again after that.`);
      await sleep(wait);
    }
    const stalled = (key: string): number => this.#stalls.get(key) ?? 0;
    if (stalled(nameOf(url)) >= PATIENCE.url || stalled(url.host) >= PATIENCE.host)
      skip(`${nameOf(url)} was not asked, since earlier answers there never ended.`);
    if (Date.now() > this.#deadline) skip("The run reached its time limit.");
    if (++this.#sent > this.#limits.maxRequests)
      skip(`The run reached its cap of ${this.#limits.maxRequests} requests. Raise it with --max-requests.`);
    return hasToWait;
  }

  async #watched<Got>(url: URL, exchange: Promise<Got>): Promise<Got> {
    const keys = [nameOf(url), url.host];
    try {
      const got = await exchange;
      for (const key of keys) this.#stalls.delete(key);
      return got;
    } catch (error) {
      if (hasCode(error, "connection_lost", "response_too_large", "unreachable"))
        for (const key of keys) this.#stalls.set(key, (this.#stalls.get(key) ?? 0) + 1);
      throw error;
    }
  }
}
