import type { Command } from "commander";
import type { LabInfo, LabOptions } from "../lab/lab.ts";
import { homeFolder } from "../local/home.ts";
import { isLocalName } from "../protocol/urls.ts";
import { domainArgument, portArgument, textArgument } from "./arguments.ts";
import { readKey } from "./check-inputs.ts";
import { print, printJson } from "./output.ts";
import { addServingOptions, type ServingFlags, shutDown, untilStopped } from "./serving.ts";

type Flags = Pick<LabOptions, "port" | "host" | "domain" | "https" | "db"> &
  ServingFlags & {
    json?: boolean;
    clientId?: string;
    key?: string;
  };

export function addLabCommand(program: Command): void {
  const command = program
    .command("lab")
    .description("run practice stores and a playground with a Personal Agent")
    .option("--port <number>", "the port to listen on (default: 4400, or the next free one)", portArgument)
    .option("--https", "serve HTTPS with a certificate from the local authority")
    .option("--db <location>", "a SQLite file or a postgres:// URL (default: lab.db in PAPAVER_HOME)", textArgument)
    .option("--domain <host[:port]>", "the public name; any outside localhost needs your TLS proxy", domainArgument)
    .option("--host <address>", "the address to listen on (default: loopback)", textArgument)
    .option(
      "--client-id <url>",
      "an Agent identity that you host, for a local playground to reach public Companies",
      textArgument,
    )
    .option("--key <file>", "that identity's private P-256 key, as a JWK, a JWKS or PEM", textArgument)
    .option("--json", "print where it runs as one JSON value");
  addServingOptions(command, "error under localhost, else info").action(runLab);
}

async function runLab({ json, clientId, key, ...flags }: Flags, command: Command): Promise<void> {
  const stopped = untilStopped();
  // Loaded only now, so that --help and other commands do not wait for it.
  const [{ startLab }, { canVouchFor }] = await Promise.all([import("../lab/lab.ts"), import("../local/authority.ts")]);
  if (flags.https && flags.domain && !canVouchFor(flags.domain.hostname)) {
    command.error(
      "--https serves only names under localhost or .test. For any other, leave it out and use a TLS proxy.",
    );
  }
  if (!clientId !== !key) command.error("--client-id and --key are needed together.");
  const identity = clientId && key ? { clientId, key: await readKey(key) } : undefined;
  const level = flags.log || (isLocalName(flags.domain?.hostname ?? "localhost") ? "error" : "info");
  const observing = await (await import("./observing.ts")).startObserving("papaver-lab", level);
  const { log, observe, onError } = observing;
  const lab = await startLab({ ...flags, identity, home: homeFolder(), observe, onError });
  log.info({ origin: lab.info.playground, port: lab.info.port }, "Listening");
  if (json) printJson({ ok: true, ...lab.info });
  else print(describe(lab.info));
  await shutDown(lab, await stopped, flags, observing);
}

function describe({ mode, playground, stores, port, addresses, database, ca }: LabInfo): string {
  const row = (label: string, value: string): string => `  ${label.padEnd(12)}${value}`;
  return [
    `The Papaver lab is running. Open ${playground}`,
    "",
    ...Object.values(stores).map((origin) => row("Store", origin)),
    row("Listening", `port ${port} of ${addresses.join(" and ")}`),
    row("Database", database),
    ...(ca ? [row("Trust", `${ca} in your browser, or through NODE_EXTRA_CA_CERTS`)] : []),
    ...(mode === "public" && !ca ? [row("Proxy", "must end TLS, keep Host and append to X-Forwarded-For")] : []),
    "",
    "Nothing is charged or shipped. Ctrl+C stops it.",
  ].join("\n");
}
