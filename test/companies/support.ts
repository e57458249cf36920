import { type CompaniesOptions, createCompanies, type FoundCompany } from "papaver/company";
import { onTestFinished } from "vitest";
import { echo } from "../conversations/support.ts";
import { replyOf } from "../support/raw-agent.ts";
import type { Fetch } from "../support/server.ts";
import { openShop } from "../support/shop.ts";

export const A = "https://shop0.example";
export const B = "https://shop1.example";

/** 1,000 shops, `shop0.example` and on, with one storage, one secret and one Agent. `table` is what `find` reads. */
export async function openMall(more: Partial<CompaniesOptions> = {}, each: Partial<FoundCompany> = {}) {
  const shop = await openShop({
    origin: "https://template.example",
    versions: ["1.0", "0.1"],
    auth: { device: true },
    website: { logout: () => [] },
    conversations: { description: "Orders.", agent: echo },
    ...(more.storage && { storage: more.storage }),
  });
  const { storage, clock, onError, trace: _, ...template } = shop.options;
  const table = new Map<string, FoundCompany>();
  const add = (host: string, changes: Partial<FoundCompany> = {}) => {
    const found = { ...template, origin: `https://${host}`, name: host, ...each, ...changes };
    for (const name of [host, ...Object.keys(found.domains ?? {})]) table.set(name, found);
    return found;
  };
  for (let index = 0; index < 1000; index++) add(`shop${index}.example`);
  const asked: string[] = [];
  async function find(host: string) {
    asked.push(host);
    const found = table.get(host);
    await mall.beforeAnswer?.(host);
    return found;
  }
  /** A new process. */
  function start() {
    const companies = createCompanies({ storage, clock, onError, find, ...more });
    onTestFinished(companies.close);
    return companies;
  }
  const fetch: Fetch = async (url, init) => {
    const request = new Request(url, init);
    if (new URL(url).pathname !== "/visitor") return mall.companies.fetch(request);
    const visit = await (await mall.companies.get(new URL(url).host))?.website.identify(request);
    return visit?.ok ? Response.json(visit.visitor) : (visit?.response as Response);
  };
  const agent = await shop.agent({ fetch });
  const mall = {
    ...{ shop, table, add, asked, start, fetch, agent },
    companies: start(),
    beforeAnswer: undefined as ((host: string) => unknown) | undefined,
    document: async (host: string) => replyOf(await fetch(`https://${host}/.well-known/poppy.json`)),
    /** The same User and account at every shop. */
    async visit(origin: string) {
      const user = Object.assign(await agent.visit(origin), { userId: "u".repeat(43), sid: "s".repeat(43) });
      user.browser.cookies.set("customer", "alice");
      return user;
    },
  };
  return mall;
}
