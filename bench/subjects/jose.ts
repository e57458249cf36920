/* The floor of a Session request: one ES256 verification with a key that is already imported. */
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { importJWK, type JWK, type JWTVerifyGetKey, jwtVerify } from "jose";
import { ORIGIN, ordersOf } from "../shop.ts";
import { listen } from "./listen.ts";

export interface FloorSettings {
  path: string;
  clientId: string;
  users: { kid: string; jwk: JWK; sub: string; account: string }[];
}

export async function serve({ path, clientId, users }: FloorSettings): Promise<number> {
  const accounts = new Map(users.map(({ sub, account }) => [sub, account]));
  const keys = new Map<string | undefined, CryptoKey>();
  for (const { kid, jwk } of users) keys.set(kid, (await importJWK(jwk, "ES256")) as CryptoKey);
  const keyOf: JWTVerifyGetKey = ({ kid }) => keys.get(kid) as CryptoKey;
  const rules = { algorithms: ["ES256"], typ: "poppy-session+jwt", issuer: clientId, audience: ORIGIN };

  const app = new Hono().get(path, async (c) => {
    const jwt = c.req.header("poppy-session") ?? "";
    const { payload } = await jwtVerify(jwt, keyOf, rules);
    return c.json(ordersOf(accounts.get(payload.sub ?? "")));
  });
  return listen(getRequestListener(app.fetch));
}
