import { promisify } from "node:util";
import zlib, { brotliDecompress, constants, gunzip, inflate, inflateRaw } from "node:zlib";

type Decoder = (bytes: Uint8Array, maxOutputLength: number) => Promise<Uint8Array>;

const MAX_CODINGS = 5;
/** Like browsers, these take a stream that lacks its ending. */
const ZLIB = { finishFlush: constants.Z_SYNC_FLUSH };
const BROTLI = { finishFlush: constants.BROTLI_OPERATION_FLUSH };
/** RFC 9659 §3: a window of at most 8 MiB. */
const ZSTD = { params: { [constants.ZSTD_d_windowLogMax]: 23 } };

const gzip: Decoder = (bytes, maxOutputLength) => promisify(gunzip)(bytes, { ...ZLIB, maxOutputLength });

/** RFC 9110 §8.4.1.2: some servers leave out zlib's wrapper. */
const deflate: Decoder = (bytes, maxOutputLength) =>
  promisify(((bytes[0] ?? 0) & 0x0f) === 8 ? inflate : inflateRaw)(bytes, { ...ZLIB, maxOutputLength });

const DECODERS = new Map<string, Decoder>([
  ["gzip", gzip],
  ["x-gzip", gzip],
  ["deflate", deflate],
  ["br", (bytes, maxOutputLength) => promisify(brotliDecompress)(bytes, { ...BROTLI, maxOutputLength })],
  ["zstd", (bytes, maxOutputLength) => promisify(zlib.zstdDecompress)(bytes, { ...ZSTD, maxOutputLength })],
]);

/** Undoes a Content-Encoding, or gives `undefined` once that passes `maxBytes`. With an unknown coding it does nothing. */
export async function decompress(
  encoded: Uint8Array<ArrayBuffer>,
  codings: string,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const decoders = codings.split(",").map((coding) => DECODERS.get(coding.trim().toLowerCase()));
  if (decoders.length > MAX_CODINGS) throw new Error(`the answer has more than ${MAX_CODINGS} content codings`);
  if (!decoders.every((decoder) => decoder !== undefined)) return encoded;
  const limit = Math.min(Math.floor(maxBytes), Number.MAX_SAFE_INTEGER);
  try {
    let bytes: Uint8Array = encoded;
    for (const decode of decoders.reverse()) bytes = await decode(bytes, limit);
    // Copied, since a small Buffer shares its memory with others.
    return new Uint8Array(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}
