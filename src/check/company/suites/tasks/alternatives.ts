import type { Json } from "../../../../protocol/json.ts";
import { parseUrl } from "../../../../protocol/urls.ts";
import { at, listAt, quote, textAt } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import type { Visit } from "../../kit/visit.ts";

/* The rules of 9.2, for an excluded task's alternative and for the answer to a report. */

const REFERENCE_FIELDS = new Map([
  ["openapi", ["url", "operation_id"]],
  ["mcp", ["url", "tool"]],
  ["web", ["url"]],
]);

export function referencesOf(alternative: Json | undefined, ...types: string[]): Json[] {
  return listAt(alternative, "references").filter((reference) => types.includes(textAt(reference, "type") ?? ""));
}

export function demandContent(alternative: Json | undefined): void {
  const [instructions, references] = [at(alternative, "instructions"), at(alternative, "references")];
  demand(
    instructions === undefined || typeof instructions === "string",
    `An alternative's instructions are ${quote(instructions)}.`,
  );
  demand(
    references === undefined || Array.isArray(references),
    `An alternative's references are ${quote(references)}.`,
  );
  demand(instructions ?? references, `The alternative ${quote(alternative)} has no instructions and no references.`);
}

export function demandReferenceFields(alternative: Json | undefined): void {
  for (const reference of listAt(alternative, "references")) {
    for (const name of ["type", ...(REFERENCE_FIELDS.get(textAt(reference, "type") ?? "") ?? [])])
      demand(textAt(reference, name), `The reference ${quote(reference)} has no ${name}.`);
  }
}

export function isListed({ document }: Visit, reference: Json): boolean {
  return listAt(document, "apis").some((api) => ["type", "url"].every((name) => at(api, name) === at(reference, name)));
}

export function demandListedApis(visit: Visit, alternative: Json | undefined): void {
  for (const reference of referencesOf(alternative, "openapi", "mcp"))
    demand(isListed(visit, reference), `No entry of apis has the type and url of the reference ${quote(reference)}.`);
}

/** Plain HTTP passes only where the target itself is plain HTTP, under `localhost`. */
export function isHttps({ probe }: Visit, text: string | undefined): boolean {
  const url = parseUrl(text ?? "");
  return url !== undefined && (url.protocol === "https:" || !probe.policy.objection(url.href));
}

export function demandHttpsPages(visit: Visit, alternative: Json | undefined): void {
  for (const url of referencesOf(alternative, "web").map((reference) => textAt(reference, "url")))
    demand(isHttps(visit, url), `The url of a web reference is ${quote(url)}.`);
}
