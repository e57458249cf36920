/** The text has something that the quick reader leaves to the library: a rare form, or a mistake. */
export class Unusual extends Error {}

export function giveUp(): never {
  throw new Unusual();
}

/** A place in YAML text whose every line ends in a line feed. */
export class Scanner {
  readonly text: string;
  at = 0;
  #lineStart = 0;
  #firstInLine = 0;

  constructor(text: string) {
    this.text = text;
  }

  get char(): string | undefined {
    return this.text[this.at];
  }

  /** After `skip`: whether only indentation comes before this on its line. */
  get startsLine(): boolean {
    return this.at === this.#firstInLine;
  }

  /** After `skip`. The end of the text is to the left of everything. */
  get column(): number {
    return this.at < this.text.length ? this.at - this.#lineStart : -1;
  }

  /** Passes spaces, comments and line ends. */
  skip(): void {
    for (let char = this.char; ; char = this.char) {
      if (char === " ") {
        if (this.startsLine) this.#firstInLine++;
        this.at++;
      } else if (char === "\n") {
        this.#lineStart = this.#firstInLine = ++this.at;
      } else if (char === "#" && (this.startsLine || this.text[this.at - 1] === " ")) {
        this.at = this.text.indexOf("\n", this.at);
      } else {
        return;
      }
    }
  }

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Passes what a sticky pattern matches here, and gives it. */
  take(pattern: RegExp): string | undefined {
    if (!this.sees(pattern)) return undefined;
    const taken = this.text.slice(this.at, pattern.lastIndex);
    this.at = pattern.lastIndex;
    return taken;
  }
}
