import { hasCode } from "../../protocol/errors.ts";
import { DEVICE_GRANT, MEDIATED_GRANT } from "../../protocol/grants.ts";
import type { Context } from "../context.ts";
import { handleCallback, handleStart } from "../sign-in/browser.ts";
import { KEY_SET_SECONDS } from "./keys.ts";

/** `original` is what the app's `currentUser` takes. */
type Handler = (request: Request, original: unknown) => Promise<Response>;

const PUBLIC = { "cache-control": `public, max-age=${KEY_SET_SECONDS}`, "access-control-allow-origin": "*" };

/** The Agent's own paths. */
export function agentRoutes(agent: Context): ReadonlyMap<string, Handler> {
  const { clientId, jwksUri, redirectUri, signInUri } = agent.settings;
  const { operator } = agent;
  const routes: [url: string, methods: string[], Handler][] = [
    [clientId, ["GET", "HEAD"], async () => Response.json(clientMetadata(agent), { headers: PUBLIC })],
    [jwksUri, ["GET", "HEAD"], async () => Response.json({ keys: await agent.keys.published() }, { headers: PUBLIC })],
    [redirectUri, ["GET"], ({ url }, original) => handleCallback(agent, new URL(url).searchParams, original)],
    [signInUri, ["GET"], ({ url }, original) => handleStart(agent, new URL(url).searchParams, original)],
  ];
  if (operator) routes.push([operator.directoryUrl, ["GET", "HEAD"], () => operator.directory()]);
  return new Map(routes.map(([url, methods, handler]) => [new URL(url).pathname, guarded(agent, methods, handler)]));
}

/** 4.1. */
function clientMetadata({ settings, dialects }: Context): object {
  const { clientId, name, origin, logoUrl, jwksUri, redirectUri } = settings;
  return {
    ...Object.fromEntries(dialects.flatMap((dialect) => Object.entries(dialect.clientMetadata))),
    client_id: clientId,
    client_name: name,
    client_uri: origin,
    logo_uri: logoUrl,
    jwks_uri: jwksUri,
    redirect_uris: [redirectUri],
    grant_types: ["authorization_code", "refresh_token", DEVICE_GRANT, MEDIATED_GRANT],
    response_types: ["code"],
    token_endpoint_auth_method: "private_key_jwt",
    token_endpoint_auth_signing_alg: "ES256",
  };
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
