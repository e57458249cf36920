import { APPROVAL_HEADER, parseApprovalHeader, type WireApproval } from "../../protocol/operations.ts";
import { EXTENSIONS_HEADER, parseExtensions } from "../../protocol/versions.ts";
import { reportable } from "../actions/answers.ts";
import type { Definition } from "../actions/definition.ts";
import { invoke } from "../actions/pipeline.ts";
import { readBody } from "../http/body.ts";
import { documentRoutes } from "../http/documents.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Route } from "../http/router.ts";
import { identifyCaller } from "../sessions/identify.ts";
import type { Settings } from "../settings.ts";
import { toResponse } from "./answers.ts";
import { describeApi } from "./description.ts";
import { fieldsOf, hasBody } from "./fields.ts";
import { gatherInput } from "./input.ts";

/** The OpenAPI channel (7). */
export function apiRoutes(settings: Settings): Route[] {
  if (settings.actions.size === 0) return [];
  return [
    ...documentRoutes("description", settings.paths.openapi, describeApi(settings)),
    ...[...settings.actions.values()].map((action) => actionRoute(settings, action)),
  ];
}

function actionRoute(settings: Settings, action: Definition): Route {
  const fields = fieldsOf(action);
  return {
    method: action.method,
    path: settings.paths.api + action.path.text,
    async handle(exchange, pathParameters) {
      const { headers } = exchange.request;
      const body = hasBody(action) ? await readBody(exchange, "call") : undefined;
      const caller = await identifyCaller(exchange);
      const answer = await invoke({
        ...exchange,
        channel: "openapi",
        caller,
        action,
        extensions: parseExtensions(headers.get(EXTENSIONS_HEADER)),
        idempotencyKey: headers.get("idempotency-key") ?? undefined,
        readInput: () => gatherInput(exchange, fields, pathParameters, body),
        readApproval: () => readApproval(headers.get(APPROVAL_HEADER)),
      });
      return toResponse(reportable(exchange, caller, answer));
    },
  };
}

export function readApproval(header: string | null): WireApproval | undefined {
  if (!header) return undefined;
  return parseApprovalHeader(header, (problem) => invalidRequest("approval", `In ${APPROVAL_HEADER}, ${problem}.`));
}
