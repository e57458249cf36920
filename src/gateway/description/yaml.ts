import {
  boolCoreTag,
  EVENT_ID,
  type Event,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from "js-yaml";
import type { Allowance } from "../../openapi/allowance.ts";
import { merge, YamlValues } from "../../openapi/yaml-values.ts";
import type { Json, JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { holdsSecurity, repeatedSecurity } from "./repeats.ts";

const CORE_TAGS = [nullCoreTag, boolCoreTag, intCoreTag, floatCoreTag];
const LONE_BRACKET = /^ *[\]}][\]},\t ]*(#.*)?$/gm;

/**
 * Reads the first document that is not empty. It takes js-yaml's events, since `load` would share what aliases repeat,
 * keep their cycles, and turn a name such as `1.10` into a number.
 */
export function readYaml(written: string, maxDepth: number, allowance: Allowance): Json {
  const text = written.replace(/\r\n?/g, "\n");
  // The events take memory, so they are paid for before they are made.
  for (const token = /[[{,:]|-\s/g; token.test(text); ) allowance.spend(1);
  try {
    return new EventReader(parse(text, maxDepth), new YamlValues(maxDepth, allowance)).document();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new SyntaxError(`is not valid YAML at line ${(error.mark?.line ?? 0) + 1}: ${printable(error.reason)}`);
  }
}

interface Parsed {
  text: string;
  events: Event[];
  /** A space was put before each lone bracket. */
  isIndented: boolean;
}

function parse(text: string, maxDepth: number): Parsed {
  try {
    return { text, events: parseEvents(text, { maxDepth }), isIndented: false };
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "deficient indentation") throw error;
    // People line a closing bracket up with its key, which YAML forbids and most readers allow.
    const indented = text.replace(LONE_BRACKET, " $&");
    return { text: indented, events: parseEvents(indented, { maxDepth }), isIndented: true };
  }
}

class EventReader {
  readonly #text: string;
  readonly #events: Event[];
  readonly #isIndented: boolean;
  readonly #values: YamlValues;
  #next = 0;

  constructor({ text, events, isIndented }: Parsed, values: YamlValues) {
    this.#text = text;
    this.#events = events;
    this.#isIndented = isIndented;
    this.#values = values;
  }

  document(): Json {
    while (this.#events[this.#next++]) {
      if (this.#closes()) continue;
      const contents = this.#node();
      if (contents !== null) return contents;
      this.#closes();
    }
    return null;
  }

  #closes(): boolean {
    const isEnd = this.#events[this.#next]?.type === EVENT_ID.POP;
    if (isEnd) this.#next++;
    return isEnd;
  }

  #node(): Json {
    const event = this.#events[this.#next++];
    if (!event || !("anchorStart" in event)) throw new Error("js-yaml gave no node where one was due.");
    const anchor = this.#text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.#values.alias(anchor);
    const read = (): Json => {
      if (event.type === EVENT_ID.SCALAR) return this.#scalar(event);
      return event.type === EVENT_ID.MAPPING ? this.#object() : this.#list();
    };
    return anchor ? this.#values.anchored(anchor, read) : read();
  }

  #scalar(event: ScalarEvent): Json {
    const source = getScalarValue(this.#text, event);
    if (this.#isIndented && event.style === SCALAR_STYLE.LITERAL_BLOCK) {
      return source.replace(LONE_BRACKET, (line) => line.replace(/^ /, ""));
    }
    const tag = this.#text.slice(event.tagStart, event.tagEnd);
    if (tag ? !/^!!(null|bool|int|float)$/.test(tag) : event.style !== SCALAR_STYLE.PLAIN) return source;
    for (const { resolve, tagName } of CORE_TAGS) {
      const value = resolve(source, false, tagName);
      if (value !== NOT_RESOLVED) return this.#values.scalar(value, source);
    }
    return source;
  }

  #list(): Json[] {
    const items: Json[] = [];
    while (!this.#closes()) items.push(this.#values.at(String(items.length), () => this.#node()));
    return items;
  }

  #object(): JsonObject {
    const members = new Map<string, Json>();
    const merged: Json[] = [];
    while (!this.#closes()) {
      const { name, isPlain, offset } = this.#key();
      const member = this.#values.at(name, () => this.#node());
      const isMerge = isPlain && name === "<<";
      const loses = isMerge ? merged.length > 0 && holdsSecurity(name, member) : holdsSecurity(name, members.get(name));
      if (loses) throw repeatedSecurity(name, this.#text.slice(0, offset).split("\n").length);
      if (isMerge) merged.push(member);
      else members.set(name, member);
    }
    for (const each of merged) merge(members, each);
    return Object.fromEntries(members);
  }

  #key(): { name: string; isPlain: boolean; offset: number } {
    const event = this.#events[this.#next];
    const value = this.#node();
    if (event?.type === EVENT_ID.SCALAR) {
      const name = typeof value === "string" ? value : getScalarValue(this.#text, event);
      return { name, isPlain: event.style === SCALAR_STYLE.PLAIN, offset: event.valueStart };
    }
    // A template that was never filled in, such as `{{name}}`, reads as a map whose key is a map.
    const name = typeof value === "object" && value !== null ? "{}" : String(value ?? "");
    return { name, isPlain: false, offset: event?.type === EVENT_ID.ALIAS ? event.anchorStart : 0 };
  }
}
