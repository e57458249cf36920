import { MAX_OPERATIONS, METHODS, type Reader } from "../../openapi/description.ts";
import { Unusable } from "../../openapi/references.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";

const ANY_METHOD = /^(get|head|post|put|patch|delete|options|trace|query|x-amazon-apigateway-any-method)$/i;

/** A description with all its files read. */
export interface Source extends Omit<Reader, "schemas"> {
  isSwagger: boolean;
  /** Each step of reading adds to them. */
  warnings: string[];
}

/** An operation as it is written, whether or not it can be served. */
export interface Declared {
  /** Such as `GET /books`. */
  label: string;
  path: string;
  method: string;
  item: JsonObject;
  operation: JsonObject;
  /** What was written on the way to it, each of which may be a reference. */
  route: (Json | undefined)[];
}

/** One bad part spoils no other. */
export function attempt<Part>(warnings: string[], what: string, read: () => Part): Part | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    warnings.push(`${printable(what)} was left out: ${error.message}.`);
    return undefined;
  }
}

export function listDeclared(source: Source): Declared[] {
  const { root, references, warnings } = source;
  if (!isObject(root.paths ?? {})) throw new Unusable('its "paths" is not a map of paths');
  const declared = Object.entries(references.follow(root.paths))
    .filter(([path]) => !path.startsWith("x-"))
    .flatMap(([path, item]) => attempt(warnings, path, () => listAt(source, path, item)) ?? []);
  if (declared.length > MAX_OPERATIONS) throw new Unusable(`it has more than ${MAX_OPERATIONS} operations`);
  if (declared.length === 0) warnings.push('The description has no operations under "paths".');
  return declared;
}

function listAt({ root, references, warnings }: Source, path: string, written: Json): Declared[] {
  if (!isObject(written ?? {})) throw new Unusable("it is not a map of methods");
  const item = references.follow(written);
  const additional = isObject(item.additionalOperations) ? Object.keys(item.additionalOperations) : [];
  const methods = [...Object.keys(item).filter((key) => ANY_METHOD.test(key)), ...additional];
  return methods.flatMap((method) => {
    const label = `${method.toUpperCase()} ${path}`;
    const read = (): Declared => {
      if (!METHODS.includes(method.toLowerCase())) throw new Unusable("its method cannot be served");
      if (!METHODS.includes(method)) throw new Unusable("its method must be written in lower case");
      if (!isObject(item[method])) throw new Unusable("nothing describes it");
      const operation = references.follow(item[method]);
      return { label, path, method, item, operation, route: [root.paths, written, item[method]] };
    };
    return attempt(warnings, label, read) ?? [];
  });
}

/** The path's parameters, then the operation's. */
export function parametersOf({ references }: Source, { item, operation }: Declared): JsonObject[] {
  return [item.parameters, operation.parameters]
    .flatMap((list) => references.list(list))
    .map((each) => references.follow(each));
}
