import { html } from "hono/html";
import { decodeJwt } from "jose";
import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { isObject } from "../../protocol/json.ts";
import { coversScopes } from "../../protocol/scopes.ts";
import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import { after, SECOND } from "../../protocol/time.ts";
import { parseJsonBody, readBody, readForm } from "../http/body.ts";
import { Cookie, withCookies } from "../http/cookies.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { NO_STORE, redirect } from "../http/responses.ts";
import { page } from "../pages/layout.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { issuePass } from "../sessions/pass.ts";
import { scopesNeeded } from "../tokens/challenges.ts";
import { cookieHash, hashOfCookie, type Joined, SESSION_COOKIE } from "./browsers.ts";

const JOIN_COOKIE = new Cookie("poppy_join", "Strict");
const CODE_SECONDS = 60;

/** A code is a hash of its cookie, so only the browser that loaded the page has what it takes to submit it. */
async function codeOf(cookie: string): Promise<string> {
  return `bc_${await sha256(cookie)}`;
}

/** 6, step 1. */
export async function showJoinPage(exchange: Exchange): Promise<Response> {
  const { store, settings, clock } = exchange.company;
  const cookie = randomSecret("pjn");
  const code = await codeOf(cookie);
  await store.browsers.issueCode(await sha256(code), after(clock(), CODE_SECONDS));
  const response = await page(settings, {
    title: "Connecting",
    headers: { "cross-origin-opener-policy": "same-origin" },
    body: html`<h1>Connecting an agent's browser</h1>
<p>This page is for personal agents. If you are a person, there is nothing to do here, and no code to give anyone.</p>
<form method="post" action="${exchange.edition.paths.join}">
<input type="hidden" name="code" value="${code}">
<div class="buttons"><button type="submit" class="primary">Continue</button></div>
</form>`,
  });
  return withCookies(response, JOIN_COOKIE.line(exchange, cookie, CODE_SECONDS));
}

/** Step 2. */
export async function authorizeJoin(exchange: Exchange): Promise<Response> {
  const { store, clock } = exchange.company;
  const bytes = await readBody(exchange, "join");
  const caller = await identifyCaller(exchange);
  const wasSignedIn = caller.account !== undefined;
  const { joinScopes } = exchange.edition.website;
  if (wasSignedIn && !coversScopes(caller.scopes, joinScopes)) throw scopesNeeded(exchange, caller, joinScopes);
  const body = parseJsonBody(exchange, bytes, "join");
  if (!isObject(body) || typeof body.code !== "string") throw invalidRequest("join", "code is missing.");

  // The JWT was verified just now.
  const sid = String(decodeJwt(exchange.request.headers.get(SESSION_HEADER) ?? "").sid);
  const joined: Joined = { pass: await issuePass(exchange, caller), sid, wasSignedIn };
  if (!(await store.browsers.authorizeCode(await sha256(body.code), joined, clock()))) {
    throw invalidRequest("join", "The code is unknown, has expired or was authorized before.");
  }
  exchange.trace.ok("join", `Authorized a browser's code, signed ${wasSignedIn ? "in" : "out"}`);
  return new Response(null, { status: 204, headers: NO_STORE });
}

/** Step 3. */
export async function finishJoin(exchange: Exchange): Promise<Response> {
  const { store, settings, clock } = exchange.company;
  const code = (await readForm(exchange, "join")).required("code");
  const joined = await store.browsers.spendCode<Joined>(await sha256(code), clock());
  const cookie = JOIN_COOKIE.read(exchange);
  if (!cookie || (await codeOf(cookie)) !== code)
    throw invalidRequest("join", "This code was not given to this browser.");
  const session = joined?.pass.caller.session;
  const endsAt = session && (await store.sessions.endOf(session.id, clock()));
  if (!joined || !endsAt) throw invalidRequest("join", "This code was not authorized, has expired or was used before.");

  const lines = await keepJoined(exchange, joined, endsAt);
  return withCookies(
    redirect(new URL(settings.website?.home ?? "/", exchange.url)),
    ...lines,
    JOIN_COOKIE.line(exchange, "", 0),
  );
}

/** Stores a join that has passed every check, and gives its `Set-Cookie` lines. */
export async function keepJoined(exchange: Exchange, joined: Joined, endsAt: number): Promise<string[]> {
  const { company, original } = exchange;
  const { store, settings, clock, login } = company;
  const { agent, session } = joined.pass.caller;
  const loggedOut = joined.wasSignedIn
    ? [...((await settings.website?.logout?.(original)) ?? []), ...(login?.end?.(exchange) ?? [])]
    : [];
  const secret = randomSecret("pbr");
  await store.browsers.joinBrowser(await hashOfCookie(secret), joined, endsAt, await cookieHash(exchange));
  exchange.trace.about({ clientId: agent.clientId, sessionId: session.id }).ok("join", "A browser joined the Session");
  return [SESSION_COOKIE.line(exchange, secret, Math.floor((endsAt - clock()) / SECOND)), ...loggedOut];
}
