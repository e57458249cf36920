const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const WINDOWS = {
  morning: /\bmornings?\b/,
  afternoon: /\b(afternoons?|lunch(time)?)\b/,
  evening: /\b(evenings?|nights?)\b/,
};
const NUMBERS = [
  "zero",
  "one",
  "two",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
  "eleven",
  "twelve",
];

export interface When {
  weekday: string | undefined;
  window: string | undefined;
}

/** The time that a sentence moves something to: in "my Wednesday delivery to Saturday", what follows "to". */
export function readWhen(sentence: string, now: number): When {
  const text =
    sentence
      .replace(/\bfrom \w+( \w+)?( to\b|\W*$)/, "to")
      .split(/\bto\b(?=.{0,200}(?:day|morning|noon|evening|night|tomorrow))/)
      .at(-1) ?? "";
  const tomorrow = /\btomorrow\b/.test(text) ? DAYS[new Date(now).getUTCDay()] : undefined;
  return {
    weekday: DAYS.find((day) => new RegExp(`\\b(${day}s?|${day.slice(0, 3)})\\b`, "i").test(text)) ?? tomorrow,
    window: Object.entries(WINDOWS).find(([, words]) => words.test(text))?.[0],
  };
}

/** The product that a clause names, by its ID or the last word of its name, and the number before it. */
export function readProduct<Product extends { id: string; name: string }>(
  clause: string,
  products: Product[],
): { product: Product; quantity: number | undefined } | undefined {
  const words: string[] = clause.match(/[a-z]+|\d+/g) ?? [];
  const found = products.flatMap((product) => {
    const names = [...product.id.split("-"), product.name.toLowerCase().split(" ").at(-1) ?? ""].map(stem);
    const place = words.findIndex((word) => names.includes(stem(word)));
    return place < 0
      ? []
      : {
          product,
          quantity: words
            .slice(0, place)
            .map(numberOf)
            .findLast((number) => number >= 0),
        };
  });
  return found.length === 1 ? found[0] : undefined;
}

function numberOf(word: string): number {
  return /^\d+$/.test(word) ? Number(word) : word === "couple" ? 2 : NUMBERS.indexOf(word);
}

function stem(word: string): string {
  return word.replace(/(?<=..)(es|s|e)$/, "");
}
