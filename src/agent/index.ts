export type { NetworkOptions } from "../net/network.ts";
export { type ErrorCode, PapaverError } from "../protocol/errors.ts";
export type { CredentialField, SignInType } from "../protocol/grants.ts";
export type { Json, JsonObject } from "../protocol/json.ts";
export { type Logger, logTo } from "../protocol/log.ts";
export type { Alternative } from "../protocol/operations.ts";
export type { TraceEvent, TraceSubject } from "../protocol/trace.ts";
export type { Storage } from "../storage/storage.ts";
export { createAgent } from "./agent.ts";
export type {
  Agent,
  CompanyInfo,
  Connection,
  ConnectOptions,
  Page,
  ScopeInfo,
  User,
} from "./api.ts";
export type {
  CompanyAgentInfo,
  CompanyMessage,
  Conversation,
  ConversationEvent,
  ConversationFailure,
  ConversationResult,
  ConversationState,
  DirectConversation,
  MessageContext,
  OutgoingMessage,
  RequestOptions,
  StreamEvent,
} from "./conversations/api.ts";
export type {
  Condition,
  Instruction,
  InstructionOptions,
  LedgerEntry,
  Tool,
  UnknownCall,
} from "./operations/api.ts";
export type { AgentOptions, HostedIdentity, Limits } from "./options.ts";
export type { ApproveOptions, CallResult, PendingApproval } from "./results.ts";
export type { PendingSignIn, SignInOptions, SignInResult } from "./sign-in/api.ts";
export type { ExcludedTask, Feedback, FeedbackResult, Skill, Tasks } from "./tasks/api.ts";
export type {
  BrowserPage,
  BrowserResponse,
  JoinedBrowser,
  JoinOptions,
  JoinResult,
  WebsiteResult,
} from "./website/api.ts";
