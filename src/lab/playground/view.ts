import type { Json, JsonObject, PendingApproval, ScopeInfo, TraceEvent } from "papaver/agent";
import type { CheckResult, Report } from "papaver/check";
import type { ModelSettings } from "./model/settings.ts";

/*
 * What the playground's server tells its page, which imports these types. Any text may be a Company's or a model's:
 * show it as text. Only members named `url`, `website` or `redirect` are links, and the server has vetted those.
 *
 *   GET  /api/visit                    a View. It sets the visitor's cookie, so it comes first
 *   POST /api/visit      Command       a stream of TurnEvents
 *   GET  /api/inspector                an Inspection. Fetch it again after each command
 *   POST /api/check      CheckCommand  a stream of CheckEvents
 *
 * A POST has a JSON body. A stream is `application/x-ndjson`: one event a line. Any status but 200 has one sentence of
 * plain text for the visitor, and means that nothing was done. A 429 also has `Retry-After`. If a stream ends before
 * its last event, the command may have run: GET /api/visit waits for it and tells.
 */

export interface CompanyName {
  /** Its own claim, so show the domain beside it. */
  name: string;
  domain: string;
}

/** What became of a card. Only an open one has buttons. */
export type Decision = "open" | "approved" | "declined" | "withdrawn";
type Progress = "open" | "done" | "closed";

export type Entry =
  | { kind: "visitor"; text: string }
  /** `by` is "script", or the ID of the model that wrote it. */
  | { kind: "agent"; text: string; by: string }
  /** The playground's own word on what happened, such as "Disconnected". */
  | { kind: "notice"; text: string }
  | { kind: "problem"; text: string }
  /** A tool that was called: one quiet line. */
  | { kind: "tool"; company: CompanyName; tool: string }
  /**
   * Commands: `approve`, `decline`. With `pending.source` "request", the terms are the request, still unsent.
   * `summary` is that of `pending`, as Markdown in every version.
   */
  | { kind: "approval"; pending: PendingApproval; summary?: string | undefined; decision: Decision }
  /** What a model would write to a Company Agent. Commands: `send_message`, `dismiss`. */
  | { kind: "message"; company: CompanyName; text: string; decision: Decision }
  /** Commands: `sign_in`, `dismiss`. */
  | {
      kind: "sign_in";
      company: CompanyName;
      /** What a read-only sign-in asks for. Empty if that would not help, and then offer only `allowChanges`. */
      read: ScopeInfo[];
      /** What `allowChanges` adds. Empty if there is nothing to add, and then do not offer it. */
      change: ScopeInfo[];
      /** Whether the visitor is signed in already, and this asks for more. */
      isStepUp: boolean;
      /** The visitor opens `url`, checks or types the code, and then presses a button that sends `came_back` "done". */
      device?: { url: string; userCode: string } | undefined;
      state: Progress;
    }
  /**
   * The Company wants the visitor to confirm on its own page. Open `url` in a new tab. Send `check_again` from a button,
   * and when this tab is shown again. While nothing is confirmed the card stays open. Also: `dismiss`.
   */
  | { kind: "confirmation"; company: CompanyName; url: string; expiresAt: string; state: Progress }
  /** A change that may have happened. Commands: `check_again`, and `settle` once that has not helped. */
  | { kind: "unknown"; company: CompanyName; text: string; website: string; canSettle: boolean; state: Progress }
  /** A change that happened: the approved summary if any, the Company's answer, and where to see it. */
  | { kind: "outcome"; company: CompanyName; summary: string | undefined; result: Json; website: string };

/** IDs rise through a visit. */
export type Numbered<Item> = Item & { id: number };

/** One of the lab's own stores. They can be used without connecting first. */
export interface StoreView extends CompanyName {
  blurb: string;
  website: string;
  /** Requests that the script understands. */
  samples: string[];
}

/** A Company that this visitor's Agent has discovered. */
export interface CompanyView extends CompanyName {
  website: string;
  isStore: boolean;
  /** The version being spoken, and the one that the visitor asked for, if any. */
  version: string;
  pinned: string | null;
  offersOperations: boolean;
  canSignIn: boolean;
  scopes: ScopeInfo[];
  /** Empty while signed out. */
  granted: string[];
  allowsChanges: boolean;
  tools: { name: string; readOnly: boolean }[];
  warnings: string[];
}

/** What is the same for every visitor. */
export interface LabView {
  /** The provider "compatible" is offered only in local mode. */
  mode: "local" | "public";
  clientId: string;
  /** Why no Company on the internet can be connected, or null if one can. */
  whyNoPublicCompanies: string | null;
  /** That can be pinned, newest first. */
  versions: string[];
  stores: StoreView[];
  /** To suggest. The visitor may type any other. */
  models: Record<ModelSettings["provider"], string[]>;
}

export interface View {
  lab: LabView;
  entries: Numbered<Entry>[];
  companies: CompanyView[];
}

export type TurnEvent =
  /** A new entry, or one that replaces the entry with its ID. */
  | { type: "entry"; entry: Numbered<Entry> }
  /** More text for the end of an `agent` entry. */
  | { type: "text"; id: number; text: string }
  /** Always the last. It replaces all that came before. With `redirect`, the browser should go there now. */
  | { type: "view"; view: View; redirect?: string | undefined };

/** A JWT without its signature. */
export interface DecodedJwt {
  /** Such as "poppy-session" or "client_assertion". */
  foundIn: string;
  header: JsonObject;
  claims: JsonObject;
}

export interface HttpMessage {
  headers: [name: string, value: string][];
  /** JSON is not indented. Empty if there was none. */
  body: string;
  /** Whether `body` is only the start. */
  isCut: boolean;
}

/** One request of this visitor's Agent, and its answer. Each secret in it reads "[masked]". */
export interface Exchange {
  /** RFC 3339. */
  at: string;
  milliseconds: number;
  /** The domain of the Company that it was for. */
  company: string;
  /** Such as "Discovery" or "Token", and the section of 1.0 or of an extension, such as "3" or "Operations 6". */
  purpose: string;
  section: string;
  method: string;
  /** Not a link. */
  target: string;
  request: HttpMessage;
  /** Null if none came, and then `error` says why. */
  response: (HttpMessage & { status: number }) | null;
  error: string | null;
  jwts: DecodedJwt[];
}

type Step = Pick<TraceEvent, "at" | "step" | "section" | "ok" | "message" | "company">;

/** What the Agent knows of one Company. */
export interface Dossier extends CompanyName {
  /** As last fetched. All visitors share the Agent's cache of them, so they may be in no exchange. */
  documents: { title: string; section: string; target: string; body: string; isCut: boolean }[];
  /** Null until a request has been sent in one. */
  session: {
    /** Labelled values, such as the Session ID and the User ID. Which there are depends on the version. */
    facts: [label: string, value: string][];
    /** From the latest request in it. */
    jwts: DecodedJwt[];
  } | null;
}

/** Lists are oldest first, and hold only the latest. Exchanges and steps share one series of IDs. */
export interface Inspection {
  companies: Dossier[];
  exchanges: Numbered<Exchange>[];
  steps: Numbered<Step>[];
}

/** The last event is `report` or `problem`. The server keeps neither. */
export type CheckEvent =
  | { type: "progress"; result: CheckResult; done: number; total: number }
  | { type: "report"; domain: string; report: Report }
  | { type: "problem"; text: string };
