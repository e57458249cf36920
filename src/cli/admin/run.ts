import { join } from "node:path";
import type { Command } from "commander";
import { openAdmin } from "#admin";
import { homeFolder } from "../../local/home.ts";
import { printable } from "../../protocol/text.ts";
import { print, printJson, reportFault } from "../output.ts";
import { openExisting } from "./database.ts";
import * as tasks from "./tasks.ts";

interface Flags extends tasks.Flags {
  db?: string;
  company?: string;
  config?: string;
  schema?: string;
  json?: boolean;
}

export async function runAdmin(name: keyof typeof tasks, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<Flags>();
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: each export is a subcommand, so none is unused.
  const task = tasks[name]({ args: command.processedArgs, flags, misuse: (message) => command.error(message) });
  const { db, company } = await targetOf(flags, command);
  const { storage, close } = await openExisting(db, flags.schema);
  try {
    const admin = await openAdmin({ storage, company, onError: reportFault });
    const { value, lines } = await task(admin);
    if (flags.json) printJson({ ok: true, company: admin.origin, ...value });
    // A line break in stored text must not pass for a line of ours.
    else print([admin.origin, ...lines].map((line) => printable(line, 5000)).join("\n"), 5000);
  } finally {
    await close();
  }
}

async function targetOf({ db, company, config }: Flags, command: Command): Promise<{ db: string; company?: string }> {
  if (!config) return db ? { db, ...(company && { company }) } : command.error("Give --db, or a gateway's --config.");
  const { origin, database } = await (await import("../../gateway/config/read.ts")).readPlace(config, process.env);
  return { db: db ?? database ?? join(homeFolder(), "gateway.db"), company: origin };
}
