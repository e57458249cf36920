import { randomId } from "../../../protocol/ids.ts";
import type { JsonObject } from "../../../protocol/json.ts";
import { textAt } from "../../values.ts";
import { TOKEN_VERSIONS, type Version } from "../../versions.ts";
import { approvalIn, type Exchange } from "../exchange.ts";
import { type Answer, ok, refusal } from "./answers.ts";

export interface Booking {
  id: string;
  /** The request that it answers. */
  request: Exchange;
  /** Oldest first. */
  revisions: (string | number)[];
  expiresAt: string;
  state: "proposed" | "succeeded" | "cancelled";
  confirmation: JsonObject | null;
}

/** One action that needs approval, under Operations v3, v2 or v1. */
export class Bookings {
  readonly all: Booking[] = [];
  readonly #isV1: boolean;

  constructor(version: Version) {
    this.#isV1 = TOKEN_VERSIONS.includes(version);
  }

  /** The one whose approval this request carries. */
  namedBy(seen: Exchange): Booking | undefined {
    const named = approvalIn(seen)?.operation_id;
    return this.all.find(({ id }) => id === named);
  }

  book(seen: Exchange): Answer {
    const approved = this.#isV1 ? undefined : this.namedBy(seen);
    if (approved) return this.#approve(approved, seen);
    const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
    const booking: Booking = {
      id: randomId("op"),
      request: seen,
      revisions: [],
      expiresAt,
      state: "proposed",
      confirmation: null,
    };
    this.all.push(booking);
    const answer = this.revise(booking);
    return this.#isV1 ? ok({ operation: this.#show(booking) }, 202) : answer;
  }

  /** Raises the deposit, and refuses with the new terms. */
  revise(booking: Booking): Answer {
    booking.revisions.push(this.#isV1 ? booking.revisions.length + 1 : randomId("rev"));
    const operation = this.#show(booking);
    return this.#isV1 ? refusal(409, "terms_changed", { operation }) : refusal(403, "approval_required", { operation });
  }

  /** The endpoint of Operations v1. */
  operate(seen: Exchange): Answer {
    const [, , named, verb] = seen.url.pathname.split("/");
    const booking = this.all.find(({ id }) => id === named);
    if (!booking || !this.#isV1) return refusal(404, "operation_not_found");
    if (verb === "confirm") return this.#approve(booking, seen);
    if (verb === "cancel" && booking.state === "proposed") booking.state = "cancelled";
    return ok(this.#show(booking));
  }

  #approve(booking: Booking, seen: Exchange): Answer {
    const { revision = null, approved_by = null } = approvalIn(seen) ?? {};
    if (booking.state === "proposed") {
      if (revision !== booking.revisions.at(-1)) return this.revise(booking);
      booking.state = "succeeded";
      booking.confirmation = { revision, approved_by, confirmed_at: new Date().toISOString() };
    }
    return ok(this.#isV1 ? this.#show(booking) : { booked: true });
  }

  #show({ id, request, revisions, expiresAt, state, confirmation }: Booking): JsonObject {
    const day = textAt(request.json, "day")?.slice(0, 40) ?? "today";
    const amount = `${revisions.length * 10}.00`;
    const operation = {
      operation_id: id,
      revision: revisions.at(-1) ?? null,
      summary: `Book a table for ${day}, with a deposit of $${amount}.`,
      terms: { day, deposit: { amount, currency: "USD" } },
      expires_at: expiresAt,
    };
    const result = state === "proposed" ? null : { summary: state === "succeeded" ? "Booked." : "Nothing was booked." };
    return this.#isV1 ? { ...operation, state, confirmation, result } : operation;
  }
}
