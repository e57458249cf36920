import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { parseUrl } from "../protocol/urls.ts";

const MAX_CHAIN = 32;

/** A part of a description cannot be used. The rest still can. */
export class Unusable extends Error {}

/** The files of one description. Each `$ref` is made absolute as its file is added, so it can be followed from anywhere. */
export class References {
  readonly #files = new Map<string, Json>();
  readonly #wanted = new Set<string>();

  add(url: string, document: Json, ...aliases: string[]): void {
    for (const name of [url, ...aliases]) this.#files.set(name, document);
    // A set of the nodes, because YAML anchors can put one node in many places.
    const nodes = new Set<Json>([document]);
    for (const node of nodes) {
      if (isObject(node) && typeof node.$ref === "string") node.$ref = this.#absolute(node.$ref, url);
      for (const child of Object.values(node ?? {})) if (typeof child === "object" && child) nodes.add(child);
    }
  }

  /** The files that are referred to and have not been added. */
  missing(): string[] {
    return [...this.#wanted].filter((url) => !this.#files.has(url));
  }

  /** What a reference points at, which may be another reference. */
  target(reference: string): Json | undefined {
    const [file = "", ...fragment] = reference.split("#");
    const tokens = decodeFragment(fragment.join("#")).split("/");
    if (tokens.shift() !== "") return undefined;
    return tokens.reduce<Json | undefined>((node, token) => {
      const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
      return typeof node === "object" && node && Object.hasOwn(node, key) ? (node as JsonObject)[key] : undefined;
    }, this.#files.get(file));
  }

  /** The object that a value stands for. Members beside a `$ref` win over the target's. */
  follow(value: Json | undefined): JsonObject {
    let found = isObject(value) ? value : {};
    for (let steps = 0; typeof found.$ref === "string"; steps++) {
      const { $ref, ...own } = found;
      const target = this.target($ref);
      if (!isObject(target)) throw new Unusable(`${printable($ref)} points at nothing`);
      if (steps === MAX_CHAIN) throw new Unusable(`${printable($ref)} points at itself`);
      found = { ...target, ...own };
    }
    return found;
  }

  #absolute(reference: string, base: string): string {
    const [path = "", ...fragment] = reference.split("#");
    const file = path === "" ? base : (parseUrl(path, base)?.href ?? path);
    this.#wanted.add(file);
    return `${file}#${fragment.join("#")}`;
  }
}

/** People write `{id}` and `%` in pointers without encoding them. */
function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
