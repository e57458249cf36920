import type { JsonObject } from "../../../protocol/json.ts";
import { mapValues } from "../../../protocol/json.ts";
import { NEEDS_APPROVAL_MEMBER } from "../../../protocol/operations.ts";
import { reference } from "../../openapi/components.ts";
import type { ApiDescription, ApiOperation } from "../../openapi/description.ts";
import { STATES } from "./wire.ts";

const text = { type: "string" };
const time = { ...text, format: "date-time" };
const count = { type: "integer", minimum: 1 };

const OPERATION: JsonObject = {
  type: "object",
  description: "An action that waits to be confirmed at the operations endpoint, which poppy.json lists.",
  required: ["operation_id", "revision", "state", "summary", "confirmation", "result"],
  properties: {
    operation_id: text,
    revision: count,
    state: { ...text, enum: [...STATES] },
    summary: text,
    terms: { type: "object" },
    expires_at: time,
    user_approval_required: { type: "boolean" },
    url: { ...text, format: "uri" },
    confirmation: { type: ["object", "null"], properties: { revision: count, approved_by: text, confirmed_at: time } },
    result: { type: ["object", "null"], properties: { summary: text, data: { type: "object" } } },
  },
};

const RESPONSES = {
  202: response("Proposed. Nothing happens until the operation is confirmed.", {
    type: "object",
    required: ["operation"],
    properties: { operation: reference("Operation") },
  }),
  403: response("Nothing happened: sign_in_required, insufficient_scope or extension_required.", reference("Error")),
  503: response("Try again after Retry-After.", reference("Error")),
};

function response(description: string, schema: object): object {
  return { description, content: { "application/json": { schema } } };
}

/** 4.1: it says which endpoints return operations. */
export function toDescription(description: ApiDescription): ApiDescription {
  const { paths, components } = description;
  const describe = (operation: ApiOperation): ApiOperation =>
    operation[NEEDS_APPROVAL_MEMBER]
      ? { ...operation, responses: { ...operation.responses, ...RESPONSES } }
      : operation;
  return {
    ...description,
    paths: mapValues(paths, (methods) => mapValues(methods, describe)),
    components: { ...components, schemas: { ...components.schemas, Operation: OPERATION } },
  };
}
