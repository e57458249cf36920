export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** Its target, if it has one. */
  atMost?: number;
}

export const MEGABYTE = 1_000_000;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

/** Runs `work` on every item, `width` at a time. */
export async function inParallel<Item>(
  items: readonly Item[],
  width: number,
  work: (item: Item, index: number) => Promise<unknown>,
): Promise<void> {
  const queue = items.entries();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: width }, lane));
}

export function times<Item>(count: number, make: (index: number) => Promise<Item>): Promise<Item[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

/** The same figures at the usual size and at ten times that, each pair with its ratio. */
export function growth(usual: Figure[], large: Figure[]): Figure[] {
  return usual.flatMap(({ name, value, unit }, index) => {
    const grown = large[index]?.value ?? Number.NaN;
    return [
      { name: `${name}, usual size`, value, unit },
      { name: `${name}, ten times the size`, value: grown, unit },
      { name: `${name}, growth`, value: grown / value, unit: "times", atMost: 10 },
    ];
  });
}
