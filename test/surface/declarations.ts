/* Reads the declaration files that the package ships. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { nodesIn } from "./source.ts";

interface Declaration {
  name: string;
  /** Without comments. Overloads are joined. */
  text: string;
  isDocumented: boolean;
  /** The declarations that it names. Those of other entry points and packages are only their import lines. */
  reaches(): (Declaration | string)[];
}

interface Module {
  own: Map<string, Declaration>;
  /** By local name for an import, and by exported name for an export from another file. */
  links: Map<string, { from: string; name: string }>;
  exported: string[];
}

const modules = new Map<string, Module>();

function read(path: string): Module {
  if (modules.has(path)) return modules.get(path);
  const source = readFileSync(path, "utf8");
  const module: Module = { own: new Map(), links: new Map(), exported: [] };
  modules.set(path, module);
  for (const statement of parseSync(path, source).program.body) {
    if (statement.type === "ExportAllDeclaration") throw new Error(`${path} must list its exports by name.`);
    const isExport = statement.type === "ExportNamedDeclaration";
    for (const { local, imported, exported = local } of statement.specifiers ?? []) {
      const from = statement.source?.value;
      if (from) module.links.set(exported.name, { from, name: (imported ?? local).name });
      if (isExport) module.exported.push(exported.name);
    }
    const node = statement.declaration ?? statement;
    const name = (node.declarations?.[0] ?? node).id?.name;
    if (!name) continue;
    if (isExport) module.exported.push(name);
    const earlier = module.own.get(name);
    const text = source.slice(node.start, node.end).replace(/^ *\/\*\*[\s\S]*?\*\/\s*?\n/gm, "");
    module.own.set(name, {
      name,
      text: [earlier?.text ?? [], text.replace(/^declare /, "").replaceAll("\r", "")].flat().join("\n"),
      isDocumented: earlier?.isDocumented ?? source.slice(0, statement.start).trimEnd().endsWith("*/"),
      reaches: () => [...(earlier?.reaches() ?? []), ...nodesIn(node).flatMap((each) => namedBy(each, path) ?? [])],
    });
  }
  return module;
}

function namedBy(node, path: string) {
  if (node.type === "TSImportType") return follow(path, { from: node.source.value, name: node.qualifier.name });
  let name =
    node.typeName ?? node.exprName ?? node.superClass ?? (node.type === "TSInterfaceHeritage" && node.expression);
  while (name?.left) name = name.left;
  return name?.name && find(path, name.name);
}

/** Gives nothing for a global or a type parameter. */
function find(path: string, name: string): Declaration | string | undefined {
  const { own, links } = read(path);
  return own.get(name) ?? (links.has(name) ? follow(path, links.get(name)) : undefined);
}

function follow(path: string, { from, name }: { from: string; name: string }) {
  if (!from.startsWith(".")) return `import type { ${name} } from "${from}";`;
  const found = find(join(dirname(path), from.replace(/\.[jt]s$/, ".d.ts")), name);
  if (!found) throw new Error(`${path} needs ${name}, which ${from} does not declare. Is it @internal?`);
  return found;
}

export function exportsOf(path: string) {
  return [...new Set(read(path).exported)].sort().map((name) => ({ as: name, ...(find(path, name) as Declaration) }));
}

/** An entry point's exports, and then every type that they reach. */
export function reportOn(path: string): string[] {
  const exports = exportsOf(path);
  const reached = new Set(exports.flatMap((each) => each.reaches()));
  for (const each of reached) if (typeof each !== "string") for (const next of each.reaches()) reached.add(next);
  const imports = [...reached].filter((each) => typeof each === "string").sort();
  const hidden = [...reached]
    .filter((each) => typeof each !== "string" && !exports.some(({ text }) => text === each.text))
    .map(({ name, text }) => `${name}\0${text}`)
    .sort()
    .map((each) => each.slice(each.indexOf("\0") + 1));
  return [
    imports.join("\n"),
    ...exports.map(({ as, name, text }) => `export ${as === name ? "" : `/* as ${as} */ `}${text}`),
    hidden.length > 0 ? "// Reached through the above, and not exported here." : "",
    ...new Set(hidden),
  ]
    .filter(Boolean)
    .join("\n\n")
    .split("\n");
}
