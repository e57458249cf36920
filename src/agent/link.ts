import { randomId } from "../protocol/ids.ts";
import type { Tracer } from "../protocol/trace.ts";
import { VISIT_PREFIX } from "../storage/agent/links.ts";
import type { Context } from "./context.ts";
import type { Profile } from "./discovery/profile.ts";

/** One User at one Company: what every step of a connection works with. */
export interface Link {
  agent: Context;
  /** The app's own ID of the User, which never leaves. */
  appUser: string;
  /** The User ID at this Company (5.1), by which all else is stored. A `visit` sends another. */
  userId: string;
  /** The Agent ID at this Company (5.1), if the app names one of its agents. */
  agentId?: string | undefined;
  /** An anonymous User ID and its Sessions, by declaration. Neither is ever stored. */
  visit?: { userId: string; sids: Map<string, string> } | undefined;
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
  return {
    ...linkTo(agent, appUser, randomId(VISIT_PREFIX), company),
    visit: { userId: randomId("usr"), sids: new Map() },
  };
}
