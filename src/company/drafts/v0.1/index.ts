import type { Dialect } from "../../dialect.ts";
import { sessionTokenDialect } from "../session-tokens/dialect.ts";

export const V0_1: Dialect = sessionTokenDialect({
  version: "0.1",
  mark: "01",
  // 4.2.
  sessionAudience: ({ origin, paths }) => origin + paths.token,
  // The text gives neither the client assertion's `aud` nor a number for "short-lived".
  followsRfcAlone: true,
  assertionMinutes: 10,
  // Operations 3.2.
  sessionKeepsOperations: true,
});
