import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Agent, random, startAgent } from "../torture/agent.ts";
import { Server } from "./load.ts";
import type { Plan } from "./plan.ts";
import { Subject } from "./subject.ts";
import type { ShopSettings } from "./subjects/company.ts";

/** Not the system's temporary folder, which is often in memory, where a commit costs nothing. */
const SCRATCH = join(import.meta.dirname, ".scratch");

/** What one run has started and stored. */
export class Stage {
  readonly plan: Plan;
  /** The identity that the load signs as. */
  readonly agent: Agent;
  readonly #folder: string;
  readonly #secret = random();
  readonly #subjects: Subject[] = [];
  readonly #shared = new Map<unknown, Promise<unknown>>();
  #isClosed = false;

  static async open(plan: Plan): Promise<Stage> {
    return new Stage(plan, await startAgent());
  }

  private constructor(plan: Plan, agent: Agent) {
    this.plan = plan;
    this.agent = agent;
    mkdirSync(SCRATCH, { recursive: true });
    this.#folder = mkdtempSync(join(SCRATCH, "run-"));
  }

  /** What `make` gives, made once for all who ask. */
  share<Thing>(make: (stage: Stage) => Promise<Thing>): Promise<Thing> {
    if (!this.#shared.has(make)) this.#shared.set(make, make(this));
    return this.#shared.get(make) as Promise<Thing>;
  }

  /** A new path, on disk. */
  file(): string {
    return join(this.#folder, `${random()}.db`);
  }

  /** `module` is a path from bench/subjects. */
  start(module: string): Subject {
    // When one pair fails, the others may still be setting up.
    if (this.#isClosed) throw new Error("The run has ended.");
    const subject = new Subject(new URL(module, new URL("subjects/", import.meta.url)));
    this.#subjects.push(subject);
    return subject;
  }

  /** Starts a module whose `serve` gives a port. */
  async serve<Settings>(module: string, settings: Settings): Promise<Server> {
    const subject = this.start(module);
    return new Server(subject, await subject.ask<number>("serve", settings));
  }

  serveCompany(settings: Omit<ShopSettings, "secret">): Promise<Server> {
    return this.serve<ShopSettings>("company.ts", { ...settings, secret: this.#secret });
  }

  /** Ends every process. */
  async clear(): Promise<void> {
    await Promise.all(this.#subjects.splice(0).map((subject) => subject.stop()));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.clear();
    this.agent.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
