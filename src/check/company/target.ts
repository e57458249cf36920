import { isPlainPort } from "../../net/handshake.ts";
import { hasCode, misconfigured } from "../../protocol/errors.ts";
import { isLocalName, parseUrl } from "../../protocol/urls.ts";
import { fetchWellKnown } from "./discover.ts";
import { Probe } from "./kit/probe.ts";
import type { Run } from "./kit/visit.ts";
import type { CheckCompanyOptions, RunLimits } from "./options.ts";

export interface Contact extends Pick<Run, "target" | "probe"> {
  /** Settled. It fails if there is no document. */
  found: ReturnType<typeof fetchWellKnown>;
}

/** Asks for the well-known document. Only a `localhost` name without a scheme is ever tried again over plain HTTP. */
export async function contact({ target: text, network }: CheckCompanyOptions, limits: RunLimits): Promise<Contact> {
  const hasScheme = /^[a-z]+:\/\//i.test(text);
  async function attempt(target: URL): Promise<[Contact, unknown]> {
    const probe = new Probe(target, limits, network);
    const found = fetchWellKnown({ probe, target });
    return [{ target, probe, found }, await found.catch((error: unknown) => error)];
  }
  const [first, outcome] = await attempt(readOrigin(hasScheme ? text : `https://${text}`, text));
  const { target, probe } = first;
  if (hasScheme || !isLocalName(target.hostname) || probe.allowance.sent > 1 || !lacksTls(outcome, target))
    return first;
  await probe.close();
  return (await attempt(readOrigin(`http://${text}`, text)))[0];
}

function readOrigin(text: string, typed: string): URL {
  const url = parseUrl(text);
  const isAllowed = url?.protocol === "https:" || (url?.protocol === "http:" && isLocalName(url.hostname));
  if (!url || !isAllowed || url.username || url.password)
    throw misconfigured(`Give a domain such as shop.example, not "${typed}". Plain HTTP is only for localhost.`);
  return new URL(url.origin);
}

/** Some plain servers just hang up on a handshake. A certificate that is not trusted is none of these. */
function lacksTls(error: unknown, { port }: URL): boolean {
  if (!hasCode(error, "unreachable")) return false;
  const { code = "" } = error.cause as NodeJS.ErrnoException;
  return isPlainPort(error.cause) || code === "ECONNRESET" || (code === "ECONNREFUSED" && port === "");
}
