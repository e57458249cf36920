import { demand, isPeersFault, Skip, skip } from "../../../verdicts.ts";
import { given } from "../../kit/visit.ts";
import type { Bench } from "./bench.ts";
import { approve, type Desk, isDeclined, type Proposal, propose } from "./desk.ts";
import { difference } from "./tally.ts";
import type { Reply } from "./tools.ts";

const MAX_UNDOS = 12;

/** One check's dealings with the test account. */
export class Trial {
  readonly bench: Bench;
  readonly adds: number;
  readonly #start: number;
  /** The count when it was last judged. */
  #mark: number;
  #isCounted = false;

  constructor(bench: Bench) {
    this.bench = bench;
    this.adds = bench.change.adds ?? 1;
    this.#start = this.#mark = bench.tally.count;
  }

  /** The owner, about to ask for the change. */
  desk(changes: Partial<Desk> = {}): Desk {
    const { visit, owner, changer, change, tally } = this.bench;
    return { visit, actor: owner, tool: changer, input: tally.fill(change.input), ...changes };
  }

  otherInput(): Desk["input"] {
    const { change, tally } = this.bench;
    return tally.fill(change.otherInput ?? skip("It needs another request. Give the scenario a change.otherInput."));
  }

  propose(changes?: Partial<Desk>): Promise<Proposal> {
    return given("a proposal", propose(this.desk(changes)));
  }

  /** How far the count has moved since this was last asked. If it `mustMove`, a slow read is waited for. */
  async moved(mustMove = false): Promise<number> {
    const before = this.#mark;
    this.#mark = await this.bench.tally.settle(mustMove ? before : undefined);
    this.#isCounted = true;
    return difference(this.#mark, before);
  }

  /** `after` opens the message, as in "After a repeated approval". */
  async expectNothing(after: string): Promise<void> {
    const moved = await given("the count", this.moved());
    demand(moved === 0, `${after}, the count moved by ${moved}, where nothing should have been performed.`);
  }

  /** `reply` is the last word of the Company, and must agree with the count. */
  async expectOnce(after: string, reply: Reply): Promise<void> {
    const moved = await given("the count", this.moved(reply.isDone));
    if (moved === 0 && isDeclined(reply)) skip(`The Company would not take the approval: ${reply.told}.`);
    demand(
      moved === this.adds,
      `${after}, the count moved by ${moved}, where one change adds ${this.adds}: ${reply.told}.`,
    );
    demand(reply.isDone, `${after}, the change was performed, but ${reply.told}.`);
  }

  /** A change that only leads up to a check's rule. */
  async perform(changes?: Partial<Desk>): Promise<Proposal & { outcome: Reply }> {
    const proposal = await this.propose(changes);
    const outcome = await given("an approval", approve(proposal));
    const moved = await given("the count", this.moved(outcome.isDone));
    if (!outcome.isDone || moved === 0) skip(`It needs a change, but ${outcome.told} and the count moved by ${moved}.`);
    return { ...proposal, outcome };
  }

  /** Takes back as many changes as the count shows, and never more. */
  async undo(): Promise<void> {
    const { undo, tally } = this.bench;
    if (!undo) return;
    const times = Math.min(Math.floor(difference(difference(this.#mark, this.#start) / this.adds, 0)), MAX_UNDOS);
    for (let done = 0; done < times; done++) {
      const desk = this.desk({ tool: undo.tool, input: tally.fill(undo.step.input) });
      const reply = await desk.tool.call(desk.actor, desk.input);
      const { operation } = reply;
      const outcome = operation ? await approve({ ...desk, reply, operation }) : reply;
      demand(outcome.isDone, `Asked for the undo, ${outcome.told}.`);
      const moved = await this.moved(true);
      demand(moved === -this.adds, `The undo moved the count by ${moved}, where it should move it by ${-this.adds}.`);
    }
  }

  /** Runs a check's steps, and then leaves the account and the tally fit for the next, whatever became of them. */
  async run<Result>(steps: (trial: Trial) => Promise<Result>): Promise<Result> {
    try {
      return await steps(this);
    } catch (error) {
      this.#isCounted = false;
      throw error;
    } finally {
      await this.#tidy().catch((error: unknown) => {
        // Whether the undo works is the rule of one check, and the others only count differences.
        if (!isPeersFault(error) && !(error instanceof Skip)) throw error;
      });
    }
  }

  async #tidy(): Promise<void> {
    if (!this.#isCounted) await this.moved();
    await this.undo();
  }
}
