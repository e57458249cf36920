interface Money {
  amount: number;
  currency: string;
}

/** Terms have no fixed shape, so an amount is recognised only where formatting it hides nothing. */
export function isMoney(value: unknown): value is Money {
  const { amount, currency, ...rest } = Object(value);
  return (
    Number.isSafeInteger(amount) &&
    typeof currency === "string" &&
    /^[A-Z]{3}$/.test(currency) &&
    Object.keys(rest).length === 0
  );
}

/** Amounts are in minor units, and each currency has its own number of those. */
export function formatMoney({ amount, currency }: Money, signDisplay: "auto" | "exceptZero" = "auto"): string {
  const format = new Intl.NumberFormat("en-US", { style: "currency", currency, signDisplay });
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}
