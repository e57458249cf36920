/** RFC 6749 §3.3. */
export function isScopeName(name: string): boolean {
  return /^[\x21\x23-\x5b\x5d-\x7e]+$/.test(name);
}

export function parseScopes(scope: string | undefined): string[] {
  return [...new Set(scope?.split(" ").filter(Boolean))];
}

export function coversScopes(held: readonly string[], needed: readonly string[]): boolean {
  return needed.every((scope) => held.includes(scope));
}
