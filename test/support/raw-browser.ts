import { type Fetch, localFetch } from "./server.ts";

export interface Page {
  url: URL;
  status: number;
  headers: Headers;
  html: string;
  /** Set if the site sent the browser to another origin. It does not go there. */
  leftFor?: URL;
}

/** Replaces a form's fields by name. `undefined` removes one. */
export type Fields = Record<string, string | string[] | undefined>;

export function formOf(fields: Fields, form = new URLSearchParams()) {
  for (const [name, value] of Object.entries(fields)) {
    form.delete(name);
    for (const each of [value ?? []].flat()) form.append(name, each);
  }
  return form;
}

/** A browser without scripts, for one site: it keeps cookies, follows the site's redirects and submits forms. */
export class RawBrowser {
  readonly cookies = new Map<string, string>();
  readonly #fetch: Fetch;

  constructor(fetch = localFetch) {
    this.#fetch = fetch;
  }

  async open(target: string | URL, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Page> {
    const url = new URL(target);
    const cookie = [...this.cookies].map((pair) => pair.join("=")).join("; ");
    const response = await this.#fetch(url, { ...init, headers: { ...(cookie && { cookie }), ...init.headers } });
    for (const line of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      this.cookies.set(name, value);
    }
    const page = { url, status: response.status, headers: response.headers, html: await response.text() };
    const location = response.headers.get("location");
    if (!location) return page;
    const next = new URL(location, url);
    return next.origin === url.origin ? this.open(next) : { ...page, leftFor: next };
  }

  /** Submits the page's first form with its first button. */
  async submit(page: Page, changes: Fields = {}, headers: Record<string, string> = {}) {
    const [, tag, content = ""] = /<form\b([^>]*)>(.*?)<\/form>/s.exec(page.html) ?? [];
    if (tag === undefined) throw new Error(`${page.url} (${page.status}) has no form: ${page.html.slice(-400)}`);
    const inputs = [...content.matchAll(/<input\b([^>]*)>/g)]
      .map((match) => attributesOf(match[1]))
      .filter((input) => !["checkbox", "radio"].includes(input.type ?? "") || "checked" in input);
    const form = new URLSearchParams();
    for (const { name, value = "" } of [...inputs, attributesOf(/<button\b([^>]*)>/.exec(content)?.[1])]) {
      if (name) form.append(name, value);
    }
    const { action = "", enctype } = attributesOf(tag);
    const fields = formOf(changes, form);
    const encoded = enctype === "multipart/form-data" ? await multipart(fields) : undefined;
    return this.open(new URL(action, page.url), {
      method: "POST",
      headers: { origin: page.url.origin, ...encoded?.headers, ...headers },
      body: encoded?.body ?? fields,
    });
  }

  /** Opens the URL and submits each page until the site sends the browser elsewhere. Gives that URL. */
  async clickThrough(url: string | URL) {
    let page = await this.open(url);
    for (let pages = 0; pages < 5 && !page.leftFor; pages++) page = await this.submit(page);
    if (!page.leftFor) throw new Error(`${url} never sent the browser back.`);
    return page.leftFor;
  }
}

async function multipart(fields: URLSearchParams) {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  const encoded = new Response(form);
  return { headers: Object.fromEntries(encoded.headers), body: await encoded.text() };
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

function attributesOf(tag = ""): Record<string, string | undefined> {
  return Object.fromEntries(
    [...tag.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, name = "", value = ""]) => [
      name.toLowerCase(),
      value.replace(/&([#\w]+);/g, (entity, key) => ENTITIES[key] ?? entity),
    ]),
  );
}
