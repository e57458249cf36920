import { printable } from "../../protocol/text.ts";
import { type Finding, GUIDE } from "../report.ts";
import { nodeAt, pointerOf, positionOf, startOf } from "./places.ts";
import type { FileRule, Flaw, Subject } from "./rule.ts";

const MAX_PER_RULE = 20;
const MAX_MESSAGE = 500;

/** Places each flaw in the file and in the texts. Past a limit, the last finding counts the rest. */
export function findingsOf(rule: FileRule, flaws: readonly Flaw[], { reading, version }: Subject): Finding[] {
  const section = typeof rule.section === "string" ? rule.section : rule.section(version);
  const leftOut = flaws.length - MAX_PER_RULE;
  return flaws.slice(0, MAX_PER_RULE).map(({ message, fix = rule.fix, path, offset }, index) => {
    const place = offset ?? (path && reading.tree ? startOf(reading, nodeAt(reading.tree, path)) : 0);
    const more = leftOut > 0 && index === MAX_PER_RULE - 1 ? ` There are ${leftOut} more like it.` : "";
    return {
      rule: rule.id,
      level: rule.level,
      pointer: path ? pointerOf(path) : null,
      message: printable(message, MAX_MESSAGE) + more,
      fix: printable(fix, MAX_MESSAGE),
      section: section.includes("§") ? section : `${version} §${section}`,
      ...positionOf(reading.text, place),
      guide: `${GUIDE}#${rule.anchor}`,
    };
  });
}
