import { parse } from "node-html-parser";
import { nameOf } from "../../../../net/network.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe } from "../../kit/answers.ts";
import { firstForm } from "../../kit/browser.ts";
import type { Visit } from "../../kit/visit.ts";
import { cookieLines, isAmong, isRemoval, namesOf, needHttps, type SetCookie } from "./cookies.ts";
import { firstPage, joinEndpoint, newPage, sessionCookies, soundJoin } from "./joining.ts";

/** The text gives no numbers, so these are generous. */
const MIN_VARYING_CHARACTERS = 11;
const MAX_COOKIE_SECONDS = 15 * 60;

/** Among several cookies of step 1, the join cookie is one that step 3 clears. */
async function expectJoinCookie(visit: Visit, holds: (cookie: SetCookie) => unknown, lack: string): Promise<void> {
  const { cookies } = await firstPage(visit);
  if (cookies.length === 0) skip("It needs the join cookie, which the page did not set.");
  const removed = cookies.length > 1 ? cookieLines((await soundJoin(visit)).finished).filter(isRemoval) : [];
  const cleared = cookies.filter((cookie) => isAmong(removed, cookie));
  const candidates = cleared.length > 0 ? cleared : cookies;
  demand(candidates.some(holds), `The join cookie ${namesOf(candidates)} ${lack}.`);
}

async function headerOf(visit: Visit, name: string): Promise<string | undefined> {
  return (await firstPage(visit)).answer.headers.get(name)?.toLowerCase();
}

/** 6, step 1. */
export const PAGE_CHECKS: readonly Check[] = [
  {
    id: "join.page",
    title: "The browser-session endpoint gives an HTML page with a form that holds a code.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: "Answer a GET with 200 and a text/html page whose form has a field named code.",
    async run(visit) {
      const { answer } = await firstPage.judged(visit);
      const type = answer.headers.get("content-type") ?? undefined;
      demand(/^(text\/html|application\/xhtml\+xml)\s*(;|$)/i.test(type ?? ""), `The page's type is ${quote(type)}.`);
    },
  },
  {
    id: "join.form",
    title: "The form posts its code, in a hidden field, to the endpoint.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: 'Give the form method="post" and the endpoint as its action, and give the code type="hidden".',
    async run(visit) {
      const { answer } = await firstPage(visit);
      const { method, url = answer.url } = firstForm(answer) ?? {};
      demand(method === "POST", `The form's method is ${quote(method)}.`);
      demand(nameOf(url) === nameOf(joinEndpoint(visit)), `The form posts to ${nameOf(url)}.`);
      const type = parse(answer.text).querySelector('form [name="code"]')?.getAttribute("type");
      demand(type?.toLowerCase() === "hidden", `The type of the code's field is ${quote(type)}.`);
    },
  },
  {
    id: "join.code-unguessable",
    title: "Each load of the page gets a code that cannot be told from the others.",
    level: "error",
    requirements: ["1.0/6-g"],
    versions: JWT_VERSIONS,
    fix: "Make each code from at least 128 random bits.",
    async run(visit) {
      const codes = (await Promise.all([firstPage(visit), newPage(visit), newPage(visit)])).map(({ code }) => code);
      demand(new Set(codes).size === codes.length, "Two browsers were given the same code.");
      const varying = [...(codes[0] ?? "")].filter((char, place) => codes.some((code) => code[place] !== char)).length;
      demand(varying >= MIN_VARYING_CHARACTERS, `Three codes differed in only ${varying} of their characters.`);
    },
  },
  {
    id: "join.binding-cookie",
    title: "The page sets a cookie that ties its code to the browser.",
    level: "error",
    requirements: ["1.0/6-h"],
    versions: JWT_VERSIONS,
    fix: "Set a cookie with a new random value in the same response as the form.",
    async run(visit) {
      const [{ answer, cookies }, other] = await Promise.all([firstPage(visit), newPage(visit)]);
      demand(cookies.length > 0, `${describe(answer)} and set no cookie.`);
      const isOwn = cookies.some(({ value }) => other.cookies.every((cookie) => cookie.value !== value));
      demand(isOwn, `Two browsers were given the same value of ${namesOf(cookies)}.`);
    },
  },
  {
    id: "join.binding-same-site",
    title: "The join cookie does not go with a form that another site submits.",
    level: "error",
    requirements: ["1.0/6-i"],
    versions: JWT_VERSIONS,
    fix: "Give the join cookie SameSite=Strict. With no SameSite, some browsers send it.",
    run: (visit) =>
      expectJoinCookie(
        visit,
        ({ attributes }) => ["strict", "lax"].includes(attributes.get("samesite") ?? ""),
        "has neither SameSite=Strict nor SameSite=Lax",
      ),
  },
  {
    id: "join.binding-host-only",
    title: "No other host of the domain can set the join cookie.",
    level: "error",
    requirements: ["1.0/6-j"],
    versions: JWT_VERSIONS,
    fix: "Begin the join cookie's name with __Host-, and give it Secure, Path=/ and no Domain.",
    run(visit) {
      needHttps(joinEndpoint(visit));
      const isHostOnly = ({ name, attributes: has }: SetCookie): boolean =>
        name.startsWith("__Host-") && has.has("secure") && has.get("path") === "/" && !has.get("domain");
      return expectJoinCookie(visit, isHostOnly, "is not a __Host- cookie with Secure, Path=/ and no Domain");
    },
  },
  {
    id: "join.binding-short-lived",
    title: "The join cookie is short-lived.",
    level: "warning",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Give the join cookie Max-Age=60.",
    run: (visit) =>
      expectJoinCookie(visit, ({ seconds }) => seconds <= MAX_COOKIE_SECONDS, "can last for more than 15 minutes"),
  },
  {
    id: "join.not-cached",
    title: "No cache may store the page.",
    level: "error",
    requirements: ["1.0/6-k"],
    versions: JWT_VERSIONS,
    fix: "Send Cache-Control: no-store with the page.",
    async run(visit) {
      const control = await headerOf(visit, "cache-control");
      demand(/(^|,)\s*no-store\s*(,|$)/.test(control ?? ""), `The page's Cache-Control is ${quote(control)}.`);
    },
  },
  {
    id: "join.not-framed",
    title: "No other page may frame the page.",
    level: "error",
    requirements: ["1.0/6-l"],
    versions: JWT_VERSIONS,
    fix: "Send Content-Security-Policy: frame-ancestors 'none' with the page.",
    async run(visit) {
      const policy = (await headerOf(visit, "content-security-policy")) ?? "";
      const directives = policy.split(/[;,]/).map((directive) => directive.trim().split(/\s+/).join(" "));
      const stated = directives.filter((directive) => /^frame-ancestors( |$)/.test(directive));
      // A browser ignores X-Frame-Options beside frame-ancestors.
      const isDenied =
        stated.length > 0
          ? stated.some((directive) => /^frame-ancestors( 'none')?$/.test(directive))
          : /\bdeny\b/.test((await headerOf(visit, "x-frame-options")) ?? "");
      demand(isDenied, `The page may be framed: its frame-ancestors is ${quote(stated[0])}.`);
    },
  },
  {
    id: "join.no-opener",
    title: "The page that opened it keeps no reference to the page's window.",
    level: "error",
    requirements: ["1.0/6-m"],
    versions: JWT_VERSIONS,
    fix: "Send Cross-Origin-Opener-Policy: same-origin with the page.",
    async run(visit) {
      const policy = await headerOf(visit, "cross-origin-opener-policy");
      const isCut = /^(same-origin|(same-origin|noopener)-allow-popups)\s*(;|$)/.test(policy ?? "");
      demand(isCut, `The page's Cross-Origin-Opener-Policy is ${quote(policy)}.`);
    },
  },
  {
    id: "join.page-harmless",
    title: "Loading the page leaves a joined browser's cookie alone.",
    level: "error",
    requirements: ["1.0/6-n"],
    versions: JWT_VERSIONS,
    fix: "In step 1, set the join cookie and change nothing else. Any site can make a browser load that page.",
    async run(visit) {
      const held = await sessionCookies(visit);
      const changed = cookieLines((await newPage(visit, held)).answer).filter((line) =>
        held.some(({ name, value }) => line.name === name && (isRemoval(line) || line.value !== value)),
      );
      demand(changed.length === 0, `Loading the page changed or removed the cookie ${namesOf(changed)}.`);
    },
  },
];
