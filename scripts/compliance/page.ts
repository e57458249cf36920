import { join } from "node:path";
import { ROOT } from "../tools.ts";
import type { Evidence, Requirement } from "./evidence.ts";

export const PAGE = join(ROOT, "docs", "reference", "compliance.md");

/** By the part of an id before its slash. */
const TEXTS: Record<string, string> = {
  "1.0": "Poppy 1.0",
  "operations-3": "Operations v3",
  "mediated-sign-in-1": "Mediated Sign-In v1",
  "links-1": "Links v1",
  "disclosures-1": "Disclosures v1",
  "browser-control-1": "Browser Control v1 (not implemented)",
  "0.1": "Poppy 0.1",
  ops1: "Operations v1",
};

const INTRODUCTION = `# Compliance

Each requirement of the protocol, with the tests of Papaver and the [checks](../checker.md) of any peer that prove it. \`npm run compliance\` writes this page from \`scripts/compliance/requirements.tsv\`, the ids in the code of test files, and each check's \`requirements\`. A citation says that breaking the rule fails that test or check, and may cover only a part of the rule.

The ids and statements are Papaver's paraphrase, and the published text wins. \`1.0/5.3-d\` is the fourth rule of section 5.3. A rule stated without a keyword is PLAIN, or MUST in Poppy 1.0. † marks policy, which neither traffic nor a test can show. Drafts 0.3 and 0.4 are held to the rows of 1.0 where they agree, and 0.2 to those of 0.1.`;

type Row = Requirement & Record<Evidence["kind"], string[]>;

export function compliancePage(requirements: Requirement[], evidence: Evidence[]): string {
  const rows = new Map<string, Row>(requirements.map((each) => [each.id, { ...each, test: [], check: [] }]));
  const unknown: string[] = [];
  for (const { kind, name, requirements: cited } of evidence) {
    for (const id of cited) {
      if (rows.has(id)) rows.get(id)?.[kind].push(name);
      else unknown.push(`${name} cites ${id}, which is not a requirement.`);
    }
  }
  if (unknown.length > 0) throw new Error(unknown.join("\n"));
  const texts = [...Map.groupBy(rows.values(), ({ id }) => TEXTS[id.split("/")[0] ?? ""] ?? id)];
  const summary = table(
    ["Text", "Requirements", "Not policy", "With a test", "With a check", "With neither"],
    texts.map(([title, group]) => [title, group.length, ...countsOf(group)]),
  );
  const sections = texts.map(
    ([title, group]) =>
      `## ${title}\n\n${table(["Id", "Role", "Level", "Requirement", "Tests", "Checks"], group.map(cellsOf))}`,
  );
  return `${[INTRODUCTION, summary, "The last three columns leave policy out.", ...sections].join("\n\n")}\n`;
}

function countsOf(group: Row[]): number[] {
  const rows = group.filter(({ level }) => !level.includes("†"));
  const count = (holds: (row: Row) => unknown): number => rows.filter(holds).length;
  return [
    rows.length,
    count((row) => row.test.length),
    count((row) => row.check.length),
    count((row) => row.test.length + row.check.length === 0),
  ];
}

function cellsOf({ id, role, level, statement, test, check }: Row): string[] {
  const list = (names: string[]): string => [...new Set(names)].sort().join(", ");
  const links = test.map((path) => `[${path.replace(/^test\/|\.test\.ts$/g, "")}](../../${path})`);
  return [id, role, level, statement, list(links), list(check.map((name) => `\`${name}\``))];
}

function table(heads: string[], rows: (string | number)[][]): string {
  return [heads, heads.map(() => "-"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
