/** One challenge of a `WWW-Authenticate` header. The scheme and the parameter names are in lower case. */
export interface Challenge {
  scheme: string;
  parameters: Map<string, string>;
}

const TOKEN = "[!#$%&'*+.^_`|~\\w-]+";
const SEPARATORS = /[\s,]*/y;
const PARAMETER = new RegExp(`(${TOKEN})\\s*=\\s*(?:"((?:[^"\\\\]|\\\\.)*)"|([^\\s,"=]+))`, "y");
const SCHEME = new RegExp(`(${TOKEN})(?: +[\\w.~+/-]+=*(?=\\s*(?:,|$)))?`, "y");

/** RFC 9110 §11.6.1, where commas part challenges and their parameters alike. Stops at the first malformed part. */
export function parseChallenges(header: string | null): Challenge[] {
  const challenges: Challenge[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(header ?? "");
    if (match) at = pattern.lastIndex;
    return match;
  };
  for (;;) {
    take(SEPARATORS);
    const [, name, quoted, bare] = take(PARAMETER) ?? [];
    if (name) {
      challenges.at(-1)?.parameters.set(name.toLowerCase(), bare ?? quoted?.replace(/\\(.)/g, "$1") ?? "");
      continue;
    }
    const scheme = take(SCHEME)?.[1];
    if (!scheme) return challenges;
    challenges.push({ scheme: scheme.toLowerCase(), parameters: new Map() });
  }
}

export function serializeChallenge(scheme: string, parameters: Record<string, string | undefined>): string {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}="${value.replace(/["\\]/g, "\\$&")}"`,
  );
  return `${scheme} ${pairs.join(", ")}`.trimEnd();
}
