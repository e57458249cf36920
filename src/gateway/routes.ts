import type { JsonObject } from "../protocol/json.ts";
import type { ApiOperation } from "./description/api.ts";
import { propertiesOf, shapeOf } from "./input/shapes.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
export type Http = `${Method} /${string}`;

/** Where an operation is served by its name, because its own path cannot be used. */
const BY_NAME = "/-/";
const FIXED_SEGMENT = /^(?!\.\.?$)[\w.~:-]+$/;
const PARAMETER_SEGMENT = /^\{(\w+)\}$/;

export function isRead({ method }: Pick<ApiOperation, "method">): boolean {
  return method === "GET" || method === "HEAD";
}

/** Gives each operation its public method and path: the upstream's own, where a Company can serve them. */
export class Routes {
  /** OpenAPI allows one spelling of each shape of path. */
  readonly #spellings = new Map<string, string>();
  readonly #taken = new Set<string>();

  add(operation: ApiOperation, schema: JsonObject, needsApproval: boolean): Http {
    const method = methodOf(operation, schema, needsApproval);
    const path = operation.path.replace(/(?<=.)\/$/, "");
    const shape = path.replace(/\{\w+\}/g, "{}");
    const own = `${method} ${path}` as Http;
    const isFree = (this.#spellings.get(shape) ?? path) === path && !this.#taken.has(own);
    if (!isFree || !isServable(path, schema)) return `${method} ${BY_NAME}${operation.name}`;
    this.#spellings.set(shape, path);
    this.#taken.add(own);
    return own;
  }
}

/** GET and DELETE have only the query for their input. */
function methodOf(operation: ApiOperation, schema: JsonObject, needsApproval: boolean): Method {
  if (!isRead(operation) && operation.method !== "DELETE") return operation.method as Method;
  const isNested = Object.values(propertiesOf(schema)).some((member) => shapeOf(member, schema) === "nested");
  if (isNested || schema.additionalProperties) return "POST";
  if (operation.method === "DELETE") return "DELETE";
  return needsApproval ? "POST" : "GET";
}

function isServable(path: string, schema: JsonObject): boolean {
  const segments = path.split("/").slice(1);
  const parameters = segments.filter((segment) => !FIXED_SEGMENT.test(segment));
  const isPlain = (segment: string): boolean => {
    const name = PARAMETER_SEGMENT.exec(segment)?.[1];
    return name !== undefined && shapeOf(propertiesOf(schema)[name], schema) === "scalar";
  };
  return !path.startsWith(BY_NAME) && parameters.every(isPlain) && new Set(parameters).size === parameters.length;
}
