import { sha256 } from "../../protocol/ids.ts";

/** Keeps a tool of Papaver's own apart from any of the Company's that has its name. */
export type Origin = "api" | "papaver";

/**
 * At most 64 letters, digits and `_`, with a letter first. The start is for the model to read. Only the end tells
 * tools apart: it has over 80 bits, so no Company can search for a domain or tool name that gives another's.
 */
export async function toolName(domain: string, origin: Origin, tool: string): Promise<string> {
  const digest = await sha256(JSON.stringify([domain, origin, tool]));
  const place = word(domain.replace(/^(?![a-z])/i, "at_"), 18);
  return `${place}_${word(tool, 30)}_${digest.replace(/[_-]/g, "").slice(0, 14)}`;
}

function word(text: string, length: number): string {
  return text.replace(/\W/g, "_").slice(0, length);
}
