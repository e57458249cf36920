import { base64url } from "jose";
import { MINUTE } from "../../protocol/time.ts";
import type { Parameters } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Account } from "../sign-in-options.ts";

const TICKET_LIFETIME = 15 * MINUTE;

/**
 * The hidden field of a form. It says what the form is about, and proves that we showed it to this account, which
 * is what another site cannot forge.
 */
export async function issueTicket(
  { company }: Exchange,
  form: string,
  account: Account,
  subject: string,
): Promise<string> {
  const body = `${base64url.encode(subject)}.${company.clock() + TICKET_LIFETIME}`;
  return `${body}.${await company.keyring.sign(`${form} form of ${account.id}`, body)}`;
}

export function isCrossSite({ request, url }: Exchange): boolean {
  // A site-wide Referrer-Policy of no-referrer makes a browser send "null" for its own forms.
  const sender = request.headers.get("origin") ?? "null";
  // A sibling host can make it do the same, and a Lax cookie goes with that host's forms.
  const site = request.headers.get("sec-fetch-site");
  return (sender !== "null" && sender !== url.origin) || site === "cross-site" || site === "same-site";
}

export async function readTicket(
  exchange: Exchange,
  form: string,
  account: Account | undefined,
  fields: Parameters,
): Promise<{ account: Account; subject: string }> {
  const { company } = exchange;
  const refuse = (description: string): ProtocolError =>
    new ProtocolError("consent", 403, "invalid_request", description);
  if (isCrossSite(exchange)) throw refuse("This form was sent from another site.");
  if (!account) throw refuse("You are no longer logged in.");

  const [subject = "", expiresAt = "", ...rest] = (fields.optional("ticket") ?? "").split(".");
  if (!(await company.keyring.verify(`${form} form of ${account.id}`, `${subject}.${expiresAt}`, rest.join(".")))) {
    throw refuse("This form was not made for the account that you are logged in to.");
  }
  if (Number(expiresAt) < company.clock()) throw refuse("This page was open for too long.");
  return { account, subject: new TextDecoder("utf-8", { ignoreBOM: true }).decode(base64url.decode(subject)) };
}
