import { describe, expect, test } from "vitest";
import { WEBSITE_SUITES } from "../../src/check/company/suites/website/index.ts";
import { type Defect, plantDefects, useLab } from "./planting.ts";
import { answering, type Draft, editing, partsOf, type Sent, type Spoiler } from "./proxy.ts";

const JOIN = "__Host-poppy_join";
const SESSION = "__Host-poppy_session";
const SESSION_LINE = `${SESSION}=planted; Path=/; Secure; HttpOnly; SameSite=Lax`;

const isPage = ({ method, url }: Sent) => method === "GET" && url.pathname.endsWith("/browser-session");
const isPost = ({ method, url }: Sent) => method === "POST" && url.pathname.endsWith("/browser-session");
const isAuthorize = ({ url }: Sent) => url.pathname.endsWith("/browser-session/authorize");
const isHome = ({ url, headers }: Sent) => url.pathname === "/" && headers.has("poppy-session");
const holds = ({ headers }: Sent, name: string) => headers.get("cookie")?.includes(name);
const claimsOf = ({ form }: Sent) => partsOf(form.get("assertion")).claims;

function editCookies({ headers }: Draft, edit: (line: string) => string) {
  const lines = headers.getSetCookie().map(edit).filter(Boolean);
  headers.delete("set-cookie");
  for (const line of lines) headers.append("set-cookie", line);
}

const cookies = (match: typeof isPage, from: RegExp | string, to = "") =>
  editing(match, (answer) => editCookies(answer, (line) => line.replace(from, to)));
const page = (from: RegExp | string, to: string) =>
  editing(isPage, (answer) => Object.assign(answer, { text: answer.text.replace(from, to) }));
const header = (name: string, value: string) => editing(isPage, ({ headers }) => headers.set(name, value));

/** Joins the browser although the Company refused, where `isFlaw` picks the refusal. */
const joining = (isFlaw: (answer: Draft, sent: Sent) => unknown) =>
  editing(isPost, (answer, sent) => {
    if (answer.status < 400 || !isFlaw(answer, sent)) return;
    Object.assign(answer, { status: 303, headers: new Headers({ location: "/", "set-cookie": SESSION_LINE }) });
  });
const overlooking = (reason: RegExp) => joining(({ text }) => reason.test(text));
const authorizing = (isFlaw: (answer: Draft, sent: Sent) => unknown) =>
  editing(isAuthorize, (answer, sent) => {
    if (isFlaw(answer, sent)) Object.assign(answer, { status: 204, text: "", json: undefined });
  });

/** Tells `spoiler` whether the request's code came to the same URL before. */
function withCodesSeen(spoiler: (isRepeat: boolean) => Spoiler): Spoiler {
  const seen = new Set<string>();
  return (sent, pass) => {
    const key = `${sent.url} ${sent.json?.code ?? sent.form.get("code")}`;
    const isRepeat = seen.has(key);
    seen.add(key);
    return spoiler(isRepeat)(sent, pass);
  };
}

/** Joins a Session whose first assertion differed in this claim alone. */
function anyOwner(claim: "iss" | "sub"): Spoiler {
  const owners = new Map<string, string>();
  return (sent, pass) => {
    const { session_id: id, [claim]: owner } = claimsOf(sent);
    if (isPost(sent) && !owners.has(id)) owners.set(id, owner);
    return joining(() => owners.get(id) !== owner)(sent, pass);
  };
}

const keepingCookie = editing(
  (sent) => isPost(sent) && holds(sent, SESSION),
  (answer) => editCookies(answer, (line) => (line.startsWith(SESSION) ? "" : line)),
);
let counter = 1000;

const DEFECTS: Record<string, Defect | Defect[]> = {
  "join.page": [page('name="code"', 'name="key"'), header("content-type", "text/plain")],
  "join.form": [
    page('method="post"', 'method="get"'),
    page(/action="[^"]*/, 'action="/other'),
    page('hidden" name', 'text" name'),
  ],
  "join.code-unguessable": (sent, pass) => page(/bc_[\w-]+/, `bc_${"0".repeat(40)}${counter++}`)(sent, pass),
  "join.binding-cookie": [cookies(isPage, /.*/), cookies(isPage, /=[^;]*/, "=yes")],
  "join.binding-same-site": [cookies(isPage, "Strict", "None"), cookies(isPage, "; SameSite=Strict")],
  "join.binding-host-only": cookies(isPage, "__Host-", "__Secure-"),
  "join.binding-short-lived": cookies(isPage, "Max-Age=60", "Max-Age=86400"),
  "join.not-cached": header("cache-control", "no-cache"),
  "join.not-framed": header("content-security-policy", "frame-ancestors 'self'"),
  "join.no-opener": header("cross-origin-opener-policy", "unsafe-none"),
  "join.page-harmless": editing(
    (sent) => isPage(sent) && holds(sent, SESSION),
    ({ headers }) => headers.append("set-cookie", `${SESSION}=; Max-Age=0`),
  ),

  "join.authorize": editing(isAuthorize, (answer) => Object.assign(answer, { status: 200 })),
  "join.authorize-session": authorizing(({ text }) => /not signed|signature/.test(text)),
  "join.authorize-token": authorizing(({ status }) => status === 401),
  "join.authorize-unknown": authorizing(({ text }) => /code is unknown/.test(text)),
  "join.authorize-once": withCodesSeen((isRepeat) => authorizing(() => isRepeat)),
  "join.scope-offered": editing(/well-known\/oauth/, ({ json }) => {
    json.scopes_supported = json.scopes_supported?.filter((scope: string) => scope !== "poppy:browser-sign-in");
  }),
  "join.signed-in": answering(
    (sent) => isAuthorize(sent) && sent.headers.has("authorization"),
    () => Response.json({ error: "invalid_token" }, { status: 401 }),
  ),
  "join.scope-needed": [
    authorizing(({ status }) => status === 403),
    editing(isAuthorize, ({ headers }) => headers.set("www-authenticate", 'DPoP error="insufficient_scope"')),
  ],
  "join.scope-fallback": withCodesSeen((isRepeat) =>
    answering(
      (sent) => isAuthorize(sent) && isRepeat,
      () => Response.json({ error: "invalid_request" }, { status: 400 }),
    ),
  ),

  "join.redirect": editing(isPost, ({ headers }) => headers.set("location", "https://elsewhere.invalid/")),
  "join.session-cookie": [
    cookies(isPost, /^__Host-poppy_session.*/),
    editing(isPage, ({ headers }) => headers.append("set-cookie", SESSION_LINE)),
  ],
  "join.session-cookie-reach": cookies(isPost, "Path=/", "Path=/poppy"),
  "join.session-cookie-guarded": cookies(isPost, "; HttpOnly"),
  "join.binding-cleared": cookies(isPost, /^__Host-poppy_join.*/),
  "join.submit-cookie": [
    joining((_, sent) => !holds(sent, JOIN)),
    editing(isPost, ({ status, headers }) => status === 400 && headers.append("set-cookie", SESSION_LINE)),
  ],
  "join.submit-match": joining(({ text }, sent) => holds(sent, JOIN) && /not given to this browser/.test(text)),
  "join.submit-authorized": overlooking(/was not authorized/),
  "join.submit-once": withCodesSeen((isRepeat) => joining(() => isRepeat)),
  "join.submit-spends": answering(
    (sent) => isPost(sent) && !holds(sent, JOIN),
    () => new Response("No cookie", { status: 400 }),
  ),
  "join.rejoin": keepingCookie,
  "join.fetched-page": answering(isHome, () => new Response("No robots", { status: 403 })),
  "join.fetched-page-refusal": editing(isHome, (answer) => {
    if (answer.status === 400) Object.assign(answer, { status: 403, json: { error: "forbidden" } });
  }),

  "join.assertion": [
    editing(isPost, (answer) => Object.assign(answer, { status: 307 })),
    editing(isPost, ({ headers }) => headers.set("location", "/")),
  ],
  "join.assertion-cookie": cookies(isPost, /.*/),
  "join.assertion-cookie-secure": cookies(isPost, "; Secure"),
  "join.assertion-cookie-http-only": cookies(isPost, "; HttpOnly"),
  "join.assertion-cookie-same-site": cookies(isPost, "Lax", "Strict"),
  "join.assertion-no-cookie": editing(isPost, ({ text, headers }) => {
    if (/return_to must/.test(text)) headers.append("set-cookie", SESSION_LINE);
  }),
  "join.assertion-rejoin": keepingCookie,
  "join.assertion-signature": [overlooking(/signature is wrong/), overlooking(/alg must|not one JWT/)],
  "join.assertion-type": overlooking(/typ must/),
  "join.assertion-not-a-grant": editing(/token$/, (answer) => {
    if (/typ must/.test(answer.text)) Object.assign(answer, { status: 200, json: { access_token: "planted" } });
  }),
  "join.assertion-audience": overlooking(/aud must/),
  "join.assertion-expiry": overlooking(/has expired/),
  "join.assertion-lifetime": overlooking(/over 60 seconds/),
  "join.assertion-replay": overlooking(/jti was used/),
  "join.assertion-session": overlooking(/Session has ended/),
  "join.assertion-user": anyOwner("sub"),
  "join.assertion-client": anyOwner("iss"),
  "join.assertion-return-to": joining((_, sent) => claimsOf(sent).return_to.startsWith(`https://${sent.url.hostname}`)),
  "join.assertion-return-https": joining((_, sent) => claimsOf(sent).return_to.startsWith("http:")),
  "join.assertion-in-url": (sent, pass) => {
    if (!sent.url.searchParams.has("assertion")) return pass();
    const headers = new Headers({ "content-type": "application/x-www-form-urlencoded" });
    return pass({ method: "POST", headers, body: sent.url.searchParams.toString() });
  },
};

const lab = useLab();
plantDefects(WEBSITE_SUITES, DEFECTS, lab);

describe("a Company that differs where the text allows it", () => {
  const unpassed = async (spoil: Spoiler) =>
    (await lab.check({ only: ["join"], versions: ["1.0", "0.1"] }, spoil)).checks.filter((it) => it.status !== "pass");

  test("passes with a balancer's cookie on every answer, and X-Frame-Options in place of a policy", async () => {
    const spoil = editing(/./, ({ headers }) => {
      headers.append("set-cookie", "balancer=b7; Path=/");
      headers.delete("content-security-policy");
      headers.set("x-frame-options", "DENY");
    });
    expect(await unpassed(spoil)).toEqual([]);
  });

  test("gets one finding for each version if its endpoint is broken, and skips for the rest", async () => {
    const results = await unpassed(answering(/browser-session$/, () => new Response("Down", { status: 500 })));
    const failed = results.filter(({ status }) => status !== "skip").map(({ id }) => id);
    expect(failed).toEqual(["join.page", "join.assertion@0.1"]);
  });
});
