import { misconfigured } from "../../protocol/errors.ts";
import { isObject } from "../../protocol/json.ts";
import type { Alternative } from "../../protocol/operations.ts";
import type { Tracer } from "../../protocol/trace.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Settings } from "../settings.ts";

/** 9.2. `source` says where in the Company's own code or options it came from. */
export function checkAlternative(settings: Settings, alternative: Alternative, source: string): Alternative {
  const { instructions, references } = alternative;
  const mistake = (problem: string): Error => misconfigured(`The alternative of ${source} ${problem}.`);
  if (typeof (instructions ?? "") !== "string" || !Array.isArray(references ?? []))
    throw mistake("must give instructions as text, and references as a list");
  if (!instructions && !references?.length) throw mistake("needs instructions or references");
  for (const reference of references ?? []) {
    const objection = objectionTo(settings, reference);
    if (objection) throw mistake(objection);
  }
  return { instructions: instructions || undefined, references: references ?? undefined };
}

/** For one that comes up during a request. A mistake is told to the Company, and the answer goes out without it. */
export function usableAlternative(
  settings: Settings,
  trace: Tracer,
  alternative: Alternative | undefined,
  source: string,
): Alternative | undefined {
  try {
    return isObject(alternative) ? checkAlternative(settings, alternative, source) : undefined;
  } catch (error) {
    trace.fault(error);
    return undefined;
  }
}

function objectionTo({ services, actions, origin, paths }: Settings, reference: unknown): string | undefined {
  const { type, url, tool, operation_id } = isObject(reference) ? reference : Object.create(null);
  if (type === "web") {
    const parsed = parseUrl(String(url));
    return parsed?.protocol === "https:" || parsed?.origin === origin ? undefined : `has ${url}, which is not HTTPS`;
  }
  const name = type === "mcp" ? tool : operation_id;
  if (!services.some((service) => service.type === type && service.url === url) || typeof name !== "string" || !name) {
    const listed = services.map((service) => `${service.type} ${service.url}`).join(", ");
    return `must name a web page, or a tool or operation_id of a listed API (${listed || "there is none"})`;
  }
  const isOurs = actions.size > 0 && (url === origin + paths.openapi || url === origin + paths.mcp);
  return isOurs && !actions.has(name) ? `names "${name}", which is not one of actions` : undefined;
}
