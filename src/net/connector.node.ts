import { promises as dns, type LookupAddress } from "node:dns";
import { existsSync, readFileSync } from "node:fs";
import type { LookupFunction } from "node:net";
import tls from "node:tls";
import { buildConnector } from "undici";
import { authorityCertificatePath } from "../local/home.ts";
import { hasCode, PapaverError } from "../protocol/errors.ts";
import { printable } from "../protocol/text.ts";
import { isPublicAddress } from "./addresses.ts";
import { whyNotConnected } from "./handshake.ts";
import type { UrlPolicy } from "./policy.ts";

const LOOPBACK: LookupAddress[] = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];

/** The two steps that touch the network. Tests stand in for them. */
export interface Sockets {
  resolve(hostname: string): Promise<LookupAddress[]>;
  dialer(options: { lookup: LookupFunction; ca?: string[] }): buildConnector.connector;
}

const realSockets: Sockets = {
  resolve: (hostname) => dns.lookup(hostname, { all: true }),
  dialer: (options) => buildConnector({ ...options, allowH2: false }),
};

/**
 * Checks addresses as the socket looks them up, so the address that was checked is the one that is dialled, however
 * the name's records change. A failure here also proves that nothing was sent.
 */
export function guardedConnector(policy: UrlPolicy, sockets: Sockets = realSockets): buildConnector.connector {
  async function resolve(hostname: string): Promise<LookupAddress[]> {
    if (policy.isLocal(hostname)) return LOOPBACK;
    const found = await sockets.resolve(hostname);
    if (found.length === 0) throw new Error("the name has no address");
    if (policy.isExempt(hostname) || found.every(({ address }) => isPublicAddress(address))) return found;
    throw new PapaverError("url_refused", `${hostname} resolves to a private address.`);
  }

  const lookup: LookupFunction = (hostname, options, done) => {
    resolve(hostname).then(
      (found) => (options.all ? done(null, found) : done(null, found[0]?.address ?? "", found[0]?.family)),
      (error) => done(error, ""),
    );
  };
  const dial = sockets.dialer({ lookup });

  return (target, done) => {
    // The local authority may be made after this process starts, so it is read for each connection.
    const isLocalTls = target.protocol === "https:" && policy.isLocal(target.hostname);
    (isLocalTls ? sockets.dialer({ lookup, ca: localAuthorities() }) : dial)(target, (cause, socket) => {
      if (!cause) return done(null, socket);
      if (hasCode(cause, "url_refused")) return done(cause, null);
      const reason = printable(whyNotConnected(cause instanceof AggregateError ? cause.errors[0] : cause));
      done(new PapaverError("unreachable", `Could not connect to ${target.hostname}: ${reason}`, { cause }), null);
    });
  };
}

function localAuthorities(): string[] {
  const path = authorityCertificatePath();
  return [...tls.getCACertificates("extra"), ...(existsSync(path) ? [readFileSync(path, "utf8")] : [])];
}
