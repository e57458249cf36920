import { z } from "zod";
import type { Alternative } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";

const reference = z.discriminatedUnion("type", [
  z.object({ type: z.literal("web"), url: z.string() }),
  z.object({ type: z.literal("openapi"), url: z.string(), operation_id: z.string() }),
  z.object({ type: z.literal("mcp"), url: z.string(), tool: z.string() }),
]);
const offer = z.object({
  instructions: z.string().optional().catch(undefined),
  references: z.array(z.unknown()).catch([]),
});

/** 9.2: the part of an alternative that may be passed on, as a member to spread. It is absent if nothing is left. */
export function withAlternative({ agent, company }: Link, given: unknown): { alternative?: Alternative } {
  const { instructions, references: offered = [] } = offer.safeParse(given).data ?? {};
  const references = offered
    .flatMap((each) => reference.safeParse(each).data ?? [])
    .filter(({ type, url }) =>
      type === "web"
        ? !agent.network.policy.objection(url)
        : company.document.apis?.some((api) => api.type === type && api.url === url),
    );
  if (!instructions && references.length === 0) return {};
  return { alternative: { ...(instructions && { instructions }), ...(references.length > 0 && { references }) } };
}
