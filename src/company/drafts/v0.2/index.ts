import { z } from "zod";
import type { Dialect } from "../../dialect.ts";
import { feedbackRoutes, REPORT } from "../../tasks/routes.ts";
import { sessionTokenDialect } from "../session-tokens/dialect.ts";

const SHARED = sessionTokenDialect({
  version: "0.2",
  mark: "02",
  // 4.1 and 4.2.
  sessionAudience: ({ origin }) => origin,
  followsRfcAlone: false,
  assertionMinutes: 5,
  // Operations 3.2.
  sessionKeepsOperations: false,
});

export const V0_2: Dialect = {
  ...SHARED,
  async toDocument(document, settings, edition) {
    const feedback = settings.tasks?.feedback && { endpoint: settings.origin + edition.paths.feedback };
    return { ...(await SHARED.toDocument(document, settings, edition)), feedback };
  },
  // 8: a kind that we do not know must be accepted, and the answer never has a body.
  taskRoutes: (settings, edition) =>
    feedbackRoutes(settings, edition, REPORT.and(z.object({ kind: z.string().min(1).max(200) }))),
};
