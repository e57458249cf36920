import type { Json, JsonObject } from "../../../../protocol/json.ts";
import { SECOND, sleep } from "../../../../protocol/time.ts";
import { quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import type { ScenarioRead } from "../../scenario.ts";
import type { Actor } from "./actors.ts";
import { countIn, fillIn } from "./paths.ts";
import type { Tool } from "./tools.ts";

/** How long a read may take to show a change. */
const MAX_LAG_MS = 3 * SECOND;
const MIN_PAUSE_MS = 50;

/** The scenario's count. What a Company says that it did proves nothing, so every effect is judged by this. */
export class Tally {
  /** As it was last read. */
  count = 0;
  readonly #read: ScenarioRead;
  readonly #tool: Tool;
  readonly #actor: Actor;
  #result: Json = null;
  /** The longest that a change has taken to show. */
  #lag = 0;

  constructor(read: ScenarioRead, tool: Tool, actor: Actor) {
    this.#read = read;
    this.#tool = tool;
    this.#actor = actor;
  }

  /** An input, with the values of the latest read. */
  fill(input: JsonObject = {}): JsonObject {
    return fillIn(input, this.#result);
  }

  async read(): Promise<number> {
    const { isDone, data, told } = await this.#tool.call(this.#actor, this.#read.input ?? {});
    demand(isDone && data !== undefined, `Asked for the read ${quote(this.#read.tool)}, ${told}, and no JSON result.`);
    this.#result = data;
    this.count = countIn(data, this.#read.count);
    return this.count;
  }

  /** Reads once whatever has happened would show. With `leaving`, it first waits for the count to differ from that. */
  async settle(leaving?: number): Promise<number> {
    const began = Date.now();
    let waited = 0;
    while ((await this.read()) === leaving) {
      if (waited > MAX_LAG_MS) return this.count;
      await sleep(Math.max(waited / 2, MIN_PAUSE_MS));
      waited = Date.now() - began;
    }
    this.#lag = Math.max(this.#lag, waited);
    if (this.#lag === 0) return this.count;
    // A second effect would be as slow to show as the first.
    await sleep(this.#lag);
    return this.read();
  }
}

/** Without the noise of binary fractions, so that amounts of money can be counted. */
export function difference(after: number, before: number): number {
  return Number((after - before).toFixed(6));
}
