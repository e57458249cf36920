import { type Command, InvalidArgumentError } from "commander";
import { describeTasks } from "../check/agent/task.ts";
import { hasCode } from "../protocol/errors.ts";
import { listArgument, portArgument, textArgument } from "./arguments.ts";
import { addReportOptions, announce, deliverReport, type ReportFlags } from "./reporting.ts";

interface Flags extends ReportFlags {
  run?: string;
  port?: number;
  https?: boolean;
  only?: string[];
  protocol?: string[];
  timeout?: number;
  jobs?: number;
}

const EXAMPLES = `
Examples:
  papaver check-agent --protocol 1.0
  papaver check-agent --run "python3 driver.py" --junit report.xml`;

export function addCheckAgentCommand(program: Command): void {
  const command = program
    .command("check-agent")
    .description("serve test Companies, and judge the Personal Agent that visits them")
    .option("--run <command>", "start this for each task, with the task as JSON on standard input", textArgument)
    .option("--port <number>", "the loopback port to listen on (default: any that is free)", portArgument)
    .option("--https", "serve HTTPS with a certificate from the local authority")
    .option("--only <names>", "only these rules or subjects, with commas between", listArgument)
    .option("--protocol <versions>", "only these versions (default: all five)", listArgument)
    .option("--timeout <seconds>", "the time that --run has for one task (default: 60)", upTo(3600))
    .option("--jobs <number>", "how many tasks --run has at a time (default: 4)", upTo(32));
  addReportOptions(command).addHelpText("after", EXAMPLES).action(runCheckAgent);
}

async function runCheckAgent(flags: Flags, command: Command): Promise<void> {
  const { run } = flags;
  if (!run && (flags.timeout ?? flags.jobs)) command.error("--timeout and --jobs need --run.");
  const stop = new AbortController();
  // The handlers stay, because Ctrl+C arrives twice when a launcher passes it on.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  // Loaded only now, so that --help and other commands do not wait for it.
  const [{ checkAgent }, { runProgram }] = await Promise.all([
    import("../check/agent/index.ts"),
    import("../check/agent/program.ts"),
  ]);
  try {
    const report = await checkAgent({
      run: run ? (task, signal) => runProgram(run, task, signal) : undefined,
      only: flags.only,
      versions: flags.protocol,
      port: flags.port,
      https: flags.https,
      taskSeconds: flags.timeout,
      concurrency: flags.jobs,
      signal: stop.signal,
      onReady({ home, ca, tasks }) {
        if (run) return announce(`Running ${tasks.length === 1 ? "1 task" : `${tasks.length} tasks`}.`);
        for (const line of describeTasks(tasks).split("\n")) announce(line);
        announce("");
        if (ca) announce(`Have your Agent trust ${ca}`);
        announce(`The tasks are also at ${home} and ${home}tasks.json. Ctrl+C reports on what was tried.`);
      },
      onFinished: run ? undefined : ({ id }) => announce(`Finished ${id}.`),
    });
    deliverReport(report, run ?? "The visiting Agent", flags);
  } catch (error) {
    if (hasCode(error, "invalid_argument")) command.error(error.message);
    throw error;
  }
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
    return Number(text);
  };
}
