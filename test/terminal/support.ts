import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type Lab, type LabOptions, startLab } from "../../src/lab/lab.ts";
import { TerminalAgent, type TerminalOptions, type Visit } from "../../src/terminal/agent.ts";
import type { SignInFlow } from "../../src/terminal/sign-in.ts";
import { LAUNCHER, temporaryFolder } from "../cli/process.ts";
import { describeWith, findProgram } from "../support/programs.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";

export const ORDER_SCOPES = ["orders:read", "orders:write"];

/** One lab in this process for a whole file. Its members are set once the tests run. */
export function sharedLab(options: Partial<LabOptions> = {}) {
  const shared = { host: "", noodles: "" };
  const faults: unknown[] = [];
  let lab: Lab;
  let home: string;
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "papaver-test-"));
    lab = await startLab({ home, port: 0, onError: (error) => faults.push(error), ...options });
    shared.host = `localhost:${lab.info.port}`;
    shared.noodles = `noodles.${shared.host}`;
  });
  afterAll(async () => {
    await lab.close();
    rmSync(home, { recursive: true, force: true });
    expect(faults).toEqual([]);
  });
  return shared;
}

/** The terminal's Agent in this process, closed when the test ends. */
export function openAgent(home = temporaryFolder(), options: Partial<TerminalOptions> = {}) {
  const faults: unknown[] = [];
  const agent = new TerminalAgent({ home, onError: (error) => faults.push(error), ...options });
  onTestFinished(async () => {
    await agent.close();
    expect(faults).toEqual([]);
  });
  return agent;
}

const viaLocalhost = (url: string | URL) => String(url).replace("//127.0.0.1:", "//localhost:");

/** Follows the link of a Direct Sign-In as the first test customer, and gives the last page's HTML. */
export async function signInAt(link: string, browser = new RawBrowser()) {
  const start = link.startsWith("http://127.0.0.1:") ? (await browser.open(viaLocalhost(link))).leftFor : link;
  return (await localFetch(viaLocalhost(await browser.clickThrough(start ?? "")))).text();
}

/** Approves a Device Sign-In as the first test customer. */
export async function enterCode(link: string, code: string, browser = new RawBrowser()) {
  let page = await browser.open(link);
  for (let pages = 0; pages < 5 && page.html.includes("<form"); pages++) {
    page = await browser.submit(page, page.html.includes('name="user_code"') ? { user_code: code } : {});
  }
}

export function completeSignIn(pending: SignInFlow["pending"]) {
  return pending.type === "direct" ? signInAt(pending.url) : enterCode(pending.typedUrl, pending.userCode);
}

/** Connects and signs in. Other processes with the same home are then signed in too. */
export async function signedIn(agent: TerminalAgent, domain: string, scopes = ORDER_SCOPES): Promise<Visit> {
  const visit = await agent.connect(domain, { typed: true });
  const flow = await visit.startSignIn({ scopes });
  await completeSignIn(flow.pending);
  expect(await flow.result).toMatchObject({ status: "done" });
  return visit;
}

const script = findProgram(["script"]);
/** The `script` of macOS and the BSDs takes other arguments. */
const hasScript = script && spawnSync(script, ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

/** A suite that runs commands with `terminal`. */
export function describeAtTerminal(suite: () => void) {
  describeWith("util-linux's script", hasScript, "at a terminal", suite);
}

export interface CommandOptions {
  home: string;
  env?: Record<string, string>;
  /** Runs it in a pseudo-terminal, through util-linux's `script`. All that it prints is then in `stdout`. */
  terminal?: boolean;
}

/** Starts the built command line, with standard input open. It is killed when the test ends. */
export function command(args: string[], { home, env, terminal }: CommandOptions) {
  const words = [process.execPath, LAUNCHER, ...args];
  const line = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
  const [program = "", ...rest] = terminal ? ["script", "-qefc", `exec ${line}`, "/dev/null"] : words;
  const child = spawn(program, rest, {
    env: { ...process.env, PAPAVER_HOME: home, PAPAVER_SECRET: "", PAPAVER_LAB: "", BROWSER: "none", ...env },
  });
  const output = { stdout: "", stderr: "" };
  let wake = () => {};
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      wake();
    });
  }
  child.stdin.on("error", () => {});
  const ended = once(child, "close").then(([status]) => ({ status: status as number | null, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
  });

  /** The match, once either stream has one. */
  async function shown(pattern: RegExp) {
    for (let isOver = false; ; ) {
      const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
      if (match) return match;
      if (isOver) throw new Error(`papaver ended without ${pattern}: ${output.stdout}${output.stderr}`);
      isOver = !!(await Promise.race([new Promise<void>((resolve) => (wake = resolve)), ended]));
    }
  }
  return { child, output, ended, shown, type: (text: string) => void child.stdin.write(text) };
}

/** The first order at the noodle bar, and how many gyoza it has. */
export async function firstOrder({ connection }: Visit) {
  const [order] = JSON.parse(JSON.stringify(await connection.call("my_orders"))).result.orders;
  const gyoza = order.items.find((line: { item_id: string }) => line.item_id === "gyoza");
  return { id: order.id as string, gyoza: (gyoza?.quantity ?? 0) as number };
}
