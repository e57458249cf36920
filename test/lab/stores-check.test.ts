import { expect, test } from "vitest";
import { useLab } from "../check/planting.ts";

/** What a store's own tools, scopes and tasks can get wrong. The rest is shared, and checked at the noodle bar. */
const OWN_PARTS = ["document", "resource", "api", "scope", "tasks", "skills", "feedback"];

const lab = useLab();

test.each(["grocery", "flowers", "stays"])(
  "the checker finds nothing wrong with the %s store's own parts",
  async (name) => {
    const target = lab.store().replace("noodles.", `${name}.`);
    const { findings, checks } = await lab.check({ target, only: OWN_PARTS, versions: ["1.0", "0.1"] });
    expect(findings).toEqual([]);
    expect(checks.filter(({ status }) => status === "skip")).toEqual([]);
    for (const version of ["1.0", "0.1"]) {
      const passed = checks.filter((check) => check.version === version && check.status === "pass");
      expect(passed.length).toBeGreaterThan(15);
    }
  },
);
