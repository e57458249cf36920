import type { ToolSet } from "ai";
import type { CallResult, ConnectOptions, PendingSignIn, Tool } from "papaver/agent";

/** What only the User can do, or must see. */
export type Ask =
  | Exclude<Extract<CallResult, { status: `needs_${string}` | "unknown" }>, { status: "needs_confirmation" }>
  /** The User confirms at `url`, the Company's own page. */
  | { status: "needs_confirmation"; url: string; expiresAt?: string }
  /** The Company asks for the User in person. Answer with `acceptUserRequest(eventId)` or `declineUserRequest`. */
  | { status: "user_requested"; conversationId: string; eventId: string; reason: string }
  /** A notice, to be shown as it is written. */
  | { status: "disclosure"; text: string };

/** What the User can answer with yes or no, while a tool waits. */
export type Prompt =
  | Extract<Ask, { status: "needs_approval" | "needs_confirmation" }>
  /** The sign-in has been started. After a yes the tool waits for it to end. */
  | { status: "needs_sign_in"; pending: Extract<PendingSignIn, { type: "direct" | "device" }> }
  /** The model's words to a Company without Operations, which may act on them. They have not been sent. */
  | { status: "needs_message_approval"; text: string };

/** What `askUser` gets. As in a {@link Need}, its texts are the Company's. */
export type Question = Prompt & Pick<Need, "toolCallId" | "company">;

/** For your own interface, and never for a model. Its texts are the Company's: show them as text, beside its domain. */
export type Need = Ask & { toolCallId: string; company: { name: string; domain: string } };

/** How much of a chat the Companies can take up. */
export interface CompanyToolsLimits {
  /** To discover a Company and read its tools. Default: 10. */
  connectSeconds: number;
  /** Of all Companies together, earlier ones first. OpenAI takes no more, so lower it by the number of your own. Default: 128. */
  tools: number;
  /** Of its APIs. Choose which with `filter`. Default: 50. */
  toolsPerCompany: number;
  /** Of a tool's description. Default: 1,000. */
  descriptionCharacters: number;
  /** Of a tool's input schema. A tool with a longer one is left out. Default: 20,000. */
  schemaCharacters: number;
  /** Of what the model sees of one answer. Default: 20,000. */
  resultCharacters: number;
}

/** Options of {@link companyTools}. */
export interface CompanyToolsOptions {
  /** Domains, alone or with options of `connect`. Default: all that the User has connected to. */
  companies?: readonly (string | ({ domain: string } & ConnectOptions))[] | undefined;
  /** Which tools of a Company's APIs to offer. */
  filter?: ((tool: Tool, domain: string) => boolean) | undefined;
  /**
   * For a User who is there to answer: show the question, and give `true` only for their own yes. The tool waits, then
   * signs in or approves, and gives the model the outcome. Questions come one at a time, and are not among the `needs`.
   */
  askUser?: ((question: Question) => boolean | Promise<boolean>) | undefined;
  /** Told of each need as it comes up, for a chat that streams. */
  onNeed?: ((need: Need) => void) | undefined;
  limits?: Partial<CompanyToolsLimits> | undefined;
}

/** One User's tools. Make them anew for each request, and never share them between Users. */
export interface CompanyTools {
  tools: ToolSet;
  /** For each name in `tools`: whose it is, and its name there. For your interface to show what the model is doing. */
  sources: Record<string, { company: Need["company"]; tool: string }>;
  /** To add to your own. It holds no Company's text. */
  instructions: string;
  /** Grows as the model calls tools. */
  needs: Need[];
  /** Why a Company, or one of its tools, was left out. */
  warnings: { domain: string; message: string }[];
}
