/* What the commands that run a server share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Shutdown } from "../local/lifetime.ts";
import type { Observing } from "./observing.ts";

const LEVELS = ["debug", "info", "warn", "error", "silent"];

const SERVER_ENVIRONMENT = `
Environment:
  PAPAVER_HOME                 the folder for the default database, the secret and ca.pem
  PAPAVER_SECRET               at least 32 random characters, the same for every replica;
                               to rotate it, several with commas between them
  OTEL_EXPORTER_OTLP_ENDPOINT  where to send traces and metrics, over HTTP`;

export interface ServingFlags {
  log?: string;
  drain?: number;
}

export function addServingOptions(command: Command, defaultLevel: string): Command {
  const log = new Option("--log <level>", `${LEVELS.join(", ")}: JSON on standard error (default: ${defaultLevel})`);
  return command
    .addOption(log.env("PAPAVER_LOG").argParser(levelArgument))
    .option("--drain <seconds>", "how long to go on serving after SIGTERM, while not ready (default: 0)", drainArgument)
    .addHelpText("after", SERVER_ENVIRONMENT);
}

/** An empty variable counts as unset. */
function levelArgument(text: string): string {
  if (text !== "" && !LEVELS.includes(text.toLowerCase()))
    throw new InvalidArgumentError(`Give one of ${LEVELS.join(", ")}.`);
  return text.toLowerCase();
}

function drainArgument(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > 600) throw new InvalidArgumentError("Give a number up to 600.");
  return Number(text);
}

/** The handlers stay, because Ctrl+C arrives twice when a launcher passes it on. */
export function untilStopped(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

export async function shutDown(
  server: { close(how: Shutdown): Promise<void> },
  signal: NodeJS.Signals,
  { drain }: ServingFlags,
  { log, flush }: Observing,
): Promise<void> {
  log.info({ signal }, "Shutting down");
  await server.close({ drainSeconds: signal === "SIGTERM" ? drain : 0 });
  await flush();
  log.info("Stopped");
  // Work that was given up, or an exporter's retries, must not hold the process.
  setTimeout(() => process.exit(), 100).unref();
}
