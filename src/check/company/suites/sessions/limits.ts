import { parseRetryAfter } from "../../../../protocol/time.ts";
import { demand } from "../../../verdicts.ts";
import { VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe } from "../../kit/answers.ts";

/**
 * 5.6, and 4.3 of 0.1. The checker never provokes a limit, so it judges the ones that the run happened to meet.
 * A Company that breaks the rule can therefore pass, and no requirement is cited as proven.
 */
export const LIMIT_CHECKS: readonly Check[] = [
  {
    id: "session.retry-after",
    title: "Each 429 that the run met said when to try again.",
    level: "error",
    requirements: [],
    versions: VERSIONS,
    fix: "Send Retry-After, in seconds or as an HTTP date, with every 429, also from a proxy or CDN in front of you.",
    run({ probe: { limited } }) {
      for (const answer of limited) {
        const wait = parseRetryAfter(answer.headers.get("retry-after"), Date.now());
        demand(wait !== undefined, `${describe(answer)} with no usable Retry-After.`);
      }
      return limited.length > 0
        ? `All ${limited.length} had Retry-After.`
        : "The run met no 429, so this shows nothing about how the Company signals a rate limit.";
    },
  },
];
