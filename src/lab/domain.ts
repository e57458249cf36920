/** Where the public finds the lab. */
export interface Domain {
  hostname: string;
  port: number | undefined;
}

const HOST_AND_PORT = /^((?:(?!-)[a-z0-9-]{1,63}(?<!-)\.)*[a-z][a-z0-9-]{0,62}(?<!-))(?::(\d{1,5}))?$/;

/** Reads `HOST[:PORT]`. An IP address will not do, because each store needs a name before it. */
export function parseDomain(text: string): Domain | undefined {
  const [, hostname, port] = HOST_AND_PORT.exec(text.toLowerCase()) ?? [];
  if (!hostname || !URL.canParse(`https://${text}`) || Number(port) === 0) return undefined;
  return { hostname, port: port === undefined ? undefined : Number(port) };
}

export function originOf(scheme: "http" | "https", { hostname, port }: Domain, subdomain?: string): string {
  return new URL(`${scheme}://${subdomain ? `${subdomain}.` : ""}${hostname}:${port ?? ""}`).origin;
}
