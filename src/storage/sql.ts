import {
  type Compilable,
  type CompiledQuery,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { messageOf, PapaverError } from "../protocol/errors.ts";
import { SharedWork } from "../protocol/shared-work.ts";
import type { Driver, Notices, Statement } from "./driver.ts";
import { escapeValue, unescapeRow } from "./escapes.ts";
import { compileTemplate, fillTemplate } from "./templates.ts";

type RowsOf<Queries extends readonly Compilable[]> = {
  [Index in keyof Queries]: Queries[Index] extends Compilable<infer Row> ? Row[] : never;
};

export interface SqlOptions {
  /** The PostgreSQL schema that holds the tables. */
  schema?: string | undefined;
  /** Runs before the first query, and again before the next one if it failed. */
  prepare?: (() => Promise<void>) | undefined;
}

/** Left for a row's keys, times and states, beside its large values. */
const OTHER_COLUMNS_BYTES = 10_000;

/** Kysely builds the statements and a {@link Driver} runs them. A write reports what it did through `returning`. */
export class Sql<Tables> {
  readonly build: Kysely<Tables>;
  readonly dialect: Driver["dialect"];
  readonly gather: Driver["gather"];
  readonly notices: Notices | undefined;
  readonly #driver: Driver;
  readonly #preparing = new SharedWork<void>();
  readonly #templates = new WeakMap<object, CompiledQuery>();
  /** Cleared once it has succeeded. */
  #prepare: SqlOptions["prepare"];

  constructor(driver: Driver, { schema, prepare }: SqlOptions = {}) {
    const isPostgres = driver.dialect === "postgres";
    const builder = new Kysely<Tables>({
      dialect: {
        createDriver: () => new DummyDriver(),
        createAdapter: () => (isPostgres ? new PostgresAdapter() : new SqliteAdapter()),
        createQueryCompiler: () => (isPostgres ? new PostgresQueryCompiler() : new SqliteQueryCompiler()),
        createIntrospector: (db) => (isPostgres ? new PostgresIntrospector(db) : new SqliteIntrospector(db)),
      },
    });
    this.build = schema ? builder.withSchema(schema) : builder;
    this.dialect = driver.dialect;
    this.gather = driver.gather;
    this.notices = driver.notices;
    this.#driver = driver;
    this.#prepare = prepare;
  }

  /**
   * For a frequent query, which costs more to build than to run. `template` is called once, with placeholders, so it
   * must be declared at the top of its module, and may neither compute with its values nor branch on them.
   */
  bind<Values extends object, Row>(
    template: (db: Sql<Tables>, values: Values) => Compilable<Row>,
    values: NoInfer<Values>,
  ): Compilable<Row> {
    let compiled = this.#templates.get(template);
    if (!compiled) {
      compiled = compileTemplate<Values>((placeholders) => template(this, placeholders));
      this.#templates.set(template, compiled);
    }
    return fillTemplate(compiled as CompiledQuery<Row>, values);
  }

  async all<Row>(query: Compilable<Row>): Promise<Row[]> {
    const statement = toStatement(query);
    return (await this.#attempt(() => this.#driver.query(statement))).map(unescapeRow) as Row[];
  }

  async first<Row>(query: Compilable<Row>): Promise<Row | undefined> {
    return (await this.all(query))[0];
  }

  /** Whether a write with a `returning` clause changed a row. */
  async changes(query: Compilable): Promise<boolean> {
    return (await this.all(query)).length > 0;
  }

  /**
   * Atomic, but not isolated, and it goes on after a statement that matched nothing. So its first statement updates
   * the parent row conditionally and writes a nonce, and the later ones require that nonce.
   */
  async batch<const Queries extends readonly Compilable[]>(queries: Queries): Promise<RowsOf<Queries>> {
    const statements = queries.map(toStatement);
    const results = await this.#attempt(() => this.#driver.batch(statements));
    return results.map((rows) => rows.map(unescapeRow)) as RowsOf<Queries>;
  }

  /** Whether the database takes a row that holds this value as JSON. */
  hasRoomFor(value: unknown): boolean {
    const { maxRowBytes } = this.#driver;
    return !maxRowBytes || new TextEncoder().encode(JSON.stringify(value)).length + OTHER_COLUMNS_BYTES <= maxRowBytes;
  }

  async ready(): Promise<void> {
    if (!this.#prepare) return;
    await this.#preparing.run("", this.#prepare);
    this.#prepare = undefined;
  }

  async #attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#prepare) await this.ready();
    try {
      return await work();
    } catch (cause) {
      const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
      throw new PapaverError("storage_unavailable", `The database failed: ${reason}`, { cause });
    }
  }
}

function toStatement(query: Compilable): Statement {
  const { sql, parameters } = query.compile();
  return { sql, parameters: parameters.map(escapeValue) };
}
