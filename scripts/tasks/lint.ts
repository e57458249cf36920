import { checkImports } from "../check-imports.ts";
import { ROOT, runTool } from "../tools.ts";

/** Formatting, lint rules and the import rule. `npm run lint -- --write` fixes what can be fixed. */
export default function lint(args: string[]): number {
  const status = runTool("biome", ["check", "--error-on-warnings", ...args]);
  const breaches = checkImports(ROOT);
  console.log(breaches.length > 0 ? breaches.join("\n") : "The import rule holds.");
  return breaches.length > 0 ? 1 : status;
}
