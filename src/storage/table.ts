import type { ColumnDataType, Compilable, CreateTableBuilder, SchemaModule } from "kysely";

type Column = "text" | "text?" | "bigint" | "bigint?";

/**
 * A table and its indexes. A type that ends in "?" allows null. An index that is searched together with a time must be
 * unique or end in that time, or SQLite prefers the time's own index and reads all of the owner's live rows.
 */
export function table(
  schema: SchemaModule,
  name: string,
  columns: Record<string, Column>,
  primaryKey: string[],
  ...indexes: string[][]
): Compilable[] {
  const created = Object.entries(columns).reduce(
    (builder, [column, type]) =>
      builder.addColumn(column, type.replace("?", "") as ColumnDataType, (it) =>
        type.endsWith("?") ? it : it.notNull(),
      ),
    schema.createTable(name) as CreateTableBuilder<string, string>,
  );
  return [
    created.addPrimaryKeyConstraint(`${name}_key`, primaryKey),
    ...indexes.map((on) =>
      schema
        .createIndex(`${name}_by_${on.join("_")}`)
        .on(name)
        .columns(on),
    ),
  ];
}
