import type { WireMessage } from "../../protocol/conversations.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { Context } from "../context.ts";
import { currentCaller, type Pass } from "../sessions/pass.ts";
import type { Reply, TurnCallResult } from "./api.ts";
import type { Change, Conversation } from "./family.ts";
import { update } from "./log.ts";
import { type Authorship, composeMessage } from "./messages.ts";

/** One thing that a turn did. It is written in the same commit as its events. */
export interface Entry {
  /** Equal for two steps that are the same. */
  step: string;
  said?: string | undefined;
  /** For a call. Without one it was begun, and nobody knows how it ended. */
  result?: TurnCallResult | undefined;
}

/** An accepted request that waits to be acted on. */
export interface Task {
  action: "reply" | "handoff" | "cancel";
  id: string;
  pass: Pass;
  approval: WireApproval | undefined;
  /** The number of its message's event. */
  messageSeq: number | undefined;
  runs: number;
  journal: Entry[];
}

/** This run of a task may write no more: it timed out, another worker took over, or the conversation was closed. */
export class TurnOver extends Error {
  override readonly name: string = "TurnOver";
}

/** One run of a task. All that it writes is fenced by its worker's lease, and journalled. */
export class Run {
  readonly company: Context;
  readonly conversationId: string;
  readonly task: Task;
  readonly trace: Tracer;
  readonly #key: string;
  readonly #lease: string;
  readonly #abort = new AbortController();
  /** What earlier runs did, and this one has not yet come to. */
  readonly #replay: Entry[];
  readonly #askedScopes = new Set<string>();
  #writing: Promise<unknown> = Promise.resolve();

  constructor(company: Context, conversationId: string, lease: string, key: string, task: Task) {
    const { agent, session } = task.pass.caller;
    this.company = company;
    this.conversationId = conversationId;
    this.task = task;
    this.trace = company.trace.about({ clientId: agent.clientId, sessionId: session.id });
    this.#key = key;
    this.#lease = lease;
    this.#replay = [...task.journal];
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  get unrecalled(): readonly Entry[] {
    return this.#replay;
  }

  end(): void {
    this.#abort.abort(new TurnOver("This turn is over."));
  }

  /** The entry of an earlier run for this step, if there is one left. */
  recall(step: string): Entry | undefined {
    const index = this.#replay.findIndex((entry) => entry.step === step);
    return index < 0 ? undefined : this.#replay.splice(index, 1)[0];
  }

  /** Commits a change together with the journal. Writes go in the order in which they were asked for. */
  write<Result>(edit: (change: Change, conversation: Conversation) => Result, entry?: Entry): Promise<Result> {
    const written = this.#writing.then(async () => {
      const journal = entry ? [...this.task.journal, entry] : this.task.journal;
      const done = await update(this.company, this.conversationId, (change, conversation) => {
        if (conversation.lease?.id !== this.#lease || conversation.queue[0] !== this.#key) return undefined;
        change.tasks.set(this.#key, { ...this.task, journal });
        return { result: edit(change, conversation) };
      });
      if (!done) {
        this.end();
        throw this.signal.reason;
      }
      this.task.journal = journal;
      return done.result;
    });
    this.#writing = written.catch(() => {});
    return written;
  }

  /** Takes a step, unless an earlier run has. */
  async once(entry: Entry, edit: (change: Change, conversation: Conversation) => unknown): Promise<void> {
    this.signal.throwIfAborted();
    if (!this.recall(entry.step)) await this.write(edit, entry);
  }

  compose(reply: string | Reply, authorship: Authorship = {}): WireMessage {
    // The request that opens a Direct Conversation without a message is nothing to take into account.
    const isAnswer = this.task.action !== "reply" || this.task.messageSeq !== undefined;
    return composeMessage(this.company, reply, { asOf: isAnswer ? this.task.id : undefined, ...authorship });
  }

  async say(reply: string | Reply, authorship?: Authorship): Promise<void> {
    const message = this.compose(reply, authorship);
    await this.once({ step: `say ${message.text}`, said: message.text }, (change, conversation) =>
      change.append(conversation, { type: "message", message }),
    );
  }

  /** The Agent may have been blocked while the request waited. It can read this if the block is lifted. */
  async dropIfBlocked(): Promise<boolean> {
    if (!(await this.company.blocklist.has(this.task.pass.caller.agent))) return false;
    await this.say("This was not taken further, because the Company does not accept this Agent.");
    return true;
  }

  /** 8.11. One turn asks for the same scopes once, and a Company without any has nothing to ask for. */
  async askForScopes(scopes: readonly string[]): Promise<void> {
    const scope = (scopes.length > 0 ? scopes : [...this.company.settings.scopes.keys()].slice(0, 1)).join(" ");
    if (scope === "" || this.#askedScopes.has(scope)) return;
    this.#askedScopes.add(scope);
    this.trace.refused("scope", `This needs ${scope}.`);
    const notes = { wasSignedOut: (await currentCaller(this.company, this.task.pass)).account === undefined };
    await this.once({ step: `scopes ${scope}` }, (change, conversation) =>
      change.append(conversation, { type: "authorization", error: "insufficient_scope", scope, notes }),
    );
  }
}
