import { test } from "vitest";
import { AGENT_RULES } from "../../src/check/agent/rules.ts";
import * as frame from "../../src/check/company/frame.ts";
import { COMPANY_RULES } from "../../src/check/company/selection.ts";
import { FILE_RULES } from "../../src/check/file/rules/index.ts";
import { expectPinned, sorted } from "./source.ts";

test.each([
  ["file", FILE_RULES],
  ["company", [...COMPANY_RULES, ...Object.values(frame)]],
  ["agent", AGENT_RULES],
])("the ids of the %s checks", (kind, rules) => expectPinned(`checks/${kind}`, sorted(rules.map(({ id }) => id))));
