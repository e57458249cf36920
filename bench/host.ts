/* A measured process. It runs the commands of one module in subjects/ for its parent, and ends with it. */
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { flushCompileCache } from "node:module";

export interface Usage {
  /** User and system time of all threads, since the process began. */
  cpuMicroseconds: number;
  residentBytes: number;
}

const inspector = new Session();

const meter = {
  usage(): Usage {
    const { user, system } = process.cpuUsage();
    return { cpuMicroseconds: user + system, residentBytes: process.memoryUsage.rss() };
  },
  async startProfile(): Promise<void> {
    inspector.connect();
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: 250 });
    await inspector.post("Profiler.start");
  },
  async saveProfile(path: string): Promise<void> {
    writeFileSync(path, JSON.stringify((await inspector.post("Profiler.stop")).profile));
  },
};

// Node would write the cache at exit, which SIGKILL skips.
const loading = import(process.argv[2] ?? "").finally(flushCompileCache);
process.on("disconnect", () => process.exit());
process.on("message", async ([command, argument]: [string, unknown]) => {
  const commands = { ...meter, ...(await loading) };
  process.send?.([await commands[command](argument)]);
});
