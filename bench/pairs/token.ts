import { crowdOf } from "../crowd.ts";
import type { Server } from "../load.ts";
import type { Pair, Side } from "../measure.ts";
import { SCOPE } from "../shop.ts";
import type { Stage } from "../stage.ts";
import type { ProviderSettings } from "../subjects/oidc-provider.ts";
import type { User } from "../user.ts";

interface Holder {
  user: User;
  refreshToken: string;
}

/** A refresh with `private_key_jwt`. Each uses the token that the User's last one gave. */
export async function token(stage: Stage): Promise<Pair> {
  const { members, endpoints, copyDatabase } = await crowdOf(stage);
  const { clientId, redirectUri, key } = stage.agent;
  const [ours, peer] = await Promise.all([
    stage.serveCompany({ database: copyDatabase() }),
    stage.serve<ProviderSettings>("oidc-provider.ts", {
      path: new URL(endpoints.token).pathname,
      clientId,
      redirectUri,
      jwk: { ...key.jwk, kid: key.kid },
    }),
  ]);
  const accounts = members.map(({ user }) => user.account);
  const issued = await peer.subject.ask<string[]>("signIn", { clientId, accounts });
  const ourHolders = members.map(({ user, tokens }) => ({ user, refreshToken: tokens.refresh_token }));
  const theirHolders = members.map(({ user }, index) => ({ user, refreshToken: issued[index] ?? "" }));
  return { ours: refreshing(ours, endpoints.token, ourHolders), peer: refreshing(peer, endpoints.token, theirHolders) };
}

function refreshing(server: Server, url: string, holders: Holder[]): Side {
  return server.side(holders, (holder) => ({
    ...holder.user.authenticated(url, { grant_type: "refresh_token", refresh_token: holder.refreshToken }),
    isCorrect({ status, text }) {
      if (status !== 200) return false;
      const { access_token, refresh_token, token_type, scope, id_token } = JSON.parse(text);
      const isRotated = !!refresh_token && refresh_token !== holder.refreshToken;
      holder.refreshToken = refresh_token;
      return isRotated && !!access_token && token_type === "Bearer" && scope === SCOPE && !id_token;
    },
  }));
}
