import { SignJWT } from "jose";
import { randomId } from "../../../protocol/ids.ts";
import { unixSeconds } from "../../../protocol/time.ts";
import { clientIdAt } from "../../identity/client.ts";
import type { Link } from "../../link.ts";

/** In seconds. It is the most that 5 allows, and what the example of 4.2 has. */
const LIFETIME = 60;

/** 4.2 and 5: a JWT in which the Agent names one of its Users. */
export async function signAssertion(link: Link, claims: Record<string, string>, typ?: string): Promise<string> {
  const { agent, visit, userId } = link;
  const { kid, key } = await agent.keys.signer();
  const iat = unixSeconds(agent.clock());
  const subject = { iss: clientIdAt(link), sub: visit?.userId ?? userId };
  return new SignJWT({ ...subject, ...claims, iat, exp: iat + LIFETIME, jti: randomId("jti") })
    .setProtectedHeader({ alg: "ES256", kid, ...(typ && { typ }) })
    .sign(key);
}
