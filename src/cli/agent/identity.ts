import type { Command } from "commander";
import type { TerminalAgent } from "../../terminal/agent.ts";
import { documentsOf, type Identity, keySetUrl } from "../../terminal/identity/documents.ts";
import { chooseLab, LOCAL_ORIGIN } from "../../terminal/identity/local.ts";
import { requirePublicIdentity } from "../../terminal/identity/public.ts";
import { publish, readClientId } from "../../terminal/identity/publish.ts";
import { verifyHosted } from "../../terminal/identity/verify.ts";
import { withNetwork } from "../../terminal/target.ts";
import { finish, runCommand } from "./run.ts";
import { visible } from "./screen.ts";

interface Flags {
  out?: string;
  name?: string;
  drafts?: boolean;
  replace?: boolean;
  verify?: boolean;
  local?: boolean;
  lab?: string;
  json?: boolean;
}

export function runIdentity(url: string | undefined, flags: Flags, command: Command): Promise<void> {
  if (url !== undefined && (flags.local || flags.verify)) {
    command.error(flags.local ? "--local takes no URL. Name a lab with --lab." : "--verify takes no URL.");
  }
  return runCommand(command, async (agent) => {
    if (flags.local) return hostLocally(agent, flags);
    if (flags.verify) return verify(agent, flags);
    if (url !== undefined) return write(agent, readClientId(url), flags);
    if (!(flags.out || flags.name || flags.drafts || flags.replace)) return show(agent, flags);
    return write(agent, (await requirePublicIdentity(agent.vault)).clients.current, flags);
  });
}

/** Without the private key. */
function factsOf(identity: Identity): object {
  const { name, clients, key } = identity;
  const draftsClientId = clients.sessionTokens ?? null;
  return { name, clientId: clients.current, draftsClientId, jwksUri: keySetUrl(identity), kid: key.kid };
}

function describe({ name, clients, key }: Identity): string[] {
  return [`  ${clients.current}`, `    named ${name}, with the key ${key.kid}`].map(visible);
}

async function show(agent: TerminalAgent, { json }: Flags): Promise<void> {
  const { public: [hosted] = [], local = [] } = Object.groupBy(await agent.identities(), ({ scope }) => scope);
  const { folder } = agent.vault;
  finish(json, { ok: true, folder, public: hosted ? factsOf(hosted) : null, local: local.map(factsOf) }, [
    "For public Companies",
    ...(hosted
      ? [...describe(hosted), "  To check its hosted files: papaver identity --verify"]
      : ["  None yet. Make one with: papaver identity https://YOUR-DOMAIN/agent/"]),
    "For Companies under localhost",
    ...(local.length > 0 ? local.flatMap(describe) : ["  None yet. With a lab running: papaver identity --local"]),
    `Keys and tokens are sealed in ${visible(folder)}`,
  ]);
}

async function hostLocally({ vault }: TerminalAgent, { lab, json }: Flags): Promise<void> {
  const identity = await withNetwork(LOCAL_ORIGIN, undefined, (network) => chooseLab(vault, network, lab));
  const { host } = new URL(identity.clients.current);
  finish(json, { ok: true, ...factsOf(identity) }, [
    `The lab at ${host} hosts your identity for Companies under localhost.`,
    ...describe(identity),
    `Try: papaver connect noodles.${host}`,
  ]);
}

async function write(agent: TerminalAgent, clientId: string, flags: Flags): Promise<void> {
  const { out = "papaver-identity", name, drafts, replace, json } = flags;
  const { identity, isNewKey, files } = await publish(agent, { clientId, out, name, drafts, replace });
  finish(json, { ok: true, ...factsOf(identity), isNewKey, files }, [
    `${isNewKey ? "Made a new key" : "Kept your key"}, which stays on this machine. These files hold nothing secret.`,
    "Serve each at exactly its URL, as application/json, with no redirect or login:",
    "",
    ...files.flatMap(({ path, url }) => [`  ${visible(path)}`, `    at ${url}`]),
    "",
    "Then check them with: papaver identity --verify",
  ]);
}

async function verify(agent: TerminalAgent, { json }: Flags): Promise<void> {
  const identity = await requirePublicIdentity(agent.vault);
  const findings = await verifyHosted(identity);
  const ok = findings.every(({ level }) => level !== "error");
  const lines = [...documentsOf(identity).keys()].flatMap((url) => {
    const own = findings.filter((finding) => finding.url === url);
    const told = own.flatMap(({ level, message, fix }) => [`  ${level}: ${message}`, `    Fix: ${fix}`]);
    return [url, ...(own.length > 0 ? told : ["  As it should be."])];
  });
  const verdict = ok ? "Companies can verify your Agent. Next: papaver connect DOMAIN" : "Your identity is not ready.";
  finish(json, { ok, ...factsOf(identity), findings }, [...lines.map(visible), "", verdict]);
}
