import { nameOf, type Reply } from "../../../net/network.ts";
import { parseRetryAfter, SECOND, sleep, within } from "../../../protocol/time.ts";
import { skip } from "../../verdicts.ts";
import type { RunLimits } from "../options.ts";

const MAX_WAIT_MS = 65 * SECOND;
/** After this many exchanges in a row that never ended, a URL is left alone. A host gets several times as many. */
const PATIENCE = { url: 2, host: 8 };
/** Cleaning up may take as long as this many of the slowest answers. */
const CLEAN_UP_ANSWERS = 3;
const TIME_IS_UP = "The run reached its time limit. Check a part of it with --only or --protocol.";

/** Decides whether and when a run may send its next request. A check whose request may not be sent is skipped. */
export class Allowance {
  /** Why checks were left unfinished. */
  readonly cuts = new Set<string>();
  #limits: RunLimits;
  /** Both are keyed by a host, or by a URL without its query. */
  readonly #quietUntil = new Map<string, number>();
  readonly #stalls = new Map<string, number>();
  #deadline: number;
  #suspended = { by: 0, since: 0 };
  #sent = 0;

  constructor(limits: RunLimits) {
    this.#limits = limits;
    this.#deadline = Date.now() + limits.durationMs;
  }

  get sent(): number {
    return this.#sent;
  }

  /** Counts one request, and gives whether it had to wait. */
  async takeTurn(url: URL): Promise<boolean> {
    const waitAt = (): number => Math.max(...keysOf(url).map((key) => this.#quietUntil.get(key) ?? 0)) - Date.now();
    const hasToWait = waitAt() > 0;
    for (let wait = waitAt(); wait > 0; wait = waitAt()) {
      this.#demandRoom();
      if (wait > Math.min(MAX_WAIT_MS, this.#timeLeft()))
        this.cutShort(`${url.host} asked for a longer pause than the checker can make. Run again later.`);
      await sleep(wait);
    }
    const stalled = (key: string): number => this.#stalls.get(key) ?? 0;
    if (stalled(nameOf(url)) >= PATIENCE.url || stalled(url.host) >= PATIENCE.host)
      this.cutShort(`${nameOf(url)} was not asked, since earlier answers there never ended. Fix that first.`);
    this.#demandRoom();
    this.#sent++;
    return hasToWait;
  }

  /** RFC 9110 §10.2.3. A 429 quiets its host. A 503 quiets only its URL, since it may be about one operation. */
  heed({ url, status, headers }: Reply): void {
    for (const key of keysOf(url)) this.#stalls.delete(key);
    if (status !== 429 && status !== 503) return;
    // A date is by the Company's clock, which may not agree with ours.
    const asked = parseRetryAfter(headers.get("retry-after"), Date.parse(headers.get("date") ?? "") || Date.now());
    const [key, wait] = status === 429 ? [url.host, asked ?? SECOND] : [nameOf(url), asked ?? 0];
    this.#quietUntil.set(key, Math.max(this.#quietUntil.get(key) ?? 0, Date.now() + wait));
  }

  noteStall(url: URL): void {
    for (const key of keysOf(url)) this.#stalls.set(key, (this.#stalls.get(key) ?? 0) + 1);
  }

  /** Stops the run's clock until `work` ends. Several may overlap. */
  suspendedFor<Result>(work: Promise<Result>): Promise<Result> {
    if (this.#suspended.by++ === 0) this.#suspended.since = Date.now();
    return work.finally(() => {
      if (--this.#suspended.by === 0) this.#deadline += Date.now() - this.#suspended.since;
    });
  }

  /** Gives up on work that outlasts the run by more than one answer's time, whatever it is waiting for. */
  async bound<Result>(work: () => Result): Promise<Awaited<Result>> {
    const finished = (async () => ({ value: await work() }))();
    do {
      const done = await within(SECOND / 4, finished);
      if (done) return done.value;
    } while (this.#timeLeft() + this.#limits.timeoutMs > 0);
    this.cutShort(TIME_IS_UP);
  }

  /** Skips the check, and remembers that the run is not whole. */
  cutShort(reason: string): never {
    this.cuts.add(reason);
    skip(reason);
  }

  /** Makes room to clean up with this many requests, even if the run has used up its own. */
  extend(requests: number): void {
    const { maxRequests, timeoutMs } = this.#limits;
    this.#limits = { ...this.#limits, maxRequests: Math.max(maxRequests, this.#sent + requests) };
    this.#deadline += Math.max(0, CLEAN_UP_ANSWERS * timeoutMs - this.#timeLeft());
  }

  /** Nothing more is sent, even by a check that was given up on. */
  end(): void {
    this.#deadline = -Infinity;
  }

  #timeLeft(): number {
    return this.#deadline - (this.#suspended.by > 0 ? this.#suspended.since : Date.now());
  }

  #demandRoom(): void {
    const { maxRequests } = this.#limits;
    if (this.#timeLeft() <= 0) this.cutShort(TIME_IS_UP);
    if (this.#sent >= maxRequests)
      this.cutShort(`The run reached its cap of ${maxRequests} requests. Raise it with --max-requests.`);
  }
}

function keysOf(url: URL): string[] {
  return [nameOf(url), url.host];
}
