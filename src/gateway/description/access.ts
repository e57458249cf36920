import { keywordOf, textOf } from "../../openapi/names.ts";
import { Unusable } from "../../openapi/references.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { type Declared, parametersOf, type Source } from "./declared.ts";

/** These are matched against names in lower case, with `-` between their words. */
const CREDENTIAL =
  /auth(?!or(?!i[sz]))|api-?key|token|secret|passw|passphrase|credential|session|signature|cookie|bearer|[cx]srf|(access|subscription|app|client|consumer|license|private|user)-?key|(^|-)(jwt|dpop|hmac|otp|pwd|sid|sig|appid)(-|$)|^(x-)?key$/;
const PAGING = /(page|paging|pagination|next|prev|previous|continuation|cursor|sync)-?token$/;
/** A proxy in front of the API would have set these, having checked who calls. */
const CALLER_HEADER = /(^|-)(user|account|customer|tenant|role|principal)(-?(id|name|email))?$|-key$/;
/** A misspelt `security`, an extension that does its job, or a merge key that a converter left as it was. */
const RESTRICTION = /^<<$|^secu|secur|auth(?!or(?!i[sz]))|api-?key|internal|private|permission|scope|role|admin/;
const UNAPPLIED =
  'Security schemes are defined but never applied, so reads count as public. If they are not, add "security" to the description.';

/**
 * The operations that surely take no credentials. A read that has no security requirement, but shows another sign of
 * one, is not among them, and gets a warning.
 */
export function findOpen(source: Source, all: Declared[]): Set<Declared> {
  const isApplied = source.root.security !== undefined || all.some(({ operation }) => operation.security !== undefined);
  if (source.schemes.size > 0 && !isApplied) source.warnings.push(UNAPPLIED);
  const doubts = new Map<Declared, string | undefined>();
  for (const each of all) {
    const security = securityOf(source, each);
    if (!isWellFormed(security)) doubts.set(each, 'its "security" is not a list of requirements');
    else if (admitsAnyone(security)) doubts.set(each, doubtAbout(source, each));
  }

  const isClear = (each: Declared): boolean => doubts.has(each) && !doubts.get(each);
  const closed = new Set(all.filter((each) => !isClear(each)).map(requestOf));
  for (const [each, doubt] of doubts) {
    if (each.method !== "get" || !closed.has(requestOf(each))) continue;
    const reason = doubt ?? "another operation with the same path needs credentials";
    source.warnings.push(`${printable(each.label)} is not taken for public: ${reason}.`);
  }
  return new Set(all.filter((each) => !closed.has(requestOf(each))));
}

/** Not with `??`, since `security:` with nothing after it is a mistake. */
function securityOf({ root }: Source, { operation }: Declared): Json {
  if (operation.security !== undefined) return operation.security;
  return root.security === undefined ? [] : root.security;
}

function isWellFormed(security: Json): security is JsonObject[] {
  return (
    Array.isArray(security) && security.every((each) => isObject(each) && Object.values(each).every(Array.isArray))
  );
}

function admitsAnyone(security: JsonObject[]): boolean {
  return security.length === 0 || security.some((requirement) => Object.keys(requirement).length === 0);
}

/** The same for operations that the upstream could not tell apart. */
function requestOf({ method, path }: Declared): string {
  return `${method} ${path.replace(/[?#].*/s, "").replace(/\{[^{}]*\}/g, "{}")}`;
}

function doubtAbout(source: Source, declared: Declared): string | undefined {
  try {
    const { operation, item } = declared;
    const doubt = inParameters(source, declared) ?? inMembers(operation, "security") ?? inMembers(item);
    // Where the operation itself says that it is open, weaker signs do not count.
    return doubt ?? (operation.security === undefined ? inSurroundings(source, declared) : undefined);
  } catch (error) {
    if (error instanceof Unusable) return error.message;
    throw error;
  }
}

function inParameters(source: Source, declared: Declared): string | undefined {
  const parameters = parametersOf(source, declared);
  const isList = (list: Json | undefined): boolean =>
    Array.isArray(isObject(list) ? source.references.target(textOf(list.$ref)) : (list ?? []));
  const areLists = isList(declared.item.parameters) && isList(declared.operation.parameters);
  if (!areLists || parameters.some((each) => !textOf(each.name) || !textOf(each.in)))
    return "its parameters are malformed";
  const inTemplate = [...declared.path.matchAll(/\{([^{}]+)\}/g)].map(([, name = ""]) => ({ name, in: "path" }));
  const found = [...parameters, ...inTemplate].find((each) => isCredential(source, each));
  return found && `its parameter ${printable(textOf(found.name), 60)} looks like a credential`;
}

function isCredential({ schemes }: Source, parameter: JsonObject): boolean {
  const [name, place] = [wordsOf(textOf(parameter.name)), keywordOf(parameter.in)];
  const { format } = isObject(parameter.schema) ? parameter.schema : parameter;
  if (place === "cookie" || format === "password") return true;
  if ([...schemes.values()].some((scheme) => wordsOf(textOf(scheme.name)) === name)) return true;
  if (place === "header" && name !== "idempotency-key" && CALLER_HEADER.test(name)) return true;
  // In a path, these are more often what is looked up.
  if (place === "path" && /^key$|^session-?id$/.test(name)) return false;
  return CREDENTIAL.test(name.replace(PAGING, ""));
}

function inMembers(holder: JsonObject, except?: string, pattern = RESTRICTION): string | undefined {
  const key = Object.keys(holder).find(
    (each) => each !== except && holder[each] !== false && pattern.test(wordsOf(each)),
  );
  return key && `"${printable(key, 60)}" may restrict it`;
}

function inSurroundings({ root, references }: Source, { operation, route }: Declared): string | undefined {
  if ("401" in references.follow(operation.responses)) return "it can answer 401";
  const misplaced = [root.components, root.info, root.paths].some((each) => isObject(each) && "security" in each);
  if (misplaced) return '"security" is indented under another member, where it has no effect';
  for (let step of route) {
    // The chain has been followed before, so it ends.
    for (; isObject(step) && typeof step.$ref === "string"; step = references.target(step.$ref)) {
      const file = references.fileOf(step.$ref);
      const security = isObject(file) ? file.security : undefined;
      if (security !== undefined && !(isWellFormed(security) && admitsAnyone(security))) {
        return 'it comes from a file with its own "security"';
      }
    }
  }
  return inMembers(root, "security", /^<<$|^(x-)?secu[a-z]*$/);
}

function wordsOf(name: string): string {
  return keywordOf(name.replace(/([a-z\d])([A-Z])/g, "$1-$2")).replace(/[\s_.[\]]+/g, "-");
}
