import type { JsonObject } from "../../protocol/json.ts";
import type { Step } from "../../protocol/trace.ts";
import { json } from "./responses.ts";

interface Extras extends ErrorOptions {
  headers?: Record<string, string>;
  members?: JsonObject;
}

/** A refusal in the protocol's terms. The peer gets `code` and the message; only the trace gets the `cause`. */
export class ProtocolError extends Error {
  readonly step: Step;
  readonly status: number;
  /** A challenge to sign in has none (7). */
  readonly code: string | undefined;
  readonly extras: Extras;

  constructor(step: Step, status: number, code: string | undefined, description: string, extras: Extras = {}) {
    super(description, extras);
    this.step = step;
    this.status = status;
    this.code = code;
    this.extras = extras;
  }

  /** The message in the characters that RFC 6749 §5.2 allows. */
  get description(): string {
    return this.message.replaceAll('"', "'").replace(/[^\x20-\x5b\x5d-\x7e]/g, "?");
  }

  toResponse(): Response {
    const { members, headers } = this.extras;
    return json({ error: this.code, error_description: this.description, ...members }, this.status, headers);
  }
}

export function invalidRequest(step: Step, description: string, status = 400): ProtocolError {
  return new ProtocolError(step, status, "invalid_request", description);
}

/** What a peer is told of an outage. The reason is for the Company alone. */
export function temporarilyUnavailable(): ProtocolError {
  const headers = { "retry-after": "2" };
  return new ProtocolError("call", 503, "temporarily_unavailable", "Try again shortly.", { headers });
}

/** A check of the caller's identity failed. Each endpoint reports that under its own code. */
export class Unverified extends Error {}

/** It failed because the caller's own server gave no answer, which says nothing against the caller. */
export class Unverifiable extends Unverified {}

/** A server that the Company depends on is down. That is answered with 503, never with a refusal or a pass. */
export class Unavailable extends Error {}

/**
 * Throw it from an action if something that it needs is down. It promises that nothing happened. The Agent gets a 503
 * without the message, and an approval stays good.
 */
export class TryAgain extends Unavailable {
  override readonly name: string = "TryAgain";
  readonly code = "temporarily_unavailable";
}

/** The provider gives no more tokens, so the account's grants have ended. It makes the same promise. */
export class SignInLapsed extends Error {
  readonly code = "sign_in_required";

  constructor() {
    super("The customer's login has ended. The agent must be signed in again.");
  }
}
