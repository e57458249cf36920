import { type Action, action } from "papaver/company";
import { approvedWrite } from "./approvals/approved.ts";
import { inputSchema, outputSchema } from "./input/schema.ts";
import type { Plan } from "./plan.ts";
import { Routes } from "./routes.ts";
import type { UpstreamClient } from "./upstream/client.ts";
import { Target } from "./upstream/target.ts";

/** One action for each operation that is served. */
export function actionsOf(plan: Plan, client: UpstreamClient): Action[] {
  const routes = new Routes();
  return plan.served.map((served) => {
    const { operation, description, scopes, approval } = served;
    const target = new Target(operation, plan);
    const answer = operation.outputSchema(plan.served.length);
    const common = {
      name: operation.name,
      description,
      scopes,
      http: routes.add(operation, target.schema, !!approval),
      input: inputSchema(
        target.schema,
        (input) => target.objection(input),
        () => target.wholeSchema(),
      ),
      ...(answer && { output: outputSchema(answer) }),
    };
    if (approval) return action({ ...common, ...approvedWrite(plan, client, served, target, approval) });
    return action({
      ...common,
      run: ({ input, ...principal }) => client.call({ target, input, principal, isScoped: scopes.length > 0 }),
    });
  });
}
