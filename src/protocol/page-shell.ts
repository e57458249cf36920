import { html, raw } from "hono/html";
import { randomId } from "./ids.ts";
import { STYLES } from "./page-styles.ts";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

interface Shell {
  title: string;
  header: Html;
  body: Html;
  status: number;
  /** What it says in Content-Security-Policy of images and forms. */
  policy: string;
  icon?: string | undefined;
  styles?: string;
  headers?: Record<string, string> | undefined;
}

/** A page that runs no script, and cannot be framed or cached. */
export async function pageInShell(shell: Shell): Promise<Response> {
  const { title, header, body, status, policy, icon = "data:,", styles = "", headers } = shell;
  const nonce = randomId("style");
  const markup = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="${icon}">
<style nonce="${nonce}">${raw(STYLES + styles)}</style>
</head>
<body>
<header>${header}</header>
<main>${body}</main>
</body>
</html>`;
  return new Response(String(markup), {
    status,
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": `default-src 'none'; style-src 'nonce-${nonce}'; ${policy}; base-uri 'none'; frame-ancestors 'none'`,
      "x-frame-options": "DENY",
      "x-content-type-options": "nosniff",
      // With no-referrer, a browser would post a form with `Origin: null`.
      "referrer-policy": "same-origin",
      "cache-control": "no-store",
      ...headers,
    },
  });
}
