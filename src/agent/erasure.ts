import { PapaverError } from "../protocol/errors.ts";
import type { Context } from "./context.ts";
import { isPeerFailure } from "./failures.ts";
import { signOutOf } from "./oauth/sign-out.ts";

/** Tokens are revoked first, since nobody could revoke them once they are erased. */
export async function eraseUser(agent: Context, appUser: string, force: boolean): Promise<void> {
  const { links, grants, erasure } = agent.store;
  const domains = await links.listDomains(appUser);
  // Before any sign-out, after which the outcome could not be asked for.
  const unknown = force ? [] : await erasure.listUnknown(appUser);
  if (unknown.length > 0) {
    const which = unknown.map(({ id, user_id }) => {
      const domain = domains.find((used) => used.user_id === user_id)?.domain;
      return domain ? `${id} at ${domain}` : id;
    });
    const message = `Nothing was erased, because the outcome is unknown of ${which.join(", ")}.`;
    throw new PapaverError("operation_unsettled", `${message} Resume each, or erase with force.`);
  }

  const failures: unknown[] = [];
  for (const { domain, user_id, grant_id } of domains) {
    if (grant_id === null && (await grants.listRetired(user_id)).length === 0) continue;
    await signOutOf(agent, appUser, domain).catch((error: unknown) => failures.push(error));
  }
  const blocking = failures.filter((error) => !force || !isPeerFailure(error));
  if (blocking.length > 0) throw blocking[0];
  await erasure.erase(appUser);
}
