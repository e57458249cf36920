import { z } from "zod";
import { OPERATIONS, OPERATIONS_VERSION } from "../../../protocol/operations.ts";
import { conform } from "../../../protocol/schema.ts";
import { coversScopes } from "../../../protocol/scopes.ts";
import type { OperationRecord } from "../../../storage/company/operations.ts";
import type { Caller } from "../../caller.ts";
import { parseJsonBody, readBody } from "../../http/body.ts";
import { invalidRequest } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { json } from "../../http/responses.ts";
import type { Route } from "../../http/router.ts";
import { identifyCaller } from "../../sessions/identify.ts";
import type { Edition } from "../../settings/versions.ts";
import { confirm } from "./confirming.ts";
import { findOwn, type Ownership } from "./ownership.ts";
import { cancel, notFound, refresh } from "./records.ts";
import { toWire } from "./wire.ts";

/** 5.2. */
const confirmation = z.object({ revision: z.int(), approved_by: z.enum(["user", "standing_permission"]) });

type Handler = (
  exchange: Exchange,
  record: OperationRecord,
  caller: Caller,
  body: Uint8Array,
) => Promise<OperationRecord>;

/** 5.2, 6 and 7. */
export function endpointRoutes({ paths }: Edition, rules: Ownership): Route[] {
  const route = (method: string, ending: string, step: Handler): Route => ({
    method,
    path: `${paths.operations}/{id}${ending}`,
    handle: (exchange, parameters) => serve(exchange, parameters.get("id") ?? "", rules, step),
  });
  return [
    route("GET", "", refresh),
    route("POST", "/cancel", (exchange, { id }) => cancel(exchange, id)),
    route("POST", "/confirm", (exchange, { id }, caller, body) => {
      const fail = (problem: string): Error => invalidRequest("approval", `${problem}.`);
      const { revision, approved_by } = conform(confirmation, parseJsonBody(exchange, body, "approval"), fail);
      const approver = approved_by === "user" ? "user" : "agent";
      return confirm(exchange, caller, id, { revision, approver, witnessed: false });
    }),
  ];
}

async function serve(exchange: Exchange, id: string, rules: Ownership, step: Handler): Promise<Response> {
  const { settings } = exchange.company;
  const body = await readBody(exchange, "approval");
  const caller = await identifyCaller(exchange);
  // 2: an Agent that does not list the extension gets no operation. Only other channels say `extension_required` (9).
  if (exchange.extensions.get(OPERATIONS) !== OPERATIONS_VERSION) throw notFound();
  const record = await step(exchange, await findOwn(exchange, caller, id, rules), caller, body);
  const operation = toWire(settings, exchange.edition, record);
  // 3.2 lets every owner read. But what the action gave back is for a token that could have called it.
  const action = settings.actions.get(record.action);
  const isSignedOut = record.owner.account !== undefined && caller.account === undefined;
  if (operation.result && (isSignedOut || !action || !coversScopes(caller.scopes, action.scopes)))
    operation.result.data = undefined;
  return json(operation, 200, operation.state === "in_progress" ? { "retry-after": "1" } : {});
}
