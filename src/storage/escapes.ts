import { isStorable } from "../protocol/text.ts";

/*
 * PostgreSQL refuses NUL, and every database turns a lone surrogate into U+FFFD, which would make two IDs one. Such
 * text is stored as a mark and a JSON string, so that any string can be kept or looked up, alike on every database.
 */

const MARK = "\u001b";

export function escapeValue(value: unknown): unknown {
  if (typeof value !== "string" || (isStorable(value) && !value.startsWith(MARK))) return value;
  return MARK + JSON.stringify(value);
}

export function unescapeRow(row: unknown): unknown {
  const columns = row as Record<string, unknown>;
  for (const name in columns) {
    const value = columns[name];
    if (typeof value === "string" && value.startsWith(MARK)) columns[name] = JSON.parse(value.slice(1));
  }
  return row;
}
