/* Runs of one character, at a length where a pattern that backtracks over them would not end within the test's time. */
import { expect, test } from "vitest";
import { loadApi } from "../../src/gateway/description/load.ts";
import { Target } from "../../src/gateway/upstream/target.ts";
import { Network } from "../../src/net/network.ts";
import { buildRequest } from "../../src/openapi/requests.ts";
import { parseChallenges } from "../../src/protocol/challenges.ts";
import { withoutEmphasis } from "../../src/protocol/emphasis.ts";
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
