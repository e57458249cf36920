import type { CallResult, Connection } from "papaver/agent";
import { hasCode } from "../../protocol/errors.ts";
import type { InTurn } from "../../protocol/one-at-a-time.ts";
import type { Ask, CompanyToolsOptions, Need, Prompt } from "./api.ts";
import { needsUser, type View, viewOf } from "./views.ts";

/** For one call of a tool, so that a Company cannot keep asking. What is still open then becomes a need. */
const MAX_QUESTIONS = 5;

const SAID_NO = "The user said no. Do not try it again unless they ask.";
const SIGNED_IN: View = { status: "signed_in", note: "The user has signed in. Ask the company again.", said: {} };

/** The ways to the User, which all the tools of one chat share. */
export interface App {
  askUser: CompanyToolsOptions["askUser"];
  onNeed(need: Need): void;
  /** A model may call tools in parallel, and a yes must never be taken for the answer to another question. */
  inTurn: InTurn;
}

type Repeat = (() => Promise<CallResult>) | undefined;
/** A result may need the User again. A view is the last word. Nothing means that the User was not asked. */
type Answered = { result: CallResult } | { view: View } | undefined;

/** Brings to the User what one call of a tool needs of them. */
export class Attendant {
  readonly #app: App;
  readonly #source: Pick<Need, "toolCallId" | "company">;
  readonly #signal: AbortSignal | undefined;
  #questionsLeft = MAX_QUESTIONS;

  constructor(app: App, source: Pick<Need, "toolCallId" | "company">, signal: AbortSignal | undefined) {
    this.#app = app;
    this.#source = source;
    this.#signal = signal;
  }

  /** What to tell the model if these words must not be sent. Without `askUser`, the AI SDK has asked already. */
  async holdBack(text: string | undefined): Promise<View | undefined> {
    if (text === undefined || !this.#app.askUser) return undefined;
    return (await this.#app.inTurn(() => this.#ask({ status: "needs_message_approval", text }))) ? undefined : saidNo();
  }

  /** Gives what came of it, or nothing if it was only passed on as a need. `repeat` makes the same call again. */
  async attend(connection: Connection, first: Ask, repeat?: Repeat): Promise<View | undefined> {
    if (!this.#app.askUser) return void this.#app.onNeed({ ...first, ...this.#source });
    return this.#app.inTurn(async () => {
      let [ask, view]: [Ask, View | undefined] = [first, undefined];
      for (let isFirst = true; this.#questionsLeft > 0; isFirst = false) {
        const answered = await this.#answer(connection, ask, repeat, isFirst);
        if (!answered) break;
        if ("view" in answered) return answered.view;
        view = viewOf(answered.result);
        if (!needsUser(answered.result)) return view;
        ask = answered.result;
      }
      this.#app.onNeed({ ...ask, ...this.#source });
      return view;
    });
  }

  async #answer(connection: Connection, ask: Ask, repeat: Repeat, isFirst: boolean): Promise<Answered> {
    if (ask.status === "needs_approval") return { result: await this.#decide(connection, ask) };
    if (ask.status === "needs_confirmation" && repeat) {
      return (await this.#ask(ask)) ? { result: await repeat() } : { view: saidNo() };
    }
    if (ask.status !== "needs_sign_in" || ask.signedOut || ask.scopes.length === 0) return undefined;
    // A call that ran beside this one may have had the User sign in meanwhile.
    const granted = isFirst && repeat ? await connection.grantedScopes() : [];
    const isSignedIn = ask.scopes.every((scope) => granted.includes(scope));
    const view = isSignedIn ? SIGNED_IN : await this.#signIn(connection, ask.scopes);
    return view === SIGNED_IN && repeat ? { result: await repeat() } : view && { view };
  }

  async #decide(connection: Connection, ask: Extract<Ask, { status: "needs_approval" }>): Promise<CallResult> {
    const { id } = ask.pending;
    if (!(await this.#ask(ask))) {
      // It may be too late for that, so the model is told what is stored.
      await connection.reject(id);
      return connection.resume(id);
    }
    const result = await connection.approve(id, { approver: "user" });
    return result.status === "unknown" ? connection.resume(result.id) : result;
  }

  async #signIn(connection: Connection, scopes: string[]): Promise<View | undefined> {
    const pending = await connection.signIn({ scopes }).catch((error: unknown) => {
      if (!hasCode(error, "sign_in_unavailable") && !hasCode(error, "sign_in_failed")) throw error;
    });
    if (!pending) return undefined;
    if (!(await this.#ask({ status: "needs_sign_in", pending }))) {
      await connection.rejectSignIn(pending.id);
      return saidNo();
    }
    const { status } = await connection.waitForSignIn(pending.id, { signal: this.#signal });
    if (status === "done") return SIGNED_IN;
    return { status: "failed", note: "Nothing happened: the user did not sign in.", said: { sign_in: status } };
  }

  async #ask(prompt: Prompt): Promise<boolean> {
    this.#signal?.throwIfAborted();
    this.#questionsLeft--;
    // What the User typed, such as "no", is truthy.
    return (await this.#app.askUser?.({ ...prompt, ...this.#source })) === true;
  }
}

function saidNo(): View {
  return { status: "failed", note: SAID_NO, said: {} };
}
