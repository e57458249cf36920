/** Holds what the roles report, which is how a throw in an action would otherwise vanish behind a 500. */
export class Faults {
  readonly list: unknown[] = [];
  readonly #keeps: boolean;

  constructor(keeps: boolean) {
    this.#keeps = keeps;
  }

  /** Waits for `work`. A fault is thrown in place of its outcome, as the likely cause of anything else that went wrong. */
  surface<Result>(work: Promise<Result>): Promise<Result> {
    return work.finally(() => {
      if (!this.#keeps && this.list.length > 0) throw this.list.splice(0)[0];
    });
  }

  /** The same object, with faults surfacing from each of its async functions. */
  watch<Target extends object>(target: Target): Target {
    return new Proxy(target, {
      get: (_, name) => {
        const member: unknown = Reflect.get(target, name);
        if (typeof member !== "function" || !Object.hasOwn(target, name)) return member;
        return (...values: unknown[]): unknown => {
          const result: unknown = member.apply(target, values);
          return result instanceof Promise ? this.surface(result) : result;
        };
      },
    });
  }
}
