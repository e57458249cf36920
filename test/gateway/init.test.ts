// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration writes its variables this way.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { main } from "../../src/cli/main.ts";
import { readPlan } from "../../src/gateway/config/read.ts";
import { startGateway } from "../../src/gateway/gateway.ts";
import { makeStarter } from "../../src/gateway/init/starter.ts";
import type { Plan } from "../../src/gateway/plan.ts";
import { BOOKS, fitsEditorSchema, folderWith } from "./config-support.ts";

const ENV = { LOGIN_CLIENT_SECRET: "secret", API_KEY: "key" };

/** What an editor's "toggle comment" does to every line but the first. */
const uncommented = (text: string) => text.replace(/(?<=\n *)# ?/g, "");

async function init(...args: string[]) {
  const out = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const err = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  try {
    const status = await main(["init", ...args]);
    return { status, stdout: out.mock.calls.join(""), stderr: err.mock.calls.join("") };
  } finally {
    vi.restoreAllMocks();
  }
}

async function servedBy(plan: Plan, home: string) {
  const listen = { port: 0, host: undefined, https: false };
  const gateway = await startGateway({ ...plan, listen }, { home, onError: (error) => expect.unreachable(`${error}`) });
  onTestFinished(() => gateway.close());
  return gateway.info.operations.map(({ name, scopes, needsApproval }) => [name, ...scopes, needsApproval]);
}

test("the file starts a gateway with the open reads, and with the proposals once they are uncommented", async () => {
  const { folder, openapi } = folderWith();
  const file = join(folder, "deploy", "gateway.yaml");
  const { status, stdout } = await init("--openapi", openapi, "--out", file, "--issuer", "https://id.fern.example");
  expect([status, stdout]).toEqual([0, expect.stringContaining("papaver gateway --config")]);
  expect(existsSync(join(folder, "deploy", "gateway.schema.json"))).toBe(true);
  const text = readFileSync(file, "utf8");
  expect([text, uncommented(text)].map(fitsEditorSchema)).toEqual([true, true]);
  expect(await servedBy(await readPlan(file, {}), folder)).toEqual([["listBooks", false]]);

  writeFileSync(file, uncommented(text));
  const plan = await readPlan(file, ENV);
  expect(plan.login?.issuer).toBe("https://id.fern.example");
  expect(await servedBy(plan, folder)).toEqual([
    ["listBooks", false],
    ["subscribe", "newsletter:write", true],
    ["getOrder", "orders:read", false],
    ["changeOrder", "orders:write", true],
    ["cancelOrder", "orders:write", true],
    ["getParcel", "parcels:read", false],
  ]);
});

test("--json gives cautious hints, the likely quote, and why the rest is left off", async () => {
  const { openapi, file } = folderWith();
  const result = JSON.parse((await init("--openapi", openapi, "--out", file, "--json")).stdout);
  expect(result.scopes).toMatchObject({
    "orders:read": { changes: "none", personalData: true },
    "orders:write": { description: "Change your orders", changes: "irreversible", personalData: true },
  });
  expect(result.proposed.filter(({ quote }: { quote?: string }) => quote)).toMatchObject([
    { name: "changeOrder", quote: "quoteOrder" },
  ]);
  expect(result.leftOff).toEqual([
    { name: "oldBooks", reason: "is deprecated" },
    { name: "quoteOrder", reason: "looks like the quote of changeOrder" },
    { name: "stock", reason: "looks administrative" },
    { name: "logIn", reason: "looks like a login or a credential" },
    { name: "paid", reason: "looks like a webhook" },
  ]);
});

test("a description without a server or an open read still gives a file that starts", async () => {
  const { folder, openapi, file } = folderWith({ ...BOOKS, servers: [], security: [{ oauth: [] }] });
  expect((await init("--openapi", openapi, "--out", file)).stdout).toContain("names no usable server");
  expect(await servedBy(await readPlan(file, {}), folder)).toEqual([]);
});

test("it replaces a file only with --force, and never the description", async () => {
  const { openapi, file } = folderWith();
  writeFileSync(file, "mine");
  expect(await init("--openapi", openapi, "--out", file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(readFileSync(file, "utf8")).toBe("mine");
  expect((await init("--openapi", openapi, "--out", openapi, "--force")).status).toBe(2);
  expect((await init("--openapi", openapi, "--out", file, "--force")).status).toBe(0);
  expect(readFileSync(file, "utf8")).toContain("listBooks");
});

test.each([
  [["--domain", "shop.example"], "--domain is for a poppy.json"],
  [["--origin", "http://shop.example"], "origin must use HTTPS"],
  [["--upstream", "shop"], "http:// or https://"],
  [["--issuer", "http://id.example"], "not an HTTPS URL"],
])("%j is wrong usage, and nothing is written", async (flags, message) => {
  const { openapi, file } = folderWith();
  const { status, stderr } = await init("--openapi", openapi, "--out", file, ...flags);
  expect([status, stderr, existsSync(file)]).toEqual([2, expect.stringContaining(message), false]);
});

test("--upstream needs --openapi", async () => {
  const { status, stderr } = await init("--upstream", "http://localhost:3000");
  expect([status, stderr]).toEqual([2, expect.stringContaining("--upstream needs --openapi")]);
});

test("text from the description stays text, commented or not", async () => {
  const pieces = ["\n", "\r", "\u2028", "\u0085", "\uFFFD", "#", " ", ": ", '"', "'", "\\", "$", "${SHOP}", "]", ","];
  const prose = fc.array(fc.constantFrom(...pieces, "\n  paid: {}\n", "*a", "null"), { minLength: 1, maxLength: 8 });
  const { openapi, file } = folderWith();
  const property = fc.asyncProperty(prose, async (parts) => {
    const text = `x${parts.join("")}x`;
    const scope = text.replace(/[^!#-[\]-~]/g, "");
    const about = { summary: text, tags: [text] };
    const paths = {
      "/books": { get: { ...about, operationId: "null" } },
      "/orders": { post: { ...about, operationId: "007", security: [{ oauth: [scope] }] } },
      "/webhook": { post: { ...about, operationId: "paid" } },
    };
    const oauth = { type: "oauth2", flows: { clientCredentials: { scopes: { [scope]: text } } } };
    const info = { title: text, description: text };
    writeFileSync(openapi, JSON.stringify({ ...BOOKS, info, paths, components: { securitySchemes: { oauth } } }));
    const starter = await makeStarter({ openapi, out: file, name: text });

    writeFileSync(file, starter.text);
    const closed = await readPlan(file, {});
    expect([closed.company.name, ...closed.served.map(({ operation }) => operation.name)]).toEqual([text, "null"]);
    writeFileSync(file, uncommented(starter.text));
    const { served, scopes, company } = await readPlan(file, { ...ENV, SHOP: "hunter2" });
    expect(served.map((each) => [each.operation.name, ...each.scopes])).toEqual([["null"], ["007", scope]]);
    expect(JSON.stringify([scopes, company])).not.toContain("hunter2");
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
