export type { NetworkOptions } from "../net/network.ts";
export { type ErrorCode, PapaverError } from "../protocol/errors.ts";
export type { Alternative } from "../protocol/operations.ts";
export type { TraceEvent } from "../protocol/trace.ts";
export type { Storage } from "../storage/storage.ts";
export {
  type Action,
  type ActionOptions,
  type Approval,
  action,
  type Call,
  type Decline,
  type Operation,
  type Proposal,
  type Recovery,
} from "./actions/action.ts";
export { Refusal, TermsChanged } from "./actions/signals.ts";
export type { AgentIdentity, Caller, Session } from "./caller.ts";
export { type Company, createCompany, type Verification, type VerifyOptions } from "./company.ts";
export type { Account, Admission, CompanyOptions, Lifetimes, Limits, RequestInfo, ScopeDefinition } from "./options.ts";
