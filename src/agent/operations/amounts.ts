const PLACES = 18;
const DECIMAL = /^(\d{1,40})(?:\.(\d{1,18}))?$/;

/**
 * A number or a decimal string as a whole number of 10^-18, so that 0.1 and 0.2 make 0.3. Anything else gives nothing:
 * a negative amount may be a refund or a debit, and a number past 2^53 was rounded when it was parsed.
 */
export function readAmount(value: unknown): bigint | undefined {
  const isExact = typeof value === "string" || (typeof value === "number" && value <= Number.MAX_SAFE_INTEGER);
  const [, whole, fraction = ""] = (isExact && DECIMAL.exec(String(value))) || [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(PLACES, "0"));
}

export function writeAmount(amount: bigint): string {
  const digits = String(amount).padStart(PLACES + 1, "0");
  return `${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`.replace(/\.?0*$/, "");
}

/** One that has been checked before. */
export function knownAmount(value: number | string): bigint {
  const amount = readAmount(value);
  if (amount === undefined) throw new RangeError(`${value} is not an amount.`);
  return amount;
}
