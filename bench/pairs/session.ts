import { type Crowd, crowdOf } from "../crowd.ts";
import type { Server } from "../load.ts";
import type { Pair, Side } from "../measure.ts";
import type { Stage } from "../stage.ts";
import type { FloorSettings } from "../subjects/jose.ts";

/** A signed-in 1.0 read. Both sides get the same requests. */
export async function session(stage: Stage): Promise<Pair> {
  const crowd = await crowdOf(stage);
  const [ours, peer] = await Promise.all([
    stage.share(readingAlone),
    stage.serve<FloorSettings>("jose.ts", {
      path: new URL(crowd.endpoints.orders).pathname,
      clientId: stage.agent.clientId,
      users: crowd.members.map(({ user: { key, sub, account } }) => ({ kid: key.kid, jwk: key.jwk, sub, account })),
    }),
  ]);
  return { ours, peer: reading(peer, crowd) };
}

/** From a database that holds only the crowd. It is also the peer in `growth`. */
export async function readingAlone(stage: Stage): Promise<Side> {
  const crowd = await crowdOf(stage);
  return reading(await stage.serveCompany({ database: crowd.copyDatabase() }), crowd);
}

export function reading(server: Server, { members, endpoints }: Crowd): Side {
  return server.side(members, ({ user, tokens }) => user.read(endpoints.orders, tokens));
}
