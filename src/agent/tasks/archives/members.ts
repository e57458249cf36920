import { readBytes } from "../../../net/bodies.ts";
import { PapaverError } from "../../../protocol/errors.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** One entry of an archive, as it names itself. */
export type Member = { path: string } & (
  | { kind: "file"; content: Bytes }
  | { kind: "symlink" | "hardlink"; target: string }
  | { kind: "directory" }
);

export function badArchive(problem: string): PapaverError {
  return new PapaverError("invalid_response", `The skill's archive ${problem}.`);
}

export function tooLarge(): PapaverError {
  return new PapaverError(
    "response_too_large",
    "The skill's archive is too large when unpacked (limit responseBytes).",
  );
}

/** A part of the archive, which must be there in full. */
export function slice(bytes: Bytes, start: number, length: number): Bytes {
  if (!(length >= 0 && start + length <= bytes.length)) throw badArchive("is cut short");
  return bytes.subarray(start, start + length);
}

export function decode(bytes: Bytes): string {
  return new TextDecoder().decode(bytes);
}

/** A decompressor may unpack all that it is given in one go, and deflate can grow a thousandfold. */
const PIECE = 4096;

/** Stops as soon as the output passes `maxBytes`, whatever size the archive claims. */
export async function inflate(format: "gzip" | "deflate-raw", packed: Bytes, maxBytes: number): Promise<Bytes> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(offset, offset + PIECE));
      offset += PIECE;
    },
  });
  const body = pieces.pipeThrough(new DecompressionStream(format));
  const bytes = await readBytes({ headers: new Headers(), body }, maxBytes).catch(() => {
    throw badArchive("is damaged");
  });
  if (bytes) return bytes;
  body.cancel().catch(() => {});
  throw tooLarge();
}
