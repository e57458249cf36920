import type { CompanyInfo, Connection, ConnectOptions } from "./api.ts";
import type { Context } from "./context.ts";
import { describeCompany } from "./discovery/info.ts";
import { discover } from "./discovery/profile.ts";
import { type Link, openLink } from "./link.ts";
import { startSignIn } from "./oauth/sign-in.ts";
import { grantedScopes, signOut } from "./oauth/tokens.ts";
import { callTool } from "./operations/call.ts";
import { approve, reject, resume, settle } from "./operations/decisions.ts";
import { listEntries, toPending } from "./operations/entries.ts";
import type { CallResult } from "./results.ts";
import { type Catalog, findCallable, loadCatalog } from "./tools/catalog.ts";

/** A Company as it was when it was last discovered. */
interface View {
  link: Link;
  catalog: Catalog;
  company: CompanyInfo;
}

export async function connect(
  agent: Context,
  appUser: string,
  domain: string,
  options: ConnectOptions = {},
): Promise<Connection> {
  const { trustedHosts = [] } = options;

  async function look(uncached: boolean): Promise<View> {
    const profile = await discover(agent, domain, agent.trace.about({ user: appUser }), { uncached });
    const link = await openLink(agent, appUser, profile);
    const catalog = await loadCatalog(link, { trustedHosts, uncached });
    return { link, catalog, company: describeCompany(link, catalog.scopes) };
  }

  let view = await look(false);

  /** 3.4: after `version_unsupported`, choose again, and try once more only if the choice has changed. */
  async function inSharedVersion(act: (view: View) => Promise<CallResult>): Promise<CallResult> {
    const before = view;
    const result = await act(before);
    if (result.status !== "failed" || result.code !== "version_unsupported") return result;
    view = await look(true);
    return view.company.version === before.company.version ? result : act(view);
  }

  return {
    get company() {
      return view.company;
    },
    get tools() {
      return [...view.catalog.callables.values()].map(({ tool }) => tool);
    },
    get warnings() {
      return view.catalog.warnings;
    },
    call: (tool, input = {}) =>
      inSharedVersion(async ({ link, catalog }) => callTool(link, findCallable(catalog, tool), input)),
    approve: (id, how) => inSharedVersion(({ link }) => approve(link, id, how)),
    reject: (id) => reject(view.link, id),
    resume: (id) => resume(view.link, id),
    settle: (id, outcome) => settle(view.link, id, outcome),
    pendingApprovals: async () => (await listEntries(view.link, "pending")).map((entry) => toPending(view.link, entry)),
    signIn: (how) => startSignIn(view.link, how),
    grantedScopes: () => grantedScopes(view.link),
    signOut: () => signOut(view.link),
  };
}
