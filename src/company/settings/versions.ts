import { misconfigured } from "../../protocol/errors.ts";
import type { Dialect } from "../dialect.ts";
import type { CompanyOptions } from "../options.ts";
import type { Settings } from "../settings.ts";
import type { Service } from "./services.ts";

/** Each under the prefix and the version's directory. */
export const RESOURCE_PATHS = {
  document: "/poppy.json",
  api: "/api",
  openapi: "/openapi.json",
  mcp: "/mcp",
  conversations: "/conversations",
  join: "/browser-session",
  operations: "/operations",
  tasks: "/tasks",
  feedback: "/feedback",
  skills: "/skills",
};

/** A version as this Company serves it. */
export interface Edition extends Dialect {
  paths: typeof RESOURCE_PATHS;
  /** What its document lists in `apis`, our own first. */
  services: readonly Service[];
  /** Our own MCP server. */
  mcp: Service | undefined;
  isJoinable: boolean;
}

export type Several<Item> = readonly [Item, ...Item[]];

/** What every version is served with. */
interface Offer extends Pick<Settings, "origin" | "prefix" | "description" | "website"> {
  mcp: CompanyOptions["mcp"];
  hasActions: boolean;
  /** The APIs that the option `apis` lists. */
  listed: readonly Service[];
}

export function toEditions([first, ...rest]: Several<Dialect>, offer: Offer): Several<Edition> {
  return [toEdition(first, offer), ...rest.map((dialect) => toEdition(dialect, offer))];
}

function toEdition(
  dialect: Dialect,
  { origin, prefix, description, mcp, hasActions, listed, website }: Offer,
): Edition {
  const paths = under(prefix + dialect.directory, RESOURCE_PATHS);
  const common = { description, origin, versions: [dialect.version] };
  const ownApi: Service = { ...common, type: "openapi", url: origin + paths.openapi, resource: undefined };
  const ownMcp: Service = { ...common, type: "mcp", url: origin + paths.mcp, resource: origin + paths.mcp };
  const own = !hasActions ? [] : mcp === "off" ? [ownApi] : [ownApi, ownMcp];
  return {
    ...dialect,
    paths,
    services: [...own, ...listed.filter(({ versions }) => versions.includes(dialect.version))],
    mcp: own.includes(ownMcp) ? ownMcp : undefined,
    // Otherwise a token with any one scope would open the whole account.
    isJoinable: !!website && (!website.unscoped || dialect.website.joinScopes.length > 0),
  };
}

export function under<Paths extends Record<string, string>>(prefix: string, paths: Paths): Paths {
  return Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, prefix + path])) as Paths;
}

/** `option` says where in the configuration the versions were named. */
export function chooseDialects(given: readonly string[], among: readonly Dialect[], option: string): Several<Dialect> {
  const chosen = Array.isArray(given)
    ? given.flatMap((name) => among.find(({ version }) => version === name) ?? [])
    : [];
  const [first, ...rest] = chosen;
  if (first && new Set(chosen).size === given.length) return [first, ...rest];
  const known = among.map(({ version }) => `"${version}"`).join(", ");
  throw misconfigured(`${option} must name only versions among ${known}: at least one, and none twice.`);
}

/** Those that one URL can serve together: the ones that a request names (3.4), or else the first. */
export function sharingOneUrl<Each extends Dialect>(dialects: Several<Each>): Several<Each> {
  const [first = dialects[0], ...rest] = dialects.filter(({ isNamedInHeader }) => isNamedInHeader);
  return [first, ...rest];
}

/** For work that outlasts its request. The Company may have dropped that version since. */
export function editionOf({ editions }: Settings, version: string): Edition {
  return editions.find((edition) => edition.version === version) ?? editions[0];
}
