import type { Command } from "commander";
import type { Connection, SignInResult } from "papaver/agent";
import { PapaverError } from "../../protocol/errors.ts";
import { BROWSER_SCOPE } from "../../protocol/website.ts";
import type { TerminalAgent, Visit } from "../../terminal/agent.ts";
import { askAtTerminal, confirm, isInteractive } from "./ask.ts";
import type { CompanyFlags } from "./flags.ts";
import { commandFor, finish, runCommand } from "./run.ts";
import { quoted, toPerson, visible } from "./screen.ts";
import { describeEnding, describeScopes, type SignInFlags, signIn } from "./sign-in.ts";

interface Flags extends CompanyFlags, SignInFlags {
  signIn?: boolean;
  scope?: string[];
}

export function runConnect(domain: string | undefined, flags: Flags, command: Command): Promise<void> {
  if (domain === undefined && wantsSignIn(flags)) command.error("Name the Company to sign in to.");
  return runCommand(command, (agent) => (domain === undefined ? list(agent, flags) : connect(agent, domain, flags)));
}

function wantsSignIn(flags: Flags): boolean {
  return !!(flags.signIn || flags.scope || flags.device) || flags.browser === false;
}

async function list(agent: TerminalAgent, { json }: Flags): Promise<void> {
  const connections = await agent.companies();
  const width = Math.max(0, ...connections.map(({ domain }) => domain.length));
  const lines = connections.map(({ domain, signedIn }) => `${domain.padEnd(width)}  signed ${signedIn ? "in" : "out"}`);
  finish(
    json,
    { ok: true, connections },
    lines.length > 0 ? lines : ["No connections yet. Try: papaver connect DOMAIN"],
  );
}

async function connect(agent: TerminalAgent, domain: string, flags: Flags): Promise<void> {
  const open = (): Promise<Visit> => agent.connect(domain, { typed: true, version: flags.protocol });
  const visit = await open();
  const asked = await scopesToAsk(visit.connection, flags);
  const ending = asked && (await signIn(visit, asked, flags));
  // Some tools are listed only to those who are signed in.
  const { connection } = ending?.status === "done" ? await open() : visit;
  const { company, tools, warnings } = connection;
  const scopes = await connection.grantedScopes();
  const ok = !ending || ending.status === "done";
  const facts = { company, signedIn: scopes.length > 0, scopes, tools: tools.length, warnings, signIn: ending };
  finish(flags.json, { ok, ...facts }, describe(connection, scopes, ending, flags));
}

/** None means no sign-in. */
async function scopesToAsk(connection: Connection, flags: Flags): Promise<string[] | undefined> {
  const { domain, scopes, signInTypes } = connection.company;
  // This Agent has no browser of its own to sign in.
  const all = scopes.map(({ name }) => name).filter((name) => name !== BROWSER_SCOPE);
  if (flags.scope) return flags.scope;
  if (wantsSignIn(flags)) {
    if (all.length > 0 || signInTypes.length === 0) return all;
    throw new PapaverError("invalid_argument", `${domain} lists no scopes. Name those that you need with --scope.`);
  }
  const mayOffer = isInteractive() && !flags.json && all.length > 0 && signInTypes.some((type) => type !== "mediated");
  if (!mayOffer || (await connection.grantedScopes()).length > 0) return undefined;
  toPerson([`Signed in at ${domain}, your Agent could be allowed:`, ...describeScopes(all, scopes)]);
  return (await confirm(askAtTerminal, "Sign in now? You can also wait until a call needs it.")) ? all : undefined;
}

function describe(connection: Connection, granted: string[], ending: SignInResult | undefined, flags: Flags): string[] {
  const { company, tools, warnings } = connection;
  const { domain } = company;
  const howToSignIn =
    company.signInTypes.length > 0 ? ` To sign in: ${commandFor("connect", domain, flags, "--sign-in")}` : "";
  const allowed = describeScopes(granted, company.scopes);
  // Only a request that uses a sign-in shows whether the Company still honours it.
  const standing =
    ending?.status === "done"
      ? ["Signed in, and allowed:", ...allowed]
      : [
          "You signed in earlier, and allowed:",
          ...allowed,
          "If the Company has ended that, a call will ask you again.",
        ];
  return [
    ...(ending && ending.status !== "done" ? describeEnding(ending) : []),
    `Connected to ${domain}, in version ${visible(company.version)}. That Company calls itself:`,
    ...quoted(company.name),
    ...(granted.length > 0 ? standing : [`Signed out.${howToSignIn}`]),
    ...(warnings.length > 0 ? ["Warnings:", ...warnings.flatMap((warning) => quoted(warning))] : []),
    `Tools: ${tools.length}.${tools.length > 0 ? ` To list them: ${commandFor("tools", domain, flags)}` : ""}`,
  ];
}
