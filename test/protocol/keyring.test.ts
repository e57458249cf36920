import { expect, test } from "vitest";
import { Keyring } from "../../src/protocol/keyring.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];
const ring = (secret: string | string[] | undefined, owner = "https://a.example") => new Keyring(secret, owner);
const mismatch = { code: "secret_mismatch" };

test.each([[undefined], [""], ["x".repeat(31)], [[]], [[NEW, "short"]]])("refuses the secret %j", (secret) => {
  expect(() => ring(secret)).toThrow(expect.objectContaining({ code: "invalid_configuration" }));
});

test("another process with the same secret opens and verifies", async () => {
  const value = { token: "t\0\ud800🍜" };
  expect(await ring(OLD).open("row", await ring(OLD).seal("row", value))).toEqual(value);
  expect(await ring(OLD).verify("use", "text", await ring(OLD).sign("use", "text"))).toBe(true);
});

test("signs alike each time, and seals differently", async () => {
  const keys = ring(OLD);
  expect(await keys.sign("use", "text")).toBe(await keys.sign("use", "text"));
  expect(await keys.seal("row", 1)).not.toBe(await keys.seal("row", 1));
});

test("during a rotation it reads what the old secret made, and writes with the new", async () => {
  const rotating = ring([NEW, OLD]);
  expect(await rotating.open("row", await ring(OLD).seal("row", 1))).toBe(1);
  expect(await rotating.verify("use", "text", await ring(OLD).sign("use", "text"))).toBe(true);
  expect(await ring(NEW).open("row", await rotating.seal("row", 2))).toBe(2);
  expect(await rotating.sign("use", "text")).toBe(await ring(NEW).sign("use", "text"));
});

test.each([
  ["secret", ring(NEW), "row \ud800"],
  ["owner", ring(OLD, "https://b.example"), "row \ud800"],
  ["context", ring(OLD), "other"],
  ["context, which UTF-8 would make the same", ring(OLD), "row \ud801"],
])("a value is worthless under another %s", async (_, other, context) => {
  await expect(other.open(context, await ring(OLD).seal("row \ud800", 1))).rejects.toMatchObject(mismatch);
  expect(await other.verify(context, "text", await ring(OLD).sign("row \ud800", "text"))).toBe(false);
});

test("text cannot be moved into the context", async () => {
  expect(await ring(OLD).verify("ab", "c", await ring(OLD).sign("a", "bc"))).toBe(false);
});

test("a signature has one spelling", async () => {
  const keys = ring(OLD);
  const signature = await keys.sign("use", "text");
  const endings = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", "", "é"];
  const forged = [...endings.map((last) => signature.slice(0, -1) + last), `${signature}=`, ` ${signature}`, ""];
  for (const each of forged) expect(await keys.verify("use", "text", each), each).toBe(each === signature);
});

test("a sealed value does not open with other spare bits in its last character", async () => {
  const keys = ring(OLD);
  const [iv, data, ...ending] = (await keys.seal("row", "token")).split(".");
  const respelt = data.slice(0, -1) + String.fromCharCode(data.charCodeAt(data.length - 1) + 1);
  expect(Buffer.from(respelt, "base64url")).toEqual(Buffer.from(data, "base64url"));
  await expect(keys.open("row", [iv, respelt, ...ending].join("."))).rejects.toMatchObject(mismatch);
});

test("a sealed value that was changed or cut does not open", async () => {
  const keys = ring(OLD);
  const sealed = await keys.seal("row", "token");
  for (let at = 0; at < sealed.length - 1; at++) {
    const changed = sealed.slice(0, at) + (sealed[at] === "A" ? "B" : "A") + sealed.slice(at + 1);
    await expect(keys.open("row", changed)).rejects.toMatchObject(mismatch);
    await expect(keys.open("row", sealed.slice(0, at))).rejects.toMatchObject(mismatch);
  }
});

test("one text with commas is a list, as an environment variable gives it", async () => {
  const [newer, older] = ["n".repeat(32), "o".repeat(32)];
  const both = ring(`${newer}, ${older}\n`);
  expect(await both.open("row", await ring(older).seal("row", 1))).toBe(1);
  expect(await ring(newer).open("row", await both.seal("row", 2))).toBe(2);
  expect(() => ring(`short,${older}`)).toThrow(/commas/);
});

test("during next build a missing secret is refused only once a key is needed", async () => {
  process.env.NEXT_PHASE = "phase-production-build";
  try {
    await expect(ring(undefined).sign("form", "text")).rejects.toThrow(/secret is missing/);
    expect(() => ring("short")).toThrow(/at least 32/);
  } finally {
    delete process.env.NEXT_PHASE;
  }
});
