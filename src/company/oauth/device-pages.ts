import { html } from "hono/html";
import type { Client } from "../clients/metadata.ts";
import { readForm } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Login } from "../login/login.ts";
import { consentPage, grantedScopes } from "../pages/consent.ts";
import { noticePage, page } from "../pages/layout.ts";
import { issueTicket, readTicket } from "../pages/tickets.ts";
import type { Settings } from "../settings.ts";
import { findNamedClient } from "./authorization-request.ts";
import type { DeviceRequest } from "./device-grant.ts";
import { guess } from "./guesses.ts";
import { spellUserCode } from "./short-codes.ts";
import { checkMaySignIn } from "./sign-in-rules.ts";
import { hashOf } from "./tokens.ts";

/** The pending sign-in with this user code. */
export async function findDeviceRequest(
  exchange: Exchange,
  typed: string,
): Promise<(DeviceRequest & { hash: string; client: Client }) | undefined> {
  const { store, clock } = exchange.company;
  const found = await guess(exchange, async () => {
    const row = await store.signIns.findSignIn<DeviceRequest>("user_code", await hashOf("user", spellUserCode(typed)));
    return row?.state === "pending" && row.expiresAt > clock() ? row : undefined;
  });
  if (!found) return undefined;
  const client = await findNamedClient(exchange, found.clientId);
  await checkMaySignIn(exchange, client, "device");
  return { ...found.content, hash: found.hash, client };
}

/** 4.3: opening the link approves nothing, and the consent page is always shown. */
export async function showDevicePage(exchange: Exchange, login: Login): Promise<Response> {
  const { settings } = exchange.company;
  const typed = exchange.url.searchParams.get("user_code");
  const request = typed ? await findDeviceRequest(exchange, typed) : undefined;
  if (!typed || !request) return codePage(settings, typed ?? "");

  const agent = request.client.identity;
  const account = await login.current(exchange);
  if (!account) return login.start(exchange, agent);
  const userCode = spellUserCode(typed);
  const ticket = await issueTicket(exchange, "device", account, userCode);
  return consentPage(exchange, {
    agent,
    account,
    scopes: request.scopes,
    userCode,
    action: settings.paths.deviceConsent,
    ticket,
  });
}

export async function takeUserCode(exchange: Exchange): Promise<Response> {
  const { origin, paths } = exchange.company.settings;
  const user_code = (await readForm(exchange, "device")).optional("user_code")?.slice(0, 64) ?? "";
  return redirect(`${origin}${paths.device}?${new URLSearchParams({ user_code })}`);
}

export async function takeDeviceConsent(exchange: Exchange, login: Login): Promise<Response> {
  const { store, settings, clock } = exchange.company;
  const form = await readForm(exchange, "device");
  const { account, subject: userCode } = await readTicket(exchange, "device", await login.current(exchange), form);
  const over = new ProtocolError(
    "device",
    409,
    "invalid_request",
    "This sign-in has expired, or has been answered already.",
  );
  const request = await findDeviceRequest(exchange, userCode);
  if (!request) throw over;

  const { clientId, name: clientName, domain } = request.client.identity;
  const scopes = grantedScopes(settings, form, request.scopes);
  const consent =
    scopes.length > 0 ? { clientId, clientName, account: account.id, scopes, resources: request.resources } : undefined;
  if (!(await store.signIns.decideSignIn(request.hash, consent, clock()))) throw over;
  exchange.trace = exchange.trace.about({ signIn: { clientId, account: account.id } });
  exchange.trace[consent ? "ok" : "refused"](
    "consent",
    consent ? `The customer allowed ${scopes.join(" ")}` : "The User declined.",
    { scopes },
  );
  return consent
    ? noticePage(settings, `${domain} is connected`, "You can close this page and go back to your agent.")
    : noticePage(settings, "Nothing was shared", "You declined. You can close this page.");
}

function codePage(settings: Settings, typed: string): Promise<Response> {
  const problem = html`<p id="problem" class="note" role="alert">That code is wrong, or has expired or been used.</p>`;
  return page(settings, {
    title: "Connect an agent",
    status: typed ? 400 : 200,
    body: html`<h1>Connect an agent to ${settings.name}</h1>
<p>Enter the code that your agent shows. Never enter one that someone else sent you.</p>
${typed ? problem : ""}
<form method="post" action="${settings.paths.device}">
<label class="field">Code <input name="user_code" value="${typed.slice(0, 64)}" placeholder="XXXX-XXXX" required autofocus
autocomplete="off" autocapitalize="characters" spellcheck="false" ${typed ? html`aria-describedby="problem"` : ""}></label>
<div class="buttons"><button type="submit" class="primary">Continue</button></div>
</form>`,
  });
}
