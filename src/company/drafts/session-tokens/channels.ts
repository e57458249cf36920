import { CORE, type Dialect } from "../../dialect.ts";
import type { Route } from "../../http/router.ts";
import type { ApiDescription } from "../../openapi/description.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";

/** All that conversations and Operations v1 add to the drafts with Session Tokens. */
export interface Channels extends Pick<Dialect, "conversations" | "operations" | "extensionsOf" | "toRefusal"> {
  /** The document's `extensions`. */
  extensions(settings: Settings, edition: Edition): Record<string, object> | undefined;
  routes(settings: Settings, edition: Edition): Route[];
  /** It gets the description with the draft's security already in it. */
  toDescription(description: ApiDescription, settings: Settings): ApiDescription;
}

export const CHANNELS: Channels = {
  conversations: CORE.conversations,
  operations: CORE.operations,
  extensionsOf: CORE.extensionsOf,
  toRefusal: CORE.toRefusal,
  extensions: () => undefined,
  routes: () => [],
  toDescription: (description) => description,
};
