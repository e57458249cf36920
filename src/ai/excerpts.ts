import { type Json, toJson } from "../protocol/json.ts";

/** Text that is cut says so, so that a model does not take the start for the whole. */
export function clip(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}… [cut off]` : text;
}

/** The value if its JSON is short enough, and otherwise the start of that JSON, as a string. */
export function excerpt(value: unknown, limit: number): Json {
  const json = toJson(value ?? null);
  const text = JSON.stringify(json);
  return text.length > limit ? clip(text, limit) : json;
}
