import { isDeepStrictEqual } from "node:util";
import { type Action, type ActionOptions, action, type Caller, Refusal, TermsChanged } from "papaver/company";
import type { z } from "zod";
import { copyOf, customerOf } from "./accounts.ts";
import type { Copies } from "./copies.ts";
import type { Customer } from "./definition.ts";
import { fateOf, note } from "./record.ts";

type SomeScopes = readonly [string, ...string[]];
type NoInput = Record<string, never>;

/** A pure function of one copy. `state` is its own, so it may alter that. It throws `Refusal` to say no. */
type Rule<State, Who, Input, Result> = (state: State, customer: Who, input: Input, now: number) => Result;

interface Described<Input, Result, Scopes> {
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

interface Tools<State, Who> {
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

/** `const { read, write, change } = toolsFor<State, Customer>()`. */
export function toolsFor<State, Who extends Customer = Customer>(): Tools<State, Who> {
  return { read, write, change } as Tools<State, Who>;
}

type Options<Rest> = Described<unknown, unknown, SomeScopes> & { scopes: SomeScopes } & Rest;
type AnyRule<Result> = Rule<unknown, Customer, unknown, Result>;
type AnyShop = Shop<unknown, Customer>;
type AnyTool = Tool<unknown, Customer>;

function read({
  run,
  ...described
}: Described<unknown, unknown, readonly string[]> & {
  run: Rule<unknown, Customer | undefined, unknown, unknown>;
}): AnyTool {
  return {
    name: described.name,
    scopes: described.scopes ?? [],
    preview: (state, customer, input, now) => run(state, customer, described.input?.parse(input) ?? {}, now),
    bind: (shop) =>
      action({
        ...described,
        async run({ input, ...caller }) {
          const { copy, customer } = caller.account === undefined ? {} : enter(shop, caller, caller.account);
          return run(await shop.copies.read(copy), customer, input, shop.clock());
        },
      }),
  };
}

function write({ apply, ...described }: Options<{ apply: AnyRule<{ next: unknown; result: unknown }> }>): AnyTool {
  const bind = (shop: AnyShop): Action =>
    action({
      ...described,
      run(call) {
        const { copy, customer } = enter(shop, call, call.account);
        return shop.copies.update(copy, (held, now) => {
          const { next, result } = apply(held.state, customer, call.input, now);
          held.state = next;
          return result;
        });
      },
    });
  return { name: described.name, scopes: described.scopes, bind };
}

function change({ quote, ...described }: Options<{ quote: AnyRule<Quote<unknown, unknown>> }>): AnyTool {
  const bind = (shop: AnyShop): Action =>
    action({
      ...described,
      async propose(call) {
        const { copy, customer } = enter(shop, call, call.account);
        const quoted = quote(await shop.copies.read(copy), customer, call.input, shop.clock());
        return { summary: quoted.summary, terms: quoted.terms, basis: basisOf(quoted) };
      },

      // The terms are worked out again from the very state that is replaced, so no other change can come between.
      run({ operation, ...call }) {
        const { copy, customer } = enter(shop, call, call.account);
        return shop.copies.update(copy, (held, now) => {
          const fate = fateOf(held.record, operation.id);
          if (fate?.outcome === "done") return fate.result;
          if (fate?.outcome === "unknown") throw new Error(`Nobody knows whether operation ${operation.id} has run.`);
          if (fate) throw new Refusal("not_performed", "The change was interrupted. Ask again.", { status: 409 });
          const quoted = quote(held.state, customer, call.input, now);
          if (!isDeepStrictEqual(basisOf(quoted), operation.basis)) throw new TermsChanged();
          held.state = quoted.next;
          return note(held.record, operation.id, { outcome: "done", result: quoted.result }).result;
        });
      },

      // A `run` may still be on its way, so "not there" means "never" only once that is written where `run` looks.
      recover: ({ account, operation: { id } }) =>
        shop.copies.update(
          copyOf(account),
          ({ record }) => fateOf(record, id) ?? note(record, id, { outcome: record.hasGaps ? "unknown" : "never" }),
        ),
    });
  return { name: described.name, scopes: described.scopes, bind };
}

function enter(shop: AnyShop, caller: Caller, account: string): { copy: string; customer: Customer } {
  const customer = customerOf(shop.customers, account);
  if (!customer) throw new Refusal("unknown_customer", "This customer is gone. Sign in again.", { status: 403 });
  shop.notice(caller);
  return { copy: copyOf(account), customer };
}

/** As it will come back from storage. */
function basisOf({ summary, terms, basis }: Quote<unknown, unknown>): unknown {
  return JSON.parse(JSON.stringify({ summary, terms, basis }));
}
