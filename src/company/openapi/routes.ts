import { reportable } from "../actions/answers.ts";
import type { Definition } from "../actions/definition.ts";
import { invoke } from "../actions/pipeline.ts";
import { readBody } from "../http/body.ts";
import { documentRoutes } from "../http/documents.ts";
import type { Route } from "../http/router.ts";
import { approvalInHeader } from "../operations/sent.ts";
import { identifyCaller } from "../sessions/identify.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { toResponse } from "./answers.ts";
import { describeApi } from "./description.ts";
import { fieldsOf, hasBody } from "./fields.ts";
import { gatherInput } from "./input.ts";

/** The OpenAPI channel (7). */
export function apiRoutes(settings: Settings, edition: Edition): Route[] {
  if (settings.actions.size === 0) return [];
  const description = describeApi(settings, edition);
  return [
    ...documentRoutes("description", edition.paths.openapi, () => description),
    ...[...settings.actions.values()].map((action) => actionRoute(edition, action)),
  ];
}

function actionRoute({ paths }: Edition, action: Definition): Route {
  const fields = fieldsOf(action);
  return {
    method: action.method,
    path: paths.api + action.path.text,
    async handle(exchange, pathParameters) {
      const { headers } = exchange.request;
      const body = hasBody(action) ? await readBody(exchange, "call") : undefined;
      const caller = await identifyCaller(exchange);
      const answer = await invoke({
        ...exchange,
        channel: "openapi",
        caller,
        action,
        idempotencyKey: headers.get("idempotency-key") ?? undefined,
        readInput: () => gatherInput(exchange, fields, pathParameters, body),
        readApproval: () => approvalInHeader(exchange),
      });
      return toResponse(reportable(exchange, caller, answer));
    },
  };
}
