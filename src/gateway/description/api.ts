import type { Endpoint } from "../../openapi/description.ts";
import type { JsonObject } from "../../protocol/json.ts";

/** An existing API, as its description has it. */
export interface Api {
  title: string | undefined;
  description: string | undefined;
  /** In the description's order, each with a `name` that no other has, and that is a valid tool name. */
  operations: ApiOperation[];
  /** Every path that it names, also those whose operations were left out. */
  paths: string[];
  /** The description's own OAuth scopes: name to description. */
  scopes: ReadonlyMap<string, string>;
  /** The issuer that an `openIdConnect` security scheme names. */
  issuer: string | undefined;
  /** The path of the first server, also where the description gives it no host: `/v1`, or empty. */
  basePath: string;
  /** What was left out, and why. */
  warnings: string[];
}

export interface ApiOperation extends Endpoint {
  /** True only if the description is sure that it takes no credentials of any kind. */
  isOpen: boolean;
  isDeprecated: boolean;
  tags: string[];
  /**
   * It stands alone, and keeps to its share of one document among this many operations (by default, all). What lies
   * too deep for that is left open, so it never refuses what the description allows. Made on demand.
   */
  inputSchema(among?: number | "whole"): JsonObject;
  /** That of its successful JSON answer, made in the same way. */
  outputSchema(among?: number): JsonObject | undefined;
}
