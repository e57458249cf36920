import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type YAMLMap } from "yaml";
import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { type Allowance, weightOfText } from "./allowance.ts";

/** Turns a YAML document into a tree of JSON. Each alias becomes a copy, which is paid for from the allowance. */
export class YamlValues {
  readonly #maxDepth: number;
  readonly #allowance: Allowance;
  /** An anchor has no value until its node ends. */
  readonly #anchors = new Map<string, { depth: number; value?: Json }>();
  readonly #path: string[] = [];

  constructor(maxDepth: number, allowance: Allowance) {
    this.#maxDepth = maxDepth;
    this.#allowance = allowance;
  }

  read(node: ParsedNode | null): Json {
    if (!node) return null;
    if (isAlias(node)) return this.alias(node.source);
    return node.anchor ? this.anchored(node.anchor, () => this.#valueOf(node)) : this.#valueOf(node);
  }

  anchored(name: string, read: () => Json): Json {
    const anchor: { depth: number; value?: Json } = { depth: this.#path.length };
    this.#anchors.set(name, anchor);
    anchor.value = read();
    return anchor.value;
  }

  #valueOf(node: Exclude<ParsedNode, Alias>): Json {
    if (isScalar(node)) return this.scalar(node.value, node.source);
    return isMap(node) ? this.#object(node) : node.items.map((item, index) => this.#readAt(String(index), item));
  }

  #readAt(key: string, node: ParsedNode | null): Json {
    return this.at(key, () => this.read(node));
  }

  /** Reads a member or an item, keeping track of where it is. */
  at(key: string, read: () => Json): Json {
    this.#path.push(key);
    const value = read();
    this.#path.pop();
    return value;
  }

  scalar(value: unknown, source: string): Json {
    if (value === null) return null;
    const isPlain = typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value));
    return isPlain && !this.#wantsText() ? value : source;
  }

  /** People leave names and versions unquoted, and as a number `1.10` would become `1.1` in a URL. */
  #wantsText(): boolean {
    const [key, list] = [this.#path.at(-1), this.#path.at(-3)];
    return (
      key === "operationId" || (key === "default" && list === "variables") || (key === "name" && list === "parameters")
    );
  }

  #object({ items }: YAMLMap.Parsed): JsonObject {
    const members = new Map<string, Json>();
    for (const { key, value } of items) {
      const name = this.#name(key);
      const member = this.#readAt(name, value);
      if (name !== "<<" || !isScalar(key) || key.type !== "PLAIN") members.set(name, member);
      else merge(members, member);
    }
    return Object.fromEntries(members);
  }

  #name(key: ParsedNode | null): string {
    const value = this.read(key);
    if (isScalar(key)) return key.source;
    if (typeof value !== "object" || value === null) return String(value ?? "");
    // A template that was never filled in, such as `{{name}}`, reads as a map whose key is a map.
    return "{}";
  }

  alias(source: string): Json {
    const anchor = this.#anchors.get(source);
    if (!anchor)
      throw new SyntaxError(`is not valid YAML: the alias *${printable(source, 60)} has no anchor before it`);
    if (anchor.value !== undefined) return this.#copy(anchor.value, this.#path.length);
    // An alias inside its own anchor is a cycle, which JSON can only write as a reference.
    const tokens = this.#path.slice(0, anchor.depth).map((key) => key.replaceAll("~", "~0").replaceAll("/", "~1"));
    const $ref = ["#", ...tokens].join("/").replaceAll("%", "%25");
    this.#allowance.spend(anchor.depth + weightOfText($ref));
    return { $ref };
  }

  #copy(value: Json, depth: number): Json {
    if (depth > this.#maxDepth) throw new SyntaxError(`is nested deeper than ${this.#maxDepth} levels`);
    this.#allowance.spend(typeof value === "string" ? weightOfText(value) : 1);
    if (Array.isArray(value)) return value.map((item) => this.#copy(item, depth + 1));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map((pair) => this.#copy(pair, depth) as [string, Json]));
  }
}

/** The key `<<`. A map's own members win over merged ones, and an earlier merge over a later one. */
export function merge(members: Map<string, Json>, merged: Json): void {
  for (const more of [merged].flat().filter(isObject)) {
    for (const [name, value] of Object.entries(more)) if (!members.has(name)) members.set(name, value);
  }
}
