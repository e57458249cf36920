import { type HTMLElement, parse } from "node-html-parser";
import { isRedirect, nameOf } from "../../../net/network.ts";
import { isWithin, parseUrl } from "../../../protocol/urls.ts";
import { demand } from "../../verdicts.ts";
import type { Answer } from "./answers.ts";
import type { Fields } from "./oauth.ts";
import type { Probe, ProbeRequest } from "./probe.ts";

const MAX_REDIRECTS = 10;
const MAX_PAGE_BYTES = 500_000;

export interface Form {
  url: URL;
  method: string;
  isMultipart: boolean;
  fields: URLSearchParams;
}

/** Where the browser came to rest. */
export interface Page extends Answer {
  /** Set if it was sent to a URL that it must stop at. */
  leftFor?: URL;
}

export type CookieJar = Map<string, { host: string; isShared: boolean; pair: string }>;

/** A browser without scripts. It keeps cookies, follows redirects and submits forms. */
export class Browser {
  readonly #probe: Probe;
  readonly #stopsAt: (url: URL) => boolean;
  readonly #cookies: CookieJar;

  constructor(probe: Probe, stopsAt: (url: URL) => boolean = () => false, cookies: CookieJar = new Map()) {
    this.#cookies = cookies;
    this.#probe = probe;
    this.#stopsAt = stopsAt;
  }

  /** One exchange, with no redirect followed. */
  async fetch(request: ProbeRequest): Promise<Answer> {
    const { hostname } = this.#probe.policy.check(request.url);
    const cookie = [...this.#cookies.values()]
      .filter(({ host, isShared }) => (isShared ? isWithin(hostname, host) : hostname === host))
      .map(({ pair }) => pair)
      .join("; ");
    const headers = { accept: "text/html", cookie: cookie || undefined, ...request.headers };
    const answer = await this.#probe.send({ budget: { maxBytes: MAX_PAGE_BYTES }, ...request, headers });
    for (const line of answer.headers.getSetCookie()) this.#keep(line, hostname);
    return answer;
  }

  async open(request: ProbeRequest): Promise<Page> {
    let answer = await this.fetch(request);
    for (let hops = 0; isRedirect(answer); hops++) {
      const url = parseUrl(answer.headers.get("location") ?? "", answer.url);
      demand(url && hops < MAX_REDIRECTS, `${nameOf(answer.url)} redirects without end, or to no URL.`);
      if (this.#stopsAt(url)) return { ...answer, leftFor: url };
      answer = await this.fetch({ url });
    }
    return answer;
  }

  /** Submits the page's first form with its first button. */
  submit(page: Answer, changes: Fields = {}): Promise<Page> {
    return this.open(submission(page, changes));
  }

  #keep(line: string, hostname: string): void {
    const pair = line.split(";")[0]?.trim() ?? "";
    const attribute = (name: string): string | undefined => new RegExp(`;\\s*${name}=([^;]*)`, "i").exec(line)?.[1];
    const domain = attribute("domain")?.trim().replace(/^\./, "").toLowerCase();
    if (domain && !isWithin(hostname, domain)) return;
    const key = `${domain ?? hostname} ${pair.split("=")[0]}`;
    const maxAge = attribute("max-age");
    if (maxAge ? Number(maxAge) <= 0 : Date.parse(attribute("expires") ?? "") < Date.now()) this.#cookies.delete(key);
    else this.#cookies.set(key, { host: domain ?? hostname, isShared: !!domain, pair });
  }
}

/** The request that the page's first form sends. `changes` replaces fields, and `undefined` removes one. */
export function submission(page: Answer, changes: Fields = {}): ProbeRequest {
  const form = firstForm(page);
  demand(form, `${nameOf(page.url)} answered ${page.status} with no form to submit.`);
  const { url, method, isMultipart, fields } = form;
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) fields.delete(name);
    else fields.set(name, value);
  }
  if (method !== "POST") return { url: Object.assign(url, { search: fields.toString() }) };
  const { type, body } = isMultipart
    ? multipart(fields)
    : { type: "application/x-www-form-urlencoded", body: fields.toString() };
  return { url, method, headers: { origin: page.url.origin, "content-type": type }, body };
}

/** React's server actions take a form in no other way. */
function multipart(fields: URLSearchParams): { type: string; body: string } {
  const boundary = crypto.randomUUID();
  const parts = [...fields].map(([name, value]) => {
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${value}\r\n`;
  });
  return { type: `multipart/form-data; boundary=${boundary}`, body: `${parts.join("")}--${boundary}--\r\n` };
}

export function firstForm({ text, url: base }: Answer): Form | undefined {
  const form = parse(text).querySelector("form");
  const url = form && parseUrl(form.getAttribute("action") ?? "", base);
  if (!form || !url) return undefined;
  const controls = form.querySelectorAll("input, button").filter((control) => !control.hasAttribute("disabled"));
  const pressed = controls.find((control) => typeOf(control) === "submit");
  const fields = new URLSearchParams();
  for (const control of controls) {
    const [type, name] = [typeOf(control), control.getAttribute("name")];
    const isChoice = type === "checkbox" || type === "radio";
    const isSent = isChoice
      ? control.hasAttribute("checked")
      : control === pressed || !/^(submit|button|reset)$/.test(type);
    if (name && isSent) fields.append(name, control.getAttribute("value") ?? (isChoice ? "on" : ""));
  }
  const isMultipart = form.getAttribute("enctype")?.toLowerCase() === "multipart/form-data";
  return { url, method: form.getAttribute("method")?.toUpperCase() ?? "GET", isMultipart, fields };
}

function typeOf(control: HTMLElement): string {
  return control.getAttribute("type")?.toLowerCase() ?? (control.tagName === "BUTTON" ? "submit" : "text");
}
