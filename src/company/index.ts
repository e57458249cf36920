export type { NetworkOptions } from "../net/network.ts";
export { type ErrorCode, PapaverError } from "../protocol/errors.ts";
export type { CredentialField, SignInType } from "../protocol/grants.ts";
export type { Json, JsonObject } from "../protocol/json.ts";
export { type Logger, logTo } from "../protocol/log.ts";
export type { Alternative } from "../protocol/operations.ts";
export type { TraceEvent, TraceSubject } from "../protocol/trace.ts";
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
export type {
  Admin,
  Block,
  Erasure,
  FeedbackReport,
  GrantFilter,
  GrantInfo,
  Settlement,
  UnknownOperation,
} from "./admin/api.ts";
export type { AgentIdentity, Caller, Session, SessionCaller } from "./caller.ts";
export type { Companies, CompaniesOptions, FoundCompany } from "./companies/api.ts";
export { createCompanies } from "./companies/companies.ts";
export { type Company, createCompany } from "./company.ts";
export type {
  ConversationInfo,
  ConversationOptions,
  Conversations,
  Message,
  Reply,
  StaffHooks,
  StaffMember,
  Turn,
  TurnCallResult,
  TurnTool,
} from "./conversations/api.ts";
export { TryAgain } from "./http/errors.ts";
export type { ConnectedAgent } from "./oauth/connections.ts";
export type {
  Admission,
  CompanyOptions,
  Lifetimes,
  Limits,
  ListedApi,
  RequestContext,
  ScopeDefinition,
  Version,
} from "./options.ts";
export type {
  Account,
  AuthOptions,
  ExternalIssuer,
  MediatedSignIn,
  OidcSignIn,
  SiteSignIn,
} from "./sign-in-options.ts";
export type { ExcludedTask, Feedback, Skill, TaskOptions } from "./tasks/api.ts";
export type { Verification, VerifyOptions } from "./verify.ts";
export type { ActResult, VisitOptions, Visitor, Website, WebsiteOptions } from "./website/api.ts";
