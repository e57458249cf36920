import { type IncomingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dice } from "./dice.ts";
import type { Findings } from "./findings.ts";
import type { Fleet } from "./fleet.ts";
import { REPLICAS } from "./plan.ts";

/** Far longer than any outage of a run. */
const PATIENCE = 60_000;

export interface Outgoing {
  method: "GET" | "POST";
  url: string;
  headers?: Record<string, string>;
  body?: string | undefined;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** The way that one copy of a request takes. */
export interface Route {
  replica: number;
  /** In milliseconds. The replica is left with a request that nobody waits for. */
  hangUpAfter?: number | undefined;
}

/** Sends one copy, freshly signed. It gives nothing if there was no answer, or one that says to try again. */
export type Attempt = (via: Route) => Promise<Reply | undefined>;

export interface Mischief {
  /** What the copies are counted as. */
  kind: string;
  mayHangUp: boolean;
}

/** A load balancer without stickiness, on a bad network. */
export class Network {
  /** Once set, nothing is copied or dropped. */
  isCalm = false;
  readonly #fleet: Fleet;
  readonly #findings: Findings;
  readonly #signal: AbortSignal;

  constructor(fleet: Fleet, findings: Findings, signal: AbortSignal) {
    this.#fleet = fleet;
    this.#findings = findings;
    this.#signal = signal;
  }

  async send(outgoing: Outgoing, via: Route): Promise<Reply | undefined> {
    this.#signal.throwIfAborted();
    this.#findings.count("requests");
    const reply = await this.#exchange(outgoing, via);
    if (!reply) return void this.#findings.count("requests: cut off");
    const { status } = reply;
    this.expect(`${outgoing.method} ${outgoing.url.split("?")[0]}`, reply, status < 500 || status === 503);
    if (status < 500 && status !== 429) return reply;
    return void this.#findings.count(`requests: answered ${status}`);
  }

  /** Gives `holds`, and notes the reply if that is false. */
  expect(subject: string, { status, text }: Reply, holds: boolean): boolean {
    const account = holds ? subject : `${subject}: ${status} ${text.slice(0, 200).replace(/\s+/g, " ")}`;
    this.#findings.check("unexpected", account, holds);
    return holds;
  }

  /** Sends up to three copies at once, each to another replica, and loses some of their responses. */
  async volley(dice: Dice, attempt: Attempt, mischief?: Mischief): Promise<Reply[]> {
    const first = dice.below(REPLICAS);
    if (!mischief || this.isCalm) return [(await attempt({ replica: first })) ?? []].flat();
    const copies = Array.from({ length: Number(dice.weighted({ 1: 7, 2: 2, 3: 1 })) }, async (_, index) => {
      const fate = dice.weighted({ arrives: 18, dropped: 1, abandoned: 1 });
      const hangUpAfter = fate === "abandoned" && mischief.mayHangUp ? 1 + dice.below(40) : undefined;
      if (index > 0) this.#findings.count(`${mischief.kind}: duplicates`);
      if (fate !== "arrives") this.#findings.count(`${mischief.kind}: responses dropped`);
      const reply = await attempt({ replica: first + index, hangUpAfter });
      return reply && fate === "arrives" ? [reply] : [];
    });
    return (await Promise.all(copies)).flat();
  }

  /** Repeats a volley until it is answered, and gives all of that one's answers. */
  async insistOnAll(dice: Dice, subject: string, attempt: Attempt, mischief?: Mischief): Promise<[Reply, ...Reply[]]> {
    for (let tries = 0, deadline = Date.now() + PATIENCE; Date.now() < deadline; await backOff(tries++)) {
      const [first, ...others] = await this.volley(dice, attempt, mischief);
      if (first) return [first, ...others];
    }
    throw new Error(`${subject} had no answer for ${PATIENCE / 1000} seconds.`);
  }

  async insist(dice: Dice, subject: string, attempt: Attempt): Promise<Reply> {
    return (await this.insistOnAll(dice, subject, attempt))[0];
  }

  async #exchange({ method, url, headers, body }: Outgoing, via: Route): Promise<Reply | undefined> {
    const { serving } = this.#fleet;
    const replica = serving[via.replica % serving.length];
    if (!replica) throw new Error("Every replica has died.");
    const { host, pathname, search } = new URL(url);
    const target = { host: "127.0.0.1", port: replica.port, agent: replica.connections, path: pathname + search };
    const sent = request({ ...target, method, headers: { ...headers, host } });
    const timer = setTimeout(() => sent.destroy(), via.hangUpAfter ?? PATIENCE);
    replica.inFlight++;
    try {
      return await new Promise<Reply>((resolve, reject) => {
        sent.on("error", reject).on("response", (response) => {
          const { statusCode: status = 0, headers } = response;
          text(response).then((text) => resolve({ status, headers, text }), reject);
        });
        sent.end(body);
      });
    } catch {
      return undefined;
    } finally {
      replica.inFlight--;
      clearTimeout(timer);
    }
  }
}

export function backOff(tries: number): Promise<void> {
  return sleep(Math.min(400, 10 * 2 ** tries));
}

/** The JSON of a reply, which may lack anything. */
export function bodyOf<Body>({ headers, text }: Reply): Partial<Body> {
  return headers["content-type"]?.includes("json") ? JSON.parse(text) : {};
}
