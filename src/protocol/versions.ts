import { parseList, serializeList } from "structured-headers";

export const VERSION = "1.0";
export const VERSION_HEADER = "Poppy-Version";
export const EXTENSIONS_HEADER = "Poppy-Extensions";

/** Extension name to version. */
export type Extensions = ReadonlyMap<string, string>;

function parseVersion(version: string): [major: number, minor: number] | undefined {
  const match = /^(0|[1-9]\d{0,5})\.(0|[1-9]\d{0,5})$/.exec(version);
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

/** 3.4: the same major version and, before 1.0, the same minor. */
export function isCompatible(one: string, other: string): boolean {
  const [a, b] = [parseVersion(one), parseVersion(other)];
  return !!a && !!b && a[0] === b[0] && (a[0] > 0 || a[1] === b[1]);
}

/** 3.4: the newest offered version that is compatible with one we implement. */
export function chooseVersion(offered: readonly string[], implemented: readonly string[]): string | undefined {
  return offered
    .filter((version) => implemented.some((ours) => isCompatible(version, ours)))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))[0];
}

/** 3.4: a header that is missing or does not parse declares nothing. */
export function parseExtensions(header: string | null): Extensions {
  const declared = new Map<string, string>();
  if (!header) return declared;
  try {
    for (const [name, parameters] of parseList(header)) {
      const version = parameters.get("v");
      if (typeof name === "string" && typeof version === "string") declared.set(name, version);
    }
  } catch {
    // RFC 9651 §4.2.
  }
  return declared;
}

export function serializeExtensions(extensions: Extensions): string {
  return serializeList([...extensions].map(([name, version]) => [name, new Map([["v", version]])]));
}
