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
import type { RunLimits } from "../options.ts";
import { Allowance } from "./allowance.ts";
import { type Answer, readAnswer } from "./answers.ts";
import { Secrets } from "./secrets.ts";

const MAX_BYTES = 2_000_000;
const MAX_TRIES = 3;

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
  readonly allowance: Allowance;
  readonly secrets = new Secrets();
  /** Every 429 so far. */
  readonly limited: Answer[] = [];
  /** For each URL whose answer ran past the usual limits of time or size, what happened. */
  readonly unending = new Map<string, string>();
  /** How long an answer that is not held may take. */
  readonly timeoutMs: number;
  readonly #network: Network;
  readonly #streams = new Set<AbortController>();

  constructor(mode: URL, limits: RunLimits, options?: NetworkOptions) {
    this.#network = new Network(mode, options);
    this.policy = this.#network.policy;
    this.allowance = new Allowance(limits);
    this.timeoutMs = limits.timeoutMs;
  }

  send(request: Sendable): Promise<Answer & Pick<RawReply, "bytes">> {
    return this.#exchange(request, (sent, budget) => this.#network.send(sent, budget));
  }

  /** An event stream comes as `chunks`. It is cut when `signal` says so, or at the time limit of one answer. */
  stream(request: Sendable, signal?: AbortSignal): Promise<Answer & Pick<StreamReply, "chunks">> {
    return this.#exchange(request, (sent, budget) => {
      const end = new AbortController();
      this.#streams.add(end);
      signal?.addEventListener("abort", () => end.abort());
      if (signal?.aborted) end.abort();
      setTimeout(() => end.abort(), budget.timeoutMs).unref();
      return this.#network.stream(sent, budget, end.signal);
    });
  }

  /** Time that a person takes does not count against the run. */
  whileWaiting<Result>(work: Promise<Result>): Promise<Result> {
    return this.allowance.suspendedFor(work);
  }

  close(): Promise<void> {
    this.allowance.end();
    for (const stream of this.#streams) stream.abort();
    return this.#network.close();
  }

  async #exchange<Got extends StreamReply>(
    sendable: Sendable,
    send: (request: Parameters<Network["send"]>[0], budget: Budget) => Promise<Got>,
  ): Promise<Answer & Got> {
    const make = async (): Promise<ProbeRequest> => (typeof sendable === "function" ? sendable() : sendable);
    for (let tries = 1; ; tries++) {
      let request = await make();
      const url = this.policy.check(request.url);
      if (await this.allowance.takeTurn(url)) request = await make();
      const { method = "GET", body } = request;
      const headers = Object.entries({ "user-agent": "papaver-check", ...request.headers }).filter(
        ([, value]) => value !== undefined,
      );
      const usual = { name: "of the checker", maxBytes: MAX_BYTES, timeoutMs: this.timeoutMs };
      const exchange = send(
        { url, method, body, headers: Object.fromEntries(headers) },
        { ...usual, ...request.budget },
      );
      const reply = await this.#watched(url, request, exchange);
      const answer = { ...reply, ...readAnswer(method, reply) };
      this.secrets.noteIn(answer);
      this.allowance.heed(answer);
      if (answer.status !== 429) return answer;
      this.limited.push(answer);
      if (tries === MAX_TRIES)
        this.allowance.cutShort(`${nameOf(url)} kept answering 429. Raise the checker's rate limit there.`);
    }
  }

  async #watched<Got>(url: URL, { budget = {} }: ProbeRequest, exchange: Promise<Got>): Promise<Got> {
    try {
      return await exchange;
    } catch (error) {
      // A check that shortens the time means to hang up, and the Company is not to blame.
      const isMeant = (budget.timeoutMs ?? Infinity) < this.timeoutMs;
      if (isMeant || !hasCode(error, "connection_lost", "response_too_large", "unreachable")) throw error;
      this.allowance.noteStall(url);
      const ranOver = error.code === "response_too_large" ? !budget.maxBytes : / within \d+ ms\.$/.test(error.message);
      if (ranOver) this.unending.set(nameOf(url), error.message);
      throw error;
    }
  }
}
