import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Json } from "../../protocol/json.ts";
import type { Alternative } from "../../protocol/operations.ts";
import type { Caller } from "../caller.ts";
import { defineAction } from "./definition.ts";

type Awaitable<Value> = Value | Promise<Value>;

/** Any Standard Schema that can also describe itself as JSON Schema, such as one of Zod 4. */
export type Schema<Input = unknown, Output = Input> = StandardSchemaV1<Input, Output> &
  StandardJSONSchemaV1<Input, Output>;

/** An action that needs a scope is only ever reached with an account. */
type AccountFor<Scopes extends readonly string[]> = Scopes extends readonly [string, ...string[]]
  ? string
  : string | undefined;

/** The caller, and its validated input. */
export type Call<Input, Scopes extends readonly string[]> = Omit<Caller, "account"> & {
  account: AccountFor<Scopes>;
  input: Input;
};

/** What the User is asked to approve. It is stored as JSON. */
export interface Proposal<Terms, Basis> {
  /** The terms in plain words, enough to decide by. It may use `*emphasis*`, `**bold**`, paragraphs and lists. */
  summary?: string | undefined;
  /** Everything that bears on the action: what changes, and each amount, date and condition. */
  terms: Terms;
  /** The version of whatever `propose` read. An approval holds while this is unchanged. Default: the terms. */
  basis?: Basis;
  /** The last moment to approve. Default: `lifetimes.operation` from now. */
  expiresAt?: Date | undefined;
}

/** The Agent's statement of how the terms were approved (Operations 6). */
export interface Approval {
  /** `"agent"` means on an earlier instruction from the User. */
  approver: "user" | "agent";
  approvedAt: Date | undefined;
  inputType: string | undefined;
  reference: string | undefined;
  /** True if the customer confirmed it on your own page, so that it is more than the Agent's word. */
  witnessed: boolean;
}

/** An approved operation. */
export interface Operation<Terms, Basis> {
  /** Use it as the idempotency key of whatever you call or write. */
  id: string;
  terms: Terms;
  /** Write only if your data still has this version, and otherwise throw `TermsChanged`. */
  basis: Basis;
  approval: Approval;
}

/** Whether an operation happened. Say `"never"` only once it no longer can: "not found yet" is `"unknown"`. */
export type Recovery<Result> = { outcome: "done"; result: Result } | { outcome: "never" } | { outcome: "unknown" };

/** Why an approval is not acted on. It must not reveal anything that the caller could not already see. */
export interface Decline {
  reason?: string | undefined;
  alternative?: Alternative | undefined;
}

/** A value as it comes back from JSON, in which a `Date` has become a string. */
type Stored<Value> = Value extends { toJSON(): infer Written }
  ? Written
  : Value extends Json
    ? Value
    : Value extends object
      ? { [Key in keyof Value]: Stored<Value[Key]> }
      : Value;

type Approved<Terms, Basis> = { operation: Operation<Stored<Terms>, Stored<Basis>> };

type WithOperation<Terms, Basis> = [Terms] extends [never] ? unknown : Approved<Terms, Basis>;

/** Options of {@link action}. */
export interface ActionOptions<Input, Result, Scopes extends readonly string[], Terms, Basis> {
  /** The tool's name: up to 64 letters, digits, `_` or `-`. */
  name: string;
  /** What it does, for the Agent's model. */
  description: string;
  /** Such as `"PATCH /orders/{order_id}"`. Other input goes in the query for GET and DELETE, and else in a JSON body. */
  http: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  /** All of them are needed. With none, the action also works signed out. */
  scopes?: Scopes;
  /** An object schema. Without it the action takes no input. */
  input?: Schema<unknown, Input>;
  /** The result passes through it, so members that it strips never leave. */
  output?: Schema<Result, unknown>;
  /**
   * Works out the terms, and has no side effects. With it, `run` is reached only with approved terms, at most once.
   * Write it above `run`, since TypeScript infers `operation` from the top down.
   */
  propose?: (call: Call<Input, Scopes>) => Awaitable<Proposal<Terms, Basis>>;
  /** With `propose` and a scope: the customer confirms on your own page, and no Agent's approval is taken. */
  confirm?: boolean;
  /** A last say on an approval that passed every check. Give nothing to go ahead. */
  decline?: (call: Call<Input, Scopes> & Approved<Terms, Basis>) => Awaitable<Decline | undefined>;
  /** Throw `Refusal` if nothing happened. In an operation, any other throw means that nobody knows. */
  run: (call: Call<Input, Scopes> & WithOperation<Terms, Basis>) => Awaitable<NoInfer<Result>>;
  /** Finds out what became of an operation after a crash, a throw or a time-out. It may be called many times. */
  recover?: (call: { account: AccountFor<Scopes> } & Approved<Terms, Basis>) => Awaitable<Recovery<NoInfer<Result>>>;
}

/** Something that an Agent can do at a Company. Make one with {@link action}. */
export interface Action {
  readonly name: string;
  readonly description: string;
  readonly http: string;
  readonly scopes: readonly string[];
  readonly needsApproval: boolean;
}

/** Defines an action once, for every channel. A mistake in it throws here, not at the first request. */
export function action<
  Input = Record<string, never>,
  Result = unknown,
  const Scopes extends readonly string[] = [],
  Terms extends object = never,
  Basis = Terms,
>(options: ActionOptions<Input, Result, Scopes, Terms, Basis>): Action {
  return defineAction(options as unknown as Parameters<typeof defineAction>[0]);
}
