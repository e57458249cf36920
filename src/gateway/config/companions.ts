import type { ApiOperation } from "../description/api.ts";

export function isRead({ method }: ApiOperation): boolean {
  return method === "GET" || method === "HEAD";
}

/** Why it cannot give the terms of this write. */
export function objectionToQuote(quote: ApiOperation, write: ApiOperation): string | undefined {
  if (quote === write || (quote.method !== "GET" && quote.method !== "POST")) {
    return `${quote.name} would make a change before the User approves. Name a GET or POST that changes nothing.`;
  }
  return objectionToInputs(quote, write);
}

/** Why it cannot find out what became of this write. */
export function objectionToLookup(lookup: ApiOperation, write: ApiOperation): string | undefined {
  if (lookup.method !== "GET") return `A lookup must be a read, and ${lookup.name} is a ${lookup.method}. Name a GET.`;
  return objectionToInputs(lookup, write);
}

function objectionToInputs(companion: ApiOperation, write: ApiOperation): string | undefined {
  const given = requiredInputs(write);
  const missing = requiredInputs(companion).filter((name) => !given.includes(name));
  if (missing.length === 0) return undefined;
  const fix = `Name an operation whose required inputs are among: ${given.join(", ") || "none"}.`;
  return `${companion.name} needs ${missing.join(", ")}, which ${write.name} does not always have. ${fix}`;
}

function requiredInputs(operation: ApiOperation): string[] {
  const { required } = operation.inputSchema();
  return Array.isArray(required) ? required.map(String) : [];
}
