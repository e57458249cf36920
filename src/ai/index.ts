export type { CompanyAgentLimits, CompanyAgentOptions } from "./company-agent/api.ts";
export { companyAgent } from "./company-agent/company-agent.ts";
export type { CompanyTools, CompanyToolsLimits, CompanyToolsOptions, Need, Question } from "./tools/api.ts";
export { companyTools } from "./tools/company-tools.ts";
export { outcomeMessages } from "./tools/outcomes.ts";
export { describeNeed } from "./tools/wording.ts";
