import { messageOf } from "../../protocol/errors.ts";
import { keyArgument } from "../approvals/approved.ts";
import type { ApiOperation } from "../description/api.ts";
import { inputSchema } from "../input/schema.ts";
import { propertiesOf } from "../input/shapes.ts";

/** Why no action could be made of it. */
export function objectionToServing(operation: ApiOperation): string | undefined {
  try {
    inputSchema(operation.inputSchema(), () => undefined);
    return undefined;
  } catch (error) {
    return `has an input that cannot be checked: ${messageOf(error).split("\n")[0]}`;
  }
}

/** Why it cannot give the terms of this write. */
export function objectionToQuote(quote: ApiOperation, write: ApiOperation): string | undefined {
  if (quote === write || (quote.method !== "GET" && quote.method !== "POST")) {
    return `${quote.name} would make a change before the User approves. Name a GET or POST that changes nothing.`;
  }
  // A body that is one argument is made of whatever the quote does not take by name.
  return objectionToInputs(quote, write, quote.body?.argument);
}

/** Why it cannot find out what became of this write. */
export function objectionToLookup(lookup: ApiOperation, write: ApiOperation): string | undefined {
  if (lookup.method !== "GET") return `A lookup must be a read, and ${lookup.name} is a ${lookup.method}. Name a GET.`;
  return objectionToInputs(lookup, write, keyArgument({ operation: lookup }, { schema: write.inputSchema() }));
}

/** `supplied` is the argument that the gateway fills in itself. */
function objectionToInputs(companion: ApiOperation, write: ApiOperation, supplied?: string): string | undefined {
  const given = Object.keys(propertiesOf(write.inputSchema()));
  const required = [companion.inputSchema().required ?? []].flat().map(String);
  const missing = required.filter((name) => name !== supplied && !given.includes(name));
  if (missing.length === 0) return undefined;
  const fix = `Name an operation whose required inputs are among the write's: ${given.join(", ") || "it has none"}.`;
  return `${companion.name} needs ${missing.join(", ")}, which ${write.name} does not take. ${fix}`;
}
