/* For `papaver admin`, which reaches this file as "#admin". No entry point exports it. */
import { randomSecret } from "../../protocol/ids.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import { listCompanies, type StoredCompany } from "../../storage/company/admin.ts";
import { CompanyStore } from "../../storage/company/index.ts";
import { databaseOf } from "../../storage/database.ts";
import { createContext } from "../context.ts";
import type { CompanyOptions } from "../options.ts";
import { adminApi } from "./admin.ts";
import type { Admin } from "./api.ts";
import { invalidArgument } from "./arguments.ts";
import { sweepAll } from "./sweeping.ts";

const MAX_NAMED = 10;

type Options = Pick<CompanyOptions, "storage" | "clock" | "trace" | "onError"> & {
  /** The Company's origin or issuer. It can be left out if the database has only one. */
  company?: string | undefined;
};

export interface OpenedAdmin extends Admin {
  readonly origin: string;
  /** Deletes all that has expired, a batch at a time, and gives the number of rows. */
  sweep(): Promise<number>;
}

/**
 * The `admin` of a Company that has used this storage, for a process that has neither its options nor its secret. So
 * it cannot check a result against its action's schema, or revoke an erased customer's tokens at the provider.
 */
export async function openAdmin({ company, ...options }: Options): Promise<OpenedAdmin> {
  const db = databaseOf(options.storage);
  const found = choose(await listCompanies(db), company);
  const { origin } = found;
  // Nothing that an operator does seals or signs, and no turn is taken here.
  const context = createContext({
    ...{ ...options, origin, name: origin, secret: randomSecret("unused") },
    conversations: { name: found.agent_name ?? undefined, description: origin, agent() {} },
    lifetimes: { conversation: found.keep_conversations / SECOND },
  });
  const opened = { ...context, store: new CompanyStore(db, found.company) };
  return { ...adminApi(opened), origin, sweep: () => sweepAll(opened) };
}

function choose(all: StoredCompany[], name: string | undefined): StoredCompany {
  const url = name === undefined ? undefined : parseUrl(name.includes("://") ? name : `https://${name}`);
  const origin = url?.href === `${url?.origin}/` ? url.origin : undefined;
  const exact = all.filter(({ company }) => company === name);
  const named = name === undefined ? all : exact.length > 0 ? exact : all.filter((each) => each.origin === origin);
  if (named.length === 1 && named[0]) return named[0];
  if (all.length === 0) throw invalidArgument("No Company has used this database yet.");
  if (named.length > 1) throw invalidArgument(`Name one of this database's Companies: ${listOf(named)}.`);
  throw invalidArgument(`This database has no Company "${printable(name ?? "")}". It has ${listOf(all)}.`);
}

function listOf(companies: StoredCompany[]): string {
  const names = companies
    .slice(0, MAX_NAMED)
    .map(({ company, origin }) => (company === origin ? origin : `${origin} (issuer ${company})`));
  return [...names, ...(companies.length > MAX_NAMED ? [`and ${companies.length - MAX_NAMED} more`] : [])].join(", ");
}
