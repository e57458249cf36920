import { isObject } from "../../../../protocol/json.ts";
import { at, listAt, objectAt, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { apiDescription } from "../../kit/descriptions.ts";
import { scopesOnOffer } from "../../kit/issuer.ts";
import type { Visit } from "../../kit/visit.ts";

async function scopesInUse(visit: Visit): Promise<string[]> {
  if (at(visit.document, "auth", "disabled") === true) skip("The Company has turned sign-in off.");
  return [...new Set((await apiDescription(visit)).endpoints.flatMap(({ scopes }) => scopes))];
}

export const DESCRIPTION_CHECKS: readonly Check[] = [
  {
    id: "api.description",
    title: "The listed URL gives an OpenAPI 3.0 or 3.1 description, to anyone.",
    level: "error",
    requirements: ["0.1/6-a"],
    versions: VERSIONS,
    fix: "List the description's own URL, not the API's or its documentation's, and serve OpenAPI 3.0 or 3.1 there with no Session or token.",
    async run(visit) {
      const { root, endpoints } = await apiDescription.judged(visit);
      const version = at(root, "openapi");
      demand(/^3\.[01]\.\d+/.test(textAt(root, "openapi") ?? ""), `The description's openapi is ${quote(version)}.`);
      for (const member of ["title", "version"])
        demand(at(root, "info", member) !== undefined, `The description has no info.${member}.`);
      return `It describes ${endpoints.length} operations.`;
    },
  },
  {
    id: "api.operations",
    title: "The description has operations, and each can be read.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Mend the references and paths that are named. An Agent leaves out an operation that it cannot read.",
    async run(visit) {
      const { endpoints, warnings } = await apiDescription(visit);
      demand(warnings.length === 0, warnings.slice(0, 3).join(" "));
      demand(endpoints.length > 0, "The description has no operations.");
    },
  },
  {
    id: "api.servers",
    title: "Each operation has a server at a public HTTPS URL.",
    level: "error",
    requirements: ["1.0/3-g"],
    versions: VERSIONS,
    fix: "Put the API's public HTTPS URL in servers, with a default for each variable.",
    async run(visit) {
      for (const { method, path, servers } of (await apiDescription(visit)).endpoints) {
        const isReachable = servers.some((url) => !visit.probe.policy.objection(url));
        demand(isReachable, `${method} ${quote(path)} has only the servers ${quote(servers)}.`);
      }
    },
  },
  {
    id: "api.security-schemes",
    title: "Each security requirement names a scheme that the description defines.",
    level: "error",
    requirements: [],
    versions: VERSIONS,
    fix: "Define the scheme in components.securitySchemes. Otherwise an Agent cannot tell which scopes to ask for.",
    async run(visit) {
      const { root } = await apiDescription(visit);
      const schemes = objectAt(root, "components", "securitySchemes");
      const operations = Object.values(objectAt(root, "paths")).flatMap((item) => Object.values(objectAt(item)));
      const named = [root, ...operations].flatMap((holder) => listAt(holder, "security").filter(isObject));
      const unknown = named.flatMap(Object.keys).find((name) => !Object.hasOwn(schemes, name));
      demand(unknown === undefined || "$ref" in schemes, `The security scheme ${quote(unknown)} is not defined.`);
    },
  },
  {
    id: "api.scopes-described",
    title: "Each scope that the API needs is described.",
    level: "warning",
    requirements: ["1.0/4.7-a"],
    versions: JWT_VERSIONS,
    fix: "Say what the scope unlocks, in the OAuth scheme of the description or in auth.scopes.",
    async run(visit) {
      const { scopes } = await apiDescription(visit);
      const isDescribed = (name: string): unknown => textAt(visit.document, "auth", "scopes", name) || scopes.get(name);
      const bare = (await scopesInUse(visit)).filter((name) => !isDescribed(name));
      demand(bare.length === 0, `Nothing describes ${quote(bare)}.`, "/auth/scopes");
    },
  },
  {
    id: "api.scopes-offered",
    title: "Each scope that the API needs is on offer at sign-in.",
    level: "warning",
    requirements: ["1.0/3.2-ac"],
    versions: VERSIONS,
    fix: "List the scope in scopes_supported, or in 0.1 and 0.2 under a type of sign-in in auth.",
    async run(visit) {
      const needed = await scopesInUse(visit);
      if (needed.length === 0) return;
      const types = TOKEN_VERSIONS.includes(visit.version) ? (["direct", "device", "mediated"] as const) : [undefined];
      const offered = new Set((await Promise.all(types.map((type) => scopesOnOffer(visit, type)))).flat());
      const missing = needed.filter((name) => !offered.has(name));
      demand(missing.length === 0, `The API needs ${quote(missing)}, which the Company does not list.`);
    },
  },
];
