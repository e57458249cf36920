import { BaseSequencer, type TestSpecification } from "vitest/node";

/** A fresh clone has no timings to go by, and a long file that starts last leaves the other workers idle. */
const LONGEST = [
  "lab/playground-browser",
  "torture/run",
  "check/lab",
  "check/operations",
  "check/conversations",
  "check/sign-in",
  "limits/floods",
  "storage/contract",
  "limits/sizes",
  "limits/slow-peers",
  "check/agent",
  "lab/durability",
  "terminal/commands",
  "bench/pairs",
  "check/hostile",
  "lab/stores-pages",
  "cli/lab",
  "terminal/chat",
  "deploy/worker",
  "deploy/nginx",
  "conversations/databases",
  "lab/journey",
  "lab/sign-ins",
  "cli/launcher",
];

/** A worker is used again only if the next file in line can share it, so the projects are not mixed. */
const PROJECTS = ["mocking", "alone", "shared"];

function rankOf({ moduleId, project }: TestSpecification) {
  const isLong = LONGEST.some((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return PROJECTS.indexOf(project.name) * 2 + (isLong ? 0 : 1);
}

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
