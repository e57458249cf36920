import { printable } from "./text.ts";

const MASK = "[masked]";
const MAX_CHARACTERS = 2000;
const MAX_CAUSES = 5;
const MAX_FRAMES = 12;

const SECRETS: readonly [RegExp, string][] = [
  [/(?<=:\/\/)\S*@/g, `${MASK}@`],
  [/(\/[^\s?#]*[?#])[^\s"')]+/g, `$1${MASK}`],
  [/eyJ[\w-]*(\.[\w-]*)*/g, MASK],
  [/\b(Bearer|Basic|DPoP) (?=\S*[\d_=]|\S*[a-z][A-Z])[\w.~+/=-]{8,}/g, `$1 ${MASK}`],
  [/((?:password|passwd|secret|token|api.?key|cookie)(?:=|["']: ?))(?:"[^"]*"|'[^']*'|[^\s&,;]+)/gi, `$1${MASK}`],
  // Longer than our IDs, which are of use in a log, and not a name.
  [/(?<![\w-])(?=[\w-]*[\dA-Z])[\w-]{32,}/g, MASK],
];

/** One line without what looks like a credential. A message may quote a peer that sent one in the wrong place. */
export function redact(text: string): string {
  // Cut at a space, so that no part of a secret is left too short to be recognized.
  const start = text.length > MAX_CHARACTERS ? text.slice(0, MAX_CHARACTERS).replace(/(^|\s)\S*$/, "$1…") : text;
  return printable(
    SECRETS.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), start),
    MAX_CHARACTERS,
  );
}

/** All that may be told of a fault. */
export interface Fault {
  type: string;
  message: string;
  code?: string;
  stack?: string;
  cause?: Fault;
}

/** Leaves out an error's other members, which may hold a database's URL, a response or a request's headers. */
export function describeFault(error: unknown, depth = 0): Fault {
  if (!(error instanceof Error)) return { type: typeof error, message: typeof error === "string" ? redact(error) : "" };
  const { name, message, stack, code } = error as Error & { code?: unknown };
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  const frames = String(stack)
    .replace(message, "")
    .match(/(?<=^ {4})at .*/gm);
  return {
    type: redact(String(name)),
    // The JSON parser quotes a piece of its input.
    message: redact(String(message).replace(/^([^"]*?)(\.\.\.)?".*"(\.\.\.)? is not valid JSON/s, "$1not valid JSON")),
    ...(typeof code === "string" && { code: redact(code) }),
    ...(frames && { stack: frames.slice(0, MAX_FRAMES).map(redact).join("\n") }),
    ...(cause instanceof Error && depth < MAX_CAUSES && { cause: describeFault(cause, depth + 1) }),
  };
}
