import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure's platform services. The address is in public space, but each machine there reaches its own host by it. */
const AZURE_HOST = "168.63.129.16";
/** As a socket gives it. Each request to a Company has one, and it needs no parsing. */
const PLAIN_IPV4 = /^(?:::ffff:)?((?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))$/;

/** Whether an IP address is on the public internet. Anything that does not parse is not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === "ipv6") {
    // An IPv6-only host reaches IPv4 through this prefix (RFC 6052), so the address inside decides.
    if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join("."));
    if (!address.match(GLOBAL_IPV6)) return false;
  }
  return address.range() === "unicast" && address.toString() !== AZURE_HOST;
}

/** The address in a URL's `hostname`, if it is one. The URL parser has already made decimal and hex forms dotted. */
export function addressIn(hostname: string): string | undefined {
  if (hostname.startsWith("[")) return hostname.slice(1, -1);
  return /^[\d.]+$/.test(hostname) ? hostname : undefined;
}

/** What one caller can be assumed to control: an IPv4 address, or an IPv6 /64. */
export function networkOf(text: string): string | undefined {
  const plain = PLAIN_IPV4.exec(text)?.[1];
  if (plain) return plain;
  if (!ipaddr.isValid(text)) return undefined;
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}
