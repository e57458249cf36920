import { CORE, type Dialect } from "../../dialect.ts";
import { browserJoin } from "./browsers.ts";
import { callersOf } from "./callers.ts";
import { CHANNELS } from "./channels.ts";
import { toDescription, toDocument } from "./documents.ts";
import type { Draft } from "./draft.ts";
import { issuerOf } from "./issuer.ts";
import { mediatedRoutes } from "./mediated.ts";
import { nameNeeded } from "./scopes.ts";

export function sessionTokenDialect(draft: Draft): Dialect {
  const { extensions, ...channels } = CHANNELS;
  return {
    ...CORE,
    ...channels,
    version: draft.version,
    directory: `/v${draft.version}`,
    isNamedInHeader: false,
    knowsPar: false,
    keepsDpopKey: false,
    toDocument: (document, settings, edition) => ({
      ...toDocument(document, settings, edition),
      extensions: extensions(settings, edition),
    }),
    toDescription: (description, settings) => channels.toDescription(toDescription(description, settings), settings),
    nameScopes: nameNeeded,
    callers: callersOf(draft),
    issuer: issuerOf(draft),
    routes: (settings, edition) => [
      ...mediatedRoutes(draft, settings, edition),
      ...channels.routes(settings, edition, draft),
    ],
    taskRoutes: () => [],
    website: { joinScopes: [], returnsOperations: false, join: browserJoin(draft) },
  };
}
