/*
 * Preloaded with `--import`, this spoils statements between the product and PostgreSQL, so that the product needs no
 * switch. SABOTAGE names the ways, with commas between them.
 */
import pg from "pg";

interface Statement {
  text: string;
  values: unknown[];
}
type Way = (statement: Statement) => Statement | false;

const updates = ({ text }: Statement, table: string, column: string) =>
  new RegExp(`^update \\S*"papaver_${table}" set (?:(?! where ).)*"${column}" =`).test(text);
const inserts = ({ text }: Statement, table: string) => new RegExp(`^insert into \\S*"papaver_${table}"`).test(text);
const inText = (statement: Statement, from: RegExp, to: string) => ({
  ...statement,
  text: statement.text.replace(from, to),
});
const inValues = (statement: Statement, edit: (value: string) => string) => ({
  ...statement,
  values: statement.values.map((value) => (typeof value === "string" ? edit(value) : value)),
});
/** Picks some operations by their random IDs. */
const isOperationIn = ({ values }: Statement, range: string) =>
  values.some((value) => new RegExp(`^op_.*[${range}]\\w$`).test(String(value)));

const WAYS: Record<string, Way> = {
  // The claim still writes "running", but no longer requires the row to be a proposal.
  claim: (statement) =>
    updates(statement, "operations", "approval") &&
    statement.values[0] === "running" &&
    inText(statement, /("state" in \(\$\d+\))/, "($1 or true)"),
  terms: (statement) =>
    inserts(statement, "operations") &&
    inValues(statement, (value) => value.replace(/("terms":\{"invoice":"invoice-\d*7","cents":)/, "$19")),
  outcomes: (statement) =>
    updates(statement, "operations", "outcome") &&
    inValues(statement, (value) => {
      if (value.startsWith('{"kind":"refused"')) return '{"kind":"done","result":{}}';
      const isSpoiled = value.startsWith('{"kind":"done"') && isOperationIn(statement, "a-z");
      return isSpoiled ? '{"kind":"refused","status":409,"code":"not_performed","message":"No."}' : value;
    }),
  settling: (statement) =>
    updates(statement, "operations", "outcome") &&
    inText(statement, / where /, ` where proposal not like '%"invoice-2"%' and `),
  // Whoever records an outcome is told that another was first, and so reports what is stored.
  rereading: (statement) =>
    updates(statement, "operations", "outcome") && inText(statement, /^.*$/s, "with done as ($&) select where false"),
  revocation: (statement) =>
    updates(statement, "grants", "revoked_at") && inText(statement, / where /, " where false and "),
  retry: (statement) =>
    updates(statement, "grants", "generation") && inText(statement, /rotated_at >=/, "rotated_at <"),
  messages: (statement) =>
    inserts(statement, "events") && inValues(statement, (value) => value.replace(/"chat-1\/3\.0"/, '"chat-1/1.0"')),
};

const ways = (process.env.SABOTAGE ?? "").split(",").map((name) => {
  const way = WAYS[name];
  if (!way) throw new Error(`SABOTAGE takes ${Object.keys(WAYS).join(", ")}, not "${name}".`);
  return way;
});
const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (this: pg.Client, config: Statement, ...rest: unknown[]) {
  const spoiled = config.values ? ways.reduce((statement, way) => way(statement) || statement, config) : config;
  return Reflect.apply(query, this, [spoiled, ...rest]);
} as never;
