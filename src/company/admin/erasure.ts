import { PapaverError } from "../../protocol/errors.ts";
import type { Context } from "../context.ts";
import { keyOf } from "../rate-limits.ts";
import { WEBSITE_CHANNEL } from "../website/acting.ts";
import type { Erasure } from "./api.ts";
import { readText } from "./arguments.ts";

export async function erase({ store, clock, trace, keptTokens }: Context, account: string): Promise<Erasure> {
  readText("An account", account);
  const counters = [
    keyOf(["codesPerHour", account]),
    keyOf(["newSessions", "account", account]),
    keyOf(["requestsPerUser", "mcp", account]),
    keyOf(["requestsPerUser", WEBSITE_CHANNEL, account]),
  ];
  const erased = await store.erasure.erase(account, counters, clock());
  if ("unsettled" in erased) {
    const which = erased.unsettled.join(", ") || "one of the customer's operations";
    throw new PapaverError(
      "operation_unsettled",
      `Nothing was erased, because there is no outcome yet for ${which}. Wait for it or settle it, and erase again.`,
    );
  }
  const { counts, providerTokens } = erased;
  if (providerTokens) await keptTokens?.revokeErased(providerTokens).catch((error: unknown) => trace.fault(error));
  trace.ok("sign_out", "The operator erased a customer", { ...counts });
  return counts;
}
