import type { JsonObject } from "./json.ts";
import { printable } from "./text.ts";
import type { Clock } from "./time.ts";

/** Each protocol step, and the section of the specification (or of the Operations extension) that defines it. */
const SECTIONS = {
  discovery: "3",
  issuer: "3.2",
  version: "3.4",
  client: "4.1",
  sign_in: "4.2",
  consent: "4.2",
  code: "4.2",
  refresh: "4.4",
  device: "4.3",
  token: "4.5",
  dpop: "4.5",
  mediated: "Mediated Sign-In 3",
  operator: "5.3",
  confirmation: "Operations 8.1",
  revocation: "4.6",
  delegation: "5.2",
  session: "5.3",
  sign_out: "5.5",
  rate_limit: "5.6",
  description: "7",
  scope: "7",
  call: "7",
  join: "6",
  page: "6",
  message: "8.3",
  events: "8.5",
  handoff: "8.9",
  direct: "8.10",
  close: "8.12",
  tasks: "9",
  feedback: "9.3",
  skill: "9.4",
  proposal: "Operations 4",
  decision: "Operations 5",
  approval: "Operations 6",
  outcome: "Operations 7",
  // Our own: the end of a request to a Company, and the progress of a rotation of the secret.
  request: "",
  secret: "",
} as const;

/** The name of a protocol step. */
export type Step = keyof typeof SECTIONS;

/** One protocol step, as a Company or a Personal Agent saw it. It never holds a token, code, key or JWT. */
export interface TraceEvent {
  role: "company" | "agent";
  /** RFC 3339. */
  at: string;
  step: Step;
  /** Such as `"5.3"` or `"Operations 6"`. Empty for the steps `request` and `secret`. */
  section: string;
  /** False if the step was refused or failed. */
  ok: boolean;
  /** One line for people, without control characters. It may quote the peer. */
  message: string;
  /** At a Company: the same for all steps of one request. */
  requestId?: string;
  /** The Company's domain. */
  company?: string;
  /** At a Company: the verified `client_id`. */
  clientId?: string;
  /** At a Company: its own ID of the Session. */
  sessionId?: string;
  /** At a Company: whose sign-in this step belongs to. It may have no Session, and a customer's browser may take it. */
  signIn?: { clientId: string; account: string };
  /** At an Agent: the app's own ID of the User. */
  user?: string;
  details?: JsonObject;
}

/** Whom and what an event or a fault is about. */
export type TraceSubject = Pick<TraceEvent, "requestId" | "company" | "clientId" | "sessionId" | "signIn" | "user">;

/** What both roles take to report on themselves. */
export interface Observers {
  /** Gets one event for each protocol step. What it throws goes to `onError` and disturbs nothing. */
  trace?: ((event: TraceEvent) => void) | undefined;
  /** Gets faults that no caller can be told about in full. Default: `console.error`. */
  onError?: ((error: unknown, about?: TraceSubject) => void) | undefined;
}

export class Tracer {
  readonly #role: TraceEvent["role"];
  readonly #observers: Observers;
  readonly #clock: Clock;
  readonly #subject: TraceSubject;

  constructor(role: TraceEvent["role"], observers: Observers, clock: Clock, subject: TraceSubject = {}) {
    this.#role = role;
    this.#observers = observers;
    this.#clock = clock;
    this.#subject = subject;
  }

  /** A tracer whose events also name `subject`. */
  about(subject: TraceSubject): Tracer {
    return new Tracer(this.#role, this.#observers, this.#clock, { ...this.#subject, ...subject });
  }

  /** Whether anything reads the events. */
  get isHeard(): boolean {
    return this.#observers.trace !== undefined;
  }

  ok(step: Step, message: string, details?: JsonObject): void {
    this.#emit(step, true, message, details);
  }

  refused(step: Step, message: string, details?: JsonObject): void {
    this.#emit(step, false, message, details);
  }

  fault(error: unknown): void {
    const { onError } = this.#observers;
    shield(() => (onError ? onError(error, this.#subject) : console.error(error)), console.error);
  }

  #emit(step: Step, ok: boolean, message: string, details: JsonObject | undefined): void {
    const { trace } = this.#observers;
    if (!trace) return;
    const event: TraceEvent = {
      role: this.#role,
      at: new Date(this.#clock()).toISOString(),
      step,
      section: SECTIONS[step],
      ok,
      message: printable(message, 500),
      ...this.#subject,
      ...(details && { details }),
    };
    shield(
      () => trace(event),
      (error) => this.fault(error),
    );
  }
}

/** An observer may be async, whatever its type says. */
function shield(observer: () => unknown, report: (error: unknown) => void): void {
  try {
    const result = observer();
    if (result instanceof Promise) result.catch(report);
  } catch (error) {
    report(error);
  }
}
