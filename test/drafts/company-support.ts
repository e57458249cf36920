import type { CompanyOptions } from "papaver/company";
import { PUBLIC } from "../company/expectations.ts";
import { type RawUser, replyOf } from "../support/raw-agent.ts";
import { openShop, type Shop } from "../support/shop.ts";

export const ALL = { versions: ["1.0", "0.4", "0.3"] } as const;
export const V2 = { operations: { version: "2" } };

/** A User of an Agent that lists Operations v2 in its metadata, speaking one version at a shop that serves all. */
export async function visitIn(version: string, overrides: Partial<CompanyOptions> = {}, extensions: unknown = V2) {
  const shop = await openShop({ ...PUBLIC, ...ALL, ...overrides });
  const agent = await shop.agent();
  agent.metadata.extensions = extensions;
  return { shop, agent, user: await agent.visit(shop.origin, version) };
}

/** The same User, `sid` and tokens, in another version. */
export async function switchTo(version: string, { agent, company, userId, sid, accessToken, refreshToken }: RawUser) {
  return Object.assign(await agent.visit(company.identifier, version), { userId, sid, accessToken, refreshToken });
}

export async function get(shop: Shop, url: string) {
  return replyOf(await shop.fetch(url));
}

/** Operations v2, 6. */
export function approvalV2({ operation_id, revision }: { operation_id: string; revision: string }, rest = "") {
  return { "poppy-approval": `operation_id="${operation_id}", revision="${revision}"${rest}` };
}
