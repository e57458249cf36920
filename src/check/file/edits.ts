import type { Edit } from "jsonc-parser";

/** The edits do not overlap. Unlike jsonc-parser's own, this takes one pass however many there are. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let from = 0;
  const parts = inOrder(edits).map(({ offset, length, content }) => {
    const kept = text.slice(from, offset);
    from = offset + length;
    return kept + content;
  });
  return parts.join("") + text.slice(from);
}

/** Where a place in the edited text was before the edits. */
export function offsetBefore(edits: readonly Edit[], place: number): number {
  let growth = 0;
  for (const { offset, length, content } of inOrder(edits)) {
    if (place < offset + growth) break;
    if (place < offset + growth + content.length) return offset;
    growth += content.length - length;
  }
  return place - growth;
}

function inOrder(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.offset - b.offset);
}
