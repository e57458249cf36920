import * as fc from "fast-check";
import { expect } from "vitest";

/** To search further: `PROPERTY_SEED=7 PROPERTY_SCALE=50 vitest run --testTimeout=0 test/properties`. */
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const scale = Number(process.env.PROPERTY_SCALE ?? 1);

/** Checks a claim about generated values. A failure is shrunk to a small case. */
export function forAll<Values extends [unknown, ...unknown[]]>(
  arbitraries: { [Index in keyof Values]: fc.Arbitrary<Values[Index]> },
  claim: (...values: Values) => unknown,
  runs = 100,
  round = 0,
) {
  const cases = fc.tuple<Values>(...arbitraries);
  const property = fc.asyncProperty(cases, async (values) => void (await claim(...values)));
  return fc.assert(property, { seed: seed + round * 1000, numRuns: runs * scale });
}

export const oneOf = fc.constantFrom;
export const upTo = (max: number) => fc.noBias(fc.nat(max));
export const joined = (...units: string[]) => fc.string({ unit: oneOf(...units), size: "medium", maxLength: 20 });
export const word = fc.stringMatching(/^[a-z][a-z0-9]{0,7}$/);

/** Well-formed text that is rich in the characters which formats give a meaning. */
export const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary" }),
  joined(..."ab1 .,;:=&%+?#/\\*~$\"'<>{}[]\n\r\t\0é🍜", "%2e", "~1", "__proto__"),
);

/** JSON as it is after one trip, so without -0. */
export const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));

export const anyCase = (name: string) => oneOf(name, name.toUpperCase(), name.toLowerCase());

/** Valid text with a few pieces cut out or put in, which gets further into a parser than noise does. */
export function mutated(valid: fc.Arbitrary<string>, pieces = [...' ,;:="\\(){}[]*&!-.019az', ""]) {
  const edits = fc.array(fc.tuple(upTo(9999), upTo(3), oneOf(...pieces)), { minLength: 1, maxLength: 3 });
  return fc.tuple(valid, edits).map(([start, all]) =>
    all.reduce((now, [place, cut, piece]) => {
      const at = place % (now.length + 1);
      return now.slice(0, at) + piece + now.slice(at + cut);
    }, start),
  );
}

/** Gives the result, or nothing if the parser refused with its documented error: a class, or a code. */
export async function orRefused<Result>(
  parse: () => Result,
  ...errors: (string | (new (...args: never[]) => Error))[]
) {
  try {
    return await parse();
  } catch (error) {
    if (errors.some((each) => (typeof each === "string" ? Object(error).code === each : error instanceof each))) return;
    throw error;
  }
}

/** A history for a state machine. Each kind of step has a weight, and fields to generate. */
export function history<Kinds extends Record<string, [number, Record<string, fc.Arbitrary<unknown>>]>>(kinds: Kinds) {
  type Fields<Given> = { [Name in keyof Given]: Given[Name] extends fc.Arbitrary<infer Value> ? Value : never };
  type Step = { [Kind in keyof Kinds]: { kind: Kind } & Fields<Kinds[Kind][1]> }[keyof Kinds];
  const steps = Object.entries(kinds).map(([kind, [weight, fields]]) => ({
    weight,
    arbitrary: fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true }),
  }));
  return fc.noBias(fc.array(fc.oneof(...steps), { maxLength: 60, size: "max" })) as fc.Arbitrary<Step[]>;
}

/** Counts from the newest, so that small numbers keep working on the same thing. */
export const recent = <Item>(items: Item[], back: number) => items.at(-1 - (back % (items.length || 1)));

/** A model proves little about a rule that no history reached, so a seed that misses one gets further rounds. */
export async function forHistories<Steps>(
  steps: fc.Arbitrary<Steps>,
  play: (all: Steps) => unknown,
  runs: number,
  reached: Set<string>,
  rules: string[],
) {
  for (let round = 0; round < 8 && rules.some((rule) => !reached.has(rule)); round++)
    await forAll<[Steps]>([steps], play, runs, round);
  expect([...reached].sort()).toEqual(rules.toSorted());
}

/** Shrinking a history takes many runs. */
export const SLOW = { timeout: 120_000 * scale };

export const NO_RATE_LIMITS = { requestsPerUser: 1e6, unverifiedRequests: 1e6, refreshesPerGrant: 1e6 };
