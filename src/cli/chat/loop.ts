import type { Connection, ConversationResult, RequestOptions } from "papaver/agent";
import type { Suggest } from "../agent/run.ts";
import { Display } from "./display.ts";
import { Questions, type SignIn } from "./questions.ts";
import type { Screen } from "./screen.ts";
import { request, Talk } from "./talk.ts";

const HELP = [
  "/person        ask for a person at the Company",
  "/cancel        stop waiting for one",
  "/terms         show the terms that wait for your approval",
  "/direct WORDS  open a Direct Conversation, which no script can read",
  "/close         end the conversation",
  "/quit          leave it open, to resume later (also Ctrl+D or Ctrl+C)",
  "//             start a message with a slash",
];

interface LoopOptions {
  resume: string | undefined;
  signIn: SignIn;
  suggest: Suggest;
}

/** A conversation with a person at the keyboard. */
export class Loop {
  readonly talk: Talk;
  readonly #screen: Screen;
  readonly #display: Display;
  readonly #questions: Questions;

  constructor(shop: Connection, screen: Screen, { resume, signIn, suggest }: LoopOptions) {
    const talk = new Talk(shop, resume);
    this.talk = talk;
    this.#screen = screen;
    this.#display = new Display(talk, screen, shop.company.domain);
    this.#questions = new Questions({ shop, talk, screen, display: this.#display, signIn, suggest });
  }

  /** Until the conversation is closed or the User leaves. */
  async run(): Promise<void> {
    const { talk } = this;
    while (!this.#screen.isOver) {
      if (talk.hasQuestion || talk.state.closed) await this.#display.catchUp();
      if (talk.state.closed) {
        this.#screen.show([talk.direct ? "The Direct Conversation is closed." : "The conversation is closed."]);
        if (!talk.direct) return;
        talk.leaveDirect();
      } else if (talk.hasQuestion) await this.#questions.askNext();
      else await this.#act(await this.#listen());
    }
  }

  /** Shows what the Company does, until the User has typed a line or there is something to ask them. */
  async #listen(): Promise<string | undefined> {
    const stop = new AbortController();
    const interrupt = (): void => stop.abort();
    const [line] = await Promise.all([
      this.#screen.line(stop.signal).finally(interrupt),
      this.#display.follow(stop.signal, interrupt),
    ]);
    return line;
  }

  async #act(line: string | undefined): Promise<void> {
    if (line === undefined) return;
    this.talk.isStalled = false;
    const { command, words } = readLine(line);
    if (command) await this.#obey(command, words);
    else if (words.trim() !== "") await this.#say(words);
  }

  /** 8.8: these are the User's own words, unchanged. */
  async #say(text: string): Promise<void> {
    const { direct, parent } = this.talk;
    await this.#request((options) => direct?.relay(text, options) ?? parent.send({ text, author: "human" }, options));
  }

  async #obey(command: string, words: string): Promise<void> {
    const { current } = this.talk;
    if (command === "quit" || (command === "close" && !current.id)) this.#screen.close();
    else if (command === "terms") await this.#questions.review();
    else if (!["person", "cancel", "close", "direct"].includes(command)) this.#screen.show(HELP);
    else if (!current.id) this.#screen.show(["Write a message first."]);
    else if (command === "person") await this.#request((options) => current.handOff(options));
    else if (command === "cancel") await this.#request((options) => current.cancelHandoff(options));
    else if (command === "direct") await this.#openDirect(words);
    // 8.12: a close may drop what the Company has not acted on, so this one waits for that.
    else this.#display.result(await request((options) => current.close(options), 10));
  }

  async #openDirect(words: string): Promise<void> {
    if (this.talk.direct) return this.#screen.show(["You are in a Direct Conversation already."]);
    if (words === "") return this.#screen.show(["Write your first message after /direct."]);
    this.#display.opened(await request((options) => this.talk.parent.openDirect(words, options), 0));
  }

  async #request(make: (options: RequestOptions) => Promise<ConversationResult>): Promise<void> {
    this.#display.result(await request(make, 0));
  }
}

/** A command and its words, or a message. A message that begins with a slash is typed with two. */
export function readLine(line: string): { command?: string; words: string } {
  const [, command, words = ""] = /^\/([^\s/]+)\s*(.*)$/s.exec(line.trim()) ?? [];
  return command ? { command: command.toLowerCase(), words } : { words: line.replace(/^\/\//, "/") };
}
