import type { ColumnDataType, Compilable, CreateTableBuilder, SchemaModule } from "kysely";

type Column = "text" | "text?" | "bigint" | "bigint?";

/** A table and its indexes. A type that ends in "?" allows null. */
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
        .createIndex(`${name}_by_${on.at(-1)}`)
        .on(name)
        .columns(on),
    ),
  ];
}
