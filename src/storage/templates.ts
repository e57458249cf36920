import type { Compilable, CompiledQuery } from "kysely";

/** Stands for a value while its query is built. */
class Placeholder {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError(`A template cannot compute with "${this.name}". Pass the result as a value of its own.`);
  }
}

const placeholders = new Proxy({}, { get: (_, name) => new Placeholder(String(name)) });

/** Calls `build` with a placeholder for each value that it reads. */
export function compileTemplate<Values>(build: (values: Values) => Compilable): CompiledQuery {
  return build(placeholders as Values).compile();
}

/** A value that is `undefined` becomes null. */
export function fillTemplate<Row>(template: CompiledQuery<Row>, values: object): Compilable<Row> {
  const parameters = template.parameters.map((parameter) =>
    parameter instanceof Placeholder ? ((values as Record<string, unknown>)[parameter.name] ?? null) : parameter,
  );
  return { compile: () => ({ ...template, parameters }) };
}
