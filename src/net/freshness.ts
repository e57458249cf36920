import { SECOND } from "../protocol/time.ts";

/** RFC 9111 §1.2.2: a greater number counts as this one. */
const MAX_SECONDS = 2 ** 31;
/** A quoted value may hold a comma, and what looks like another directive. */
const DIRECTIVE = /([^\s,;="]+)(?:=(?:"((?:[^"\\]|\\.)*)"?|([^\s,;]*)))?/g;

/** What a response says of its reuse. Times are in milliseconds. */
export interface Freshness {
  forbidsReuse: boolean;
  maxAge: number | undefined;
  age: number;
}

/** RFC 9111 §4.2.1 and §5.1: of several values the first counts. */
export function readFreshness(headers: Headers): Freshness {
  const directives = [...(headers.get("cache-control")?.toLowerCase() ?? "").matchAll(DIRECTIVE)];
  const [, , quoted, plain] = directives.find(([, name]) => name === "max-age") ?? [];
  return {
    forbidsReuse: directives.some(([, name]) => name === "no-store" || name === "no-cache"),
    maxAge: durationOf(quoted ?? plain),
    age: durationOf(headers.get("age")) ?? 0,
  };
}

function durationOf(text: string | null | undefined): number | undefined {
  const seconds = /^\d+/.exec(text ?? "")?.[0];
  return seconds === undefined ? undefined : Math.min(Number(seconds), MAX_SECONDS) * SECOND;
}
