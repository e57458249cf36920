import type { Connection, ConnectOptions, Tool, User } from "papaver/agent";
import { isOwnFault, messageOf } from "../../protocol/errors.ts";
import { SECOND, within } from "../../protocol/time.ts";
import { canBePortable, portable } from "../schemas.ts";
import type { CompanyToolsLimits, CompanyToolsOptions, Need } from "./api.ts";
import { apiOffer, type Offer } from "./offers.ts";
import { talkOffers } from "./talk.ts";
import { taskOffers } from "./tasks.ts";

export interface Settings extends CompanyToolsLimits {
  filter: CompanyToolsOptions["filter"];
}

/** What one Company adds to a chat. */
export interface Catalog {
  company: Need["company"];
  offers: Offer[];
  warnings: string[];
}

/** A Company that fails or is slow gives no offers, and says why. */
export async function loadCatalog(
  user: User,
  { domain, ...options }: { domain: string } & ConnectOptions,
  settings: Settings,
): Promise<Catalog> {
  const none = (warning: string): Catalog => ({ company: { name: domain, domain }, offers: [], warnings: [warning] });
  try {
    const reading = user.connect(domain, options).then((connection) => readCatalog(connection, settings));
    return (await within(settings.connectSeconds * SECOND, reading)) ?? none("It took longer than connectSeconds.");
  } catch (error) {
    // As a warning, it would look as if the User had no Companies.
    if (isOwnFault(error)) throw error;
    return none(messageOf(error));
  }
}

async function readCatalog(
  connection: Connection,
  { filter, toolsPerCompany, schemaCharacters }: Settings,
): Promise<Catalog> {
  const { name, domain } = connection.company;
  const warnings = [...connection.warnings];
  const wanted = connection.tools.filter((tool) => filter?.(tool, domain) ?? true);
  if (wanted.length > toolsPerCompany) {
    warnings.push(`Only the first ${toolsPerCompany} of ${wanted.length} tools fit in toolsPerCompany.`);
  }
  const offers: Offer[] = [];
  for (const tool of wanted.slice(0, toolsPerCompany)) {
    const objection = objectionTo(tool, schemaCharacters);
    if (objection) warnings.push(`${tool.name} was left out: its schema ${objection}.`);
    else offers.push(apiOffer(connection, { ...tool, inputSchema: portable(tool.inputSchema) }));
  }
  offers.push(...talkOffers(connection), ...(await taskOffers(connection)));
  return { company: { name, domain }, offers, warnings };
}

/** A provider refuses the whole request for one such schema, with every other Company's tools in it. */
function objectionTo({ inputSchema }: Tool, limit: number): string | undefined {
  if (inputSchema.type !== "object") return "is not that of an object";
  if (JSON.stringify(inputSchema).length > limit) return "is longer than schemaCharacters";
  return canBePortable(inputSchema) ? undefined : "names an input in a way that some providers refuse";
}
