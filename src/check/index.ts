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

export type { NetworkOptions } from "../net/network.ts";
export { type ErrorCode, PapaverError } from "../protocol/errors.ts";
export { type AgentStep, type AgentTask, type CheckAgentOptions, checkAgent } from "./agent/index.ts";
export type { CheckCompanyOptions, CheckLimits, SignInPrompt } from "./company/options.ts";
export { checkCompany } from "./company/run.ts";
export { parseScenario, type Scenario } from "./company/scenario.ts";
export { type CheckFileOptions, checkFile, fixFile } from "./file/index.ts";
export type { CheckResult, Finding, Report } from "./report.ts";
export { htmlReport } from "./reports/html.ts";
export { junitReport } from "./reports/junit.ts";
export { type TerminalOptions, terminalReport } from "./reports/terminal.ts";
