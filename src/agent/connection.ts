import { PapaverError } from "../protocol/errors.ts";
import type { CompanyInfo, Connection, ConnectOptions } from "./api.ts";
import type { Context } from "./context.ts";
import { conversationMethods } from "./conversations/methods.ts";
import { describeCompany } from "./discovery/info.ts";
import { discover, isDiscovered, reportDiscovery } from "./discovery/profile.ts";
import { type Link, openAnonymousLink, openLink } from "./link.ts";
import type { Calls } from "./operations/api.ts";
import { callMethods } from "./operations/methods.ts";
import { fetchPage } from "./sessions/pages.ts";
import { signInMethods } from "./sign-in/methods.ts";
import { taskMethods } from "./tasks/methods.ts";
import { loadCatalog } from "./tools/catalog.ts";
import type { View, Views } from "./views.ts";
import { websiteMethods } from "./website/methods.ts";

export async function connect(
  agent: Context,
  appUser: string,
  domain: string,
  options: ConnectOptions = {},
): Promise<Connection> {
  checkIdentity(options);

  /** With `before`, this is a second look, which takes nothing from a cache. */
  async function look(before?: Link): Promise<View & { company: CompanyInfo }> {
    const uncached = !!before;
    const link = await findLink(agent, appUser, domain, options, before);
    const catalog = await loadCatalog(link, { ...options, trustedHosts: options.trustedHosts ?? [], uncached });
    return { link, catalog, company: describeCompany(link, catalog.scopes) };
  }

  let view = await look();
  const views: Views = {
    current: () => view,
    async reload() {
      view = await look(view.link);
      return view;
    },
  };
  const calls = callMethods(views);
  const own: Omit<Connection, keyof Calls> = {
    get company() {
      return view.company;
    },
    ...signInMethods(() => view.link),
    ...conversationMethods(views),
    ...websiteMethods(views),
    ...taskMethods(views),
    fetchPage: (url) => fetchPage(view.link, url),
  };
  // A spread would read each getter once, and so miss a later view.
  return Object.defineProperties(calls, Object.getOwnPropertyDescriptors(own)) as Connection;
}

function checkIdentity({ as, anonymous }: ConnectOptions): void {
  if (as === undefined) return;
  if (anonymous)
    throw new PapaverError("invalid_argument", "An anonymous connection has no Agent ID, so leave out as.");
  if (typeof as !== "string" || !/^[\w.-]{1,64}$/.test(as)) {
    throw new PapaverError("invalid_argument", 'as must be 1 to 64 letters, digits, "_", "." or "-".');
  }
}

async function findLink(
  agent: Context,
  appUser: string,
  domain: string,
  { as, anonymous, version }: ConnectOptions,
  before: Link | undefined,
): Promise<Link> {
  const isCached = !before && isDiscovered(agent, domain, version);
  const company = await discover(agent, domain, agent.trace.about({ user: appUser }), { uncached: !!before, version });
  const link = anonymous
    ? openAnonymousLink(agent, appUser, company, before)
    : await openLink(agent, appUser, company, as);
  const isFirst = anonymous || (await agent.store.links.noteDomain(appUser, company.domain, link.userId));
  // A fetch has reported itself. Apps connect for every request, so a cached one is told to each User just once.
  if (isCached && isFirst) reportDiscovery(company, link.trace, true);
  return link;
}
