import type { Dialect } from "../../dialect.ts";
import type { Route } from "../../http/router.ts";
import type { ApiDescription } from "../../openapi/description.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";
import { toDescription } from "../operations-v1/description.ts";
import { listOperations, OPERATIONS_V1, OPERATIONS_V1_FORMAT, operationRoutes } from "../operations-v1/index.ts";
import type { Ownership } from "../operations-v1/ownership.ts";
import { draftRefusals, listedExtensions } from "../shared/extensions.ts";
import { CONVERSATIONS } from "./conversations.ts";

/** All that conversations and Operations v1 add to the drafts with Session Tokens. */
export interface Channels extends Pick<Dialect, "conversations" | "operations" | "extensionsOf" | "toRefusal"> {
  /** The document's `extensions`. */
  extensions(settings: Settings, edition: Edition): Record<string, object> | undefined;
  routes(settings: Settings, edition: Edition, rules: Ownership): Route[];
  /** It gets the description with the draft's security already in it. */
  toDescription(description: ApiDescription, settings: Settings): ApiDescription;
}

export const CHANNELS: Channels = {
  conversations: CONVERSATIONS,
  operations: OPERATIONS_V1_FORMAT,
  extensionsOf: listedExtensions(OPERATIONS_V1),
  toRefusal: draftRefusals(OPERATIONS_V1),
  extensions: listOperations,
  routes: operationRoutes,
  toDescription,
};
