import type { HeaderList, Incoming } from "../protocol/messages.ts";
import { essenceOf } from "../protocol/text.ts";

/**
 * Reads a body whole, or gives `undefined` as soon as it is known to pass `maxBytes`. The rest is then left unread:
 * to cancel a request's body would close the connection before the refusal is sent.
 */
export async function readBytes(
  message: Pick<Incoming, "headers" | "body">,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (Number(message.headers.get("content-length")) > maxBytes) return undefined;
  const body = new Collector(maxBytes);
  const reader = message.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    if (body.add(next.value)) continue;
    reader?.releaseLock();
    return undefined;
  }
  return body.bytes();
}

/** One buffer, since a list of chunks would cost hundreds of bytes for each byte that is sent by itself. */
export class Collector {
  readonly #maxBytes: number;
  #bytes = new Uint8Array();
  #size = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /** Gives false if the chunk would pass the limit. */
  add(chunk: Uint8Array): boolean {
    const end = this.#size + chunk.byteLength;
    if (end > this.#maxBytes) return false;
    if (end > this.#bytes.length) {
      this.#bytes = grown(this.#bytes, Math.min(this.#maxBytes, Math.max(end, 2 * this.#size)));
    }
    this.#bytes.set(chunk, this.#size);
    this.#size = end;
    return true;
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return this.#size === this.#bytes.length ? this.#bytes : this.#bytes.slice(0, this.#size);
  }
}

function grown(bytes: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(bytes);
  return larger;
}

/** The media type in lower case, without parameters. */
export function mediaType(headers: HeaderList): string {
  return essenceOf(headers.get("content-type") ?? "");
}

export function isJsonType(type: string): boolean {
  return type === "application/json" || type.endsWith("+json");
}

/** Decodes a document as it was saved: UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}
