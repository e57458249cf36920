import type { LanguageModel } from "ai";
import type { Turn } from "papaver/company";

/** What a Company Agent's model may use. */
export interface CompanyAgentLimits {
  /** For all signed-out callers and all replicas together, in a day of UTC. Default: 1,000,000. */
  signedOutTokensPerDay: number;
  /** Calls of the model for one message. Default: 8. */
  steps: number;
  /** Of one call of the model, with its reasoning. Default: 2,000. */
  outputTokens: number;
  /** Of the history. The oldest messages are left out first. Default: 40,000. */
  historyCharacters: number;
  /** Of an action's result, of the context, and of a linked conversation, each. Default: 10,000. */
  dataCharacters: number;
}

/** Options of {@link companyAgent}. */
export interface CompanyAgentOptions {
  model: LanguageModel;
  /** Who it speaks for, and how. Papaver adds the rules of the protocol. Never put the caller's words in it. */
  instructions: string | ((turn: Turn) => string | Promise<string>);
  limits?: Partial<CompanyAgentLimits> | undefined;
}
