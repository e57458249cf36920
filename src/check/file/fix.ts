import type { Edit, Node } from "jsonc-parser";
import { isObject } from "../../protocol/json.ts";
import type { Finding } from "../report.ts";
import { applyEdits } from "./edits.ts";
import { findingsOf } from "./findings.ts";
import { inspectAll } from "./inspection.ts";
import type { CheckFileOptions } from "./options.ts";
import { nodeAt } from "./places.ts";
import type { Reading } from "./reading.ts";
import type { Flaw, Subject } from "./rule.ts";
import { subjectOf } from "./subject.ts";

/** Saving the mended text as UTF-8 settles these. */
const MENDED = ["encoding", "bom", "fence", "comments", "commas", "quotes", "spaces"].map((name) => `file.${name}`);
/** A pass applies one rule, and a fix can uncover another, as a renamed member does its value's. */
const MAX_PASSES = 40;

/**
 * Applies the fixes that need no guess, and keeps the layout. Comments move into a member that Agents ignore. A file
 * that cannot be read with certainty comes back as it was.
 */
export function fixFile(
  content: Uint8Array | string,
  options: CheckFileOptions = {},
): { bytes: Uint8Array; applied: Finding[] } {
  const original = subjectOf(content, options);
  const { reading } = original;
  const untouched = { bytes: typeof content === "string" ? new TextEncoder().encode(content) : content, applied: [] };
  const hasProse = reading.blemishes.some(({ kind }) => kind === "prose");
  if (reading.obstacle || !reading.isCertain || hasProse || !reading.tree || !isObject(reading.value)) return untouched;

  const applied = inspectAll(original)
    .filter(({ rule }) => MENDED.includes(rule.id))
    .flatMap(({ rule, flaws }) => findingsOf(rule, flaws, original));
  let text = keepComments(reading, reading.tree);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { edits, findings } = planEdits(subjectOf(text, options), original);
    if (edits.length === 0) break;
    text = applyEdits(text, edits);
    applied.push(...findings);
  }
  return applied.length > 0 ? { bytes: new TextEncoder().encode(text), applied } : untouched;
}

/** The mended text, with its comments as the document's first member. */
function keepComments({ blemishes, mended }: Reading, { offset, children = [] }: Node): string {
  const comments = blemishes.filter(({ kind }) => kind === "comment").map(({ found }) => JSON.stringify(found.trim()));
  if (comments.length === 0) return mended;
  const taken = new Set(children.map((member) => member.children?.[0]?.value));
  let name = "$comment";
  for (let n = 2; taken.has(name); n++) name = `$comment${n}`;
  const indent = /^\s*/.exec(mended.slice(offset + 1))?.[0] ?? "";
  const content = `${indent}"${name}": [${comments.join(", ")}]${children.length > 0 ? "," : ""}`;
  return applyEdits(mended, [{ offset: offset + 1, length: 0, content }]);
}

/** The edits of the first rule that has any, so that none overlap. The findings are placed in the original, which is what the user has open. */
function planEdits(subject: Subject, original: Subject): { edits: Edit[]; findings: Finding[] } {
  for (const { rule, flaws } of inspectAll(subject)) {
    // No two members may take one name.
    const targets = new Set<string>();
    const planned = flaws.flatMap((flaw) => {
      const edit = editOf(flaw, subject.reading);
      if (!edit) return [];
      const target = JSON.stringify([flaw.path?.slice(0, -1), flaw.rename ?? flaw.path?.at(-1)]);
      return targets.size < targets.add(target).size ? { flaw, edit } : [];
    });
    const findings = findingsOf(
      rule,
      planned.map(({ flaw }) => flaw),
      original,
    );
    if (planned.length > 0) return { edits: planned.map(({ edit }) => edit), findings };
  }
  return { edits: [], findings: [] };
}

function editOf(flaw: Flaw, { tree, mended }: Reading): Edit | undefined {
  const { rewrite, rename } = flaw;
  if (!(rewrite || rename) || !flaw.path || !tree) return undefined;
  const value = nodeAt(tree, flaw.path);
  const { offset, length } = (rename && value.parent?.children?.[0]) || value;
  const source = mended.slice(offset, offset + length);
  const content = rewrite?.(source) ?? `"${rename}"`;
  return content === source ? undefined : { offset, length, content };
}
