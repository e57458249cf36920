import { html } from "hono/html";
import { type Html, pageInShell } from "../../protocol/page-shell.ts";
import type { Settings } from "../settings.ts";

export type { Html };

export interface Page {
  title: string;
  body: Html;
  status?: number;
  headers?: Record<string, string>;
}

export function page(settings: Settings, { title, body, status = 200, headers }: Page): Promise<Response> {
  const { name, domain, origin, logoUrl } = settings;
  return pageInShell({
    title: `${title} · ${name}`,
    icon: logoUrl,
    header: html`${logo(logoUrl)}<strong>${name}</strong><span class="soft">${domain}</span>`,
    body,
    status,
    headers,
    // No form-action: browsers apply it to the redirect that follows, which leads to the Agent.
    policy: `img-src data: ${origin.startsWith("http:") ? "http: https:" : "https:"}`,
  });
}

export function logo(url: string | undefined): Html {
  return url ? html`<img src="${url}" alt="">` : html``;
}

/** A page that only says how something ended. */
export function noticePage(settings: Settings, title: string, text: string): Promise<Response> {
  return page(settings, { title, body: html`<h1>${title}</h1><p>${text}</p>` });
}
