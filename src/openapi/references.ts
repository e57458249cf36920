import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { parseUrl, percentDecoded } from "../protocol/urls.ts";
import { Allowance, weightOfText } from "./allowance.ts";

const MAX_CHAIN = 32;
const MAX_REFERENCES = 50_000;
const MAX_WORK = 10_000_000;
export const MAX_URL_LENGTH = 2048;

/** Members whose own members are names, so that a property called `example` is not taken for an example. */
const MAPS = /^(paths|content|encoding|securitySchemes|properties|patternProperties|dependentSchemas)$/;
/** Members that hold data, or nothing that a request needs. A `$ref` in them is left as it is, and never fetched. */
const UNREAD =
  /^(x-.*|examples?|default|enum|const|description|summary|responses|callbacks|externalDocs|definitions|\$defs)$/;

/** A part of a description cannot be used. The rest still can. */
export class Unusable extends Error {}

/** A value and the file that it is in, or only the file if that has not been added. */
interface Place {
  file: string;
  node?: Json | undefined;
}

export interface Reach {
  /** How many times the usual limits, which are meant for a stranger's description. */
  scale?: number;
  /** Whether the references of `responses` are followed too. */
  answers?: boolean;
}

/** The files of one description. Each `$ref` that a request needs is made absolute, so it can be followed from anywhere. */
export class References {
  readonly #files = new Map<string, Place>();
  readonly #absolutes = new Map<string, Map<string, string>>();
  readonly #targets = new Map<string, Json | undefined>();
  readonly #visited = new Set<Json>();
  readonly #weights = new Map<Json, number>();
  readonly #count: Allowance;
  readonly #work: Allowance;
  readonly #answers: boolean;
  /** The references still to be looked into, and whether each stands for a map of names. */
  #open: Map<string, boolean>;

  constructor(url: string, root: Json, { scale = 1, answers = false }: Reach = {}) {
    this.#count = new Allowance(
      scale * MAX_REFERENCES,
      `it has more than ${scale * MAX_REFERENCES} different references`,
    );
    this.#work = new Allowance(scale * MAX_WORK, "its references repeat too much");
    this.#answers = answers;
    this.add(url, root);
    this.#open = new Map([
      [`${url}#/paths`, true],
      [`${url}#/components/securitySchemes`, true],
    ]);
  }

  /** `foundAt` is where redirects led, which the file's own references are relative to. */
  add(url: string, document: Json, foundAt = url): void {
    const place = { file: foundAt, node: document };
    this.#files.set(url, place);
    if (!this.#files.has(foundAt)) this.#files.set(foundAt, place);
  }

  /** Has `explore` look into one more map of names. */
  include(reference: string): void {
    this.#open.set(reference, true);
  }

  /** Follows references as far as the files so far allow, and gives the files that are needed next. */
  explore(): string[] {
    const missing = new Set<string>();
    const waiting = new Map<string, boolean>();
    for (const [reference, isMap] of this.#open) {
      this.spend(weightOfText(reference));
      const { file, node } = this.#locate(reference);
      if (this.#files.has(file)) {
        this.#targets.set(reference, node);
        this.#visit(node, file, isMap);
      } else {
        missing.add(file);
        waiting.set(reference, isMap);
      }
    }
    this.#open = waiting;
    return [...missing];
  }

  /** What a reference that was explored points at, which may be another reference. */
  target(reference: string): Json | undefined {
    return this.#targets.get(reference);
  }

  /** The whole file that a reference points into. */
  fileOf(reference: string): Json | undefined {
    return this.#files.get(splitReference(reference)[0])?.node;
  }

  /** The references that were explored and point at nothing. */
  dangling(): string[] {
    return [...this.#targets].flatMap(([reference, target]) => (target === undefined ? [reference] : []));
  }

  /** The object that a value stands for. Members beside a `$ref` win over the target's. */
  follow(value: Json | undefined): JsonObject {
    let found = isObject(value) ? value : {};
    for (let steps = 0; typeof found.$ref === "string"; steps++) {
      const { $ref, ...own } = found;
      const target = this.target($ref);
      if (!isObject(target)) throw new Unusable(`${printable($ref)} points at nothing`);
      if (steps === MAX_CHAIN) throw new Unusable(`${printable($ref)} points at itself`);
      this.spend(this.weigh(target) + Object.keys(own).length);
      found = { ...target, ...own };
    }
    return found;
  }

  /** The list that a value stands for. */
  list(value: Json | undefined): Json[] {
    const found = isObject(value) && typeof value.$ref === "string" ? this.target(value.$ref) : (value ?? []);
    if (found === undefined) throw new Unusable("a list of it points at nothing");
    this.spend(this.weigh(found));
    return Array.isArray(found) ? found : [];
  }

  /** Pays for reading a part once more. Throws `TooLarge`. */
  spend(work: number): void {
    this.#work.spend(work);
  }

  weigh(value: Json | undefined): number {
    if (typeof value === "string") return weightOfText(value);
    if (typeof value !== "object" || !value) return 1;
    let weight = this.#weights.get(value);
    if (weight !== undefined) return weight;
    weight = 1;
    for (const [key, member] of Object.entries(value)) weight += (key.length >> 5) + this.weigh(member);
    this.#weights.set(value, weight);
    return weight;
  }

  #visit(node: Json | undefined, file: string, isMap: boolean): void {
    if (typeof node !== "object" || !node || this.#visited.has(node)) return;
    this.#visited.add(node);
    if (isObject(node) && typeof node.$ref === "string") {
      node.$ref = this.#absolute(node.$ref, file);
      if (!this.#targets.has(node.$ref)) this.#open.set(node.$ref, isMap);
    }
    for (const [key, member] of Object.entries(node)) {
      if (isMap || !UNREAD.test(key)) this.#visit(member, file, !isMap && MAPS.test(key));
      else if (key === "responses" && this.#answers) this.#visit(member, file, true);
    }
  }

  /** A pointer may lead through a `$ref`, as where `components.schemas` is a file of its own. */
  #locate(reference: string, hops = { left: MAX_CHAIN }): Place {
    const [url, fragment] = splitReference(reference);
    const [start, ...tokens] = percentDecoded(fragment).split("/");
    let place = this.#files.get(url) ?? { file: url };
    if (start !== "") return { file: place.file };
    for (const token of fragment === "/" ? [] : tokens) {
      const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
      while (isObject(place.node) && typeof place.node.$ref === "string" && !Object.hasOwn(place.node, key)) {
        if (hops.left-- <= 0) return { file: place.file };
        this.spend(weightOfText(place.node.$ref));
        place = this.#locate(this.#absolute(place.node.$ref, place.file), hops);
      }
      const { file, node } = place;
      if (typeof node !== "object" || !node || !Object.hasOwn(node, key)) return { file };
      place = { file, node: (node as JsonObject)[key] };
    }
    return place;
  }

  #absolute(reference: string, base: string): string {
    const known = this.#absolutes.get(base) ?? new Map<string, string>();
    this.#absolutes.set(base, known);
    let absolute = known.get(reference);
    if (absolute !== undefined) return absolute;
    this.#count.spend(1);
    const [path, fragment] = splitReference(reference);
    absolute = `${path === "" ? base : (parseUrl(path, base)?.href ?? path)}#${fragment}`;
    this.spend(weightOfText(absolute));
    known.set(reference, absolute);
    return absolute;
  }
}

function splitReference(reference: string): [file: string, fragment: string] {
  const mark = reference.indexOf("#");
  return mark < 0 ? [reference, ""] : [reference.slice(0, mark), reference.slice(mark + 1, mark + MAX_URL_LENGTH)];
}
