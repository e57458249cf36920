import type { Endpoint } from "../../openapi/description.ts";
import type { JsonObject } from "../../protocol/json.ts";

/** An existing API, as its description has it. */
export interface Api {
  title: string | undefined;
  description: string | undefined;
  /** In the description's order, each with a `name` that no other has, and that is a valid tool name. */
  operations: ApiOperation[];
  /** The description's own OAuth scopes: name to description. */
  scopes: ReadonlyMap<string, string>;
  /** The issuer that an `openIdConnect` security scheme names. */
  issuer: string | undefined;
  /** What was left out, and why. */
  warnings: string[];
}

export interface ApiOperation extends Endpoint {
  /** True only if the description is sure that it takes no credentials of any kind. */
  isOpen: boolean;
  isDeprecated: boolean;
  tags: string[];
  /** That of its successful JSON answer, standing alone. Made on demand. */
  outputSchema(): JsonObject | undefined;
}
