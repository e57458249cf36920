import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseScenario } from "../../src/check/company/scenario.ts";
import { countIn, fillIn } from "../../src/check/company/suites/operations/paths.ts";

const TEXT = readFileSync(new URL("../../examples/noodles.scenario.json", import.meta.url), "utf8");

test.each<[string, Uint8Array | string]>([
  ["UTF-8 with a byte order mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["text with a byte order mark", `\uFEFF${TEXT}`],
  ["UTF-16 and CRLF", Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["comments and a trailing comma", `// "mine\n${TEXT.replace(/\}\s*$/, ", /* the\nend */ }")}`],
])("a scenario is read as %s", (_, content) => {
  expect(parseScenario(content)).toEqual(JSON.parse(TEXT));
});

test("what looks like a comment in a text stays", () => {
  const scopes = ['https://a.example/*"*/,]'];
  expect(parseScenario(JSON.stringify({ scopes }))).toEqual({ scopes });
});

test("the scenario in the manual is the example", () => {
  const manual = readFileSync(new URL("../../docs/reference/checks.md", import.meta.url), "utf8");
  expect(parseScenario(/```json\n(.*?)```/s.exec(manual)?.[1] ?? "")).toEqual(JSON.parse(TEXT));
});

test.each<[Uint8Array | string, string]>([
  ["[]", "The scenario is []. Make it an object with the members scopes, reachStaff, read, change, undo."],
  ['{"reachstaff": true}', 'has the unknown member "reachstaff"'],
  ['{"reachStaff": "false"}', 'reachStaff is "false". Make it true or false, without quotes.'],
  ['{"scopes": ["a b"]}', 'scopes.0 is "a b". Make it one scope.'],
  ['{"read": {"tool": "a"}}', 'read.count is missing. Make it a path that starts with "/"'],
  [TEXT.replace('"adds": 1', '"adds": 0'), "change.adds is 0. Make it a number other than 0."],
  ['{"change": {"tool": "a"}}', 'add "read"'],
  ['{"undo": {"tool": "a"}}', 'add the "change"'],
  ['{"scopes": [], "scopes": []}', 'repeats the member "scopes"'],
  ['{\n/* a */\n"scopes": []\n"read": {}}', "Use straight double quotes and commas"],
  ["{“scopes”: []}", "Use straight double quotes"],
  [Buffer.from('{"scopes": ["é"]}', "latin1"), "Save it as UTF-8"],
  [" ".repeat(100_001), "longer than 100000 bytes"],
])("mistake %# is named with its fix", (content, message) => {
  expect(() => parseScenario(content)).toThrow(message);
});

const RESULT = {
  "a/b": "12.50",
  orders: [
    {
      id: 7,
      paid: true,
      items: [
        { sku: "x", n: 2 },
        { sku: "y", n: 3 },
      ],
    },
    { id: 8, paid: false, items: [{ sku: "x", n: 4 }] },
  ],
};

test.each([
  ["/orders", 2],
  ["/orders/*/items", 3],
  ["/orders/[paid=true]", 1],
  ["/orders/*/items/[sku=x]/n", 6],
  ["/orders/[id=8]/items/0/n", 4],
  ["/orders/0/items/[sku=z]/n", 0],
  ["/constructor", 0],
  ["/a~1b", 12.5],
])("%s counts %d", (path, count) => {
  expect(countIn(RESULT, path)).toBe(count);
});

test("an input takes values of the read, with their types", () => {
  const input = { ids: ["{/orders/[paid=false]/id}"], note: "{hello}" };
  expect(fillIn(input, RESULT)).toEqual({ ids: [8], note: "{hello}" });
});
