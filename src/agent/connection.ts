import type { CompanyInfo, Connection, ConnectOptions } from "./api.ts";
import type { Context } from "./context.ts";
import { describeCompany } from "./discovery/info.ts";
import { discover } from "./discovery/profile.ts";
import { openLink } from "./link.ts";
import { startSignIn } from "./oauth/sign-in.ts";
import { grantedScopes, signOut } from "./oauth/tokens.ts";
import type { Calls } from "./operations/api.ts";
import { callMethods, type View } from "./operations/methods.ts";
import { loadCatalog } from "./tools/catalog.ts";

export async function connect(
  agent: Context,
  appUser: string,
  domain: string,
  options: ConnectOptions = {},
): Promise<Connection> {
  async function look(uncached: boolean): Promise<View & { company: CompanyInfo }> {
    const profile = await discover(agent, domain, agent.trace.about({ user: appUser }), { uncached });
    const link = await openLink(agent, appUser, profile);
    const catalog = await loadCatalog(link, { ...options, trustedHosts: options.trustedHosts ?? [], uncached });
    return { link, catalog, company: describeCompany(link, catalog.scopes) };
  }

  let view = await look(false);
  const calls = callMethods({
    current: () => view,
    async reload() {
      view = await look(true);
      return view;
    },
  });
  const own: Omit<Connection, keyof Calls> = {
    get company() {
      return view.company;
    },
    signIn: (how) => startSignIn(view.link, how),
    grantedScopes: () => grantedScopes(view.link),
    signOut: () => signOut(view.link),
  };
  // A spread would read each getter once, and so miss a later view.
  return Object.defineProperties(calls, Object.getOwnPropertyDescriptors(own)) as Connection;
}
