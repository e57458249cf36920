import { PapaverError } from "../../protocol/errors.ts";
import type { ListOptions } from "./api.ts";

export function invalidArgument(message: string): PapaverError {
  return new PapaverError("invalid_argument", message);
}

export function readText(name: string, value: unknown): string {
  if (typeof value !== "string" || value === "") throw invalidArgument(`${name} must be a string that is not empty.`);
  return value;
}

export function readLimit({ limit = 100 }: ListOptions = {}): number {
  if (!Number.isSafeInteger(limit) || limit < 1) throw invalidArgument("limit must be a whole number from 1.");
  return limit;
}
