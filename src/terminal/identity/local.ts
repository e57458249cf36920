import { z } from "zod";
import { invalidReply, type Network } from "../../net/network.ts";
import { hasCode, misconfigured } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import { firstAnswer, jsonOf, METADATA, readTarget } from "../target.ts";
import { CLIENTS, type ClientKind, DEFAULT_NAME, type Identity, keySetOf } from "./documents.ts";
import { newKey, type Vault } from "./vault.ts";

/** Our own origin while we look for local peers, which admits them over HTTP and HTTPS. */
export const LOCAL_ORIGIN = "http://localhost";
const DEFAULT_LAB = "localhost:4400";
const CHOICE = "chosen-lab";
const PREFIX = "lab-";

const handover = z.object({ client_id: z.url() });

/** One for each lab that has hosted us. */
export async function localIdentities(vault: Vault): Promise<Identity[]> {
  const names = (await vault.names()).filter((name) => name.startsWith(PREFIX));
  return (await Promise.all(names.map((name) => vault.read<Identity>(name)))).flatMap((kept) => kept?.value ?? []);
}

/** Has a lab host an identity, and keeps that lab for local Companies that are not a lab's own. */
export async function chooseLab(vault: Vault, network: Network, named: string | undefined): Promise<Identity> {
  const lab = named ?? (await usualLab(vault));
  const identity = await hostedBy(vault, network, lab);
  if (!identity) throw noLab(lab, "");
  const before = await vault.read<string>(CHOICE);
  if (before?.value !== lab) await vault.next(CHOICE, before, async () => lab);
  return identity;
}

/** The identity for a local Company: that of the lab on its port, which can always reach it, or else the usual lab's. */
export async function localIdentityFor(vault: Vault, network: Network, origin: string): Promise<Identity> {
  const { protocol, port, host } = new URL(origin);
  const lab = await usualLab(vault);
  const beside = new URL(`${protocol}//localhost:${port}`).origin;
  const identity = (await hostedBy(vault, network, beside)) ?? (await hostedBy(vault, network, lab));
  if (!identity) throw noLab(lab, `${host} needs an identity that it can fetch, which a lab hosts. `, protocol);
  if (protocol === "https:" && identity.clients.current.startsWith("http:")) {
    throw misconfigured(
      `${host} uses HTTPS, so it refuses an identity from the plain HTTP lab at ${lab}.\n` +
        "Run papaver lab --https, and then: papaver identity --local --lab localhost:PORT",
    );
  }
  return identity;
}

async function usualLab(vault: Vault): Promise<string> {
  return process.env.PAPAVER_LAB || ((await vault.read<string>(CHOICE))?.value ?? DEFAULT_LAB);
}

function noLab(lab: string, why: string, protocol = "http:"): Error {
  return misconfigured(
    `${why}No lab answers at ${lab}.\n` +
      `Start one in another terminal: papaver lab${protocol === "https:" ? " --https" : ""}\n` +
      "Or name one that is running: papaver identity --local --lab localhost:PORT",
  );
}

/** A lab that has forgotten us, as with a new database, hosts the same key again under a new `client_id`. */
async function hostedBy(vault: Vault, network: Network, lab: string): Promise<Identity | undefined> {
  const origin = await findLab(network, lab);
  if (!origin) return undefined;
  const name = PREFIX + origin.replace(/\W+/g, "-");
  const kept = await vault.read<Identity>(name);
  if (kept && (await isRemembered(network, kept.value))) return kept.value;
  return vault.next(name, kept, async () => {
    const key = kept?.value.key ?? (await newKey());
    const current = await register(network, origin, "current", key);
    const sessionTokens = await register(network, origin, "sessionTokens", key);
    return { scope: "local", name: DEFAULT_NAME, clients: { current, sessionTokens }, key };
  });
}

async function findLab(network: Network, lab: string): Promise<string | undefined> {
  const target = readTarget(lab);
  if (!target.isLocal) throw misconfigured(`A lab hosts identities only under localhost, not at ${target.host}.`);
  try {
    const [origin, { status, text }] = await firstAnswer(network, target, "/identities");
    // Another program may answer every path with a page.
    return status === 200 && text.includes('action="/identities"') ? origin : undefined;
  } catch (error) {
    if (hasCode(error, "unreachable", "connection_lost", "response_too_large", "invalid_response")) return undefined;
    throw error;
  }
}

async function isRemembered(network: Network, { clients }: Identity): Promise<boolean> {
  // Reading also keeps the second client among those that the lab used last.
  const read = (url = ""): Promise<{ status: number }> => network.send({ url }, METADATA);
  const [current] = await Promise.all([read(clients.current), read(clients.sessionTokens)]);
  return current.status !== 404;
}

async function register(network: Network, origin: string, kind: ClientKind, key: Identity["key"]): Promise<string> {
  const { redirect_uris, extensions } = CLIENTS[kind];
  const body = JSON.stringify({ name: DEFAULT_NAME, redirect_uris, extensions, jwks: keySetOf(key) });
  const headers = { "content-type": "application/json" };
  const reply = await network.send({ url: `${origin}/identities`, method: "POST", headers, body }, METADATA);
  const clientId =
    reply.status === 201 ? handover.safeParse(jsonOf({ ...reply, status: 200 })).data?.client_id : undefined;
  if (clientId && new URL(clientId).origin === origin) return clientId;
  throw invalidReply(reply, `did not host the identity (status ${reply.status}): ${printable(reply.text)}`);
}
