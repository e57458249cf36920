import { hash } from "../../torture/agent.ts";
import type { Outgoing } from "../connection.ts";
import { crowdOf, type Member } from "../crowd.ts";
import { bodyOf, type Send, type Server } from "../load.ts";
import type { Pair, Side } from "../measure.ts";
import { ORIGIN, SCOPE } from "../shop.ts";
import type { Stage } from "../stage.ts";
import type { ResourceSettings } from "../subjects/oauth4webapi.ts";
import { discover, type Tokens, type User } from "../user.ts";

interface Holder {
  user: User;
  token: string;
}

/** A signed-in 0.1 read. Each side gets its own kind of token, with the same kind of proof. */
export async function dpop(stage: Stage): Promise<Pair> {
  const { members, endpoints, lobby } = await crowdOf(stage);
  // The Agent's key stands in for that of the peer's issuer.
  const jwksUri = `http://127.0.0.1:${stage.agent.port}/jwks.json`;
  const [ourHolders, peer] = await Promise.all([
    lobby.server.map(members, (member, send) => takeSessionToken(member, endpoints.token, send)),
    stage.serve<ResourceSettings>("oauth4webapi.ts", { path: new URL(endpoints.orders).pathname, jwksUri }),
  ]);
  const ours = await stage.serveCompany({ database: lobby.copyDatabase(), versions: ["0.1"] });
  const { orders } = await discover(ours.send);
  const theirHolders = members.map(({ user }) => ({ user, token: jwtAccessToken(user) }));
  return { ours: reading(ours, orders, ourHolders), peer: reading(peer, endpoints.orders, theirHolders) };
}

function reading(server: Server, url: string, holders: Holder[]): Side {
  return server.side(holders, ({ user, token }) => ({
    ...withProof(user, { method: "GET", url, headers: { authorization: `DPoP ${token}` } }, hash(token)),
    isCorrect: (reply) => user.hasOrdersIn(reply),
  }));
}

/** RFC 9449 §4.2. */
function withProof({ key }: User, outgoing: Outgoing, ath?: string): Outgoing {
  const header = { typ: "dpop+jwt", kid: undefined, jwk: key.jwk };
  const proof = key.sign(header, { htm: outgoing.method, htu: outgoing.url, ath });
  return { ...outgoing, headers: { ...outgoing.headers, dpop: proof } };
}

/** 0.1, 4.2 and 4.8: starts a Session, and signs it in with the User's refresh token. */
async function takeSessionToken({ user, tokens }: Member, url: string, send: Send): Promise<Holder> {
  const post = async <Body>(fields: Record<string, string>): Promise<Body> =>
    bodyOf(await send(withProof(user, user.authenticated(url, fields))));
  const { session_id } = await post<{ session_id: string }>({
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: user.agent.key.sign({}, { iss: user.agent.clientId, sub: user.sub, aud: url }, 60),
  });
  const signedIn = await post<Tokens>({ grant_type: "refresh_token", refresh_token: tokens.refresh_token, session_id });
  return { user, token: signedIn.access_token };
}

/** RFC 9068. */
function jwtAccessToken({ agent, account, key }: User): string {
  const claims = { iss: ORIGIN, aud: ORIGIN, sub: account, client_id: agent.clientId, scope: SCOPE };
  return agent.key.sign({ typ: "at+jwt" }, { ...claims, cnf: { jkt: key.kid } }, 3600);
}
