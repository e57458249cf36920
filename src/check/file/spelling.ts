/** Names that people guess for a member. */
const GUESSES = new Map([
  ["protocol_version", ["version", "pap", "poppy", "protocol", "poppyversion", "papversion"]],
  ["organization", ["company", "org", "business"]],
  ["logo_uri", ["logo"]],
  ["web", ["website"]],
  ["url", ["endpoint", "href", "uri"]],
  ["endpoint", ["url", "href", "uri"]],
]);

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** Whether two names differ only in case and separators, as `protocolVersion` does. */
export function isRespelling(written: string, name: string): boolean {
  return bare(written) === bare(name);
}

export function isNearMiss(written: string, name: string): boolean {
  if (written === name || written.length > 2 * name.length + 10) return false;
  const slips = name.length > 8 ? 2 : 1;
  return isWithinSlips(bare(written), bare(name), slips) || (GUESSES.get(name)?.includes(bare(written)) ?? false);
}

/** A slip is a letter added, dropped, changed, or swapped with the next. */
function isWithinSlips(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  if (a[0] === b[0]) return isWithinSlips(a.slice(1), b.slice(1), slips);
  const after = (inA: number, inB: number): boolean => isWithinSlips(a.slice(inA), b.slice(inB), slips - 1);
  return after(1, 0) || after(0, 1) || after(1, 1) || (a[0] === b[1] && a[1] === b[0] && after(2, 2));
}
