import type { Agent, Connection, PendingSignIn, SignInResult } from "papaver/agent";
import { listen } from "../local/listener.ts";
import { PapaverError } from "../protocol/errors.ts";
import { LOOPBACK_REDIRECT } from "./identity/documents.ts";

export interface SignInRequest {
  scopes: readonly string[];
  /** Default: `"direct"`, by a redirect to this machine, where the Company and its version allow that. */
  type?: "direct" | "device" | undefined;
}

/** A sign-in under way. It goes on, and keeps the process alive, until it ends or is cancelled. */
export interface SignInFlow {
  /** What to show. The `url` of a Direct Sign-In works only in a browser on this machine. */
  pending: Extract<PendingSignIn, { type: "direct" | "device" }>;
  /** Never `pending`. After `cancel` it is `declined`, unless the User had just finished. */
  result: Promise<SignInResult>;
  cancel(): Promise<void>;
}

/** What a sign-in needs of the Agent. */
export interface SignInPlace {
  connection: Connection;
  mayUseLoopback: boolean;
  /** The same Agent and Company again, with another redirect URI. */
  reopen(redirectUri: string): Promise<{ agent: Agent; connection: Promise<Connection> }>;
  onError(error: unknown): void;
}

export function startSignIn(place: SignInPlace, { scopes, type }: SignInRequest): Promise<SignInFlow> {
  return chooseType(place, type) === "direct" ? byLoopback(place, scopes) : byDevice(place.connection, scopes);
}

function chooseType({ connection, mayUseLoopback }: SignInPlace, wanted: SignInRequest["type"]): "direct" | "device" {
  const { domain, version, signInTypes: offered } = connection.company;
  const usable = (["direct", "device"] as const).filter(
    (type) => offered.includes(type) && (type === "device" || mayUseLoopback),
  );
  const type = usable.find((each) => each === (wanted ?? each));
  if (type) return type;
  const refuse = (reason: string): PapaverError => new PapaverError("sign_in_unavailable", `${domain} ${reason}`);
  if (offered.length === 0) throw refuse("offers Agents no sign-in.");
  if (usable[0] === "direct") throw refuse("offers no Device Sign-In. Sign in with a browser on this machine.");
  if (usable[0] === "device") throw refuse("can sign this Agent in only by Device Sign-In.");
  const reason = offered.includes("direct")
    ? `speaks ${version}, which allows no redirect to this machine, and offers no Device Sign-In.`
    : "offers only Mediated Sign-In, and this Agent takes no passwords.";
  throw refuse(`${reason} You can use it signed out, or through an Agent that runs on a website.`);
}

async function byDevice(connection: Connection, scopes: readonly string[]): Promise<SignInFlow> {
  return follow(connection, await connection.signIn({ type: "device", scopes }), async () => {});
}

/** RFC 8252 §7.3. Only a browser on this machine reaches the listener, which is what 10.8 asks for. */
async function byLoopback({ reopen, onError }: SignInPlace, scopes: readonly string[]): Promise<SignInFlow> {
  let agent: Agent | undefined;
  const listener = await listen({
    ports: [0],
    host: "127.0.0.1",
    tls: undefined,
    fetch: (request) => agent?.fetch(request) ?? new Response("Not found.", { status: 404 }),
    onError,
  });
  const close = (): Promise<void> => listener.close().then(() => agent?.close());
  try {
    const redirect = Object.assign(new URL(LOOPBACK_REDIRECT), { port: String(listener.port) });
    const reopened = await reopen(redirect.href);
    agent = reopened.agent;
    const connection = await reopened.connection;
    const pending = await connection.signIn({ type: "direct", scopes });
    // Where the request is to be pushed, the link is to a page of the Agent's own, which only the listener serves.
    const { pathname, search, searchParams } = new URL(pending.url);
    const url = searchParams.get("id") === pending.id ? redirect.origin + pathname + search : pending.url;
    return follow(connection, { ...pending, url }, close);
  } catch (error) {
    await close();
    throw error;
  }
}

function follow(connection: Connection, pending: SignInFlow["pending"], close: () => Promise<void>): SignInFlow {
  const result = connection.waitForSignIn(pending.id).finally(close);
  // The caller may look at it only later.
  const ended = result.catch(() => {});
  return {
    pending,
    result,
    async cancel() {
      await connection.rejectSignIn(pending.id);
      await ended;
    },
  };
}
