import type { ApiOperation } from "../description/api.ts";

/** `listOrders`, `list_orders` and `/list-orders` all give "list" and "orders". */
export function wordsIn(text: string): string[] {
  const spaced = text.slice(0, 500).replace(/([a-z\d])([A-Z])/g, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** The words of its name and of the fixed parts of its path. */
export function wordsOf({ name, path }: ApiOperation): string[] {
  return [...wordsIn(name), ...segmentsOf(path).flatMap(wordsIn)];
}

/** What it is about, such as "orders": its first tag, or else the start of its path. */
export function subjectOf({ tags, path }: ApiOperation): string {
  const names = [...tags, ...segmentsOf(path)].map((text) => wordsIn(text).join("-").slice(0, 40));
  return names.find((name) => /^[a-z\d-]+$/.test(name) && name !== "default") ?? "account";
}

function segmentsOf(path: string): string[] {
  const segments = path.replace(/\{[^{}]*\}/g, "").split("/");
  return segments.filter((segment) => !/^(api|rest|v?[\d.-]*|v\d+\w*)$/i.test(segment));
}
