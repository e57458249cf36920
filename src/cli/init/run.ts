import { resolve } from "node:path";
import type { Command } from "commander";
import { TOKEN_VERSIONS } from "../../check/versions.ts";
import { issuerMetadataUrl, POPPY_JSON_PATH } from "../../protocol/urls.ts";
import { print, printJson } from "../output.ts";
import { checkPlan, documentOf, hostOf, type Plan } from "./document.ts";
import { refuseToReplace, save } from "./save.ts";

export interface InitFlags extends Partial<Plan> {
  out?: string;
  force?: boolean;
  json?: boolean;
}

export async function runInit(flags: InitFlags, command: Command): Promise<void> {
  const { out = "poppy.json", force, json, ...given } = flags;
  refuseToReplace(out, force);
  for (const key of ["api", "mcp", "agent"] as const) {
    if (given[`${key}Description`] && !given[key]) command.error(`--${key}-description needs --${key}.`);
  }
  const plan = await planOf(given, !json && process.stdin.isTTY && process.stdout.isTTY, command);
  const { findings } = checkPlan(plan);
  const error = findings.find(({ level }) => level === "error");
  if (error)
    command.error(`${error.message} ${error.pointer?.match(/^\/auth(\/issuer)?$/) ? "Give --issuer." : error.fix}`);

  const document = documentOf(plan);
  await save(out, `${JSON.stringify(document, null, 2)}\n`, force);
  const next = nextSteps(plan);
  if (json) return printJson({ ok: true, file: resolve(out), version: plan.protocol, document, findings, next });
  print(
    [
      `Wrote ${out}, for version ${plan.protocol}.`,
      ...findings.map(({ message, fix }) => `Warning: ${message} ${fix}`),
      "",
      "Next:",
      ...next.map((step, index) => `  ${index + 1}. ${step}`),
    ].join("\n"),
  );
}

async function planOf(given: Partial<Plan>, canAsk: boolean, command: Command): Promise<Plan> {
  const { name, domain } = given;
  if (name && domain) return { protocol: "1.0", ...given, name, domain };
  if (!canAsk) command.error("Give --name and --domain, or run it in a terminal, without --json, to be asked.");
  return (await import("./questions.ts")).askForPlan(given);
}

function nextSteps({ protocol, domain, issuer, scope }: Plan): string[] {
  const host = hostOf(domain);
  const metadata = issuer ? issuerMetadataUrl(issuer) : "your issuer's metadata";
  const oauth = TOKEN_VERSIONS.includes(protocol)
    ? [`List "${host}" in poppy_domains at ${metadata}`]
    : [
        `Name your issuer in authorization_servers at https://${host}/.well-known/oauth-protected-resource`,
        `List "https://${host}" in protected_resources at ${metadata}`,
      ];
  return [
    `Serve it as application/json at https://${host}${POPPY_JSON_PATH}`,
    ...(issuer || scope ? oauth : []),
    `Run: papaver check ${host}`,
  ];
}
