import { isAlias, isMap, isScalar, isSeq, type Node, type Scalar, visit, type YAMLMap } from "yaml";
import { FILE_SHAPE, mappingShape, type Shape, shapeWithin } from "./json-schema.ts";
import { didYouMean, labelOf, type Mistakes, type Path, type Position } from "./mistakes.ts";
import type { Source } from "./syntax.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Stands for a value whose mistake has been reported. */
export const SPOILT = Symbol("spoilt");

/** Aliases can repeat a small file's values without end. */
const MAX_VALUES = 200_000;

/** Turns the YAML into values. It follows the file's shape, so that `1.0` stays text and a variable can be a port. */
export class ValueReader {
  readonly #source: Source;
  readonly #env: Environment;
  readonly #mistakes: Mistakes;
  readonly #targets = new Map<Node, Node | undefined>();
  #count = 0;

  constructor(source: Source, env: Environment, mistakes: Mistakes) {
    this.#source = source;
    this.#env = env;
    this.#mistakes = mistakes;
    // The library would search the whole document for each alias.
    const anchors = new Map<string, Node>();
    visit(source.document, {
      Node: (_, node) => {
        if (isAlias(node)) this.#targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  read(): unknown {
    return this.#value(this.#source.document.contents, FILE_SHAPE, []) ?? {};
  }

  #value(written: unknown, shape: Shape | undefined, path: Path): unknown {
    this.#spend(path);
    const node = this.#resolve(written);
    if (isAlias(written) && !node) return this.#spoil(path, "names no anchor. If it is text, put it in quotes.");
    if (isScalar(node)) return this.#scalar(node, shape, path);
    if (isMap(node)) return mappingShape(shape) ? this.#mapping(node, shape, path) : {};
    if (!isSeq(node)) return undefined;
    if (shape?.type !== "array") return [];
    return node.items.map((item, index) => {
      this.#mistakes.notePosition([...path, index], this.#positionOf(item));
      return this.#value(item, shapeWithin(shape, index), [...path, index]);
    });
  }

  #mapping(map: YAMLMap, shape: Shape | undefined, path: Path): object {
    const entries: [string, unknown][] = [];
    for (const [name, { key, value }] of this.#pairs(map, path, [map])) {
      const here = [...path, name];
      const inner = name === "__proto__" ? undefined : shapeWithin(shape, name);
      this.#mistakes.notePosition(here, this.#positionOf(key));
      if (!inner) {
        this.#mistakes.add(here, describeUnknown(name, shape, path));
        continue;
      }
      // A key with nothing after it is as good as absent, but an operation's name alone does list it.
      const isEntry = !mappingShape(shape)?.properties;
      const read = this.#value(value, inner, here) ?? (isEntry && inner.type === "object" ? {} : undefined);
      if (read !== undefined || isEntry) entries.push([name, read]);
    }
    return Object.fromEntries(entries);
  }

  /** Its own pairs, and then those that `<<` merges in. */
  #pairs(map: YAMLMap, path: Path, open: YAMLMap[]): Map<string, YAMLMap["items"][number]> {
    const pairs = new Map<string, YAMLMap["items"][number]>();
    for (const pair of map.items) {
      this.#spend(path);
      const name = isScalar(pair.key) ? (pair.key.source ?? "") : "?";
      const first = pairs.get(name);
      if (first) {
        const message = `"${name}" is already on line ${this.#positionOf(first.key).line}. Keep one of the two.`;
        this.#mistakes.addAt(this.#positionOf(pair.key), message);
      } else pairs.set(name, pair);
    }
    const merge = pairs.get("<<");
    if (!merge) return pairs;
    pairs.delete("<<");
    for (const other of (isSeq(merge.value) ? merge.value.items : [merge.value]).map((each) => this.#resolve(each))) {
      if (isMap(other) && !open.includes(other)) {
        for (const [name, pair] of this.#pairs(other, path, [...open, other])) pairs.set(name, pairs.get(name) ?? pair);
      } else this.#mistakes.addAt(this.#positionOf(merge.key), "<< must name another mapping, as in <<: *shared.");
    }
    return pairs;
  }

  #scalar({ value, source = "" }: Scalar, shape: Shape | undefined, path: Path): unknown {
    if (value === null) return undefined;
    if (typeof value !== "string") return shape?.type === "string" ? source : value;
    const text = this.#fill(value, path);
    if (text === SPOILT) return text;
    if (shape?.type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    const isNumeric = shape?.type === "number" || shape?.type === "integer";
    return isNumeric && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  }

  /** In one pass, so that a variable's value is never searched for more. */
  #fill(text: string, path: Path): string | typeof SPOILT {
    let isSpoilt = false;
    const filled = text.replace(/\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g, (whole, name: string | undefined) => {
      if (whole === "$${") return "${";
      const value = name && Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
      if (name && value) {
        this.#mistakes.noteVariable(path, name, value);
        return value;
      }
      isSpoilt = true;
      if (!name) this.#spoil(path, `has a broken variable. Write \${NAME}, or $\${ for the characters themselves.`);
      else
        this.#spoil(
          path,
          `needs the environment variable ${name}, which is ${value === "" ? "empty" : "not set"}. Set it.`,
        );
      return "";
    });
    return isSpoilt ? SPOILT : filled;
  }

  #spoil(path: Path, problem: string): typeof SPOILT {
    this.#mistakes.add(path, `${labelOf(path)} ${problem}`);
    return SPOILT;
  }

  #spend(path: Path): void {
    if (++this.#count <= MAX_VALUES) return;
    this.#mistakes.add(path, `The file has more than ${MAX_VALUES} values, counting what aliases repeat.`);
    throw this.#mistakes.error();
  }

  #resolve(node: unknown): unknown {
    return isAlias(node) ? this.#targets.get(node) : node;
  }

  #positionOf(node: unknown): Position {
    return this.#source.lines.linePos((node as Node | null)?.range?.[0] ?? 0);
  }
}

function describeUnknown(name: string, shape: Shape | undefined, path: Path): string {
  // What follows may be a secret.
  const [key = name] = name.split(/[:=]/);
  if (key !== name) return `Follow "${key}" with a colon and a space.`;
  const known = Object.keys(mappingShape(shape)?.properties ?? {});
  const home = Object.keys(FILE_SHAPE.properties ?? {}).find((section) =>
    Object.hasOwn(shapeWithin(FILE_SHAPE, section)?.properties ?? {}, name),
  );
  const fix =
    didYouMean(name, known) ??
    (home && path.length === 0 ? `Indent it under ${home}.` : undefined) ??
    (known.length > 0 ? `Choose from: ${known.join(", ")}.` : "Rename it.");
  return `${labelOf(path)} has no key "${name}". ${fix}`;
}
