import type { Step } from "../../protocol/trace.ts";
import { json } from "./responses.ts";
import type { Route } from "./router.ts";

/** How long a peer may keep one of the Company's documents. */
export const DOCUMENT_SECONDS = 300;

export const PUBLIC: Readonly<Record<string, string>> = {
  "cache-control": `public, max-age=${DOCUMENT_SECONDS}`,
  "access-control-allow-origin": "*",
};

/** The routes of a JSON document that is the same for everyone. It is made when it is first asked for. */
export function documentRoutes(step: Step, path: string, document: () => object | Promise<object>): Route[] {
  let made: ReturnType<typeof document> | undefined;
  const handle: Route["handle"] = async ({ request, trace }) => {
    trace.ok(step, `Served ${path}`);
    made ??= document();
    const response = json(await made, 200, PUBLIC);
    return request.method === "HEAD" ? new Response(null, response) : response;
  };
  return ["GET", "HEAD"].map((method) => ({ method, path, handle }));
}
