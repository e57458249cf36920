import type { Link } from "../link.ts";
import type { CallResult } from "../results.ts";
import { type Catalog, findCallable } from "../tools/catalog.ts";
import { inSharedVersion, type View, type Views } from "../views.ts";
import type { Calls } from "./api.ts";
import { callTool } from "./call.ts";
import { approve, followInstructions, resume, settle } from "./decisions.ts";
import { addInstruction, listInstructions, withdraw } from "./instructions.ts";
import { listLedger, listPending, listUnknown } from "./listings.ts";
import { reject } from "./rejections.ts";

/** The result has getters, so add to it rather than spread it. */
export function callMethods(views: Views): Calls {
  const link = (): Link => views.current().link;

  return {
    get tools() {
      return [...views.current().catalog.callables.values()].map(({ tool }) => tool);
    },
    get warnings() {
      return views.current().catalog.warnings;
    },
    call: (tool, input = {}) => inSharedVersion(views, (view) => call(view, tool, input)),
    approve: (id, how) =>
      inSharedVersion(views, (view) =>
        approve(view.link, id, how, (tool) => !!view.catalog.callables.get(tool)?.onlyProposes),
      ),
    reject: (id) => reject(link(), id),
    resume: (id) => resume(link(), id),
    settle: (id, outcome) => settle(link(), id, outcome),
    pendingApprovals: () => listPending(link()),
    unknownCalls: () => listUnknown(link()),
    ledger: (page) => listLedger(link(), page),
    async instruct(options) {
      const catalog = await catalogWith(views.current(), options?.tool);
      return addInstruction(link(), options, findCallable(catalog, options?.tool).target);
    },
    instructions: () => listInstructions(link()),
    withdraw: (id) => withdraw(link(), id),
  };
}

async function call(view: View, tool: string, input: unknown): Promise<CallResult> {
  const catalog = await catalogWith(view, tool);
  if (catalog.locked && !catalog.callables.has(tool)) return catalog.locked;
  const callable = findCallable(catalog, tool);
  return followInstructions(view.link, callable.target, await callTool(view.link, callable, input));
}

/** An MCP server may show a tool only to those who are signed in, which the User may have done since connecting. */
async function catalogWith(view: View, tool: string): Promise<Catalog> {
  if (view.catalog.renew && !view.catalog.callables.has(tool)) view.catalog = await view.catalog.renew();
  return view.catalog;
}
