import { expect, test } from "vitest";
import { chooseVersion, isCompatible, parseExtensions, serializeExtensions } from "../../src/protocol/versions.ts";

test.each([
  ["1.0", "1.7", true],
  ["1.0", "2.0", false],
  ["0.3", "0.3", true],
  ["0.3", "0.2", false],
  ["0.1", "1.1", false],
])("%s and %s are compatible: %s", (one, other, expected) => {
  expect([isCompatible(one, other), isCompatible(other, one)]).toEqual([expected, expected]);
});

test.each(["", "1", "1.", "1.0.0", "01.0", "1.00", "v1.0", " 1.0", "1.0\n", "1.0, 1.0"])("%j is no version", (text) => {
  expect(isCompatible(text, "1.0")).toBe(false);
});

test("chooses the newest compatible version by number, not by spelling", () => {
  expect(chooseVersion(["0.3", "1.9", "2.0", "1.10", "junk"], ["0.3", "1.0"])).toBe("1.10");
  expect(chooseVersion(["0.2", "0.3", "0.4"], ["0.2", "0.3", "1.0"])).toBe("0.3");
});

test("chooses nothing when no version is compatible", () => {
  expect(chooseVersion(["2.0", "0.9"], ["1.0"])).toBeUndefined();
});

test("writes and reads extensions as a List of Strings", () => {
  const header = '"operations";v="3", "shop.example/gifts";v="1"';
  expect(Object.fromEntries(parseExtensions(header))).toEqual({ operations: "3", "shop.example/gifts": "1" });
  expect(serializeExtensions(parseExtensions(header))).toBe(header);
});

test.each([null, "", '"operations";v="3", "open', '"operations";v="3",'])("1.0/3.4-k reads %j as none", (header) => {
  expect(parseExtensions(header).size).toBe(0);
});

test("skips members of another form, and keeps the rest", () => {
  const header = 'token;v="1", "number";v=1, "bare", ("inner");v="1", "links";v="1";more=?1';
  expect([...parseExtensions(header)]).toEqual([["links", "1"]]);
});
