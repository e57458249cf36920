/** A description costs more than we spend on one, so none of the rest is read. */
export class TooLarge extends Error {}

/** Bounds a cost that a file's size does not: aliases and references let a few bytes stand for any amount. */
export class Allowance {
  readonly #complaint: string;
  #left: number;

  constructor(amount: number, complaint: string) {
    this.#left = amount;
    this.#complaint = complaint;
  }

  spend(amount: number): void {
    this.#left -= amount;
    if (this.#left < 0) throw new TooLarge(this.#complaint);
  }
}

/** What a string costs to copy or scan, where any other value costs one. */
export function weightOfText(text: string): number {
  return 1 + (text.length >> 5);
}
