import type { Timing } from "../measure.ts";
import { ordersOf } from "../shop.ts";

export interface Reader {
  account: string;
  /** Gives the parsed answer. */
  read(): Promise<unknown>;
}

/** The readers share `count` reads, each making one at a time. */
export async function readAll(readers: Reader[], count: number): Promise<Timing> {
  const latencies: number[] = [];
  const began = performance.now();
  let left = count;
  async function work({ account, read }: Reader): Promise<void> {
    const expected = JSON.stringify(ordersOf(account));
    while (left-- > 0) {
      const sent = performance.now();
      const answer = JSON.stringify(await read());
      latencies.push(performance.now() - sent);
      if (answer !== expected) throw new Error(`An answer was wrong: ${answer}`);
    }
  }
  await Promise.all(readers.map(work));
  return { milliseconds: performance.now() - began, latencies };
}
