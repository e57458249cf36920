import { misconfigured } from "../../protocol/errors.ts";
import type { Alternative } from "../../protocol/operations.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Settings } from "../settings.ts";

/** 9.2. `source` says where in the Company's own code or options it came from. */
export function checkAlternative(
  { services, origin }: Settings,
  { instructions, references = [] }: Alternative,
  source: string,
): void {
  if (!instructions && references.length === 0)
    throw misconfigured(`The alternative of ${source} needs instructions or references.`);
  for (const reference of references) {
    const { type, url } = reference;
    if (type === "web") {
      const parsed = parseUrl(url);
      if (parsed?.protocol !== "https:" && parsed?.origin !== origin)
        throw misconfigured(`The alternative of ${source} has ${url}, which is not HTTPS.`);
    } else if (
      !services.some((service) => service.type === type && service.url === url) ||
      !("tool" in reference ? reference.tool : reference.operation_id)
    ) {
      const listed = services.map((service) => `${service.type} ${service.url}`).join(", ");
      throw misconfigured(`The alternative of ${source} must name a tool or operation_id of a listed API: ${listed}.`);
    }
  }
}
