import { createHash } from "node:crypto";

/** Choices that follow from a name alone, so that timing elsewhere in the run cannot change them. */
export class Dice {
  readonly #name: string;
  #throws = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** The dice of one part of the run. */
  of(part: string): Dice {
    return new Dice(`${this.#name}/${part}`);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return (
      createHash("sha256")
        .update(`${this.#name} ${this.#throws++}`)
        .digest()
        .readUInt32BE() % bound
    );
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** One of the keys, each as often as its weight says. */
  weighted<Key extends string>(weights: Record<Key, number>): Key {
    const entries = Object.entries(weights) as [Key, number][];
    return this.pick(entries.flatMap(([key, weight]) => Array<Key>(weight).fill(key)));
  }
}
