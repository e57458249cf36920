import { sql, type Updateable } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import type { Json, JsonObject } from "../../protocol/json.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import { DAY } from "../../protocol/time.ts";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

type Row = Tables["papaver_operations"];

/** An expired proposal is kept a while, so that a late approval gets a new revision under the same ID. */
const KEEP_EXPIRED = DAY;
/** In milliseconds, for replicas' clocks to differ. */
const LEASE_MARGIN = 2000;
/** Far past the `expires_at` that Operations 7 asks for, so that an Agent which was down can still learn the outcome. */
const KEEP_SETTLED = 30 * DAY;

/** The channel of a settled operation whose customer was erased. Only its client and the kind of its outcome remain. */
export const ERASED_CHANNEL = "erased";

/** Operations 3: who can approve it, and through which channel. */
export interface OperationOwner {
  clientId: string;
  userId: string;
  /** Set if no other Session can approve it. */
  sessionId?: string | undefined;
  account: string | undefined;
  channel: string;
}

export interface Revision {
  id: string;
  /** From 1, in a tracked operation: one whose Agent follows its state, which therefore never goes back. */
  number?: number | undefined;
  /** As it was sent. */
  input: JsonObject;
  summary: string | undefined;
  terms: JsonObject;
  basis: Json | undefined;
  /** Why approvals of it were declined, by their `approver`. Each such approval is declined from then on. */
  declined?: JsonObject | undefined;
  expiresAt: number;
}

export interface StoredApproval extends WireApproval {
  /** In a tracked operation: when it was accepted, and whether the customer gave it on the Company's own page. */
  receipt?: { at: number; witnessed: boolean };
}

export type Outcome =
  | { kind: "done"; result?: Json | undefined }
  /** With `operationId`, it is the stored end of that operation, and not only the answer to one request. */
  | { kind: "refused"; status: number; code: string; message: string; operationId?: string };

export interface OperationRecord {
  id: string;
  owner: OperationOwner;
  action: string;
  /** The latest one. No other can be approved. */
  revision: Revision;
  state: Row["state"];
  approval?: StoredApproval | undefined;
  claimedAt?: number | undefined;
  leaseUntil?: number | undefined;
  outcome?: Outcome | undefined;
  /** Who asked, for an operation that is confirmed on the Company's own page. */
  requester?: Json | undefined;
}

/** The ledger of operations. A row goes from proposed to running, perhaps to unknown, and to settled. */
export class OperationStore extends Store {
  /** With a `request`, it stores nothing if an operation has that key already. */
  async proposeOperation(
    id: string,
    owner: OperationOwner,
    action: string,
    revision: Revision,
    request?: { key: string; requester: Json },
  ): Promise<void> {
    await this.db.all(
      this.db.build
        .insertInto("papaver_operations")
        .onConflict((conflict) => conflict.columns(["company", "request_key"]).doNothing())
        .values({
          request_key: request?.key ?? null,
          requester: request ? JSON.stringify(request.requester) : null,
          company: this.owner,
          id,
          client_id: owner.clientId,
          user_id: owner.userId,
          session_id: owner.sessionId ?? null,
          account: owner.account ?? null,
          channel: owner.channel,
          action,
          state: "proposed",
          ...revisionColumns(revision),
        }),
    );
  }

  async findOperation(id: string): Promise<OperationRecord | undefined> {
    const row = await this.db.first(this.#operations().where("id", "=", id));
    return row && toRecord(row);
  }

  async findRequested(key: string): Promise<OperationRecord | undefined> {
    const row = await this.db.first(this.#operations().where("request_key", "=", key));
    return row && toRecord(row);
  }

  /** That of a proposal changes only until it is claimed, and any other only once the row is settled. */
  async noteRequester(seen: OperationRecord, requester: Json): Promise<void> {
    const from = seen.state === "proposed" ? "proposed" : "settled";
    await this.db.all(this.#move(seen, [from], { requester: JSON.stringify(requester) }));
  }

  /** Frees the key of a settled operation, so that the same request is a new one from now on. */
  closeRequest(settled: OperationRecord): Promise<boolean> {
    return this.db.changes(this.#move(settled, ["settled"], { request_key: null }));
  }

  /** Settles an operation that nobody has claimed, so that nobody can. With an `approval`, that was given and refused. */
  dismissOperation(seen: OperationRecord, outcome: Outcome, approval?: StoredApproval): Promise<boolean> {
    const approved = approval && {
      approval: JSON.stringify(approval),
      forget_at: seen.revision.expiresAt + KEEP_SETTLED,
    };
    return this.db.changes(
      this.#move(seen, ["proposed"], { state: "settled", outcome: JSON.stringify(outcome), ...approved }),
    );
  }

  /** Keeps an approval for a browser's request to use (Operations 6). The first one stays. */
  recordApproval(seen: OperationRecord, approval: WireApproval, now: number): Promise<boolean> {
    const changes = {
      approval: sql<string>`coalesce(approval, ${JSON.stringify(approval)})`,
      recorded_at: sql<number>`coalesce(recorded_at, ${now})`,
    };
    return this.db.changes(this.#decide(seen, {}).set(changes));
  }

  /** Notes a decline, unless an approval was accepted meanwhile. No request that read the row before can be accepted. */
  declineApproval(seen: OperationRecord, declined: JsonObject): Promise<boolean> {
    const { proposal } = revisionColumns({ ...seen.revision, declined });
    return this.db.changes(this.#decide(seen, { proposal }).where("approval", "is", null));
  }

  /** One owner's unspent, unexpired approvals of an action, in the order in which they were recorded. */
  async listRecorded(
    { clientId, userId, account, channel }: OperationOwner,
    action: string,
    now: number,
  ): Promise<OperationRecord[]> {
    const rows = await this.db.all(
      this.#operations()
        .where("client_id", "=", clientId)
        .where("user_id", "=", userId)
        .where("account", account === undefined ? "is" : "=", account ?? null)
        .where("channel", "=", channel)
        .where("action", "=", action)
        .where("state", "=", "proposed")
        .where("recorded_at", "is not", null)
        .where("expires_at", ">=", now)
        .orderBy("recorded_at")
        .orderBy("id"),
    );
    return rows.map(toRecord);
  }

  /** Replaces the revision that the caller read, unless the row was claimed or revised meanwhile. */
  reviseOperation(seen: OperationRecord, next: Revision): Promise<boolean> {
    return this.db.changes(
      this.#move(seen, ["proposed"], { ...revisionColumns(next), approval: null, recorded_at: null }),
    );
  }

  /** Of any number of concurrent callers, one gets `true`, and only it may perform the action. */
  claimOperation(seen: OperationRecord, approval: StoredApproval, now: number, leaseUntil: number): Promise<boolean> {
    const claim = {
      state: "running",
      approval: JSON.stringify(approval),
      claimed_at: now,
      lease_until: leaseUntil,
      forget_at: null,
    } as const;
    return this.db.changes(this.#decide(seen, claim).where("expires_at", ">=", now));
  }

  /** Frees a claimed row whose action did not happen. The claimed revision can never be claimed again. */
  releaseOperation(claimed: OperationRecord, now: number): Promise<boolean> {
    return this.db.changes(
      this.#move(claimed, ["running", "unknown"], {
        state: "proposed",
        revision: randomId("void"),
        expires_at: 0,
        approval: null,
        recorded_at: null,
        lease_until: null,
        forget_at: now + KEEP_EXPIRED,
      }),
    );
  }

  /**
   * Undoes a claim whose action did not happen, so that the same approval can claim it again. Not near the end of the
   * lease: `recover` may be under way, and its "never" would be taken for the outcome of the next claim.
   */
  unclaimOperation(claimed: OperationRecord, now: number): Promise<boolean> {
    const proposed = {
      state: "proposed",
      lease_until: null,
      forget_at: claimed.revision.expiresAt + KEEP_EXPIRED,
    } as const;
    return this.db.changes(
      this.#move(claimed, ["running"], proposed)
        // Operations 6: a recorded approval is kept until it is used up.
        .set({ approval: sql<string | null>`case when recorded_at is not null then approval end` })
        .where("lease_until", ">", now + LEASE_MARGIN),
    );
  }

  /** Records that nobody knows whether the action happened, and when to ask next. */
  markUnknown(claimed: OperationRecord, askAt: number): Promise<boolean> {
    return this.db.changes(this.#move(claimed, ["running", "unknown"], { state: "unknown", lease_until: askAt }));
  }

  /** Whether the database takes the operation's row with this outcome in it. */
  hasRoomFor(claimed: OperationRecord, outcome: Outcome): boolean {
    return this.db.hasRoomFor([claimed, outcome]);
  }

  /** The first outcome is the one that stays. */
  settleOperation(claimed: OperationRecord, outcome: Outcome, now: number): Promise<boolean> {
    return this.db.changes(
      this.#move(claimed, ["running", "unknown"], {
        state: "settled",
        outcome: JSON.stringify(outcome),
        lease_until: null,
        forget_at: Math.max(now, claimed.revision.expiresAt) + KEEP_SETTLED,
      }),
    );
  }

  /** Claimed rows whose lease has lapsed, longest waiting first. */
  async listOverdue(now: number, limit: number): Promise<OperationRecord[]> {
    const rows = await this.db.all(
      this.#operations().where("lease_until", "<=", now).orderBy("lease_until").limit(limit),
    );
    return rows.map(toRecord);
  }

  /** Claimed rows from whose `run` no answer is expected any more, oldest first. */
  async listUnknown(now: number, limit: number): Promise<OperationRecord[]> {
    const rows = await this.db.all(
      this.#operations()
        .where("lease_until", ">=", 0)
        .where((row) => row("state", "=", "unknown").or("lease_until", "<=", now))
        .orderBy("claimed_at")
        .orderBy("id")
        .limit(limit),
    );
    return rows.map(toRecord);
  }

  #operations() {
    return this.db.build.selectFrom("papaver_operations").selectAll().where("company", "=", this.owner);
  }

  /**
   * A decline changes the proposal and not its revision. So accepting or declining an approval also requires the
   * proposal to be as it was read, and `seen` must not have been changed since.
   */
  #decide(seen: OperationRecord, changes: Updateable<Row>) {
    return this.#move(seen, ["proposed"], changes).where("proposal", "=", revisionColumns(seen.revision).proposal);
  }

  /** The revision fences every change: it is unguessable, and a row never has the same one twice. */
  #move(seen: OperationRecord, from: Row["state"][], changes: Updateable<Row>) {
    return this.db.build
      .updateTable("papaver_operations")
      .set(changes)
      .where("company", "=", this.owner)
      .where("id", "=", seen.id)
      .where("revision", "=", seen.revision.id)
      .where("state", "in", from)
      .returning("id");
  }
}

function revisionColumns({
  id,
  expiresAt,
  ...proposal
}: Revision): Pick<Row, "revision" | "proposal" | "expires_at" | "forget_at"> {
  return {
    revision: id,
    proposal: JSON.stringify(proposal),
    expires_at: expiresAt,
    forget_at: expiresAt + KEEP_EXPIRED,
  };
}

function toRecord(row: Row): OperationRecord {
  return {
    id: row.id,
    owner: {
      clientId: row.client_id,
      userId: row.user_id,
      sessionId: row.session_id ?? undefined,
      account: row.account ?? undefined,
      channel: row.channel,
    },
    action: row.action,
    revision: { ...JSON.parse(row.proposal), id: row.revision, expiresAt: row.expires_at },
    state: row.state,
    approval: row.approval ? JSON.parse(row.approval) : undefined,
    claimedAt: row.claimed_at ?? undefined,
    leaseUntil: row.lease_until ?? undefined,
    outcome: row.outcome ? JSON.parse(row.outcome) : undefined,
    requester: row.requester ? JSON.parse(row.requester) : undefined,
  };
}
