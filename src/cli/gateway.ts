import { type Command, Option } from "commander";
import type { GatewayInfo } from "../gateway/gateway.ts";
import type { Plan } from "../gateway/plan.ts";
import { homeFolder } from "../local/home.ts";
import { portArgument, textArgument } from "./arguments.ts";
import { print, printJson } from "./output.ts";
import { addServingOptions, type ServingFlags, shutDown, untilStopped } from "./serving.ts";

interface Flags extends ServingFlags {
  config?: string;
  openapi?: string;
  upstream?: string;
  origin?: string;
  port?: number;
  host?: string;
  https?: boolean;
  db?: string;
  json?: boolean;
}

const MAX_LISTED = 20;

export function addGatewayCommand(program: Command): void {
  const config = new Option("--config <file>", "the configuration that papaver init --openapi wrote");
  const command = program
    .command("gateway")
    .description("serve an existing API as a Company")
    .addOption(config.argParser(textArgument).conflicts(["openapi", "upstream", "origin"]))
    .option("--openapi <file>", "without a configuration: serve this description's open reads", textArgument)
    .option("--upstream <url>", "with --openapi: where the API runs", textArgument)
    .option("--origin <url>", "with --openapi: where Agents reach the gateway", textArgument)
    .option("--port <number>", "the port to listen on", portArgument)
    .option("--https", "serve HTTPS with a certificate from the local authority")
    .option("--host <address>", "the address to listen on (default: loopback)", textArgument)
    .option("--db <location>", "a SQLite file or a postgres:// URL (default: gateway.db in PAPAVER_HOME)", textArgument)
    .option("--json", "print where it runs as one JSON value");
  addServingOptions(command, "info").action(runGateway);
}

async function runGateway(flags: Flags, command: Command): Promise<void> {
  const plan = await planOf(flags, command);
  const { port = plan.listen.port, host = plan.listen.host, https = plan.listen.https, db = plan.database } = flags;
  const { startGateway } = await import("../gateway/gateway.ts");
  const observing = await (await import("./observing.ts")).startObserving("papaver-gateway", flags.log || "info");
  const { log, observe, onError } = observing;
  const stopped = untilStopped();
  const gateway = await startGateway(
    { ...plan, listen: { port, host, https }, database: db },
    { home: homeFolder(), observe, onError },
  );
  for (const warning of plan.api.warnings) log.warn(warning);
  log.info({ origin: gateway.info.origin, port: gateway.info.port }, "Listening");
  if (flags.json) printJson({ ok: true, ...gateway.info });
  else print(describe(gateway.info, plan));
  await shutDown(gateway, await stopped, flags, observing);
}

async function planOf(
  { config, openapi, upstream, origin, port, host, https = false }: Flags,
  command: Command,
): Promise<Plan> {
  if (config) return (await import("../gateway/config/read.ts")).readPlan(config, process.env);
  if (!openapi || !upstream || !origin || port === undefined) {
    return command.error("Give --config, or all of --openapi, --upstream, --origin and --port.");
  }
  return (await import("../gateway/config/defaults.ts")).defaultPlan({ openapi, upstream, origin, port, host, https });
}

function describe(info: GatewayInfo, { api }: Plan): string {
  const { mode, origin, upstream, jwks, redirectUri, operations, port, addresses, database, ca } = info;
  const row = (label: string, value: string | null | false): string[] =>
    value ? [`  ${label.padEnd(12)}${value}`] : [];
  const listed = operations.slice(0, MAX_LISTED).map(({ name, scopes, needsApproval }) => {
    const needs = [...scopes, ...(needsApproval ? ["approval"] : [])];
    return `  ${name} (${needs.length > 0 ? `needs ${needs.join(", ")}` : "open"})`;
  });
  return [
    `The gateway is running at ${origin}, and serves ${operations.length} of the API's ${api.operations.length} operations.`,
    "",
    ...listed,
    ...(operations.length > MAX_LISTED ? [`  and ${operations.length - MAX_LISTED} more`] : []),
    "",
    ...row("Upstream", upstream),
    ...row("Keys", jwks),
    ...row("Login", redirectUri && `register the redirect URI ${redirectUri}`),
    ...row("Listening", `port ${port} of ${addresses.join(" and ")}`),
    ...row("Database", database),
    ...row("Trust", ca && `${ca} in your browser, or through NODE_EXTRA_CA_CERTS`),
    ...row("Proxy", mode === "public" && !ca && "must end TLS, keep Host and append to X-Forwarded-For"),
    "",
    `Try it with: papaver check ${origin}`,
    "Ctrl+C stops it.",
  ].join("\n");
}
