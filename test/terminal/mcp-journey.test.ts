import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { LAUNCHER, temporaryFolder } from "../cli/process.ts";
import { quantityOf } from "../lab/support.ts";
import { CLIENTS, decideAt, modelOf, YES } from "./mcp-support.ts";
import { command, ORDER_SCOPES, sharedLab, signInAt } from "./support.ts";

const lab = sharedLab();

/** Starts `papaver mcp` as an assistant does, with a browser that writes down what it is to open. */
async function launch(name: string, client) {
  const home = temporaryFolder();
  const BROWSER = join(home, "browser");
  writeFileSync(BROWSER, `#!/bin/sh\necho "$1" >> "$0.log"\n`, { mode: 0o700 });
  const transport = new (name === "SDK 1" ? FirstTransport : StdioClientTransport)({
    command: process.execPath,
    args: [LAUNCHER, "mcp", lab.noodles],
    env: { PAPAVER_HOME: home, BROWSER },
    stderr: "pipe",
  });
  const log: string[] = [];
  transport.stderr.on("data", (chunk) => log.push(String(chunk)));
  onTestFinished(() => client.close());
  await client.connect(transport);
  const opened = (index: number) =>
    vi.waitFor(() => readFileSync(`${BROWSER}.log`, "utf8").match(/.+/g)[index].trim(), 20_000);
  return { ...modelOf(client, lab.noodles), opened, log };
}

test.each(["2026-07-28", "SDK 1"])("a client of %s signs in, declines and approves by elicitation", async (name) => {
  const answers = [{ action: "decline" }, YES];
  const asked = [];
  const model = await launch(
    name,
    CLIENTS[name](async (params) => {
      asked.push(params);
      if (params.mode !== "url") return answers.shift();
      await signInAt(params.url);
      return { action: "accept" };
    }),
  );
  expect(await model.use("connect")).toMatchObject({ status: "done", company_data: { name: "Heron & Ladle" } });
  expect(model.seen[0]).toContain('{"task":"Book a table","instead":"We only deliver."}');
  expect(await model.use("call_tool", { tool: "my_orders" })).toMatchObject({ status: "needs_sign_in" });
  expect(await model.use("sign_in", { scopes: ORDER_SCOPES })).toMatchObject({ status: "done" });
  const before = await model.order();
  expect(await model.use("call_tool", await model.change())).toMatchObject({ status: "rejected" });
  expect(await model.order()).toEqual(before);
  expect(await model.use("call_tool", await model.change())).toMatchObject({ status: "done" });
  expect(quantityOf(await model.order(), "gyoza")).toBe(quantityOf(before, "gyoza") + 1);
  expect(asked.map(({ mode }) => mode)).toEqual(["url", "form", "form"]);
  expect(asked[2].message).toContain(`Approve this at ${lab.noodles}?`);
  expect(await model.use("sign_out")).toMatchObject({ status: "done" });
  expect(await model.use("call_tool", { tool: "my_orders" })).toMatchObject({ status: "needs_sign_in" });
  expect(model.seen.join()).not.toMatch(/https?:|token|eyJ/);
});

test.skipIf(process.platform === "win32").each(["2026-07-28"])(
  "a client of %s without elicitation does the same in the browser",
  async (name) => {
    const model = await launch(name, CLIENTS[name]());
    const signingIn = model.use("sign_in", { scopes: ORDER_SCOPES });
    await signInAt(await model.opened(0));
    expect(await signingIn).toMatchObject({ status: "done" });
    const before = await model.order();
    const declining = model.use("call_tool", await model.change());
    await decideAt(await model.opened(1), "decline");
    expect(await declining).toMatchObject({ status: "rejected" });
    expect(await model.order()).toEqual(before);
    const approving = model.use("call_tool", await model.change());
    await decideAt(await model.opened(2), "approve");
    expect(await approving).toMatchObject({ status: "done" });
    expect(quantityOf(await model.order(), "gyoza")).toBe(quantityOf(before, "gyoza") + 1);
    expect(model.log.join("")).toContain(await model.opened(2));
    expect(model.seen.join()).not.toMatch(/https?:|127\.0\.0\.1|token|eyJ/);
  },
);

test("it prints only MCP, and ends when its input closes during a sign-in", async () => {
  const run = command(["mcp", "--local"], { home: temporaryFolder(), env: { BROWSER: "none" } });
  const send = (id: number, method: string, params: object) =>
    run.type(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "Raw", version: "1" } });
  send(2, "tools/call", { name: "sign_in", arguments: { domain: lab.noodles, scopes: ORDER_SCOPES } });
  await run.shown(/waiting.*poppy\/device/);
  run.child.stdin.end();
  const { status, stdout, stderr } = await run.ended;
  expect(status).toBe(0);
  expect(stdout.match(/.+/g).map((line) => JSON.parse(line).id)).toEqual([1, 2]);
  expect(stderr).toMatch(/^papaver: To sign in at .*\n$/);
});
