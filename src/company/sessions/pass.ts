import { hasCode } from "../../protocol/errors.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { SessionCaller } from "../caller.ts";
import { isAdmitted } from "../clients/verification.ts";
import type { Context } from "../context.ts";
import type { Exchange } from "../http/exchange.ts";
import { presentedToken } from "../tokens/access.ts";

/** A verified caller, stored for use after its request is over: by a queued message, or by a joined browser. */
export interface Pass {
  caller: SessionCaller;
  version: string;
  extensions: [name: string, version: string][];
  grantId?: string | undefined;
  /** Sealed. An external issuer's grants are not ours to look up, so its token is checked again. */
  token?: string | undefined;
}

export async function issuePass(exchange: Exchange, caller: SessionCaller): Promise<Pass> {
  const { company, edition, extensions, grantId } = exchange;
  const presented = company.externalTokens && (await presentedToken(exchange));
  const token = presented && (await company.keyring.seal("pass", presented.value));
  return { caller, version: edition.version, extensions: [...extensions], grantId, token };
}

export function extensionsOf({ extensions }: Pass): Extensions {
  return new Map(extensions);
}

export function signedOut<Who extends SessionCaller>(caller: Who): Who {
  return { ...caller, account: undefined, scopes: [] };
}

/** The caller as it stands now: signed out, if its sign-in has ended or the Agent is no longer accepted (5.5). */
export async function currentCaller(company: Context, { caller, grantId, token }: Pass): Promise<SessionCaller> {
  if (caller.account === undefined) return caller;
  const isLive = grantId
    ? await company.store.grants.isLive(grantId, company.clock())
    : !!token && (await isTokenLive(company, token));
  return isLive && (await isAdmitted({ company }, caller.agent)) ? caller : signedOut(caller);
}

/** A browser's cookie can outlast both its token and the secret that sealed it. */
async function isTokenLive({ keyring, externalTokens }: Context, sealed: string): Promise<boolean> {
  try {
    return !!(await externalTokens?.read(await keyring.open("pass", sealed)));
  } catch (error) {
    if (hasCode(error, "secret_mismatch")) return false;
    throw error;
  }
}
