import { randomId } from "../protocol/ids.ts";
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
  /** The Agent ID at this Company (5.1), if the app names one of its agents. */
  agentId?: string | undefined;
  /** Set if the User ID is anonymous. Its Sessions are then kept here, by declaration, and not in storage. */
  visit?: { sids: Map<string, string> } | undefined;
  company: Profile;
  trace: Tracer;
}

export function linkTo(agent: Context, appUser: string, userId: string, company: Profile): Link {
  return { agent, appUser, userId, company, trace: agent.trace.about({ user: appUser, company: company.domain }) };
}

export async function openLink(agent: Context, appUser: string, company: Profile, as?: string): Promise<Link> {
  const { links } = agent.store;
  const userId = await links.userIdAt(appUser, company.identifier);
  const agentId = as === undefined ? undefined : await links.agentIdOf(userId, as);
  return { ...linkTo(agent, appUser, userId, company), agentId };
}

/** 5.1: a User ID for one browsing session, which goes on from `before` only if the Company is the same. */
export function openAnonymousLink(agent: Context, appUser: string, company: Profile, before?: Link): Link {
  if (before?.company.identifier === company.identifier) return { ...before, company };
  return { ...linkTo(agent, appUser, randomId("usr"), company), visit: { sids: new Map() } };
}
