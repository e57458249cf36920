import { assembleCompany, type Company } from "../company.ts";
import { type Context, createContext } from "../context.ts";
import type { CompanyOptions } from "../options.ts";
import type { FoundCompany } from "./api.ts";

export interface Instance {
  company: Company;
  context: Context;
  revision: FoundCompany["revision"];
}

type Shared = Pick<CompanyOptions, "storage" | "clock" | "onError">;

/**
 * Makes Companies that have no timer. So one that leaves the cache need not be closed: its requests, streams and turns
 * hold it until they end, and then it is garbage. Until then it is remembered weakly, for the deployment to close.
 */
export class Instances {
  readonly #shared: Shared;
  readonly #alive = new Set<WeakRef<Context>>();
  readonly #companies = new WeakMap<Context, Company>();
  readonly #collected = new FinalizationRegistry<WeakRef<Context>>((gone) => this.#alive.delete(gone));

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  make({ revision, ...found }: FoundCompany<unknown>): Instance {
    const options = { ...found, ...this.#shared, onError: found.onError ?? this.#shared.onError };
    const context = createContext(options, true);
    const company = assembleCompany(context, true);
    const reference = new WeakRef(context);
    this.#alive.add(reference);
    this.#companies.set(context, company);
    this.#collected.register(context, reference);
    return { company, context, revision };
  }

  async close(options: Parameters<Company["close"]>[0]): Promise<void> {
    const contexts = [...this.#alive].flatMap((reference) => reference.deref() ?? []);
    await Promise.all(contexts.map((context) => this.#companies.get(context)?.close(options)));
  }
}
