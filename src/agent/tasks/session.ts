import { serializeExtensions } from "../../protocol/versions.ts";
import type { Link } from "../link.ts";

/** The `sid` that a request would carry just now. An anonymous connection has none before its first request. */
export async function currentSid({ agent, company, userId, agentId, visit }: Link): Promise<string | undefined> {
  const declaration = `${company.document.protocol_version} ${serializeExtensions(company.extensions)} ${agentId ?? ""}`;
  return visit ? visit.sids.get(declaration) : agent.store.links.currentSession(userId, declaration);
}
