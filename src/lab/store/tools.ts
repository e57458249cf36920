import type { Action, ActionOptions, Caller } from "papaver/company";
import type { z } from "zod";
import type { Copies } from "./copies.ts";

export type SomeScopes = readonly [string, ...string[]];
type NoInput = Record<string, never>;

/** A pure function of one copy. `state` is its own, so it may alter that. It throws `Refusal` to say no. */
export type Rule<State, Who, Input, Result> = (state: State, customer: Who, input: Input, now: number) => Result;

export interface Described<Input, Result, Scopes> {
  name: string;
  description: string;
  http: ActionOptions<Input, Result, [], never, never>["http"];
  scopes?: Scopes;
  input?: z.ZodType<Input>;
  output: z.ZodType<Result>;
}

/** What a change would do. An approval holds for as long as `summary`, `terms` and `basis` stay the same. */
export interface Quote<State, Result> {
  summary: string;
  terms: object;
  /** Whatever else must not have changed since the customer saw the terms, such as the order's version. */
  basis?: unknown;
  next: State;
  result: Result;
}

/** What the tools of one open store work on. */
export interface Shop<State, Who> {
  copies: Copies<State>;
  customers: readonly Who[];
  clock: () => number;
  /** Is told of every call. */
  notice(caller: Caller): void;
}

/** An action that is not yet tied to a database. */
export interface Tool<State, Who> {
  name: string;
  scopes: readonly string[];
  bind(shop: Shop<State, Who>): Action;
  /** Only a read has it: its answer for a given state. */
  preview?: Rule<State, Who, unknown, unknown>;
}

export interface Tools<State, Who> {
  /** Changes nothing. With no scope it works signed out too, and there may be no customer. */
  read<Result, Input = NoInput, const Scopes extends readonly string[] = []>(
    options: Described<Input, Result, Scopes> & {
      run: Rule<State, Scopes extends SomeScopes ? Who : Who | undefined, Input, NoInfer<Result>>;
    },
  ): Tool<State, Who>;
  /** A change that needs no approval, such as to a basket. */
  write<Result, Input = NoInput>(
    options: Described<Input, Result, SomeScopes> & {
      scopes: SomeScopes;
      apply: Rule<State, Who, Input, { next: State; result: NoInfer<Result> }>;
    },
  ): Tool<State, Who>;
  /** A change on approved terms. With `confirm`, the customer confirms them on the store's own page. */
  change<Result, Input = NoInput>(
    options: Described<Input, Result, SomeScopes> & {
      scopes: SomeScopes;
      confirm?: boolean;
      quote: Rule<State, Who, Input, Quote<State, NoInfer<Result>>>;
    },
  ): Tool<State, Who>;
}
