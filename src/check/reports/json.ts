import type { Report } from "../report.ts";

/** `JSON.stringify` leaves these as they are, and a terminal or an editor would act on them. */
const STEERING = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** A report as one line of JSON. */
export function jsonReport(report: Report): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(report).replace(STEERING, escaped)}\n`;
}
