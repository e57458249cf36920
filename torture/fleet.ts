import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { Agent } from "node:http";
import { join } from "node:path";
import type { BankSettings } from "./bank.ts";
import type { Findings } from "./findings.ts";
import { REPLICAS } from "./plan.ts";

const COMPILE_CACHE = join(import.meta.dirname, "..", "node_modules", ".cache", "papaver-torture");

export interface Replica {
  child: ChildProcess;
  port: number;
  connections: Agent;
  /** Requests that it has been sent and has not answered. */
  inFlight: number;
}

/** The replicas that serve, and a spare that has started and takes the place of the next one to be killed. */
export class Fleet {
  readonly serving: Replica[] = [];
  readonly #settings: BankSettings;
  readonly #findings: Findings;
  readonly #children = new Set<ChildProcess>();
  #spare: Replica | undefined;

  constructor(settings: BankSettings, findings: Findings) {
    this.#settings = settings;
    this.#findings = findings;
  }

  /** They meet an empty database together, so they also race to migrate it. */
  async start(): Promise<void> {
    this.serving.push(...(await Promise.all(Array.from({ length: REPLICAS }, () => this.#launch()))));
  }

  async prepareSpare(): Promise<void> {
    this.#spare ??= await this.#launch();
  }

  /** Gives whether it did, which takes a spare. */
  kill(pid: number | undefined): boolean {
    const place = this.serving.findIndex(({ child }) => child.pid === pid);
    const victim = this.serving[place];
    if (!victim || !this.#spare) return false;
    this.serving[place] = this.#spare;
    this.#spare = undefined;
    return victim.child.kill("SIGKILL");
  }

  async moveClocks(milliseconds: number): Promise<void> {
    await Promise.all(this.serving.map(({ child }) => child.send(milliseconds) && nextMessage(child)));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#children].map((child) => child.kill("SIGKILL") && once(child, "exit")));
  }

  async #launch(): Promise<Replica> {
    const env = { ...process.env, TORTURE_BANK: JSON.stringify(this.#settings), NODE_COMPILE_CACHE: COMPILE_CACHE };
    const child = fork(new URL("replica.ts", import.meta.url), {
      env,
      execArgv: ["--disable-warning=ExperimentalWarning"],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#children.add(child);
    child.on("exit", (status, signal) => {
      this.#children.delete(child);
      this.#findings.check("unexpected", `replica ${child.pid} ended with ${signal ?? status}`, child.killed);
      // Its port may be another program's next.
      const place = this.serving.findIndex((replica) => replica.child === child);
      if (place >= 0) this.serving.splice(place, 1);
    });
    const port = Number(await nextMessage(child));
    return { child, port, connections: new Agent({ keepAlive: true }), inFlight: 0 };
  }
}

function nextMessage(child: ChildProcess): Promise<unknown> {
  return new Promise((resolve, reject) => {
    child.once("message", resolve).once("exit", () => reject(new Error("A replica ended before it answered.")));
  });
}
