import { test } from "vitest";
import { refusalOf } from "../../src/gateway/upstream/replies.ts";
import { codesIn } from "./codes.ts";
import { expectPinned, sorted, sourcesIn } from "./source.ts";

test("the codes of PapaverError", () => {
  const [{ text }] = sourcesIn("src/protocol/errors.ts");
  const [union] = /type ErrorCode =[^;]+/.exec(text);
  return expectPinned("codes/thrown", union.match(/(?<=")\w+(?=")/g).sort());
});

test("the Agent's own codes in a failed result", () =>
  expectPinned("codes/failed", codesIn(["src/{agent,ai}/**/*.ts"], ["code"], ["PapaverError"])));

test("the command line's own codes", () =>
  expectPinned("codes/command", codesIn(["src/{cli,terminal}/**/*.ts"], ["code"], ["PapaverError"])));

test("the codes that a Company sends", () =>
  expectPinned(
    "codes/company",
    codesIn(["src/{company,node}/**/*.ts", "src/protocol/*.ts"], ["code", "error"], ["PapaverError"]),
  ));

test("the codes that the gateway adds", () => {
  const codeFor = (status) => refusalOf({ status, bytes: new Uint8Array(), contentType: "" }, []).code;
  const byStatus = Array.from({ length: 99 }, (_, index) => codeFor(400 + index));
  const written = codesIn(["src/gateway/**/*.ts"], ["code"], ["PapaverError"]);
  return expectPinned("codes/gateway", sorted([...byStatus, ...written]));
});
