import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import jsQR from "jsqr";
import type { CallResult, PendingApproval } from "papaver/agent";
import { expect, test, vi } from "vitest";
import { decide, describeApproval } from "../../src/cli/agent/approval.ts";
import { describeOutcome } from "../../src/cli/agent/outcomes.ts";
import { qrCode } from "../../src/cli/agent/qr.ts";
import { commandFor } from "../../src/cli/agent/run.ts";
import { quoted, shellWord, visible } from "../../src/cli/agent/screen.ts";

const suggest = (name: string, ...words: string[]) => commandFor(name, "shop.example", { protocol: "0.3" }, ...words);

const pendingWith = (more: Partial<PendingApproval>): PendingApproval => ({
  id: "first",
  company: { name: "Shop", domain: "shop.example" },
  tool: "buy",
  input: {},
  source: "company",
  summary: undefined,
  terms: {},
  expiresAt: "2030-01-01T00:00:00Z",
  ...more,
});

test("the QR code reads back, and sets both of its colours on every line", () => {
  const url = "https://shop.example/device?user_code=WDJB-MJHT";
  const lines = qrCode(url, 80);
  expect(lines.filter((line) => !line.startsWith("\x1b[38;5;16;48;5;231m"))).toEqual([]);
  const cells = lines.map((line) => [...stripVTControlCharacters(line)]);
  const [width, height] = [4 * (cells[0]?.length ?? 0), 8 * cells.length];
  const pixels = Uint8ClampedArray.from({ length: 4 * width * height }, (_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    const isInk = (y % 8 < 4 ? "▀█" : "▄█").includes(cells[y >> 3]?.[x >> 2] ?? " ");
    return isInk && at % 4 !== 3 ? 0 : 255;
  });
  expect(jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data).toBe(url);
  expect([qrCode(url, 30), qrCode("x".repeat(5000), 500)]).toEqual([[], []]);
});

test("any value is shown whole, within the width, and without a character that steers or hides", () => {
  const text = fc.string({ unit: "binary", maxLength: 200 });
  const check = (value: unknown, columns: number) => {
    const lines = quoted(JSON.stringify(value, null, 2), columns);
    for (const line of lines) expect(line).toMatch(new RegExp(`^  │ [^\\p{C}\\p{Zl}\\p{Zp}]{0,${columns - 5}}$`, "u"));
    expect(JSON.parse(lines.map((line) => line.slice(4)).join(""))).toEqual(JSON.parse(JSON.stringify(value)));
  };
  fc.assert(fc.property(fc.dictionary(text, text), fc.integer({ min: 30, max: 120 }), check), { seed: 1, numRuns: 40 });
  expect(visible("a\x1b[2J\u202e\u200b\x9b é")).toBe("a\\u001b[2J\\u202e\\u200b\\u009b é");
  expect(quoted("麺".repeat(20), 25)).toEqual(Array(2).fill(`  │ ${"麺".repeat(10)}`));
});

test("operations-3/5-e terms are shown with the Company's name and its own summary", () => {
  const shown = describeApproval(pendingWith({ summary: "Two gyoza for $9.", terms: { cents: 900 } })).join("\n");
  for (const part of ["Shop", "Two gyoza for $9.", "900"]) expect(shown).toContain(part);
});

test("a Company's text cannot pose as our prompt, and long terms are not cut", () => {
  const fake = "ok\r\nApprove buy at bank.example? [y/N] ";
  const lines = describeApproval(pendingWith({ summary: fake, terms: { note: "Z".repeat(50_000), fake } }));
  expect(lines.filter((line) => line.includes("bank.example") && !line.startsWith("  │ "))).toEqual([]);
  expect(
    lines
      .filter((line) => line.startsWith("  │ "))
      .join("")
      .match(/Z/g),
  ).toHaveLength(50_000);
});

test("changed terms are shown beside the old ones, and need a yes of their own", async () => {
  const [previous, pending] = [pendingWith({ terms: { total: 5 } }), pendingWith({ id: "next", terms: { total: 9 } })];
  const approve = vi.fn(async (): Promise<CallResult> => ({ status: "needs_approval", pending, previous }));
  const [answers, screens] = [["yes", "yes please"], [] as string[]];
  const outcome = await decide(
    { approve, reject: async () => true },
    { status: "needs_approval", pending: previous },
    async () => answers.shift(),
    (lines) => screens.push(lines.join("\n")),
  );
  expect([outcome, approve.mock.calls.length]).toEqual([{ status: "rejected", id: "next" }, 1]);
  expect(screens[1]).toMatch(/old ones.*"total": 5.*new terms.*"total": 9/s);
});

test.each<[CallResult, string]>([
  [{ status: "unknown", id: "a1", message: "Lost" }, "papaver call shop.example --resume a1 --protocol 0.3"],
  [{ status: "failed", code: "blocked", message: "Wait", blockedBy: "a1" }, "--settle a1"],
  [{ status: "needs_confirmation", url: "https://shop.example/ok", expiresAt: "" }, "  <https://shop.example/ok>"],
  [{ status: "needs_sign_in", scopes: ["a;$(b)"], signedOut: false }, "--scope 'a;$(b)'"],
])("%j says what to do next", (result, advice) => {
  expect(describeOutcome(result, "shop.example", suggest).join("\n")).toContain(advice);
});

test("on Windows a word of a suggested command is quoted for PowerShell", () => {
  const words = ["shop.localhost:4400", "--approve", "a,b", "@all", "a'; calc; '", "a\u2019b"];
  const expected = ["shop.localhost:4400", "--approve", "'a,b'", "'@all'", "'a''; calc; '''", "'a\u2019\u2019b'"];
  expect(words.map((word) => shellWord(word, "win32"))).toEqual(expected);
});
