import type { Settings } from "../settings.ts";

/** The origins whose `poppy.json` speaks for this Company. */
export function servedOrigins({ origin, domains }: Settings): string[] {
  return [origin, ...[...domains.values()].filter(({ mode }) => mode === "serve").map((domain) => domain.origin)];
}
