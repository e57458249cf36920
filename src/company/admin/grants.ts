import type { Grant, GrantMatch } from "../../storage/company/grants.ts";
import { identityOf } from "../clients/identities.ts";
import type { Context } from "../context.ts";
import { namesOf, readAgent } from "./agents.ts";
import type { GrantFilter, GrantInfo } from "./api.ts";
import { invalidArgument, readText } from "./arguments.ts";

const CLIENTS_AT_ONCE = 50;

export async function listGrants(company: Context, filter: GrantFilter, limit: number): Promise<GrantInfo[]> {
  const found: Grant[][] = [];
  for (const match of await toMatches(company, filter)) {
    found.push(await company.store.grants.searchGrants(match, company.clock(), limit));
  }
  const newest = found.flat().sort((a, b) => b.createdAt - a.createdAt);
  return newest.slice(0, limit).map(({ id, account, clientId, clientName, scopes, createdAt, expiresAt }) => ({
    ...{ id, account, clientId, name: clientName, scopes },
    since: new Date(createdAt),
    until: new Date(expiresAt),
  }));
}

export async function revokeGrants(company: Context, filter: GrantFilter): Promise<number> {
  // An `undefined` that was meant to be an account must not sign out all of an Agent's customers.
  const given = Object.entries(filter ?? {});
  for (const [name, value] of given) {
    if (!["id", "account", "agent"].includes(name)) throw invalidArgument(`A filter has no member "${name}".`);
    readText(name, value);
  }
  if (given.length === 0) throw invalidArgument("Say which sign-ins to revoke: by id, account or agent.");
  let revoked = 0;
  for (const match of await toMatches(company, filter)) {
    revoked += await company.store.grants.revokeAll(match, company.clock());
  }
  if (revoked > 0) company.trace.ok("sign_out", "The operator revoked sign-ins", { sign_ins: revoked });
  return revoked;
}

async function toMatches({ store, clock }: Context, { id, account, agent }: GrantFilter): Promise<GrantMatch[]> {
  if (id !== undefined) readText("id", id);
  if (account !== undefined) readText("account", account);
  if (agent === undefined) return [{ id, account }];
  const name = readAgent(agent);
  const clients = (await store.grants.listClients(clock())).filter((clientId) =>
    namesOf(identityOf(clientId, undefined, true)).includes(name),
  );
  const groups = Map.groupBy(clients, (_, index) => Math.floor(index / CLIENTS_AT_ONCE));
  return [...groups.values()].map((clientIds) => ({ id, account, clientIds }));
}
