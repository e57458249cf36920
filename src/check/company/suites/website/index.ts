import type { Suite } from "../../check.ts";
import { ASSERTED_COOKIE_CHECKS } from "./asserted-cookie.ts";
import { ASSERTION_CHECKS } from "./assertions.ts";
import { AUTHORIZING_CHECKS } from "./authorizing.ts";
import { FETCHING_CHECKS } from "./fetching.ts";
import { PAGE_CHECKS } from "./page.ts";
import { SUBMITTING_CHECKS } from "./submitting.ts";

export const WEBSITE_SUITES: readonly Suite[] = [
  { checks: [...PAGE_CHECKS, ...AUTHORIZING_CHECKS, ...SUBMITTING_CHECKS, ...FETCHING_CHECKS] },
  { checks: [...ASSERTED_COOKIE_CHECKS, ...ASSERTION_CHECKS] },
];
