import type { JWK } from "jose";
import type { Link } from "../../link.ts";
import { withLease } from "../../oauth/leases.ts";
import type { AccessToken } from "../../oauth/vault.ts";
import { sealOf } from "../../seals.ts";

/** A Session that the Company has started. It is kept, sealed, under the `sid` that the rest of the Agent knows. */
export interface Session {
  /** The Company's `session_id`. */
  id: string;
  /** 4.3: each Session has its own, so no key serves two User IDs. */
  dpopKey: JWK;
  /** 4.4: from then on it is tied to that account. */
  wasSignedIn: boolean;
  /** The sign-in that its tokens come from, if any. */
  grantId: string | undefined;
  /** The newest for each `resource`, and the newest without one. */
  tokens: (AccessToken & { resource: string | undefined })[];
}

type Change = (session: Session | undefined) => Promise<Session | undefined>;

/** The Sessions of anonymous connections, which are never stored. */
const visits = new WeakMap<object, Map<string, Promise<Session | undefined>>>();

/** Read for each request, so that every process uses the newest token (4.3). */
export async function readSession(link: Link, sid: string): Promise<Session | undefined> {
  if (link.visit) return visits.get(link.visit)?.get(sid);
  return open(link, sid, await link.agent.store.sessionTokens.findTokens(link.userId, sid));
}

/** Calls `change` while no other task or process has the Session, and keeps what it gives. Not if it was dropped. */
export async function changeSession(link: Link, sid: string, change: Change): Promise<void> {
  const { agent, userId, visit } = link;
  if (visit) return changeInMemory(visit, sid, change);
  const { sessionTokens } = agent.store;
  await withLease(link, {
    take: (lease, now, until) => sessionTokens.leaseTokens(userId, sid, lease, now, until),
    async use({ sealed }) {
      const next = await change(await open(link, sid, sealed));
      return next && agent.keyring.seal(contextOf(link, sid), next);
    },
    release: (lease, sealed) => sessionTokens.releaseTokens(userId, sid, lease, sealed),
  });
}

async function changeInMemory(visit: object, sid: string, change: Change): Promise<void> {
  const sessions = visits.get(visit) ?? new Map<string, Promise<Session | undefined>>();
  visits.set(visit, sessions);
  const before = sessions.get(sid) ?? Promise.resolve(undefined);
  const changed = before.then(change);
  sessions.set(
    sid,
    changed.then(
      (next) => next ?? before,
      () => before,
    ),
  );
  await changed;
}

async function open(link: Link, sid: string, sealed: string | null | undefined): Promise<Session | undefined> {
  return sealed ? link.agent.keyring.open<Session>(contextOf(link, sid), sealed) : undefined;
}

function contextOf({ userId }: Link, sid: string): string {
  return sealOf.session(sid, userId);
}
