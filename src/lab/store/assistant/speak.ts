import { setTimeout as pause } from "node:timers/promises";
import type { Reply, Turn } from "papaver/company";

const PIECE_MILLISECONDS = 10;

/** Sends a reply a few words at a time, as a model would. */
export function speak(turn: Turn, { text, data, links, disclosures }: Reply): Promise<void> {
  async function* pieces(): AsyncIterable<string> {
    for (const [words] of text.matchAll(/(\S+\s*){1,5}/g)) yield await pause(PIECE_MILLISECONDS, words);
  }
  return turn.stream(pieces(), { data, links, disclosures });
}
