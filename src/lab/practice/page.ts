import type { Context } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";

export type Html = ReturnType<typeof html>;

export const STYLESHEET = "/practice.css";

/** A browser names HTML. A script, which often accepts anything, gets JSON. */
export function wantsPage(c: Context): boolean {
  return c.req.header("accept")?.includes("text/html") ?? false;
}

export function page(title: string, content: Html, isLocal = true): Html {
  return html`<!doctype html>
<html lang="en" class="practice-page">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Papaver lab</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="${STYLESHEET}">
<body class="practice">
<header class="pr-bar">
  <a class="pr-brand" href="/">Papaver lab</a>
  <nav aria-label="Lab">
    <a href="/#practice">Stores</a>
    ${isLocal && html`<a href="/identities">Identity</a> <a href="/traces">Traces</a>`}
  </nav>
</header>
<main><h1>${title}</h1>${content}</main>
</body>
</html>`;
}

/** Text to copy. It wraps, so nothing needs to scroll. */
export function block(text: string): Html {
  return html`<pre class="pr-block"><code>${text}</code></pre>`;
}

/** "§5.3", or "Operations §6". */
export function sectionMark(section: string): Html {
  return html`<span class="pr-section">${section.replace(/(?=\d)/, "§")}</span>`;
}

export function refuse(c: Context, status: ContentfulStatusCode, error: string, reason: string): Response {
  return c.json({ error, error_description: reason }, status);
}

export async function notFound(c: Context, title: string, reason: string, isLocal = true): Promise<Response> {
  if (!wantsPage(c)) return refuse(c, 404, "not_found", reason);
  return c.html(page(title, html`<p class="pr-lead">${reason}</p>`, isLocal), 404);
}

export function onlyLocalPage(c: Context): Promise<Response> {
  const why = c.req.path.startsWith("/traces")
    ? "A public lab keeps no list of requests, since it would show other visitors."
    : "A public lab hosts no identities, since its domain would vouch for strangers at every Company.";
  return notFound(c, "Only in a local lab", `${why} Run "papaver lab" on your own machine to get this.`, false);
}
