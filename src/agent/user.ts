import { PapaverError } from "../protocol/errors.ts";
import { isLongerThan, isStorable } from "../protocol/text.ts";
import type { User } from "./api.ts";
import { connect } from "./connection.ts";
import type { Context } from "./context.ts";
import { eraseUser } from "./erasure.ts";
import { signOutOf } from "./oauth/sign-out.ts";
import { listSignIns } from "./sign-in/records.ts";

/** `onActivity` is told of whatever may leave something for the upkeep to do. */
export function userOf(agent: Context, id: string, onActivity: () => void): User {
  if (typeof id !== "string" || id === "" || isLongerThan(id, 256) || !isStorable(id)) {
    throw new PapaverError("invalid_argument", "A user's ID must be a string of 1 to 256 characters.");
  }
  return {
    id,
    connect(domain, how) {
      onActivity();
      return connect(agent, id, domain, how);
    },
    async companies() {
      const used = await agent.store.links.listDomains(id);
      return used.map(({ domain, grant_id }) => ({ domain, signedIn: grant_id !== null }));
    },
    pendingSignIns: async () => (await listSignIns(agent, id)).map(({ pending }) => pending),
    signOut(domain) {
      onActivity();
      return signOutOf(agent, id, domain);
    },
    erase(how) {
      onActivity();
      return eraseUser(agent, id, how?.force === true);
    },
  };
}
