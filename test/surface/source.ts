import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../scripts/tools.ts";

/** Compares lines with a file in ./pins. `npm test -- test/surface -u` rewrites those files. */
export function expectPinned(name: string, lines: string[]) {
  expect(lines.length).toBeGreaterThan(0);
  const hint = "The public surface changed. If that is meant, run: npm test -- test/surface -u";
  return expect(`${lines.join("\n")}\n`, hint).toMatchFileSnapshot(join(import.meta.dirname, "pins", `${name}.txt`));
}

export function sorted(lines: Iterable<string>) {
  return [...new Set(lines)].sort();
}

export function sourcesIn(...patterns: string[]) {
  return globSync(patterns, { cwd: ROOT }).map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));
}

/** Every node of a syntax tree. */
export function nodesIn(tree, found = []) {
  if (typeof tree !== "object" || tree === null) return found;
  if (typeof tree.type === "string") found.push(tree);
  for (const child of Object.values(tree)) nodesIn(child, found);
  return found;
}

/** Each place in a JSON Schema, with what it takes. A `*` stands for any key, and a `?` marks one that may be left out. */
export function keysOf(schema, path = ""): string[] {
  if (schema.anyOf) return schema.anyOf.flatMap((each) => keysOf(each, path));
  const { properties = {}, required = [], additionalProperties, items } = schema;
  const within = (key: string) => (path ? `${path}.${key}` : key);
  return [
    ...(path ? [`${path}: ${schema.enum?.join(" | ") ?? schema.type ?? "any"}`] : []),
    ...Object.entries(properties).flatMap(([key, each]) =>
      keysOf(each, within(required.includes(key) ? key : `${key}?`)),
    ),
    ...(additionalProperties ? keysOf(additionalProperties, within("*")) : []),
    ...(items ? keysOf(items, `${path}[]`) : []),
  ];
}
