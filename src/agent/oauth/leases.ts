import { randomId } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { poll } from "../sessions/patience.ts";
import { OAuthError } from "./issuer-client.ts";

/** A row of sealed tokens. */
interface Leasable<Row> {
  take(lease: string, now: number, until: number): Promise<Row | "busy" | "gone">;
  /** Gives what to store in it, if anything. */
  use(row: Row): Promise<string | undefined>;
  release(lease: string, sealed: string | undefined): Promise<unknown>;
}

/** Uses a row while no other task or process does, unless it is gone. */
export async function withLease<Row extends object>(
  { agent }: Link,
  { take, use, release }: Leasable<Row>,
): Promise<void> {
  const { settings, clock } = agent;
  const lease = randomId("lease");
  // A holder may send, be told to wait or to use a nonce, and send again.
  const seconds = 3 * settings.limits.requestSeconds + settings.limits.waitSeconds;
  const leased = await poll(seconds * SECOND, async () => {
    const found = await take(lease, clock(), after(clock(), seconds));
    return found === "busy" ? undefined : found;
  });
  if (leased === "gone") return;
  if (!leased) throw new OAuthError("Another task has been renewing these tokens for too long.");

  let sealed: string | undefined;
  try {
    sealed = await use(leased);
  } finally {
    await release(lease, sealed);
  }
}
