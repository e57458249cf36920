import type { Customer, Grant, Tokens } from "./customer.ts";
import type { Dice } from "./dice.ts";
import type { Attempt } from "./network.ts";
import { REPLICAS } from "./plan.ts";

/**
 * Refreshes as an honest Agent does: it repeats the request until it has an answer. It never hangs up, since a copy
 * that arrived after the next refresh would be taken for theft, and rightly end the grant.
 */
export async function refresh(customer: Customer, dice: Dice): Promise<void> {
  const { network, findings } = customer.world;
  const { grant } = customer;
  const attempt: Attempt = (via) => customer.refreshWith(grant, grant.tokens, via);
  const reply = dice.pick(
    await network.insistOnAll(dice, grant.name, attempt, { kind: "refreshes", mayHangUp: false }),
  );
  findings.count("refreshes");
  if (grant.state === "lost") return customer.signIn(dice);
  if (network.expect(grant.name, reply, reply.status === 200)) grant.tokens = JSON.parse(reply.text);
}

/** 4.6. Revokes the grant while a refresh races it, tries its tokens at every replica, and signs in again. */
export async function revoke(customer: Customer, dice: Dice): Promise<void> {
  const { network, findings, endpoints } = customer.world;
  const { grant } = customer;
  const { tokens } = grant;
  grant.state = "revoking";
  const attempt: Attempt = (via) =>
    network.send(customer.authenticated(endpoints.revocation, { token: tokens.refresh_token }), via);
  const acknowledge = async (): Promise<void> => {
    const [reply] = await network.insistOnAll(dice, grant.name, attempt, { kind: "revocations", mayHangUp: true });
    if (network.expect(grant.name, reply, reply.status === 200)) grant.state = "revoked";
  };
  const [raced] = await Promise.all([
    customer.refreshWith(grant, tokens, { replica: dice.below(REPLICAS) }),
    acknowledge(),
  ]);
  findings.count("revocations");
  if (raced?.status === 200) grant.tokens = JSON.parse(raced.text);
  await Promise.all(Array.from({ length: REPLICAS }, (_, replica) => useAccessToken(customer, grant, tokens, replica)));
  await tryTokens(customer, grant, dice);
  await customer.signIn(dice);
}

/** Presents a grant's latest tokens. The customer judges what comes back. */
export async function tryTokens(customer: Customer, grant: Grant, dice: Dice): Promise<void> {
  const { network } = customer.world;
  await network.insist(dice, grant.name, ({ replica }) => useAccessToken(customer, grant, grant.tokens, replica));
  await network.insist(dice, grant.name, (via) => customer.refreshWith(grant, grant.tokens, via));
}

function useAccessToken(customer: Customer, grant: Grant, tokens: Tokens, replica: number): ReturnType<Attempt> {
  const url = `${customer.world.endpoints.api}/account`;
  return customer.callWith(grant, tokens, { method: "GET", url }, { replica });
}
