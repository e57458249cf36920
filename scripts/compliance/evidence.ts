import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync } from "vite";
import { AGENT_RULES } from "../../src/check/agent/rules.ts";
import { COMPANY_RULES } from "../../src/check/company/selection.ts";
import { FILE_RULES } from "../../src/check/file/rules/index.ts";
import { ROOT } from "../tools.ts";

const ID = /[a-z0-9][a-z0-9.-]*\/\d[\d.]*-[a-z]{1,2}\b/g;

export interface Requirement {
  id: string;
  role: string;
  level: string;
  statement: string;
}

/** A test file or a check, with the requirements that it cites. */
export interface Evidence {
  kind: "test" | "check";
  name: string;
  requirements: readonly string[];
}

export function readRequirements(): Requirement[] {
  const [, ...rows] = readFileSync(join(import.meta.dirname, "requirements.tsv"), "utf8")
    .trim()
    .split("\n");
  return rows.map((row) => {
    const [id = "", role = "", level = "", statement = ""] = row.split("\t");
    return { id, role, level, statement };
  });
}

export function findEvidence(): Evidence[] {
  const files = globSync("test/**/*.test.ts", { cwd: ROOT }).map((path) => path.replaceAll("\\", "/"));
  const idsOf = (path: string): string[] => idsInCode(readFileSync(join(ROOT, path), "utf8"));
  const rules = [...FILE_RULES, ...COMPANY_RULES, ...AGENT_RULES];
  return [
    ...files.map((name) => ({ kind: "test" as const, name, requirements: idsOf(name) })),
    ...rules.map(({ id, requirements }) => ({ kind: "check" as const, name: id, requirements })),
  ];
}

/** An id in a comment proves nothing. */
export function idsInCode(source: string): string[] {
  const found = [...source.matchAll(ID)];
  const comments = found.length > 0 ? parseSync("source.ts", source).comments : [];
  return found
    .filter(({ index }) => !comments.some(({ start, end }) => start <= index && index < end))
    .map(([id]) => id);
}
