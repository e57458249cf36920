import { homeFolder } from "../../../local/home.ts";
import { listen } from "../../../local/listener.ts";
import { randomId } from "../../../protocol/ids.ts";
import { isLocalName } from "../../../protocol/urls.ts";
import { type Key, makeKey } from "../../jwt.ts";
import { skip } from "../../verdicts.ts";
import { OPERATIONS_VERSIONS, TOKEN_VERSIONS, type Version } from "../../versions.ts";
import type { CheckCompanyOptions } from "../options.ts";
import { readOwnClient } from "./own-client.ts";
import type { Probe } from "./probe.ts";

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="12" fill="#c8301c"/>' +
  '<path d="m7 12 4 4 6-8" fill="none" stroke="#fff" stroke-width="2"/></svg>';
/** Not a name under it, which many systems cannot resolve. The Company may be using theirs to fetch the identity. */
const HOST = "localhost";
const LOOPBACK_REDIRECT = "http://127.0.0.1/callback";
const NO_IDENTITY = "It needs an identity that the Company can fetch. Host one, and give --client-id and --key.";
const ONE_IDENTITY = "It needs further identities, which the checker can host only for a Company under localhost.";

/** An Agent that the checker poses as. */
export interface Client {
  id: string;
  /** Signs delegations and assertions. */
  key: Key;
  redirectUris: readonly string[];
}

/** How a further client differs from a sound one. */
export interface ClientChanges {
  alg?: Key["alg"];
  /** Laid over its metadata. A member that is `undefined` is left out. */
  metadata?: Record<string, unknown>;
  /** Answers at its `client_id` in place of that metadata. */
  answer?: (metadata: Record<string, unknown>) => Response;
}

export interface Identity {
  /** The usual client. Each of these skips the check if it cannot be had. */
  client(version: Version): Promise<Client>;
  another(version: Version, changes?: ClientChanges): Promise<Client>;
  /** Serves something at a new URL of the checker's own host, and gives that URL. */
  publish(answer: (request: Request) => Response): string;
  /** Answers at the first redirect URI of its clients. Only an identity that the checker hosts has it. */
  onCallback?(answer: (request: Request) => Response): void;
  close(): Promise<void>;
}

export async function openIdentity(target: URL, probe: Probe, { identity }: CheckCompanyOptions): Promise<Identity> {
  if (!identity && isLocalName(target.hostname)) return hostIdentity(target.protocol);
  const client = identity && (await readOwnClient(probe, identity.clientId, identity.key));
  const refuse = (): never => skip(client ? ONE_IDENTITY : NO_IDENTITY);
  return {
    client: async () => client ?? refuse(),
    another: async () => refuse(),
    publish: refuse,
    close: async () => {},
  };
}

async function hostIdentity(protocol: string): Promise<Identity> {
  const authority =
    protocol === "https:" && (await (await import("../../../local/authority.ts")).openAuthority(homeFolder()));
  const pages = new Map<string, (request: Request) => Response>();
  pages.set("/logo.svg", () => new Response(LOGO, { headers: { "content-type": "image/svg+xml" } }));
  const listener = await listen({
    ports: [0],
    host: undefined,
    tls: authority ? await authority.issue([HOST]) : undefined,
    fetch: (request) => pages.get(new URL(request.url).pathname)?.(request) ?? new Response(null, { status: 404 }),
    onError: () => {},
  });
  const origin = `${protocol}//${HOST}:${listener.port}`;

  function publish(answer: (request: Request) => Response): string {
    const path = `/${randomId("page")}`;
    pages.set(path, answer);
    return origin + path;
  }

  async function another(version: Version, changes: ClientChanges = {}): Promise<Client> {
    const key = await makeKey(changes.alg);
    const id = publish(() => changes.answer?.(metadata) ?? Response.json(metadata));
    // 1.0 and 0.4 ignore `extensions` here, so they can share a client with 0.3.
    const operations = { version: OPERATIONS_VERSIONS[TOKEN_VERSIONS.includes(version) ? version : "0.3"] };
    const redirectUris = [`${origin}/callback`, ...(TOKEN_VERSIONS.includes(version) ? [] : [LOOPBACK_REDIRECT])];
    const metadata = {
      client_id: id,
      client_name: "Papaver checker",
      logo_uri: `${origin}/logo.svg`,
      jwks_uri: publish(() => Response.json({ keys: [{ ...key.jwk, kid: key.kid, alg: key.alg, use: "sig" }] })),
      redirect_uris: redirectUris,
      token_endpoint_auth_method: "private_key_jwt",
      extensions: { operations },
      ...changes.metadata,
    };
    return { id, key, redirectUris };
  }

  const [newer, older] = await Promise.all([another("1.0"), another("0.1")]);
  const client = async (version: Version): Promise<Client> => (TOKEN_VERSIONS.includes(version) ? older : newer);
  return { client, another, publish, onCallback: (answer) => pages.set("/callback", answer), close: listener.close };
}
