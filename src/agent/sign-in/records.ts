import type { JWK } from "jose";
import { PapaverError } from "../../protocol/errors.ts";
import { isStorable } from "../../protocol/text.ts";
import { after } from "../../protocol/time.ts";
import type { StoredSignIn } from "../../storage/agent/sign-ins.ts";
import type { Context } from "../context.ts";
import { clientIdAt } from "../identity/client.ts";
import type { Link } from "../link.ts";
import { newDpopKey, takesDpop } from "../oauth/dpop.ts";
import { linkAsBegun } from "../resumption.ts";
import { sealOf } from "../seals.ts";
import type { PendingSignIn, SignInResult } from "./api.ts";

/** What the app may see, and beside it what it may not. */
interface Common<Type> {
  pending: Extract<PendingSignIn, { type: Type }>;
  /** The Company's origin, to discover it again in whichever process goes on. */
  origin: string;
  issuer: string;
  /** Only the client that began can go on, and this is a version in which it is spoken. */
  clientId: string;
  version: string;
  /** Made now, because a pushed request already binds the code to it (RFC 9449 §10.1). */
  dpopKey: JWK;
  /** Whether this sign-in's token requests carry proofs. */
  isProved: boolean;
}

export interface DirectSignIn extends Common<"direct"> {
  type: "direct";
  state: string;
  verifier: string;
  returnTo: string | undefined;
}

export interface DeviceSignIn extends Common<"device"> {
  type: "device";
  deviceCode: string;
  /** In seconds. */
  interval: number;
}

export interface MediatedSignIn extends Common<"mediated"> {
  type: "mediated";
  /** The issuer's `sign_in_id`, once it wants a code. */
  signInId?: string;
}

/** What is kept, sealed, while a sign-in waits. */
export type Started = DirectSignIn | DeviceSignIn | MediatedSignIn;

/** What replaces it. */
export interface Ended {
  type: "ended";
  issuer: string;
  result: SignInResult;
}

export async function commonPart(link: Link): Promise<Omit<Common<never>, "pending">> {
  const { origin, identifier, dialect } = link.company;
  return {
    origin,
    issuer: identifier,
    clientId: clientIdAt(link),
    version: dialect.version,
    dpopKey: await newDpopKey(),
    isProved: takesDpop(link),
  };
}

/** A link on which a sign-in can go on: this one, unless it began in a version with another `client_id`. */
export async function linkFor(link: Link, { clientId, version, pending }: Started): Promise<Link> {
  const { domain } = pending.company;
  const found = clientId === clientIdAt(link) ? link : await linkAsBegun(link, { domain, version });
  if (found) return found;
  const message = `This sign-in began in version ${version}, in which ${domain} cannot be reached now.`;
  throw new PapaverError("sign_in_unavailable", message);
}

export function pendingPart(
  { company }: Link,
  id: string,
  scopes: string[],
  expiresAt: number,
): Pick<PendingSignIn, "id" | "company" | "scopes" | "expiresAt"> {
  const { name, domain } = company;
  return { id, company: { name, domain }, scopes, expiresAt: new Date(expiresAt).toISOString() };
}

export function proofKey({ dpopKey, isProved }: Started): JWK | undefined {
  return isProved ? dpopKey : undefined;
}

export function sealSignIn(agent: Context, id: string, appUser: string, content: Started | Ended): Promise<string> {
  return agent.keyring.seal(sealOf.signIn(id, appUser), content);
}

export function openSignIn(agent: Context, { id, app_user, sealed }: StoredSignIn): Promise<Started | Ended> {
  return agent.keyring.open(sealOf.signIn(id, app_user), sealed);
}

async function toRow(
  { agent, appUser }: Link,
  started: Started,
  dueAt: number,
): Promise<Pick<StoredSignIn, "sealed" | "due_at" | "expires_at">> {
  const { id, expiresAt } = started.pending;
  return { sealed: await sealSignIn(agent, id, appUser, started), due_at: dueAt, expires_at: Date.parse(expiresAt) };
}

export async function saveSignIn(link: Link, started: Started, dueAt = 0): Promise<PendingSignIn> {
  const row = { id: started.pending.id, app_user: link.appUser, state: "pending" } as const;
  await link.agent.store.signIns.saveSignIn({ ...row, ...(await toRow(link, started, dueAt)) });
  return started.pending;
}

/** Only this User's, and only at the issuer with which it began: no other may get its code or credentials. */
export async function findSignIn(link: Link, id: string): Promise<Started | Ended | undefined> {
  const { agent, appUser, company, visit } = link;
  if (visit || typeof id !== "string" || !isStorable(id)) return undefined;
  const row = await agent.store.signIns.findSignIn(id, agent.clock());
  const content = row?.app_user === appUser ? await openSignIn(agent, row) : undefined;
  return content?.issuer === company.identifier ? content : undefined;
}

export async function listSignIns(agent: Context, appUser: string): Promise<Started[]> {
  const rows = await agent.store.signIns.listSignIns(appUser, agent.clock());
  const contents = await Promise.all(rows.map((row) => openSignIn(agent, row)));
  return contents.filter((content) => content.type !== "ended");
}

export async function resultOf(link: Link, id: string): Promise<SignInResult> {
  const content = await findSignIn(link, id);
  if (!content) return { status: "expired" };
  return content.type === "ended" ? content.result : { status: "pending", pending: content.pending };
}

/**
 * Lets `step` ask the issuer about a sign-in that is due, while no other task or process does. It gives what to keep
 * and when to ask next, or nothing if it has ended the sign-in. Gives whether `step` was called.
 */
export async function withTurn<Kind extends Started>(
  link: Link,
  { pending }: Kind,
  step: (started: Kind) => Promise<{ next: Kind; dueAt: number } | undefined>,
): Promise<boolean> {
  const { store, settings, clock } = link.agent;
  // A holder may send, be told to wait or to use a nonce, and send again.
  const until = after(clock(), 3 * settings.limits.requestSeconds + settings.limits.waitSeconds);
  const row = await store.signIns.leaseSignIn(pending.id, clock(), until);
  if (!row) return false;
  let kept = { sealed: row.sealed, due_at: clock(), expires_at: row.expires_at };
  try {
    // A sign-in never changes its type.
    const outcome = await step((await openSignIn(link.agent, row)) as Kind);
    if (outcome) kept = await toRow(link, outcome.next, outcome.dueAt);
  } finally {
    await store.signIns.releaseSignIn(pending.id, until, kept);
  }
  return true;
}
