import { checkImports } from "../check-imports.ts";
import { ROOT, runTool } from "../tools.ts";

/** Formatting, lint rules, unused code and the import rule. `npm run lint -- --write` applies Biome's fixes. */
export default function lint(args: string[]): number {
  const status = Math.max(runTool("biome", ["check", "--error-on-warnings", ...args]), runTool("knip", []));
  const breaches = checkImports(ROOT);
  console.log(breaches.length > 0 ? breaches.join("\n") : "The import rule holds.");
  return breaches.length > 0 ? 1 : status;
}
