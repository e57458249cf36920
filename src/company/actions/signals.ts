import { PapaverError } from "../../protocol/errors.ts";

/** An Agent would take these for the protocol's own errors, and act on them. */
const RESERVED_CODES = new Set([
  "approval_declined",
  "approval_required",
  "confirmation_required",
  "extension_required",
  "insufficient_scope",
  "invalid_session",
  "invalid_token",
  "session_ended",
  "version_unsupported",
]);
const STATUSES = [400, 402, 403, 404, 409, 410, 422] as const;

/** Throw it from `propose` or `run` to say no. It promises that nothing happened. The Agent gets code and message. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, { status = 422 }: { status?: (typeof STATUSES)[number] } = {}) {
    super(message);
    if (typeof code !== "string" || !/^[\w.-]{1,64}$/.test(code) || RESERVED_CODES.has(code)) {
      throw new PapaverError(
        "invalid_argument",
        `A Refusal needs a code of your own, such as "sold_out", not "${code}".`,
      );
    }
    if (!STATUSES.includes(status)) {
      throw new PapaverError("invalid_argument", `A Refusal's status must be one of ${STATUSES.join(", ")}.`);
    }
    this.code = code;
    this.status = status;
  }
}

/** Throw it from an operation's `run` if its `basis` no longer holds and nothing happened. The User gets new terms. */
export class TermsChanged extends Error {
  override readonly name: string = "TermsChanged";

  constructor() {
    super("The terms no longer hold.");
  }
}
