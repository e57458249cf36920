import { isObject, type Json } from "../../protocol/json.ts";

const DATA = new Set(["const", "default", "dependentRequired", "enum", "examples"]);
const BY_NAME = new Set(["properties", "dependentSchemas", "$defs"]);

/** A copy in which each pattern compiles. One in a dialect that JavaScript cannot read is left to the upstream. */
export function withUsablePatterns(schema: Json, keeps: (keyword: string, value: Json) => boolean = () => true): Json {
  if (Array.isArray(schema)) return schema.map((each) => withUsablePatterns(each, keeps));
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
    if (!keeps(keyword, value)) return [];
    if (keyword === "pattern") return usable(value).map((pattern) => [keyword, pattern]);
    if (DATA.has(keyword)) return [[keyword, value]];
    const isByPattern = keyword === "patternProperties";
    if (!isObject(value) || !(isByPattern || BY_NAME.has(keyword)))
      return [[keyword, withUsablePatterns(value, keeps)]];
    const members = Object.entries(value).flatMap(([name, member]) =>
      (isByPattern ? usable(name) : [name]).map((key) => [key, withUsablePatterns(member, keeps)]),
    );
    return [[keyword, Object.fromEntries(members)]];
  });
  return Object.fromEntries(entries);
}

/** Unicode mode refuses needless escapes such as `\_`, which most other dialects allow. */
function usable(pattern: Json): string[] {
  if (typeof pattern !== "string") return [];
  const respelled = pattern.replace(
    /\\([ -/:-@[-`{-~])/g,
    (_, sign: string) => `\\x${sign.charCodeAt(0).toString(16)}`,
  );
  return [pattern, respelled].filter(compiles).slice(0, 1);
}

function compiles(pattern: string): boolean {
  try {
    return !!new RegExp(pattern, "u");
  } catch {
    return false;
  }
}
