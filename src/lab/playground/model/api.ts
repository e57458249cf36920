import type { ModelMessage } from "ai";
import type { CallResult, PendingApproval, User } from "papaver/agent";
import type { CompanyToolsOptions, Need } from "papaver/ai";
import type { JsonObject } from "../../../protocol/json.ts";
import type { ModelSettings } from "./settings.ts";

/** All that the model remembers. It is JSON, suits any provider, and holds no secret. A new chat has `[]`. */
export type ModelHistory = ModelMessage[];

/** What the model would write to the Company Agent of a Company without Operations. It has not been sent. */
export interface HeldMessage {
  status: "needs_message_approval";
  company: Need["company"];
  /** To show in full, as text. */
  text: string;
  /** What a click would run. Keep it on the server: it must never come from the page. */
  call: { toolName: string; input: JsonObject };
}

export type ModelNeed = Need | HeldMessage;

/** Why the model has the word. */
export type ModelInput =
  | { type: "say"; text: string }
  /** After `approve`, or after `reject` with the result of `resume`. */
  | { type: "outcome"; pending: PendingApproval; result: CallResult }
  /** The visitor is back from a sign-in. */
  | { type: "sign_in"; domain: string; outcome: "done" | "declined" | "failed" }
  /** The visitor is back from a Company's own confirmation page. */
  | { type: "confirmation"; domain: string }
  /** The visitor's click on a held message. If it is approved, this turn sends it: pass it only once. */
  | { type: "message"; message: HeldMessage; isApproved: boolean };

interface ToolUse {
  company: Need["company"];
  /** As the Company names it, so it is that Company's text. */
  tool: string;
}

export interface ModelTurnOptions {
  settings: ModelSettings;
  user: User;
  /** All that the model can reach: the lab's stores, and what the visitor has connected. */
  companies: NonNullable<CompanyToolsOptions["companies"]>;
  history: ModelHistory;
  input: ModelInput;
  /** Whether the lab is in local mode, where alone a compatible URL is fetched. */
  isLocal: boolean;
  /** Aborts when the visitor leaves. */
  signal: AbortSignal;
  /** Each piece of the reply. */
  onText(piece: string): void;
  /** Before each tool runs or is held. Text that follows is a new paragraph. */
  onTool(use: ToolUse): void;
  /** Told of a fault in running a tool, and never of a provider's error, which may hold the key. */
  onError?: ((error: unknown) => void) | undefined;
  /** Gives the model today's date. Default: `Date.now`. */
  clock?: (() => number) | undefined;
}

export interface ModelTurn {
  /** The whole history, bounded. Store it in place of the old one, after a problem too. */
  messages: ModelHistory;
  /** Cards to show, after a problem too. */
  needs: ModelNeed[];
  /** Why a Company or a tool was left out. */
  warnings: { domain: string; message: string }[];
  /** For the visitor, in our own words. */
  problem: string | undefined;
}
