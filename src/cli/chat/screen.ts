import { EventEmitter, once } from "node:events";
import { clearScreenDown, createInterface, cursorTo, type Interface, type Key, moveCursor } from "node:readline";
import { READING_MILLISECONDS } from "../agent/ask.ts";

const PROMPT = "You: ";

export interface Terminal {
  input: NodeJS.ReadableStream;
  output: NodeJS.WritableStream & { rows?: number };
}

/** Finished rows, under them rows that still change, and under those the line that the User is typing. */
export class Screen {
  readonly #terminal: Terminal;
  readonly #readline: Interface;
  readonly #left = new AbortController();
  readonly #typing = new EventEmitter();
  /** Keys are read all the time, so that each line is known by when it was begun. */
  readonly #lines: { text: string; begunAt: number }[] = [];
  readonly #canErase = process.env.TERM !== "dumb";
  #work: AbortController | undefined;
  #begunAt = 0;
  #draft: string[] = [];

  constructor(terminal: Terminal) {
    const { input, output } = terminal;
    this.#terminal = terminal;
    this.#readline = createInterface({ input, output, terminal: true, prompt: PROMPT });
    input.prependListener("keypress", this.#beforeKey);
    this.#readline.on("line", (text) => {
      this.#lines.push({ text, begunAt: this.#begunAt });
      this.#readline.prompt();
      this.#typing.emit("line");
    });
    this.#readline.on("SIGINT", () => {
      if (this.#work) return this.#work.abort();
      if (this.#readline.line !== "") return this.#clearLine();
      this.#lines.length = 0;
      this.close();
    });
    this.#readline.on("close", () => {
      input.off("keypress", this.#beforeKey);
      this.#erase();
      this.#left.abort();
    });
    this.#readline.prompt();
  }

  /** Aborts at Ctrl+C or Ctrl+D. A second Ctrl+C then ends the process. */
  get left(): AbortSignal {
    return this.#left.signal;
  }

  /** Lines that came before Ctrl+D are still to be sent. */
  get isOver(): boolean {
    return this.left.aborted && this.#lines.length === 0;
  }

  /** The rows must be fit to print. */
  show(rows: readonly string[]): void {
    if (rows.length > 0) this.#draw(rows, this.#draft);
  }

  /** Replaces the rows that still change. None may be wider than the screen. */
  draft(rows: readonly string[]): void {
    // What has scrolled away could not be erased.
    const room = Math.max(1, (this.#terminal.output.rows || 24) - 4);
    if (this.#canErase && rows.length + this.#draft.length > 0) this.#draw([], rows.slice(-room));
  }

  /** The next line, typed ahead or not. Gives nothing if there is none when the User leaves or `signal` aborts. */
  async line(signal: AbortSignal): Promise<string | undefined> {
    await this.#waitForLine(AbortSignal.any([signal, this.left]));
    return signal.aborted ? undefined : this.#lines.shift()?.text;
  }

  /** Gives the one of `choices` that the User typed after seeing the question, or nothing for an empty line. */
  async ask<Choice extends string>(question: string, choices: readonly Choice[]): Promise<Choice | undefined> {
    const readAt = performance.now() + READING_MILLISECONDS;
    this.#setPrompt(`${question} `);
    try {
      for (;;) {
        await this.#waitForLine(this.left);
        const line = this.#lines.shift();
        if (!line || this.left.aborted) return undefined;
        const answer = line.text.trim().toLowerCase();
        const choice = choices.find((each) => each === answer || each[0] === answer);
        if (line.begunAt < readAt)
          this.show(["What you typed ahead is no answer, and was not sent. ↑ brings it back."]);
        else if (answer === "" || choice) return choice;
        else this.show([`Type ${choices.join(" or ")}, or press Enter to decide later.`]);
      }
    } finally {
      this.#setPrompt(PROMPT);
    }
  }

  /** During this work, Ctrl+C cancels it and does not leave. */
  async cancellable<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.#work = new AbortController();
    try {
      return await work(AbortSignal.any([this.#work.signal, this.left]));
    } finally {
      this.#work = undefined;
    }
  }

  close(): void {
    this.#readline.close();
  }

  readonly #beforeKey = (_: unknown, key?: Key): void => {
    if (this.#readline.line === "") this.#begunAt = performance.now();
    // Else the draft would stay behind, above the finished line.
    if (key?.name === "return" || key?.name === "enter") this.draft([]);
  };

  async #waitForLine(signal: AbortSignal): Promise<void> {
    if (this.#lines.length === 0) await once(this.#typing, "line", { signal }).catch(() => {});
  }

  #clearLine(): void {
    this.#readline.write(null, { ctrl: true, name: "e" });
    this.#readline.write(null, { ctrl: true, name: "u" });
  }

  #setPrompt(prompt: string): void {
    if (this.left.aborted) return;
    this.#erase();
    this.#readline.setPrompt(prompt);
    this.#readline.prompt(true);
  }

  #draw(rows: readonly string[], draft: string[]): void {
    const { output } = this.#terminal;
    if (this.left.aborted) return void output.write(rows.map((row) => `${row}\n`).join(""));
    this.#erase();
    this.#draft = draft;
    output.write([...rows, ...draft].map((row) => `${row}\n`).join(""));
    this.#readline.prompt(true);
  }

  #erase(): void {
    const { output } = this.#terminal;
    if (!this.#canErase) return void output.write("\n");
    moveCursor(output, 0, -this.#readline.getCursorPos().rows - this.#draft.length);
    cursorTo(output, 0);
    clearScreenDown(output);
    this.#draft = [];
    // Before it draws its line again, readline would go up by this many rows. It has no method to reset them.
    Object.assign(this.#readline, { prevRows: 0 });
  }
}
