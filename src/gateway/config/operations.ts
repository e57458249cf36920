import type { Api, ApiOperation } from "../description/api.ts";
import type { Served } from "../plan.ts";
import { isRead } from "../routes.ts";
import { objectionToLookup, objectionToQuote, objectionToServing } from "./companions.ts";
import { didYouMean, type Mistakes, type Path } from "./mistakes.ts";
import type { OperationConfig } from "./schema.ts";
import type { Draft } from "./validate.ts";

interface Context {
  draft: Draft;
  known: ReadonlyMap<string, ApiOperation>;
  mistakes: Mistakes;
}

export function readServed(draft: Draft, api: Api | undefined, mistakes: Mistakes): Served[] {
  checkScopes(draft, mistakes);
  if (!api) return [];
  const context = { draft, mistakes, known: new Map(api.operations.map((each) => [each.name, each])) };
  return Object.entries(draft.config.operations ?? {}).flatMap(([name, entry]) => {
    const operation = find(context, name, ["operations", name]);
    return operation ? readEntry(context, operation, entry) : [];
  });
}

function checkScopes({ config, isSpoilt }: Draft, mistakes: Mistakes): void {
  const { login, scopes = {}, operations = {} } = config;
  const needing = Object.entries(operations).filter(([, entry]) => entry.scopes?.length);
  for (const [name, entry] of needing) {
    for (const [index, scope] of (entry.scopes ?? []).entries()) {
      if (Object.hasOwn(scopes, scope) || isSpoilt("scopes", scope)) continue;
      const fix = didYouMean(scope, Object.keys(scopes)) ?? "Add it under scopes.";
      mistakes.add(["operations", name, "scopes", index], `The scope "${scope}" is not defined. ${fix}`);
    }
  }
  const [first] = needing[0] ?? [];
  if (first && !login && !isSpoilt("login")) {
    const message = `${first} needs a scope, which no customer can grant without a login. Add login, with issuer and clientId.`;
    mistakes.add(["operations", first, "scopes"], message);
  }
}

function find({ known, mistakes }: Context, name: string, path: Path): ApiOperation | undefined {
  const found = known.get(name);
  if (found) {
    const objection = objectionToServing(found);
    if (objection) mistakes.add(path, `${name} ${objection}. Correct it in the description, or remove this.`);
    return objection ? undefined : found;
  }
  const routed = [...known.values()].find((each) => `${each.method} ${each.path}`.toLowerCase() === name.toLowerCase());
  const fix = routed ? `Call it "${routed.name}".` : didYouMean(name, known.keys());
  mistakes.add(
    path,
    `The description has no operation "${name}". ${fix ?? "papaver init --openapi lists their names."}`,
  );
  return undefined;
}

function readEntry(context: Context, operation: ApiOperation, entry: OperationConfig): Served {
  const { name } = operation;
  const { description = operation.description, scopes = [], approval = !isRead(operation) } = entry;
  const report = (key: string, message: string): void => context.mistakes.add(["operations", name, key], message);
  if (approval && isRead(operation)) report("approval", `${name} is a read, which has no approval. Remove this.`);

  const companion = (key: "quote" | "lookup", objectionTo: typeof objectionToQuote): ApiOperation | undefined => {
    const found = entry[key] === undefined ? undefined : find(context, entry[key], ["operations", name, key]);
    const objection =
      found && (approval ? objectionTo(found, operation) : `A ${key} is only for a write with approval. Remove it.`);
    if (objection) report(key, objection);
    return found;
  };
  const quote = companion("quote", objectionToQuote);
  const lookup = companion("lookup", objectionToLookup);
  const { doneWhen } = entry;
  if (doneWhen && (entry.lookup === undefined || Object.keys(doneWhen).length === 0)) {
    report("doneWhen", "doneWhen needs a lookup and at least one member, such as { status: paid }. Add them.");
  }
  if (quote && quote !== operation && isListedForApproval(context, quote)) {
    report(
      "quote",
      `${quote.name} needs approval itself, but a quote is asked for before any. Name one that changes nothing, and list that with approval: false or not at all.`,
    );
  }

  const secured = [operation, quote, lookup].find((each) => each && !each.isOpen);
  if (secured && !entry.scopes) {
    const needed = operation.scopes.join(", ") || "NAME";
    report(
      "scopes",
      `The description secures ${secured.name}. Add scopes: [${needed}], or scopes: [] to serve it to anyone, signed out.`,
    );
  }
  return {
    operation,
    description,
    scopes: [...new Set(scopes)],
    approval: approval ? { quote, lookup, doneWhen } : undefined,
  };
}

function isListedForApproval({ draft }: Context, operation: ApiOperation): boolean {
  const { operations = {} } = draft.config;
  if (isRead(operation) || !Object.hasOwn(operations, operation.name)) return false;
  return operations[operation.name]?.approval !== false;
}
