import { hash, type RawUser, random, replyOf } from "../support/raw-agent.ts";
import { type Fields, formOf, RawBrowser } from "../support/raw-browser.ts";
import type { Fetch } from "../support/server.ts";

export const MCP_HEADERS = {
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
  "mcp-protocol-version": "2025-06-18",
};
export const MOVE = { order_id: "o1", slot_id: "sunday" };
export const LOOPBACK = "http://127.0.0.1:8976/callback";

export const toolCall = (name: string, input: object = {}, _meta?: object) => ({
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name, arguments: input, _meta },
});

/** Adds the JSON-RPC result, whether it came as JSON or as an event. */
function withResult(reply: Awaited<ReturnType<typeof replyOf>>) {
  const rpc = reply.body ?? JSON.parse(/^data: (.+)$/m.exec(reply.text)?.[1] ?? "{}");
  return { ...reply, rpc, result: rpc.result, challenge: reply.headers.get("www-authenticate") };
}

export function mcpUrlOf(user: RawUser): string {
  return user.company.poppy.apis.find((api: { type: string }) => api.type === "mcp").url;
}

/** A message in the User's Session. */
export async function inSession(user: RawUser, json: unknown, headers: Record<string, string | undefined> = {}) {
  return withResult(await user.call(`POST ${mcpUrlOf(user)}`, { json, headers: { ...MCP_HEADERS, ...headers } }));
}

export function confirmationUrlIn(result: { content?: unknown }): string {
  const url = /https?:\/\/[^\s"]+\/confirm\/[\w-]+/.exec(JSON.stringify(result.content))?.[0];
  if (!url) throw new Error(`No confirmation page is named in ${JSON.stringify(result)}`);
  return url;
}

/** An ordinary MCP client at the wire, registered and not yet signed in. */
export async function keylessClient({ origin, fetch }: { origin: string; fetch: Fetch }, metadata: object = {}) {
  const resource = `${origin}/poppy/mcp`;
  const browser = new RawBrowser(fetch);
  const registration = await replyOf(
    await fetch(`${origin}/poppy/oauth/register`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ client_name: "Desk App", redirect_uris: [LOOPBACK], ...metadata }),
    }),
  );
  const client_id: string = registration.body.client_id;
  const redirect_uri: string = registration.body.redirect_uris?.at(-1);
  const code_verifier = random();
  const post = async (endpoint: string, fields: Fields) =>
    replyOf(
      await fetch(`${origin}/poppy/oauth/${endpoint}`, { method: "POST", body: formOf({ client_id, ...fields }) }),
    );

  const client = {
    id: client_id,
    registration,
    browser,
    post,
    tokens: {} as { access_token?: string; refresh_token?: string },
    authorizationUrl(changes: Fields = {}) {
      const pkce = { code_challenge: hash(code_verifier), code_challenge_method: "S256" };
      const asked = { response_type: "code", scope: "orders:read orders:write", resource };
      return `${origin}/poppy/oauth/authorize?${formOf({ client_id, redirect_uri, ...asked, ...pkce, ...changes })}`;
    },
    async signIn(changes?: Fields) {
      const code = (await browser.clickThrough(client.authorizationUrl(changes))).searchParams.get("code") ?? "";
      const reply = await post("token", { grant_type: "authorization_code", code, code_verifier, redirect_uri });
      if (reply.status !== 200) throw new Error(`The code was refused: ${reply.text}`);
      client.tokens = reply.body;
      return client;
    },
    async send(message: unknown, extra: Record<string, string> = {}) {
      const { access_token } = client.tokens;
      const headers = { ...MCP_HEADERS, ...(access_token && { authorization: `Bearer ${access_token}` }), ...extra };
      const body = typeof message === "string" ? message : JSON.stringify(message);
      return withResult(await replyOf(await fetch(resource, { method: "POST", headers, body })));
    },
  };
  return client;
}
