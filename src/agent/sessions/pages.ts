import { isRedirect, nameOf, type Reply } from "../../net/network.ts";
import { nextHop } from "../../net/redirects.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { SECOND } from "../../protocol/time.ts";
import { isWithin, parseUrl } from "../../protocol/urls.ts";
import type { Page } from "../api.ts";
import type { Link } from "../link.ts";
import { leaveSession, sessionHeaders } from "./headers.ts";
import { Patience } from "./patience.ts";
import { readApiReply, withoutSecrets } from "./replies.ts";

const MAX_REDIRECTS = 10;
const ACCEPT = { accept: "text/html, text/*;q=0.9, */*;q=0.5" };

/** 5.2: a page of the Company's website, without a browser. It is always signed out. */
export async function fetchPage(link: Link, target: string): Promise<Page> {
  const { dialect, document, domain } = link.company;
  if (dialect.website.pagesNeedJoin && document.web?.browser_session_endpoint) {
    const message = `In version ${dialect.version} only a browser that has joined may read ${domain}. Use join.`;
    throw new PapaverError("invalid_argument", message);
  }
  const patience = new Patience(link.agent.settings.limits);
  let reply = await getPage(link, firstUrl(link, target), patience);
  for (let hops = 0; isRedirect(reply); hops++) {
    reply = await getPage(link, nextHop(reply, hops, MAX_REDIRECTS), patience);
  }
  const { url, status, headers, text } = reply;
  return { url: url.href, status, contentType: headers.get("content-type") ?? undefined, text };
}

function firstUrl({ company }: Link, target: string): URL {
  const url = typeof target === "string" ? parseUrl(target, company.origin) : undefined;
  if (url && isWithin(url.hostname, new URL(company.origin).hostname)) return url;
  throw new PapaverError("invalid_argument", `${nameOf(String(target))} is not a page of ${company.domain}.`);
}

/** The header goes to exactly the Company's host, and not to its documents or OAuth endpoints. */
function takesHeader({ company }: Link, url: URL): boolean {
  const { origin, document, issuer, dialect } = company;
  if (!dialect.website.pagesInSession) return false;
  const others = [
    ...(document.apis ?? []).filter(({ type }) => type === "openapi").map((api) => api.url),
    ...Object.values(document.supported_versions),
    ...Object.entries(issuer ?? {}).flatMap(([name, value]) => (name.endsWith("_endpoint") ? [value] : [])),
  ].map((other) => parseUrl(String(other)));
  const isOther = others.some((other) => other?.origin === url.origin && other.pathname === url.pathname);
  return url.origin === origin && !url.pathname.startsWith("/.well-known/") && !isOther;
}

async function getPage(link: Link, url: URL, patience: Patience): Promise<Reply> {
  const { holds, settings } = link.agent;
  const holdKey = `${link.userId} GET ${url.href}`;
  let inSession = takesHeader(link, url);
  let isNewSession = false;
  for (;;) {
    const held = await holds.waitOut(holdKey, patience);
    if (held) return waitPage(url, held);
    const { reply, sid } = await send(link, url, inSession);
    const retryAfter = holds.note(holdKey, reply);
    const error = reply.status === 400 && readApiReply(reply, settings.limits.jsonDepth, []).members.error;
    // 5.6: this is the only time that the header may be left out.
    if (sid && error === "invalid_session") inSession = false;
    else if (sid && error === "session_ended" && !isNewSession) {
      isNewSession = true;
      await leaveSession(link, sid);
    } else if (retryAfter === undefined || !(await patience.wait(retryAfter))) return reply;
  }
}

async function send(link: Link, url: URL, inSession: boolean): Promise<{ reply: Reply; sid: string | undefined }> {
  const { agent, company, trace } = link;
  const request = { method: "GET", url: url.href, service: company.origin, headers: ACCEPT };
  const session = inSession ? await sessionHeaders(link, request) : undefined;
  const reply = await agent.network.send({ url, headers: session?.headers ?? ACCEPT }, agent.settings.budgets.api);
  const { status } = reply;
  trace[status < 400 ? "ok" : "refused"]("call", `GET ${nameOf(url)} answered ${status}`, { status });
  return { reply: { ...reply, text: withoutSecrets(reply.text, session?.secrets ?? []) }, sid: session?.sid };
}

/** 5.6: stands for the answer that asked us to wait, since the request may not be sent yet. */
function waitPage(url: URL, milliseconds: number): Reply {
  const text = `The Company asked for a wait of ${Math.ceil(milliseconds / SECOND)} s more.`;
  return { url, status: 429, headers: new Headers({ "content-type": "text/plain" }), text };
}
