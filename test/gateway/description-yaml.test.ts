import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readQuickly } from "../../src/gateway/description/yaml/quick.ts";
import { Allowance } from "../../src/openapi/allowance.ts";
import { parseYaml } from "../../src/openapi/yaml.ts";

const quickly = (text: string) => readQuickly(text, 256, new Allowance(1e6, "too much"));
const slowly = (text: string) => parseYaml(text, 256, new Allowance(1e6, "too much"));

const mark = fc.constantFrom(..." \n\t:-#'\"\\|>[]{},?!é", ": ", "- ", "\n  ", "&a ", "*a", "<<: ", "1.10", "null");
const text = fc.string({ unit: fc.oneof(mark, fc.constantFrom("word", "some more words ")), maxLength: 5 });
const key = fc.oneof(fc.constantFrom("a", "operationId", "<<"), text);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, -2.5),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const style = fc.record({
  lineWidth: fc.constantFrom(0, 20),
  minContentWidth: fc.constant(5),
  indentSeq: fc.boolean(),
  collectionStyle: fc.constantFrom("any", "flow"),
  defaultKeyType: fc.constant("PLAIN"),
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED", "BLOCK_LITERAL"),
});

test("the quick reader agrees with the library, or leaves the text to it", async () => {
  let read = 0;
  const agrees = fc.asyncProperty(
    value,
    value,
    style,
    fc.option(mark, { freq: 2 }),
    fc.nat(),
    async (a, b, how, slip, at) => {
      const clean = stringify({ a, b, again: a }, how);
      const written = clean.slice(0, at % clean.length) + (slip ?? "") + clean.slice(at % clean.length);
      const found = quickly(written);
      if (found === undefined) return;
      read++;
      expect(found).toEqual(await slowly(written));
    },
  );
  await fc.assert(agrees, { seed: 1, numRuns: 1500 });
  expect(read).toBeGreaterThan(900);
});

test.each([
  '# note\n---\na:   # why\n\n  - b: 1\n    c: [x,\n      y, ]\n  -\n  - - 0x1F\nd: {\n  "e":1\n}',
  "a: &a\n  b: *a\nc:\n  <<: [*a, {d: 1}]\n  d: 2",
  "a: >-\n  one\n  two\n\n   # three\n# four\nb: http://x/#y #z\noperationId: 1.10",
])("it reads %j itself", async (written) => expect(quickly(written)).toEqual(await slowly(written)));
