import { TOKEN_VERSIONS, type Version } from "./versions.ts";

/** A broken MUST is an error, and a broken SHOULD or plain advice is a warning. */
export type Level = "error" | "warning";

/** One rule, whatever the number of inputs that it is tried with. */
export interface Rule {
  /** Stable, as `subject.name`. */
  id: string;
  /** What a sound peer does, in one sentence. */
  title: string;
  level: Level;
  /** The ids of the requirements that it proves, of every version. */
  requirements: readonly string[];
  versions: readonly Version[];
  /** What to change, in plain words. */
  fix: string;
}

const OF_TOKEN_VERSIONS = /^(0\.1|ops1)\//;

/** Requirements are numbered in 1.0 and in 0.1. Each draft between them is held to those of the nearer. */
export function requirementsIn({ requirements }: Rule, version: Version): string[] {
  return requirements.filter((id) => OF_TOKEN_VERSIONS.test(id) === TOKEN_VERSIONS.includes(version));
}

/** Such as "1.0 §5.3". */
export function sectionOf(rule: Rule, version: Version): string | null {
  const [, text, section] = /^(.+)\/([\d.]+)-/.exec(requirementsIn(rule, version)[0] ?? "") ?? [];
  return text ? `${text.replace(/^(?:ops|operations-)/, "Operations v")} §${section}` : null;
}
