import { LRUCache } from "lru-cache";
import { primitives } from "#crypto";

/**
 * The protected headers that a Company has decoded. A Session JWT's or a DPoP proof's is most of the JWT, and the same
 * for request after request. Being here says nothing for a header: each JWT that has it is checked in full.
 */
export class JwtHeaders {
  readonly #decoded = new LRUCache<string, object>({ maxSize: 15_000_000 });

  /** Gives the same object while it is remembered, so it must not be changed. `encoded` is part of `compact`. */
  decode(encoded: string, compact: string): unknown {
    const known = this.#decoded.get(encoded);
    if (known) return known;
    const text = primitives.decodeText(encoded);
    const header = JSON.parse(text);
    // A part of a string keeps the whole alive, and a parsed value takes many times its text.
    const size = compact.length + 2 * text.length + 100 * text.split(/[,[{]/).length;
    this.#decoded.set(encoded, header, { size });
    return header;
  }
}
