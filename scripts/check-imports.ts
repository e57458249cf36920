import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { parseSync } from "vite";
import { entryPoints, readManifest } from "./tools.ts";

/** A folder of src imports only from itself and from rows above its own. */
const ROWS = [
  ["protocol"],
  ["local"],
  ["net", "storage", "openapi"],
  ["company", "agent", "check"],
  ["node", "testing", "ai", "otel"],
  ["lab", "gateway", "terminal"],
  ["cli"],
];

/** Other folders reach these as users do, by the package's name. */
const PUBLIC_ONLY = ["company", "agent"];

/** These also run on Workers. What they need of Node comes through "#transport" and "#crypto", which have portable branches. */
const PORTABLE = ["papaver/company", "papaver/agent", "papaver/ai", "papaver/otel", "papaver/d1"];
const NODE_ONLY = /^(undici|env-paths|pg)(\/|$)/;

interface Import {
  specifier: string;
  /** The file that it names, if that is one of ours. */
  target: string | undefined;
  isTypeOnly: boolean;
}

type Graph = ReadonlyMap<string, Import[]>;

/** Gives one line for each breach of the import rule. */
export function checkImports(root: string): string[] {
  const entries = new Map([...entryPoints(readManifest(root))].map(([name, path]) => [name, posix.normalize(path)]));
  const files = globSync("src/**/*.{ts,tsx}", { cwd: root }).map((path) => path.replaceAll("\\", "/"));
  const graph = new Map(files.sort().map((file) => [file, importsOf(root, file, entries)]));
  return [
    ...[...graph].flatMap(([file, imports]) => layerBreaches(file, imports)),
    ...PORTABLE.flatMap((name) => portabilityBreaches(name, entries.get(name), graph)),
  ];
}

function layerBreaches(file: string, imports: Import[]): string[] {
  const from = folderOf(file);
  if (rowOf(from) < 0) return [`${file}: src/${from} has no row in scripts/check-imports.ts`];
  return imports.flatMap(({ specifier, target }) => {
    const to = target?.startsWith("src/") ? folderOf(target) : from;
    if (to === from) return [];
    if (rowOf(to) >= rowOf(from)) return `${file}: ${from} may not import ${to} ("${specifier}")`;
    const isBackDoor = PUBLIC_ONLY.includes(to) && specifier.startsWith(".");
    return isBackDoor ? `${file}: ${from} may reach ${to} only as "papaver/${to}", not "${specifier}"` : [];
  });
}

function portabilityBreaches(name: string, entry: string | undefined, graph: Graph): string[] {
  const breaches: string[] = [];
  // A set's iterator also visits what is added on the way.
  const reached = new Set(entry ? [entry] : []);
  for (const file of reached) {
    for (const { specifier, target, isTypeOnly } of graph.get(file) ?? []) {
      if (isTypeOnly) continue;
      if (target) reached.add(target);
      else if (isBuiltin(specifier) || NODE_ONLY.test(specifier)) {
        breaches.push(`${file}: "${name}" reaches this file, so it may not import "${specifier}"`);
      }
    }
  }
  return breaches;
}

function importsOf(root: string, file: string, entries: ReadonlyMap<string, string>): Import[] {
  const source = readFileSync(join(root, file), "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  const found = (specifier: string, start: number): Import => ({
    specifier,
    target: specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : entries.get(specifier),
    // `import { type X }` still loads the module. Only `import type` does not.
    isTypeOnly: /^(import|export) type /.test(source.slice(start, start + 12)),
  });
  return [
    ...staticImports.map(({ moduleRequest, start }) => found(moduleRequest.value, start)),
    ...staticExports.flatMap(({ entries: [first], start }) =>
      first?.moduleRequest ? found(first.moduleRequest.value, start) : [],
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => found(source.slice(start + 1, end - 1), start)),
  ];
}

function folderOf(file: string): string {
  return file.split("/")[1] ?? "";
}

function rowOf(folder: string): number {
  return ROWS.findIndex((row) => row.includes(folder));
}
