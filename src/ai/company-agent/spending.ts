import type { Turn } from "papaver/company";

/** For what a provider adds around a prompt, such as its own instructions for the use of tools. */
const PROVIDER_OVERHEAD = 1000;

/** Tokens that are set aside for one call of the model. Unless it is settled, all of them count as spent. */
export interface Reservation {
  settle(used: number): Promise<void>;
}

/** No tokenizer makes more than one token of a byte, so this is never too low, whatever the caller writes. */
export function mostTokens(prompt: unknown, outputTokens: number): number {
  return new TextEncoder().encode(JSON.stringify(prompt)).length + PROVIDER_OVERHEAD + outputTokens;
}

/** Gives nothing if the tokens do not fit under the cap. It adds before it looks, so no two callers get the same room. */
export async function reserve(turn: Turn, tokens: number, cap: number): Promise<Reservation | undefined> {
  // With the date in its name, what is given back after midnight cannot raise the next day's allowance.
  const meter = `signed-out tokens ${new Date().toISOString().slice(0, 10)}`;
  const settle = async (used: number): Promise<void> => void (await turn.meter(meter, Math.ceil(used) - tokens));
  if ((await turn.meter(meter, tokens)) <= cap) return { settle };
  await settle(0);
  return undefined;
}
