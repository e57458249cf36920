import { printable } from "../../protocol/text.ts";
import type { AgentIdentity } from "../caller.ts";
import { normalizeHost } from "../companies/hosts.ts";
import { invalidArgument, readText } from "./arguments.ts";

/** The whole shape of a registered client's ID, since a domain may begin with `app.` too. */
const REGISTERED = /^app\.[\w-]+\.[\w-]{43}$/;

/**
 * How an operator names Agents: by a `client_id`, which is kept as it is, or by a domain. What could match nobody is
 * refused, since a block that does nothing looks like one that works.
 */
export function readAgent(given: string): string {
  const text = readText("An Agent", given).trim();
  if (REGISTERED.test(text)) return text;
  if (/^https?:\/\/[^\s/]+\/\S+$/i.test(text)) return text;
  const host = normalizeHost(text);
  if (host) return host;
  throw invalidArgument(
    `Name an Agent by its whole client_id, or by a domain such as agent.example, not "${printable(text, 80)}".`,
  );
}

/** Every name that covers an Agent: its `client_id`, its host, and each domain above that. */
export function namesOf({ clientId, domain }: Pick<AgentIdentity, "clientId" | "domain">): string[] {
  // A client that registered itself has the domain of each of its redirect URIs.
  const hosts = domain.toLowerCase().split(" or ").map(withoutRoot);
  const above = hosts.flatMap((host) => host.split(".").map((_, index, labels) => labels.slice(index).join(".")));
  return [clientId, ...above, ...above.map((host) => host.replace(/:\d+$/, ""))];
}

/** `agent.example.` is the same host to DNS. */
function withoutRoot(host: string): string {
  return host.replace(/\.(?=(:\d+)?$)/, "");
}
