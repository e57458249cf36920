import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseChallenges, serializeChallenge } from "../../src/protocol/challenges.ts";

const read = (header: string | null) =>
  parseChallenges(header).map(({ scheme, parameters }) => [scheme, Object.fromEntries(parameters)]);

test("reads the example of RFC 9110", () => {
  expect(read('Basic realm="simple", Newauth realm="apps", type=1, title="Login to \\"apps\\""')).toEqual([
    ["basic", { realm: "simple" }],
    ["newauth", { realm: "apps", type: "1", title: 'Login to "apps"' }],
  ]);
});

test("does not take a comma or a challenge inside quotes for a new challenge", () => {
  expect(read('Bearer error_description="no, DPoP error=\\"x\\"", error="invalid_token"')).toEqual([
    ["bearer", { error_description: 'no, DPoP error="x"', error: "invalid_token" }],
  ]);
});

test.each(["Negotiate", "Negotiate abc", "Negotiate a/b+c=", "Negotiate YWJj== ", ", Negotiate,"])(
  "reads on after %j",
  (first) => {
    expect(read(`${first}, Bearer scope="a b"`)).toEqual([
      ["negotiate", {}],
      ["bearer", { scope: "a b" }],
    ]);
  },
);

test("ignores case in names but not in values, and allows space around =", () => {
  expect(read('BEARER Error = Invalid_Token ,Scope=""')).toEqual([["bearer", { error: "Invalid_Token", scope: "" }]]);
});

test("keeps what came before a malformed part", () => {
  expect(read('Bearer error="invalid_token", "stray", DPoP')).toEqual([["bearer", { error: "invalid_token" }]]);
});

test.each([null, "", " , ", 'error="orphan"'])("finds no challenge in %j", (header) => {
  expect(read(header)).toEqual([]);
});

test("leaves out parameters without a value", () => {
  expect(serializeChallenge("Bearer", { error: undefined })).toBe("Bearer");
  expect(serializeChallenge("Bearer", { error: undefined, scope: "a" })).toBe('Bearer scope="a"');
});

test("reads back any challenges that it wrote", () => {
  const token = fc.stringMatching(/^[a-z][a-z0-9_.-]{0,8}$/);
  const value = fc.string({ unit: fc.constantFrom(...'ab ,="\\') });
  const challenge = fc.tuple(token, fc.dictionary(token, value, { maxKeys: 4, noNullPrototype: true }));
  fc.assert(
    fc.property(fc.array(challenge, { maxLength: 4 }), (challenges) => {
      expect(read(challenges.map((each) => serializeChallenge(...each)).join(", "))).toEqual(challenges);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
