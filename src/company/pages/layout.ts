import { html, raw } from "hono/html";
import { randomId } from "../../protocol/ids.ts";
import { STYLES } from "../../protocol/page-styles.ts";
import { NO_STORE } from "../http/responses.ts";
import type { Settings } from "../settings.ts";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

export interface Page {
  title: string;
  body: Html;
  status?: number;
  headers?: Record<string, string>;
}

/** A page that runs no script, and cannot be framed or cached. */
export async function page(settings: Settings, { title, body, status = 200, headers }: Page): Promise<Response> {
  const nonce = randomId("style");
  const markup = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${settings.name}</title>
<link rel="icon" href="${settings.logoUrl ?? "data:,"}">
<style nonce="${nonce}">${raw(STYLES)}</style>
</head>
<body>
<header>${logo(settings.logoUrl)}<strong>${settings.name}</strong><span class="soft">${settings.domain}</span></header>
<main>${body}</main>
</body>
</html>`;
  const images = settings.origin.startsWith("http:") ? "http: https:" : "https:";
  return new Response(String(markup), {
    status,
    headers: {
      "content-type": "text/html; charset=utf-8",
      // No form-action: browsers apply it to the redirect that follows, which leads to the Agent.
      "content-security-policy": `default-src 'none'; style-src 'nonce-${nonce}'; img-src data: ${images}; base-uri 'none'; frame-ancestors 'none'`,
      "x-frame-options": "DENY",
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      ...NO_STORE,
      ...headers,
    },
  });
}

export function logo(url: string | undefined): Html {
  return url ? html`<img src="${url}" alt="">` : html``;
}

/** A page that only says how something ended. */
export function noticePage(settings: Settings, title: string, text: string): Promise<Response> {
  return page(settings, { title, body: html`<h1>${title}</h1><p>${text}</p>` });
}
