import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readAmount, writeAmount } from "../../src/agent/operations/amounts.ts";
import { costUnder } from "../../src/agent/operations/coverage.ts";
import { firstForm as checkersForm } from "../../src/check/company/kit/browser.ts";
import { decode } from "../../src/check/file/decode.ts";
import { readContent } from "../../src/check/file/reading.ts";
import { contentOf } from "../../src/gateway/upstream/replies.ts";
import { split } from "../../src/lab/flowers/sentence.ts";
import { MENU } from "../../src/lab/noodles/menu.ts";
import { upcomingSlots } from "../../src/lab/noodles/slots.ts";
import { readWish } from "../../src/lab/wishes.ts";
import { decodeText } from "../../src/net/bodies.ts";
import { escapeEmphasis, spansOf, withoutEmphasis } from "../../src/protocol/emphasis.ts";
import { parseJson } from "../../src/protocol/json.ts";
import { escapeValue, unescapeRow } from "../../src/storage/escapes.ts";
import { describeDatabase } from "../../src/storage/location.ts";
import { readJsonInput, withPairs } from "../../src/terminal/input.ts";
import { firstForm } from "../../src/testing/forms.ts";
import { forAll, joined, json, mutated, oneOf, orRefused, text, upTo, word } from "./support.ts";

test("strict JSON refuses an object just when two of its names are equal, however they are spelled", () =>
  forAll(
    [fc.array(fc.tuple(oneOf("a", "b", ":", '"', "\\", "__proto__"), fc.boolean(), json), { maxLength: 4 })],
    (members) => {
      const spell = (name: string) => `"${name.replace(/./g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`)}"`;
      const written = `[{${members.map(([name, isEscaped, value]) => `${(isEscaped ? spell : JSON.stringify)(name)} : ${JSON.stringify(value)}`)}}]`;
      const read = () => parseJson(written, { maxDepth: 64, strict: true });
      if (new Set(members.map(([name]) => name)).size < members.length) expect(read).toThrow(/repeats the member/);
      else expect(read()).toEqual(JSON.parse(written));
    },
  ));

describe("emphasis", () => {
  test("escaped text reads as itself, in whichever style is put around it", () =>
    forAll(
      [text, oneOf(["", "plain"], ["*", "em"], ["**", "strong"])],
      (inner, [mark, style]) => {
        const spans = spansOf(`${mark}${escapeEmphasis(`a${inner}z`)}${mark}`).filter((span) => span.text);
        expect(spans.map((span) => span.text).join("")).toBe(`a${inner}z`);
        expect(new Set(spans.map((span) => span.style))).toEqual(new Set([style]));
      },
      300,
    ));

  test("takes nothing but marks out of any text", () =>
    forAll([joined(..."**\\ a1.\n")], (markdown) =>
      expect(withoutEmphasis(markdown).replace(/[*\\]/g, "")).toBe(markdown.replace(/[*\\]/g, "")),
    ));
});

test("any string is stored as text that every database takes, and comes back", () =>
  forAll([joined("\0", "\x1b", "\ud800", "\udc00", '"', "\\", "a")], (value) => {
    const stored = escapeValue(value) as string;
    expect([stored.isWellFormed(), stored.includes("\0")]).toEqual([true, false]);
    expect(unescapeRow({ stored })).toEqual({ stored: value });
  }));

test("a database's URL is shown without its password", () =>
  forAll([word, text], (user, password) => {
    const url = `postgres://${user}:${encodeURIComponent(password)}@db.example/shop?password=${encodeURIComponent(password)}`;
    expect(describeDatabase(url)).toBe("postgres://db.example/shop");
  }));

describe("an amount", () => {
  test("reads back exactly, and is the same as a number or as text", () =>
    forAll([fc.bigInt(0n, 10n ** 58n - 1n), fc.nat()], (amount, cents) => {
      expect(readAmount(writeAmount(amount))).toBe(amount);
      for (const form of [cents / 100, (cents / 100).toFixed(2)])
        expect(readAmount(form)).toBe(BigInt(cents) * 10n ** 16n);
    }));

  test("is nothing but digits around one point", () =>
    forAll([mutated(oneOf("12.50", "7"), [..."-+e, .\n٣x"])], (written) => {
      const amount = readAmount(written);
      if (amount !== undefined)
        expect([written.replace(/[\d.]/g, ""), Number(writeAmount(amount))]).toEqual(["", Number(written)]);
    }));

  test("is found in the terms by any JSON Pointer", () =>
    forAll([fc.array(fc.oneof(text, upTo(2)), { minLength: 1, maxLength: 4 })], (keys) => {
      const terms = keys.reduceRight<unknown>(
        (inner, key) => (typeof key === "number" ? [...Array(key).fill(9), inner] : { [key]: inner }),
        5,
      );
      const path = keys.map((key) => `/${`${key}`.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
      const costAt = (path: string) =>
        costUnder({ conditions: [], uses: 0, spent: 0, budget: { path, total: 9 } } as never, terms as never);
      expect([costAt(path), costAt(`${path}/length`)]).toEqual([5n * 10n ** 18n, undefined]);
    }));
});

describe("terminal input", () => {
  const properties = {
    s: { type: "string" },
    n: { $ref: "#/$defs/a~1b" },
    b: { type: "boolean" },
    l: { type: "array", items: { type: "string" } },
  };
  const tool = { name: "a", inputSchema: { properties, $defs: { "a/b": { type: "integer" } } } } as never;

  test("gives each pair the type that the schema names", () =>
    forAll([text, fc.integer(), fc.boolean(), fc.array(text, { minLength: 2 })], (s, n, b, l) => {
      const pairs = [`s=${s}`, `n=${n}`, `b=${b}`, ...l.map((item) => `l=${item}`)];
      expect(withPairs(tool, {}, pairs)).toEqual({ s, n, b, l });
    }));

  test("that is damaged is refused as an argument, or read as JSON.parse reads it", () =>
    forAll(
      [mutated(json.map((value) => JSON.stringify({ value }))), mutated(oneOf("n=12", "b=true", 'l=["a"]'))],
      async (written, pair) => {
        const read = await orRefused(() => readJsonInput(written, "--input"), "invalid_argument");
        if (read) expect(read).toEqual(JSON.parse(written));
        await orRefused(() => withPairs(tool, {}, [pair]), "invalid_argument");
      },
    ));
});

describe("a file", () => {
  const encodings = oneOf(
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\ufeff${text}`),
    (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  );

  test("is the same in each encoding, to the Agent, the checker and the gateway", () =>
    forAll([text, encodings], (value, encode) => {
      const written = JSON.stringify({ value });
      const bytes = encode(written);
      expect([decodeText(bytes), decode(bytes).text]).toEqual([written, written]);
      expect(contentOf({ bytes, contentType: "application/json" } as never)).toEqual({ value });
    }));

  test("with comments, trailing commas and a code fence is read by the checker as it was meant", () =>
    forAll(
      [fc.dictionary(word, text, { minKeys: 1 }), oneOf("", " // a, b", ' /* "a" */'), oneOf("", ","), fc.boolean()],
      (value, comment, comma, isFenced) => {
        const written = JSON.stringify(value, null, 2).replace(/\n}$/, `${comma}\n}`).replaceAll("\n", `${comment}\n`);
        const reading = readContent(isFenced ? `\`\`\`json\n${written}\n\`\`\`\n` : written);
        expect([reading.value, reading.blemishes.length > 0]).toEqual([value, !!(comment || comma || isFenced)]);
      },
    ));
});

test("an upstream's whole numbers keep every digit", () =>
  forAll([fc.bigInt(-(2n ** 64n), 2n ** 64n)], (id) => {
    const content = contentOf({ bytes: Buffer.from(`{"id":${id}}`), contentType: "" } as never);
    expect(BigInt(Object(content).id)).toBe(id);
  }));

test("a page's form is read alike by the checker and by the test kit", () =>
  forAll(
    [fc.array(fc.tuple(word, fc.string(), oneOf('type="hidden"', 'type="checkbox"', 'type="checkbox" checked')))],
    (inputs) => {
      const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
      const tags = inputs.map(
        ([name, value, type]) =>
          `<input ${type} name="${name}" value="${value.replace(/./g, (char) => entities[char] ?? char)}">`,
      );
      const page = `<form method="post" action="/a">${tags.join("")}<button name="go" value="1">Go</button></form>`;
      const expected = [
        ...inputs.filter(([, , type]) => type !== 'type="checkbox"').map((input) => input.slice(0, 2)),
        ["go", "1"],
      ];
      for (const form of [
        firstForm(page, undefined),
        checkersForm({ text: page, url: new URL("https://shop.example") } as never),
      ]) {
        expect([...(form?.fields ?? [])]).toEqual(expected);
      }
    },
  ));

describe("a wish in the lab", () => {
  const now = Date.parse("2030-03-01T10:00:00Z");
  const { slots } = upcomingSlots(now);
  const read = (sentence: string) => readWish(sentence, [...MENU], slots, now);

  test("gives the dishes, numbers and day that it names", () =>
    forAll(
      [oneOf("add", "remove"), fc.integer({ min: 1, max: 99 }), oneOf("gyoza", "matcha-ice-cream"), oneOf(...slots)],
      (verb, quantity, item_id, { day, meal }) => {
        const wish = read(`Move it to ${day} ${meal}, and ${verb} ${quantity} ${item_id.replaceAll("-", " ")}.`);
        const fitting = slots.filter((slot) => slot.day === day && slot.meal === meal);
        expect(wish).toEqual({ kind: "change", slots: fitting, add: [], remove: [], [verb]: [{ item_id, quantity }] });
      },
    ));

  test("changes nothing if it has a negation anywhere", () =>
    forAll([text, text, oneOf("not", "don’t", "NEVER")], (before, after, no) =>
      expect(read(`${before} ${no} add gyoza ${after}`).kind).toBe("reply"),
    ));

  test("keeps a card's words out of the request", () =>
    forAll([text, oneOf('""', "“”")], (message, [open, close]) =>
      expect(split(`Write ${open}${message}${close} on the card`)).toEqual({ text: "write on the card", message }),
    ));
});
