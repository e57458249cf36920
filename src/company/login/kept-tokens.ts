import { hasCode, messageOf } from "../../protocol/errors.ts";
import { SharedWork } from "../../protocol/shared-work.ts";
import { after, DAY, MINUTE, SECOND, sleep } from "../../protocol/time.ts";
import type { SealedTokens } from "../../storage/company/provider-tokens.ts";
import type { Seals } from "../../storage/resealing.ts";
import type { Context } from "../context.ts";
import { SignInLapsed, TryAgain, Unavailable } from "../http/errors.ts";
import type { OidcSignIn } from "../sign-in-options.ts";
import type { Provider } from "./provider.ts";
import { type ProviderTokens, refreshAt, revokeAt } from "./token-requests.ts";

interface Kept extends ProviderTokens {
  /** Whether they replaced a token that the API refused. */
  wereForced?: boolean;
  /** When their revocation first failed. */
  unneededSince?: number;
}

type Parts = Pick<Context, "store" | "keyring" | "clock" | "settings" | "trace">;

export const SEALS: Seals = { papaver_provider_tokens: sealOf };

const POLL = 50;
/** An API that refuses every token must not cost the provider a refresh for each request. */
const FORCED_PAUSE = 10 * SECOND;
const SWEEP_SIZE = 20;

/** Customers' own tokens from the provider, sealed in the database for as long as an Agent may need them. */
export class KeptTokens {
  readonly #parts: Parts;
  readonly #provider: Provider;
  readonly #options: OidcSignIn["oidc"];
  readonly #refreshes = new SharedWork<string | undefined>();

  constructor(parts: Parts, provider: Provider, options: OidcSignIn["oidc"]) {
    this.#parts = parts;
    this.#provider = provider;
    this.#options = options;
  }

  /** They need no grant while the login lasts, nor while a consent from its last moment can still be redeemed. */
  async keep(account: string, tokens: ProviderTokens, loginSeconds: number): Promise<void> {
    const { store, clock, settings } = this.#parts;
    const keepUntil = after(clock(), loginSeconds + Math.max(settings.lifetimes.code, settings.lifetimes.signIn));
    await store.providerTokens.saveTokens(account, await this.#seal(account, tokens), keepUntil);
  }

  /** Whether a new sign-in would have tokens to go on with, as far as is known without asking the provider. */
  async has(account: string): Promise<boolean> {
    const row = await this.#parts.store.providerTokens.findTokens(account);
    try {
      const tokens = row && (await this.#open(row));
      return !!tokens && (!!tokens.refresh || !isDue(tokens, this.#parts.clock()));
    } catch (error) {
      if (hasCode(error, "secret_mismatch")) return false;
      throw error;
    }
  }

  /** It throws only the two errors that promise that nothing has happened. */
  async accessToken(account: string, refused: string | undefined): Promise<string> {
    const deadline = Date.now() + (this.#parts.settings.limits.metadataSeconds + 1) * SECOND;
    try {
      for (;;) {
        const token = await this.#attempt(account, refused);
        if (token) return token;
        if (Date.now() > deadline) throw new Error("Another process has not finished its refresh.");
        await sleep(POLL);
      }
    } catch (cause) {
      if (cause instanceof SignInLapsed) throw cause;
      throw new TryAgain(`The customer's token cannot be had just now. ${messageOf(cause)}`, { cause });
    }
  }

  /** Deletes and revokes what is no longer needed. Gives whether a later sweep may find more. */
  async sweep(): Promise<boolean> {
    const { store, clock, trace } = this.#parts;
    const rows = await store.providerTokens.takeUnneeded(clock(), SWEEP_SIZE);
    const revoked = await Promise.all(rows.map((row) => this.#revoke(row).catch((error) => void trace.fault(error))));
    const mayGoOn = rows.length === SWEEP_SIZE && revoked.every(Boolean);
    return mayGoOn ? this.sweep() : store.providerTokens.hasAnyWithoutGrant(clock());
  }

  /** Gives nothing if somebody else is changing the row, which must then be read again. */
  async #attempt(account: string, refused: string | undefined): Promise<string | undefined> {
    const { store, clock, trace } = this.#parts;
    const row = await store.providerTokens.findTokens(account);
    if (!row) return this.#endSignIns(account, undefined);
    const tokens = await this.#open(row);
    const isPaused = tokens.wereForced && clock() < tokens.issuedAt + FORCED_PAUSE;
    const isRefused = tokens.access === refused && !isPaused;
    const usable = (): string | undefined =>
      !isRefused && clock() < (tokens.expiresAt ?? Number.POSITIVE_INFINITY) ? tokens.access : undefined;
    if (!isRefused && !isDue(tokens, clock())) return tokens.access;

    const { refresh } = tokens;
    if (!refresh) return usable() ?? this.#endSignIns(account, row);
    try {
      return (await this.#refreshes.run(row.version, () => this.#refresh(row, refresh, isRefused))) ?? usable();
    } catch (error) {
      if (!(error instanceof Unavailable) || !usable()) throw error;
      trace.fault(error);
      return tokens.access;
    }
  }

  /** Under a lease, since a provider that rotates refresh tokens takes a second use of one for a theft. */
  async #refresh(row: SealedTokens, refreshToken: string, wereForced: boolean): Promise<string | undefined> {
    const { store, clock, settings } = this.#parts;
    const now = clock();
    // Time for both URLs of the metadata and for the refresh itself, and some for replicas' clocks to differ.
    const until = after(now, 3 * settings.limits.metadataSeconds + 15);
    if (!(await store.providerTokens.leaseRefresh(row, now, until))) return undefined;
    const tokens = await refreshAt(this.#provider, this.#options, refreshToken, now).catch(async (error: unknown) => {
      await store.providerTokens.releaseRefresh(row, until);
      throw error;
    });
    if (!tokens) return this.#endSignIns(row.account, row);
    const sealed = await this.#seal(row.account, { ...tokens, wereForced });
    return (await store.providerTokens.finishRefresh(row, sealed)) ? tokens.access : undefined;
  }

  /** Returns only if a login has just brought new tokens. */
  async #endSignIns(account: string, seen: SealedTokens | undefined): Promise<undefined> {
    const { store, clock, trace } = this.#parts;
    if (!(await store.providerTokens.endSignIns(account, seen, clock()))) return undefined;
    if (seen) trace.ok("sign_out", "The customer's login at the provider has ended, and so have their sign-ins");
    throw new SignInLapsed();
  }

  /** Through an outage it is tried again, for a day. */
  async #revoke(row: SealedTokens): Promise<true> {
    const { store, clock } = this.#parts;
    const tokens = { unneededSince: clock(), ...(await this.#open(row)) };
    try {
      await revokeAt(this.#provider, this.#options, tokens);
      return true;
    } catch (error) {
      if (error instanceof Unavailable && clock() < tokens.unneededSince + DAY)
        await store.providerTokens.restoreTokens(row.account, await this.#seal(row.account, tokens), clock() + MINUTE);
      throw error;
    }
  }

  #seal(account: string, tokens: Kept): Promise<string> {
    return this.#parts.keyring.seal(sealOf({ account }), tokens);
  }

  #open({ account, sealed }: SealedTokens): Promise<Kept> {
    return this.#parts.keyring.open(sealOf({ account }), sealed);
  }
}

function sealOf({ account }: { account: string }): string {
  return `provider tokens of ${account}`;
}

/** In its last minute, or the second half of a shorter life. */
function isDue({ issuedAt, expiresAt }: ProviderTokens, now: number): boolean {
  return expiresAt !== undefined && now >= expiresAt - Math.min(MINUTE, (expiresAt - issuedAt) / 2);
}
