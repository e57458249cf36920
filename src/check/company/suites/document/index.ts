import { findingsOf } from "../../../file/findings.ts";
import { readContent } from "../../../file/reading.ts";
import type { FileRule, Subject } from "../../../file/rule.ts";
import { FILE_RULES } from "../../../file/rules/index.ts";
import { objectAt } from "../../../values.ts";
import { Failure } from "../../../verdicts.ts";
import type { Check, Suite } from "../../check.ts";
import { fixture } from "../../kit/visit.ts";

const served = fixture("the document", async ({ source, version, origin, probe }): Promise<Subject> => {
  const reading = readContent(source.bytes);
  const document = objectAt(reading.value);
  return { reading, document, version, origin: new URL(origin), servedBy: source.url.host, policy: probe.policy };
});

function live(rule: FileRule): Check {
  return {
    ...rule,
    async run(visit) {
      const subject = await served(visit);
      const faults = findingsOf(rule, rule.inspect(subject), subject).map(({ rule: _id, ...fault }) => fault);
      if (faults.length > 0) throw new Failure(faults);
    },
  };
}

/** The rules of the offline check, held against each version's document as it was served. */
export const DOCUMENT_SUITES: readonly Suite[] = [{ checks: FILE_RULES.map(live) }];
