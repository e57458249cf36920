import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMITS, type SignInMode, type SignInPrompt } from "../check/company/options.ts";
import type { Report } from "../check/report.ts";
import { rewriteFile } from "../local/files.ts";
import { hasCode, messageOf, misconfigured } from "../protocol/errors.ts";
import { SECOND } from "../protocol/time.ts";
import { parseUrl } from "../protocol/urls.ts";
import { listArgument, textArgument } from "./arguments.ts";
import { kindOfTarget, readInput, readKey } from "./check-inputs.ts";
import { reportFault } from "./output.ts";
import { addReportOptions, announce, deliverReport, type ReportFlags, showProgress } from "./reporting.ts";

interface Flags extends ReportFlags {
  domain?: string;
  fix?: boolean;
  signIn?: SignInMode;
  scenario?: string;
  clientId?: string;
  key?: string;
  only?: string[];
  protocol?: string[];
  maxRequests?: number;
  timeout?: number;
}

const GROUPS = { file: "For a file:", live: "For a live Company:" };
const EXAMPLES = `
Examples:
  papaver check poppy.json --domain shop.example
  papaver check shop.example
  papaver check noodles.localhost:4400 --sign-in auto --html report.html`;

export function addCheckCommand(program: Command): void {
  const { maxRequests, timeoutMs } = DEFAULT_LIMITS;
  const signIn = new Option("--sign-in <how>", "sign in; auto submits each page's first form, for test accounts");
  const command = program
    .command("check")
    .description("find what is wrong with a poppy.json or a live Company, and how to fix it")
    .argument("<target>", "a file, - for standard input, a domain or a URL", textArgument);
  addReportOptions(command)
    .optionsGroup(GROUPS.file)
    .option("--domain <host[:port]>", "the host that will serve it", hostArgument)
    .option("--fix", "apply the fixes that cannot change its meaning")
    .optionsGroup(GROUPS.live)
    .addOption(signIn.choices(["browser", "device", "auto"]))
    .option("--scenario <file>", "what it may change; without one it changes nothing", textArgument)
    .option("--client-id <url>", "an Agent identity that you host, for a Company outside localhost", textArgument)
    .option("--key <file>", "that identity's private key, as a JWK, a JWKS or PEM", textArgument)
    .option("--only <names>", "only these checks or subjects, with commas between", listArgument)
    .option("--protocol <versions>", "only these versions (default: all on offer)", listArgument)
    .option("--max-requests <number>", `the most requests to send (default: ${maxRequests})`, countArgument)
    .option("--timeout <seconds>", `the time for one answer (default: ${timeoutMs / SECOND})`, secondsArgument)
    .addHelpText("after", EXAMPLES)
    .action(runCheck);
}

async function runCheck(target: string, flags: Flags, command: Command): Promise<void> {
  try {
    const kind = kindOfTarget(target);
    refuseStrayFlags(command, target, kind);
    const report = await (kind === "file" ? checkOffline : checkLive)(target, flags);
    deliverReport(report, target === "-" ? "Standard input" : target, flags);
  } catch (error) {
    if (hasCode(error, "invalid_configuration")) command.error(error.message);
    throw error;
  }
}

function refuseStrayFlags(command: Command, target: string, kind: keyof typeof GROUPS): void {
  const others = command.options.filter(
    (option) => option.helpGroupHeading === GROUPS[kind === "file" ? "live" : "file"],
  );
  const stray = others.find((option) => command.getOptionValue(option.attributeName()) !== undefined)?.long;
  if (stray && kind === "file") throw misconfigured(`${stray} is for a live Company, and ${target} is a file.`);
  if (stray) throw misconfigured(`${stray} is for a file, and there is no file ${target}.`);
}

async function checkOffline(path: string, { domain, fix }: Flags): Promise<Report> {
  if (fix && path === "-") throw misconfigured("--fix needs a file that it can rewrite, not standard input.");
  // Loaded only now, so that --help and other commands do not wait for it.
  const { checkFile, fixFile } = await import("../check/file/index.ts");
  const content = await readInput(path);
  if (!fix) return checkFile(content, { domain });
  const { bytes, applied } = fixFile(content, { domain });
  if (Buffer.compare(bytes, content) !== 0) await rewriteFile(path, bytes);
  for (const { rule, message } of applied) announce(`Fixed ${rule}: ${message}`);
  return checkFile(bytes, { domain });
}

async function checkLive(target: string, flags: Flags): Promise<Report> {
  const { clientId, key, scenario, timeout } = flags;
  if (!clientId !== !key) throw misconfigured("--client-id and --key are needed together.");
  const { checkCompany, parseScenario } = await import("../check/index.ts");
  const readScenario = async (path: string): Promise<ReturnType<typeof parseScenario>> => {
    const content = await readInput(path);
    try {
      return parseScenario(content);
    } catch (error) {
      throw misconfigured(`${path}: ${messageOf(error)}`);
    }
  };
  return checkCompany({
    target,
    identity: clientId && key ? { clientId, key: await readKey(key) } : undefined,
    signIn: flags.signIn,
    scenario: scenario ? await readScenario(scenario) : undefined,
    versions: flags.protocol,
    only: flags.only,
    limits: { requests: flags.maxRequests, requestSeconds: timeout },
    onSignIn: promptSignIn,
    onProgress: showProgress,
    onError: reportFault,
  });
}

function promptSignIn({ url, userCode }: SignInPrompt): void {
  announce(`To sign in, open ${url}`);
  if (userCode) announce(`The code is ${userCode}`);
}

function hostArgument(text: string): string {
  if (parseUrl(`https://${text}`) && !/[\s/\\?#@]/.test(text)) return text;
  throw new InvalidArgumentError("Give a host such as shop.example, with no scheme or path.");
}

function countArgument(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function secondsArgument(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) === 0 || Number(text) > 600)
    throw new InvalidArgumentError("Give seconds, above 0 and up to 600.");
  return Number(text);
}
