import { misconfigured } from "../../protocol/errors.ts";
import { isObject } from "../../protocol/json.ts";
import type { Alternative } from "../../protocol/operations.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Exchange } from "../http/exchange.ts";
import { type Edition, RESOURCE_PATHS } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";

type Reference = NonNullable<Alternative["references"]>[number];

/** 9.2, as one version may show it. `source` says where in the Company's own code or options it came from. */
export function checkAlternative(
  settings: Settings,
  edition: Edition,
  alternative: Alternative,
  source: string,
): Alternative | undefined {
  const { instructions, references } = alternative;
  const mistake = (problem: string): Error => misconfigured(`The alternative of ${source} ${problem}.`);
  if (typeof (instructions ?? "") !== "string" || !Array.isArray(references ?? []))
    throw mistake("must give instructions as text, and references as a list");
  if (!instructions && !references?.length) throw mistake("needs instructions or references");
  const moved = references?.map((reference) => inEdition(settings, edition, reference));
  for (const reference of moved ?? []) {
    const objection = objectionTo(settings, edition, reference);
    if (objection) throw mistake(objection);
  }
  const listed = moved?.filter(({ type, url }) => type === "web" || edition.services.some((api) => api.url === url));
  return instructions || listed?.length ? { instructions: instructions || undefined, references: listed } : undefined;
}

/** The Company names its own APIs by their plain URLs, and each version has its own. */
function inEdition({ origin, prefix }: Settings, { paths }: Edition, reference: Reference): Reference {
  const type = reference?.type;
  const isOurs = (type === "openapi" || type === "mcp") && reference.url === origin + prefix + RESOURCE_PATHS[type];
  return isOurs ? { ...reference, url: origin + paths[type] } : reference;
}

/** For one that comes up during a request. A mistake is told to the Company, and the answer goes out without it. */
export function usableAlternative(
  { company, edition, trace }: Pick<Exchange, "company" | "edition" | "trace">,
  alternative: Alternative | undefined,
  source: string,
): Alternative | undefined {
  try {
    return isObject(alternative) ? checkAlternative(company.settings, edition, alternative, source) : undefined;
  } catch (error) {
    trace.fault(error);
    return undefined;
  }
}

function objectionTo(
  { services, actions, origin }: Settings,
  { paths }: Edition,
  reference: unknown,
): string | undefined {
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
