import { addAbortListener } from "node:events";
import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import { randomId, randomSecret } from "../../protocol/ids.ts";
import { MINUTE, within } from "../../protocol/time.ts";
import type { Outcome } from "./outcomes.ts";

/** How long the User has for one question. */
export const ANSWER_MS: number = 10 * MINUTE;

export type Elicitation = ElicitRequestFormParams | { mode: "url"; message: string; url: string };

/** The kinds of elicitation that the client declared. */
export interface Abilities {
  form: boolean;
  url: boolean;
}

export interface Question {
  /** Goes through the client as `requestState`. It is random, names this question alone, and works once. */
  readonly state: string;
  readonly elicitation: Elicitation;
  /** Aborts once no answer counts any more. */
  readonly signal: AbortSignal;
  /** Whether a client of 2025 has it on its screen. */
  isSent: boolean;
  answer(response: unknown): void;
}

/** The work of one tool call. It outlives the request that began it, since a person is slower than a client's time-out. */
export class Job {
  readonly id: string = randomId("wait");
  readonly abilities: Abilities;
  /** The states of all its questions, answered or not. */
  readonly states: Set<string> = new Set();
  question: Question | undefined;
  outcome: Outcome | undefined;
  /** What the model is told until there is an outcome. */
  progress: Omit<Outcome, "status"> = { note: "The company has not answered yet." };
  readonly #aborter = new AbortController();
  #change = Promise.withResolvers<void>();
  #hasNews = false;

  constructor(abilities: Abilities) {
    this.abilities = abilities;
  }

  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  /** Withdraws what the User is being asked. A request that is on its way to the Company still gets its answer. */
  cancel(): void {
    this.#aborter.abort();
  }

  /** Gives the client's response unchecked, or nothing if there was none before `until` aborted. */
  async elicit(elicitation: Elicitation, until: AbortSignal): Promise<unknown> {
    if (until.aborted) return undefined;
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const answer = (response: unknown): void => {
      if (this.question === question) this.question = undefined;
      resolve(response);
    };
    const question = { state: randomSecret("ask"), elicitation, signal: until, isSent: false, answer };
    const listener = addAbortListener(until, () => answer(undefined));
    this.question = question;
    this.states.add(question.state);
    this.#wake();
    return promise.finally(() => listener[Symbol.dispose]());
  }

  /** For what the User can learn only from the model, so that the request returns at once. */
  announce(progress: Job["progress"]): void {
    this.progress = progress;
    this.#hasNews = true;
    this.#wake();
  }

  takeNews(): boolean {
    const had = this.#hasNews;
    this.#hasNews = false;
    return had;
  }

  finish(outcome: Outcome): void {
    this.outcome = outcome;
    this.#wake();
  }

  /** Ends early on a question, news or the outcome. */
  async wait(milliseconds: number): Promise<void> {
    await within(milliseconds, this.#change.promise);
  }

  #wake(): void {
    this.#change.resolve();
    this.#change = Promise.withResolvers();
  }
}

/** Runs `ask` with a signal that aborts when the job is cancelled, the User's time is up, or `ask` has ended. */
export async function forOneAnswer<Answer>(job: Job, ask: (until: AbortSignal) => Promise<Answer>): Promise<Answer> {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), ANSWER_MS);
  try {
    return await ask(AbortSignal.any([job.signal, over.signal]));
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
