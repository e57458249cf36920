/** Markdown: a paragraph, then a list. */
export function bullets(lead: string, points: string[]): string {
  return `${lead}\n\n${points.map((point) => `- ${point}`).join("\n")}`;
}
