import { isObject, type JsonObject } from "../../../protocol/json.ts";

/** 3.1 and 3.3. Members that only later versions define are unknown ones here, and so are ignored. */
export function readDocument({ tasks: _, web, extensions, ...rest }: JsonObject): JsonObject {
  const entries = Object.entries(isObject(extensions) ? extensions : {});
  return {
    ...rest,
    ...(web !== undefined && { web: isObject(web) ? { ...web, disabled: false, unscoped: false } : web }),
    extensions: Object.fromEntries(entries.map(([name, entry]) => [name, Array.isArray(entry) ? entry : [entry]])),
  };
}
