/** Controls, and what shows as nothing or as a mere gap: format marks, fillers, other spaces than U+0020. */
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** One line with nothing dropped: what could steer a terminal or hide is written as JSON would escape it. */
export function visible(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(INVISIBLE, (found) => found.split("").map(escaped).join(""));
}
