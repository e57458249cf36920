import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { editorSchema } from "../../gateway/config/json-schema.ts";
import { callbackOf, SCHEMA_FILE } from "../../gateway/init/file.ts";
import { checkWishes, makeStarter, type Starter, type Wishes } from "../../gateway/init/starter.ts";
import { messageOf } from "../../protocol/errors.ts";
import { print, printJson } from "../output.ts";
import { refuseToReplace, save } from "./save.ts";

const DEFAULT_FILE = "gateway.yaml";
const WARNINGS_SHOWN = 10;

export interface GatewayFlags extends Omit<Wishes, "out"> {
  out?: string;
  force?: boolean;
  json?: boolean;
}

export async function runGatewayInit(flags: GatewayFlags, command: Command): Promise<void> {
  const { out = DEFAULT_FILE, force, json, ...given } = flags;
  const wishes = { ...given, out };
  const schemaFile = join(dirname(out), SCHEMA_FILE);
  const schema = `${JSON.stringify(editorSchema(), null, 2)}\n`;
  await checkWishes(wishes).catch((error: unknown) => command.error(messageOf(error)));
  if (new Set([out, schemaFile, given.openapi].map(realPath)).size < 3) {
    command.error(`The description, --out and ${SCHEMA_FILE} must be three different files.`);
  }
  refuseToReplace(out, force);
  const hasSchema = existsSync(schemaFile) && readFileSync(schemaFile, "utf8") === schema;
  refuseToReplace(schemaFile, force || hasSchema);

  const starter = await makeStarter(wishes);
  await save(out, starter.text, force);
  if (!hasSchema) await save(schemaFile, schema, force);
  const next = nextSteps(starter, out);
  if (json) printJson({ ok: true, file: resolve(out), schema: resolve(schemaFile), ...resultOf(starter), next });
  else print([`Wrote ${out}, and ${schemaFile} for your editor.`, "", ...summaryOf(starter, next)].join("\n"));
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

function resultOf({ proposal: { served, proposed, leftOff, scopes }, warnings }: Starter): object {
  return {
    served: served.map(({ name }) => name),
    proposed: proposed.map(({ operation, quote, ...rest }) => ({ name: operation.name, ...rest, quote: quote?.name })),
    leftOff: leftOff.map(({ operation, reason }) => ({ name: operation.name, reason })),
    scopes: Object.fromEntries(scopes),
    warnings,
  };
}

function summaryOf({ proposal: { served, proposed, leftOff }, warnings }: Starter, next: string[]): string[] {
  const row = (label: string, count: number, what: string): string =>
    `  ${label.padEnd(9)}${String(count).padStart(5)}  ${count > 0 ? what : ""}`.trimEnd();
  const unshown = warnings.length - WARNINGS_SHOWN;
  return [
    row("Served", served.length, "the reads that need no login"),
    row(
      "Proposed",
      proposed.length,
      `off for now, ${proposed.filter(({ approval }) => approval).length} with approval`,
    ),
    row("Left off", leftOff.length, "each with its reason"),
    ...(warnings.length > 0 ? [""] : []),
    ...warnings.slice(0, WARNINGS_SHOWN).map((warning) => `Warning: ${warning}`),
    ...(unshown > 0 ? [`And ${unshown} more, which --json lists.`] : []),
    "",
    "Next:",
    ...next.map((step, index) => `  ${index + 1}. ${step}`),
  ];
}

function nextSteps({ settings: { upstream, origin }, proposal }: Starter, out: string): string[] {
  const file = /^[\w./\\:-]+$/.test(out) ? out : `"${out}"`;
  const signIn = [
    `To let customers sign in, register a client at your OpenID Connect provider that redirects to ${callbackOf(origin)}`,
    "Fill in login, remove the # before the proposed operations that you want, and start it again",
  ];
  return [
    `Check what is served, and that your API is at ${upstream} (upstream.url)`,
    `Run: papaver gateway --config ${file}`,
    `Run: papaver check ${origin}`,
    ...(proposal.proposed.length > 0 ? signIn : []),
  ];
}
