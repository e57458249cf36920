import { isNearMiss } from "../../check/file/spelling.ts";
import { misconfigured } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";

const MAX_SHOWN = 50;
const MIN_DISTINCT_LENGTH = 6;

/** Keys and indexes, from the top of the file. */
export type Path = readonly PropertyKey[];

export interface Position {
  line: number;
  col: number;
}

/** Gathers all that is wrong with a configuration, so that one run reports it. */
export class Mistakes {
  readonly #file: string | undefined;
  readonly #found: (Position & { message: string })[] = [];
  readonly #positions = new Map<string, Position>();
  readonly #variables: { path: Path; name: string; value: string }[] = [];

  /** Without a file, the configuration came from flags and has no lines. */
  constructor(file?: string) {
    this.#file = file;
  }

  notePosition(path: Path, position: Position): void {
    this.#positions.set(JSON.stringify(path), position);
  }

  /** Its value may be a secret, so a message about that place shows the name instead. */
  noteVariable(path: Path, name: string, value: string): void {
    this.#variables.push({ path, name, value });
  }

  /** A key that the file lacks is reported at the nearest one around it. */
  add(path: Path, message: string): void {
    const around = path.map((_, index) => this.#positions.get(JSON.stringify(path.slice(0, index + 1))));
    const hidden = this.#variables
      .filter((variable) => labelOf(variable.path) === labelOf(path))
      .reduce((text, { name, value }) => hide(text, name, value), message);
    this.addAt(around.findLast(Boolean) ?? { line: 1, col: 1 }, hidden);
  }

  addAt(position: Position, message: string): void {
    this.#found.push({ ...position, message: printable(message, 600) });
  }

  /** One line for each, in the form that editors and terminals make a link of. */
  error(): Error {
    if (!this.#file) return misconfigured(this.#found.map(({ message }) => message).join("\n"));
    const sorted = this.#found.toSorted((a, b) => a.line - b.line || a.col - b.col);
    const lines = [...new Set(sorted.map(({ line, col, message }) => `${this.#file}:${line}:${col}: ${message}`))];
    const heading = `The configuration has ${lines.length === 1 ? "a mistake" : `${lines.length} mistakes`}.`;
    const rest = lines.length > MAX_SHOWN ? [`And ${lines.length - MAX_SHOWN} more.`] : [];
    return misconfigured([heading, ...lines.slice(0, MAX_SHOWN), ...rest].join("\n"));
  }

  throwIfAny(): void {
    if (this.#found.length > 0) throw this.error();
  }
}

/** A short value is also found in ordinary words, so it counts only in quotes. */
function hide(text: string, name: string, value: string): string {
  const mark = value.length < MIN_DISTINCT_LENGTH ? '"' : "";
  return text.replaceAll(mark + value + mark, () => `${mark}\${${name}}${mark}`);
}

export function labelOf(path: Path): string {
  const parts = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return parts.join("").slice(1) || "The file";
}

export function didYouMean(written: string, names: Iterable<string>): string | undefined {
  const meant = [...names].find((name) => isNearMiss(written, name));
  return meant && `Did you mean "${meant}"?`;
}
