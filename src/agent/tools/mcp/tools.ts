import { z } from "zod";
import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { NEEDS_APPROVAL_MEMBER, SCOPES_MEMBER } from "../../../protocol/operations.ts";
import { isScopeName } from "../../../protocol/scopes.ts";
import type { Callable } from "../catalog.ts";
import { requestTo } from "./bridge.ts";
import { hasHeaders } from "./headers.ts";

/** A tool of `tools/list`. An odd hint counts as none, which is the careful reading of each. */
export const listedTool = z.object({
  name: z.string().min(1).max(256),
  title: z.string().optional().catch(undefined),
  description: z.string().optional().catch(undefined),
  inputSchema: z.custom<JsonObject>(isObject).catch({ type: "object" }),
  annotations: z.object({ readOnlyHint: z.boolean() }).catch({ readOnlyHint: false }),
  _meta: z
    .object({
      [NEEDS_APPROVAL_MEMBER]: z.boolean().catch(false),
      [SCOPES_MEMBER]: z.array(z.string().refine(isScopeName)).optional().catch(undefined),
    })
    .catch({ [NEEDS_APPROVAL_MEMBER]: false }),
});
export type ListedTool = z.infer<typeof listedTool>;

export function mcpCallable(name: string, url: string, listed: ListedTool): Callable {
  const { title, description, inputSchema, annotations, _meta } = listed;
  return {
    tool: {
      name,
      description: description || title || listed.name,
      inputSchema,
      scopes: [...(_meta[SCOPES_MEMBER] ?? [])],
      readOnly: annotations.readOnlyHint,
    },
    via: "mcp",
    target: `${url} ${listed.name}`,
    onlyProposes: _meta[NEEDS_APPROVAL_MEMBER],
    request() {
      return { ...requestTo(url), mcp: { name: listed.name, ...(hasHeaders(inputSchema) && { inputSchema }) } };
    },
  };
}
