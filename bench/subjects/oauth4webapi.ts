/* The peer of a DPoP request: a JWT access token and its proof. It keeps no replay record. */
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { allowInsecureRequests, validateJwtAccessToken } from "oauth4webapi";
import { ORIGIN, ordersOf, SCOPE } from "../shop.ts";
import { listen } from "./listen.ts";

export interface ResourceSettings {
  path: string;
  jwksUri: string;
}

export function serve({ path, jwksUri }: ResourceSettings): Promise<number> {
  // The library fetches the keys once, and caches them for as long as it is given this same object.
  const issuer = { issuer: ORIGIN, jwks_uri: jwksUri };
  const options = { requireDPoP: true, [allowInsecureRequests]: true };

  const app = new Hono().get(path, async (c) => {
    const { sub, scope } = await validateJwtAccessToken(issuer, c.req.raw, ORIGIN, options);
    return scope?.split(" ").includes(SCOPE) ? c.json(ordersOf(sub)) : c.body(null, 403);
  });
  return listen(getRequestListener(app.fetch));
}
