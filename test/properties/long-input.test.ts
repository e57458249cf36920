/* Runs of one character, at a length where a pattern that backtracks over them would not end within the test's time. */
import { expect, test } from "vitest";
import { loadApi } from "../../src/gateway/description/load.ts";
import { Target } from "../../src/gateway/upstream/target.ts";
import { maskMessage } from "../../src/lab/practice/traces/masks.ts";
import { Network } from "../../src/net/network.ts";
import { buildRequest } from "../../src/openapi/requests.ts";
import { parseChallenges } from "../../src/protocol/challenges.ts";
import { withoutEmphasis } from "../../src/protocol/emphasis.ts";
import { describeFault } from "../../src/protocol/redaction.ts";
import { firstForm } from "../../src/testing/forms.ts";
import { folderWith } from "../gateway/config-support.ts";

const run = (unit: string) => unit.repeat(500_000);

test("dots in a host name", async () => {
  const network = new Network(new URL("https://shop.example"), undefined);
  expect(network.policy.objection(`https://a${run(".")}example/`)).toBeUndefined();
  expect(network.policy.objection(`https://a.localhost${run(".")}/`)).toMatch(/private/);
  await network.close();
});

test("slashes in a server's URL", () => {
  const server = `https://shop.example${run("/")}v1`;
  expect(buildRequest({ method: "GET", path: "/a", parameters: [] } as never, `${server}//`, {}).url).toBe(
    `${server}/a`,
  );
});

test("spaces in the name of a field that the gateway passes on", async () => {
  const api = await loadApi(folderWith().openapi);
  const operation = api.operations.find(({ name }) => name === "subscribe");
  const plan = { api, upstream: { url: "https://api.shop.example", headers: {} }, served: [operation] };
  const target = new Target(operation as never, plan as never);
  expect(target.objection({ [`${run(" ")}note`]: 1 })).toBeUndefined();
  for (const name of ["method", "_ .method", "http_method"]) {
    expect(target.objection({ [run(" ") + name]: 1 })).toMatch(/cannot be set/);
  }
});

test("spaces in a challenge, and marks in a summary", () => {
  expect(parseChallenges(`Bearer${run(" ")}a${run(" ")}b="${run("c")}`)[0]?.scheme).toBe("bearer");
  expect(withoutEmphasis(run("*a "))).toBe(run("*a "));
});

test("tags that are never closed", () => {
  for (const unit of ["<form ", "<form>"]) expect(firstForm(run(unit), undefined)).toBeUndefined();
  for (const unit of ["<input ", "<button "])
    expect(firstForm(`<form>${run(unit)}</form>`, undefined)?.fields.size).toBe(0);
});

test("letters, slashes and quotes in a message that is masked", () => {
  for (const message of [run("a"), run("/"), `://${run("a")}`, run("?")])
    expect(maskMessage({ step: "token", ok: true, message } as never)).toBe(message);
  expect(describeFault(new Error(`Odd ${run('"')}`)).message).toBe("Odd …");
});
