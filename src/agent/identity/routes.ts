import { hasCode } from "../../protocol/errors.ts";
import type { Context } from "../context.ts";
import { handleCallback, handleStart } from "../sign-in/browser.ts";
import { clientIdIn, clientMetadata } from "./client.ts";
import { KEY_SET_SECONDS } from "./keys.ts";

/** `original` is what the app's `currentUser` takes. */
type Handler = (request: Request, original: unknown) => Promise<Response>;

const PUBLIC = { "cache-control": `public, max-age=${KEY_SET_SECONDS}`, "access-control-allow-origin": "*" };

/** The Agent's own paths. */
export function agentRoutes(agent: Context): ReadonlyMap<string, Handler> {
  const { jwksUri, callbackUri, signInUri, isHosted } = agent.settings;
  const { operator } = agent;
  const routes: [url: string, methods: string[], Handler][] = [
    [jwksUri, ["GET", "HEAD"], async () => Response.json({ keys: await agent.keys.published() }, { headers: PUBLIC })],
    [callbackUri, ["GET"], ({ url }, original) => handleCallback(agent, new URL(url).searchParams, original)],
    [signInUri, ["GET"], ({ url }, original) => handleStart(agent, new URL(url).searchParams, original)],
  ];
  for (const clientId of new Set(isHosted ? [] : agent.dialects.map((dialect) => clientIdIn(agent, dialect)))) {
    routes.push([
      clientId,
      ["GET", "HEAD"],
      async () => Response.json(clientMetadata(agent, clientId), { headers: PUBLIC }),
    ]);
  }
  if (operator) routes.push([operator.directoryUrl, ["GET", "HEAD"], () => operator.directory()]);
  return new Map(routes.map(([url, methods, handler]) => [new URL(url).pathname, guarded(agent, methods, handler)]));
}

function guarded(agent: Context, methods: string[], handler: Handler): Handler {
  return async (request, original) => {
    if (!methods.includes(request.method))
      return new Response(null, { status: 405, headers: { allow: methods.join(", ") } });
    try {
      const response = await handler(request, original);
      return request.method === "HEAD" ? new Response(null, response) : response;
    } catch (error) {
      agent.trace.fault(error);
      return hasCode(error, "storage_unavailable")
        ? new Response("Try again shortly.", { status: 503, headers: { "retry-after": "2" } })
        : new Response("Something went wrong at the Agent.", { status: 500 });
    }
  };
}
