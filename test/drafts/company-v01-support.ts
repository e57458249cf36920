import type { CompanyOptions, MediatedSignIn } from "papaver/company";
import { expect } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import type { Reply } from "../support/raw-agent.ts";
import { openShop, SCOPES } from "../support/shop.ts";
import { startDraftSession } from "./session-token-agent.ts";

export const EVERY = { versions: ["1.0", "0.4", "0.3", "0.2", "0.1"] } as const;

/** A User in a signed-out Session of one draft, at a shop that serves every version. */
export async function visitDraft(overrides: Partial<CompanyOptions> = {}, version = "0.1") {
  const shop = await openShop({ ...PUBLIC, ...EVERY, ...overrides });
  const agent = await shop.agent();
  return { shop, agent, user: await startDraftSession(agent, shop.origin, version) };
}

export async function signInDraft(overrides?: Partial<CompanyOptions>, version?: string) {
  const visit = await visitDraft(overrides, version);
  await visit.user.signIn();
  return visit;
}

/** 6: an error in the one challenge of `WWW-Authenticate`. */
export function expectChallenge(reply: Reply, status: number, error: string, { scheme = "DPoP", scope = "" } = {}) {
  expectError(reply, status, error);
  const challenge = reply.headers.get("www-authenticate");
  expect(challenge).toMatch(new RegExp(`^${scheme} error="${error}"${scope && `, scope="${scope}"`}`));
  expect(challenge).not.toMatch(/, (Bearer|DPoP) /);
}

export const FIELDS = [
  { name: "email", label: "Email", secret: false },
  { name: "password", label: "Password", secret: true },
];

/** All three sign-in types, of which Mediated Sign-In can only read. With `codes`, it sends its one-time codes there. */
export function everySignIn(codes?: string[]): Partial<CompanyOptions> {
  const mediated: MediatedSignIn = {
    fields: FIELDS,
    check: ({ email, password }) => (password === "hunter2" ? email : undefined),
    sendCode: codes && ((_, code) => `Text number ${codes.push(code)}`),
  };
  const read = { ...SCOPES["orders:read"], signInTypes: ["direct", "device", "mediated"] } as const;
  return { auth: { device: true, mediated }, scopes: { ...SCOPES, "orders:read": read } };
}

export const WEBSITE = { website: { logout: () => ["customer=; Path=/; Max-Age=0"] } };
