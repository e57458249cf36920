import type { Dice } from "./dice.ts";
import type { Network } from "./network.ts";

export interface Endpoints {
  issuer: string;
  authorization: string;
  token: string;
  revocation: string;
  api: string;
  conversations: string;
}

/** 3: reads the Company's documents. */
export async function discover(network: Network, origin: string, dice: Dice): Promise<Endpoints> {
  const read = async (url: string) =>
    JSON.parse((await network.insist(dice, url, (via) => network.send({ method: "GET", url }, via))).text);
  const poppy = await read(`${origin}/.well-known/poppy.json`);
  const issuer = await read(`${origin}/.well-known/oauth-authorization-server`);
  const openapi = await read(poppy.apis.find(({ type }: { type: string }) => type === "openapi").url);
  return {
    issuer: issuer.issuer,
    authorization: issuer.authorization_endpoint,
    token: issuer.token_endpoint,
    revocation: issuer.revocation_endpoint,
    api: openapi.servers[0].url,
    conversations: poppy.agent.protocols[0].endpoint,
  };
}
