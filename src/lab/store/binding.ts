import { isDeepStrictEqual } from "node:util";
import { type Action, action, type Caller, Refusal, TermsChanged } from "papaver/company";
import { copyOf, customerOf } from "./accounts.ts";
import type { Customer } from "./definition.ts";
import { fateOf, note } from "./record.ts";
import type { Described, Quote, Rule, Shop, SomeScopes, Tool, Tools } from "./tools.ts";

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
