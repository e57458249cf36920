import type { Tracer } from "../protocol/trace.ts";
import type { Context } from "./context.ts";
import type { Profile } from "./discovery/profile.ts";

/** One User at one Company: what every step of a connection works with. */
export interface Link {
  agent: Context;
  /** The app's own ID of the User, which never leaves. */
  appUser: string;
  /** The User ID at this Company (5.1). */
  userId: string;
  company: Profile;
  trace: Tracer;
}

export async function openLink(agent: Context, appUser: string, company: Profile): Promise<Link> {
  const userId = await agent.store.links.userIdAt(appUser, company.identifier);
  return { agent, appUser, userId, company, trace: agent.trace.about({ user: appUser, company: company.domain }) };
}
