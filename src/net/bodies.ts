import type { HeaderList, Incoming } from "../protocol/messages.ts";

/**
 * Reads a body whole, or gives `undefined` as soon as it is known to pass `maxBytes`. The rest is then left unread:
 * to cancel a request's body would close the connection before the refusal is sent.
 */
export async function readBytes(
  message: Pick<Incoming, "headers" | "body">,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  if (Number(message.headers.get("content-length")) > maxBytes) return undefined;
  // One buffer, since a list of chunks would cost hundreds of bytes for each byte that is sent by itself.
  let bytes = new Uint8Array();
  let size = 0;
  const reader = message.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    const end = size + next.value.byteLength;
    if (end > maxBytes) {
      reader?.releaseLock();
      return undefined;
    }
    if (end > bytes.length) bytes = grown(bytes, Math.min(maxBytes, Math.max(end, 2 * size)));
    bytes.set(next.value, size);
    size = end;
  }
  return size === bytes.length ? bytes : bytes.slice(0, size);
}

function grown(bytes: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(bytes);
  return larger;
}

/** The media type in lower case, without parameters. */
export function mediaType(headers: HeaderList): string {
  return (headers.get("content-type") ?? "").split(";")[0]?.trim().toLowerCase() ?? "";
}

export function isJsonType(type: string): boolean {
  return type === "application/json" || type.endsWith("+json");
}

/** Decodes a document as it was saved: UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}
