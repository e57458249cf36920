import { z } from "zod";
import { isWithin, parseUrl } from "../../../protocol/urls.ts";
import { admit, verifying } from "../../clients/verification.ts";
import type { Context } from "../../context.ts";
import { readForm } from "../../http/body.ts";
import { withCookies } from "../../http/cookies.ts";
import { Unverified } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { redirect } from "../../http/responses.ts";
import { issuePass, type Pass, signedOut } from "../../sessions/pass.ts";
import { servedOrigins } from "../../settings/origins.ts";
import type { Settings } from "../../settings.ts";
import type { JoinFormat } from "../../website/format.ts";
import { keepJoined } from "../../website/join.ts";
import { readAssertion, spendAssertion, userClaims } from "./assertions.ts";
import { callerIn } from "./callers.ts";
import type { Draft } from "./draft.ts";
import { findOwnSession } from "./sessions.ts";

const FAILURE = { step: "join", status: 400, code: "invalid_request" } as const;
const FORMAT = {
  name: "The browser assertion",
  type: "poppy-browser+jwt",
  claims: userClaims.and(z.object({ session_id: z.string(), return_to: z.string() })),
  maxSeconds: 60,
};

/** 5. */
export function browserJoin(draft: Draft): JoinFormat {
  return {
    take: (exchange) => verifying(exchange, FAILURE, () => join(draft, exchange)),
    currentPass,
    signOut: ({ store }, { caller }) => store.sessionTokens.signOutSession(caller.session.id),
  };
}

async function join(draft: Draft, exchange: Exchange): Promise<Response> {
  const { company, edition, request, source } = exchange;
  const { settings, clients } = company;
  const form = await readForm(exchange, "join");
  const audience = settings.origin + edition.paths.join;
  const jwt = readAssertion(exchange, form.optional("assertion"), { ...FORMAT, audience });
  const { iss: clientId, sub: userId, session_id: id, return_to } = jwt.claims;
  const destination = readDestination(settings, return_to);
  const client = await clients.find(clientId, source);
  await clients.checkSignature(client, jwt, source);
  await admit(exchange, client.identity);
  const session = await findOwnSession(draft, company, { id, clientId, userId });
  await spendAssertion(exchange, jwt);

  exchange.extensions = edition.extensionsOf(request, client);
  // The cookie outranks every other, even while its Session is signed out.
  const joined = { pass: await issuePass(exchange, callerIn(session, client)), sid: id, wasSignedIn: true };
  return withCookies(redirect(destination), ...(await keepJoined(exchange, joined, session.expiresAt)));
}

/** The assertion does not say whose document it followed, so every domain that serves one will do. */
function readDestination(settings: Settings, returnTo: string): URL {
  const url = parseUrl(returnTo);
  const isUnder = (own: URL): boolean =>
    url?.protocol === own.protocol && url.port === own.port && isWithin(url.hostname, own.hostname);
  if (url && !url.username && !url.password && servedOrigins(settings).some((own) => isUnder(new URL(own)))) return url;
  throw new Unverified(`${FORMAT.name}'s return_to must be an HTTPS URL on ${settings.domain} or a subdomain of it.`);
}

async function currentPass({ store, settings, clock }: Context, pass: Pass): Promise<Pass> {
  const { grant, account } = (await store.sessionTokens.findSession(pass.caller.session.id, clock())) ?? {};
  // A sign-in that named only some services does not cover the website.
  if (!grant || !(grant.resources?.includes(settings.origin) ?? true))
    return { ...pass, caller: signedOut(pass.caller) };
  return { ...pass, caller: { ...pass.caller, account, scopes: grant.scopes }, grantId: grant.id };
}
