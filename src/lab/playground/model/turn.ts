import type { ModelMessage } from "ai";
import { SECOND } from "../../../protocol/time.ts";
import type { HeldMessage, ModelTurn, ModelTurnOptions } from "./api.ts";
import { toHistory } from "./history.ts";
import { describeFailure, type Failure } from "./problems.ts";
import { instructionsAt, messagesFor } from "./prompt.ts";
import { openModel } from "./providers.ts";
import { type Call, takeStep } from "./step.ts";
import { resultMessage, Toolbox } from "./toolbox.ts";

const MAX_STEPS = 10;
const MAX_CALLS = 24;
const MAX_SECONDS = 180;

const NOT_RUN = { status: "failed", note: "Nothing happened. The turn ended before this call ran." };
const IN_DOUBT = { status: "unknown", note: "The app failed. It may have happened, so do not try it again." };

export async function takeTurn(options: ModelTurnOptions): Promise<ModelTurn> {
  const { settings, history, input, isLocal } = options;
  const messages = [...history, ...(await messagesFor(input, settings))];
  const isAllowed = isLocal || settings.provider !== "compatible";
  const toolbox = isAllowed ? await Toolbox.open(options) : undefined;
  const failure = toolbox ? await new Turn(options, toolbox, messages).run() : "notLocal";
  // A provider goes on refusing while the words that it refused are in the chat. What a tool did must stay known.
  const isForgotten = failure === "filtered" && !messages.slice(history.length).some(({ role }) => role === "tool");
  return {
    messages: toHistory(isForgotten ? history : messages),
    needs: toolbox?.needs ?? [],
    warnings: toolbox?.warnings ?? [],
    problem: failure && describeFailure(failure, settings),
  };
}

/** Adds to `messages`, where each call always gets its result: a provider refuses a chat in which one has none. */
class Turn {
  readonly #options: ModelTurnOptions;
  readonly #toolbox: Toolbox;
  readonly #messages: ModelMessage[];
  readonly #signal: AbortSignal;
  #calls = 0;
  #failure: Failure | undefined;

  constructor(options: ModelTurnOptions, toolbox: Toolbox, messages: ModelMessage[]) {
    this.#options = options;
    this.#toolbox = toolbox;
    this.#messages = messages;
    this.#signal = AbortSignal.any([options.signal, AbortSignal.timeout(MAX_SECONDS * SECOND)]);
  }

  async run(): Promise<Failure | undefined> {
    const { settings, input, onText, clock = Date.now } = this.#options;
    if (input.type === "message" && input.isApproved) await this.#send(input.message);
    const request = {
      model: openModel(settings),
      instructions: `${instructionsAt(clock())}\n${this.#toolbox.instructions}`,
      tools: this.#toolbox.declared,
      abortSignal: this.#signal,
    };
    for (let count = 0; count < MAX_STEPS && !this.#stopped(); count++) {
      const step = await takeStep({ ...request, messages: [...this.#messages] }, onText);
      this.#messages.push(...step.messages);
      // After a card, a model may rightly have nothing to add, and "try again" would invite the change once more.
      const followsCard = this.#toolbox.needs.length > 0 || (input.type === "outcome" && count === 0);
      if (step.failure === "empty" && followsCard) return undefined;
      if (step.failure) return this.#stopped() ?? step.failure;
      for (const call of step.calls) await this.#call(call);
      if (this.#messages.at(-1)?.role !== "tool") return undefined;
    }
    return this.#stopped() ?? "busy";
  }

  #stopped(): Failure | undefined {
    if (this.#failure || !this.#signal.aborted) return this.#failure;
    return this.#options.signal.aborted ? "left" : "slow";
  }

  async #call(call: Call): Promise<void> {
    if (++this.#calls > MAX_CALLS) this.#failure ??= "busy";
    const result = this.#stopped() ? NOT_RUN : await this.#toolbox.run(call).catch(this.#fault);
    this.#messages.push(resultMessage(call, result));
  }

  /** The visitor has clicked, so it is sent even if they have left since. */
  async #send(message: HeldMessage): Promise<void> {
    const call = { ...message.call, toolCallId: crypto.randomUUID() };
    this.#messages.push(
      { role: "assistant", content: [{ type: "tool-call", ...call }] },
      resultMessage(call, await this.#toolbox.runApproved(call).catch(this.#fault)),
    );
  }

  readonly #fault = (error: unknown): typeof IN_DOUBT => {
    this.#options.onError?.(error);
    this.#failure = "fault";
    return IN_DOUBT;
  };
}
