import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./pages.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const pin = (name: string) => read(`test/surface/pins/${name}.txt`);

/** The words in code font within the first cells of a page's tables, from one heading to the next of its rank. */
function listedIn(page: string, heading: string): string[] {
  const text = read(`docs/reference/${page}.md`).split(`\n${heading}\n`)[1] ?? "";
  const [section] = text.split(new RegExp(`^#{1,${heading.indexOf(" ")}} `, "m"));
  const cells = section.match(/^\|[^|]*/gm)?.join("") ?? "";
  return [...cells.matchAll(/`([^`]+)`/g)].flatMap(([, code]) => code.match(/[\w*]+/g) ?? []);
}

function membersOf(entry: string, name: string): string[] {
  const [body] = new RegExp(`^(?:export )?interface ${name}\\b.*?^}`, "ms").exec(pin(`types/${entry}`)) ?? [""];
  return [...body.matchAll(/^ {4}(\w+)\??:/gm)].map(([, member]) => member);
}

function expectListed(wanted: string[], listed: string[]): void {
  expect(wanted.length).toBeGreaterThan(0);
  expect(wanted.filter((name) => !listed.includes(name))).toEqual([]);
}

test.each([
  ["thrown", "### Thrown codes"],
  ["failed", "### Codes in a `failed` result"],
])("each %s code has a row", (kind, heading) => {
  expectListed(pin(`codes/${kind}`).match(/\S+/g) ?? [], listedIn("agent-config", heading));
});

test.each([
  ["agent", "AgentOptions", "agent-config", "## `createAgent`"],
  ["agent", "Limits", "agent-config", "### Limits"],
  ["agent", "HostedIdentity", "agent-config", "### A hosted identity"],
  ["agent", "ConnectOptions", "agent-config", "### `connect`"],
  ["agent", "CallOptions", "agent-config", "### `connect`"],
  ["agent", "InstructionOptions", "agent-behaviour", "### Standing instructions"],
  ["ai", "CompanyToolsOptions", "agent-config", "## `companyTools`"],
  ["ai", "CompanyToolsLimits", "agent-config", "## `companyTools`"],
  ["ai", "CompanyAgentOptions", "agent-config", "## `companyAgent`"],
  ["ai", "CompanyAgentLimits", "agent-config", "## `companyAgent`"],
  ["check", "CheckCompanyOptions", "checks", "## Checking a Company"],
  ["check", "CheckLimits", "checks", "## Checking a Company"],
  ["check", "CheckAgentOptions", "checks", "## Checking an Agent"],
  ["check", "Finding", "checks", "## Reports"],
  ["check", "CheckResult", "checks", "## Reports"],
])("each member of papaver/%s's %s has a row", (entry, name, page, heading) => {
  expectListed(membersOf(entry, name), listedIn(page, heading));
});
