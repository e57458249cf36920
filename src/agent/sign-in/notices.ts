import { html } from "hono/html";

const HEADERS = { "cache-control": "no-store", "referrer-policy": "no-referrer" };

const NOTICES = {
  done: [200, "You are signed in", "You can close this page and go back to your agent."],
  declined: [200, "Nothing was shared", "You declined the sign-in. You can close this page."],
  failed: [400, "The sign-in did not work", "Go back to your agent and start again."],
  unknown: [400, "This sign-in is over", "It was finished or cancelled, or it has expired. Go back to your agent."],
  stranger: [
    403,
    "This sign-in is not yours",
    "Open it in a browser where you are logged in as the user who began it.",
  ],
  unreachable: [502, "The company cannot be reached", "Load this page again in a moment."],
} as const;

export function redirect(location: string): Response {
  return new Response(null, { status: 303, headers: { ...HEADERS, location } });
}

export async function noticePage(notice: keyof typeof NOTICES): Promise<Response> {
  const [status, title, text] = NOTICES[notice];
  const markup = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<main style="max-width: 28rem; margin: 15vh auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif">
<h1 style="font-size: 1.4rem">${title}</h1>
<p>${text}</p>
</main>
</html>`;
  const policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
  return new Response(String(markup), {
    status,
    headers: { ...HEADERS, "content-type": "text/html; charset=utf-8", "content-security-policy": policy },
  });
}
