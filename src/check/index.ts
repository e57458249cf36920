/**
 * The checker, for your own tests and tools. It runs on Node.
 *
 * ```ts
 * const report = await checkCompany({ target: "shop.localhost:3000", signIn: "auto" });
 * if (!report.ok) throw new Error(terminalReport(report, "Our shop"));
 * ```
 *
 * @module
 */
import * as file from "./file/index.ts";
import type { Finding, Report } from "./report.ts";

export { PapaverError } from "../protocol/errors.ts";
export type { CheckLimits, CompanyCheckOptions, SignInPrompt } from "./company/options.ts";
export { checkCompany } from "./company/run.ts";
export { parseScenario, type Scenario } from "./company/scenario.ts";
export type { CheckResult, Finding, Report } from "./report.ts";
export { htmlReport } from "./reports/html.ts";
export { junitReport } from "./reports/junit.ts";
export { terminalReport } from "./reports/terminal.ts";

// Typed here, since the declarations in `file` lead to a parser that is bundled and so not installed.
type OfFile<Result> = (content: Uint8Array | string, options?: { domain?: string | undefined }) => Result;

/** Checks a `poppy.json` of any version, offline. `domain` is the host that serves it, with any port. */
export const checkFile: OfFile<Report> = file.checkFile;

/** Applies the fixes that cannot change what the file means, and gives the findings that they settle. */
export const fixFile: OfFile<{ bytes: Uint8Array; applied: Finding[] }> = file.fixFile;
