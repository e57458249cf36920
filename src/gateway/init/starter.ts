import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { parseUrl } from "../../protocol/urls.ts";
import { nameOf } from "../config/assemble.ts";
import { checkCompany } from "../config/company.ts";
import { Mistakes } from "../config/mistakes.ts";
import { isUrl } from "../config/read.ts";
import { DEFAULT_PORT } from "../config/schema.ts";
import { objectionToUpstream, serverOf } from "../config/upstream.ts";
import { loadApi } from "../description/load.ts";
import { configText, type Settings } from "./file.ts";
import { type Proposal, propose } from "./proposal.ts";
import { oneLine } from "./text.ts";

const STAND_IN_UPSTREAM = "http://localhost:3000";

export interface Wishes {
  openapi: string;
  /** Where the configuration will be, since its paths are relative to that. */
  out: string;
  name?: string | undefined;
  origin?: string | undefined;
  upstream?: string | undefined;
  issuer?: string | undefined;
}

/** A first configuration, which starts a gateway as it is. */
export interface Starter {
  text: string;
  settings: Settings;
  proposal: Proposal;
  warnings: string[];
}

/** Throws what start-up would say of these values. */
export async function checkWishes({ origin: given, upstream, issuer }: Wishes): Promise<void> {
  const mistakes = new Mistakes();
  const origin = given ?? localOrigin(upstream);
  const objection = upstream && objectionToUpstream(upstream, origin);
  if (objection) mistakes.add([], objection);
  const config = issuer ? { login: { issuer, clientId: "trial" } } : {};
  await checkCompany({ origin, name: "Trial" }, { config, isSpoilt: () => false }, mistakes);
  mistakes.throwIfAny();
}

export async function makeStarter(wishes: Wishes): Promise<Starter> {
  const api = await loadApi(wishes.openapi);
  const server = wishes.upstream ?? serverOf(api);
  const origin = new URL(wishes.origin ?? localOrigin(server)).origin;
  const hasServer = server !== undefined && !objectionToUpstream(server, origin);
  const settings = {
    openapi: locationFrom(wishes.out, wishes.openapi),
    name: wishes.name ?? nameOf(api),
    description: oneLine(api.description?.trim().split(/\n\s*\n/)[0] ?? "", 200) || undefined,
    origin,
    upstream: hasServer ? server : STAND_IN_UPSTREAM,
    issuer: wishes.issuer ?? api.issuer,
  };
  const proposal = propose(api);
  const warnings = [...api.warnings];
  if (!hasServer) warnings.push(`The description names no usable server, so upstream.url is ${STAND_IN_UPSTREAM}.`);
  if (proposal.served.length > 0 && api.operations.every(({ isOpen }) => isOpen)) {
    warnings.push("The description secures nothing, so its reads are served to anyone. Remove those that are private.");
  }
  return { text: configText(settings, proposal), settings, proposal, warnings };
}

/** An API under development often has the usual port already. */
function localOrigin(upstream = ""): string {
  return `http://localhost:${parseUrl(upstream)?.port === String(DEFAULT_PORT) ? DEFAULT_PORT + 1 : DEFAULT_PORT}`;
}

function locationFrom(out: string, openapi: string): string {
  if (isUrl(openapi)) return openapi;
  const path = relative(dirname(resolve(out)), resolve(openapi)).replaceAll(sep, "/");
  return isAbsolute(path) || path.startsWith("../") ? path : `./${path}`;
}
