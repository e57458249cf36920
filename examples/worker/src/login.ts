/*
 * A demonstration, and no real login: anyone may enter, and gets a new, empty guest account whose ID is the cookie.
 * Before you have customers, replace it with your own login or with `signIn.oidc`.
 */
import type { Account, Company } from "papaver/company";

export function guestOf(request: Request): Account | undefined {
  const id = /(?:^|; )guest=([\da-f-]{36})(?:;|$)/.exec(request.headers.get("cookie") ?? "")?.[1];
  return id ? { id, name: "Guest" } : undefined;
}

export async function guestLogin(request: Request, origin: string, company: Company): Promise<Response> {
  const next = new URL(request.url).searchParams.get("next") ?? "";
  if (!next.startsWith("/poppy/")) return new Response("Start from your Agent.\n", { status: 400 });
  if (request.method !== "POST") {
    const address = request.headers.get("cf-connecting-ip") ?? undefined;
    const agent = await company.agentSigningIn(next, { address });
    return loginPage(agent && new URL(agent.clientId).host);
  }
  if (request.headers.get("origin") !== origin) return new Response("Use the login page.\n", { status: 403 });
  const secure = origin.startsWith("https:") ? "; Secure" : "";
  const cookie = `guest=${crypto.randomUUID()}; Path=/; HttpOnly; SameSite=Lax${secure}`;
  return new Response(null, { status: 303, headers: { location: new URL(origin + next).href, "set-cookie": cookie } });
}

function loginPage(agentHost: string | undefined): Response {
  const host = agentHost?.replace(/[^\w.:-]/g, (character) => `&#${character.charCodeAt(0)};`);
  const page = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>Demonstration Bistro</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 15vh auto; padding: 1rem">
<h1>Demonstration Bistro</h1>
${host ? `<p>The Agent at <b>${host}</b> asks to use your account.</p>` : ""}
<p>This is a demonstration with no real login. Anyone may enter, and gets a new, empty guest account.</p>
<form method="post"><button style="font: inherit; padding: 0.4rem 1rem">Continue as a guest</button></form>`;
  const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": "frame-ancestors 'none'" };
  return new Response(page, { headers });
}
