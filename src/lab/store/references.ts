import type { Alternative } from "papaver/company";

/** Points an alternative at tools of the store, in both of its APIs (9.2). */
export function toolReferences(origin: string, ...names: string[]): Alternative["references"] {
  return names.flatMap((name) => [
    { type: "openapi", url: `${origin}/poppy/openapi.json`, operation_id: name },
    { type: "mcp", url: `${origin}/poppy/mcp`, tool: name },
  ]);
}
