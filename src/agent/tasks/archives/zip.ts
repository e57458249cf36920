import { type Bytes, badArchive, decode, inflate, type Member, slice, tooLarge } from "./members.ts";

const END = { signature: 0x06054b50, size: 22 };
const LISTED = { signature: 0x02014b50, size: 46 };
const LOCAL = { signature: 0x04034b50, size: 30 };
const MAX_COMMENT = 0xffff;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;
const FILE_TYPE = 0o170000;
const SYMLINK = 0o120000;

/** Reads the members that the central directory lists. They share `maxBytes`, even where they overlap. */
export async function* readZip(zip: Bytes, maxBytes: number): AsyncGenerator<Member> {
  const end = findEnd(zip);
  let offset = end.getUint32(16, true);
  let left = maxBytes;
  for (let count = end.getUint16(10, true); count > 0; count--) {
    const listed = record(zip, offset, LISTED);
    const pathLength = listed.getUint16(28, true);
    const path = decode(slice(zip, offset + LISTED.size, pathLength));
    offset += LISTED.size + pathLength + listed.getUint16(30, true) + listed.getUint16(32, true);

    const content = await contentOf(zip, listed, left);
    // Packed bytes count too, or one long stream that unpacks to nothing could be read for every member.
    left -= Math.max(content.length, listed.getUint32(20, true));
    if (left < 0) throw tooLarge();
    if (path.endsWith("/")) yield { kind: "directory", path };
    else if ((listed.getUint16(40, true) & FILE_TYPE) === SYMLINK)
      yield { kind: "symlink", path, target: decode(content) };
    else yield { kind: "file", path, content };
  }
}

async function contentOf(zip: Bytes, listed: DataView, maxBytes: number): Promise<Bytes> {
  const method = listed.getUint16(10, true);
  if (listed.getUint16(8, true) & ENCRYPTED || (method !== STORED && method !== DEFLATED)) {
    throw badArchive("is encrypted, or packed with something other than deflate");
  }
  const offset = listed.getUint32(42, true);
  const local = record(zip, offset, LOCAL);
  const start = offset + LOCAL.size + local.getUint16(26, true) + local.getUint16(28, true);
  const packed = slice(zip, start, listed.getUint32(20, true));
  return method === STORED ? packed : inflate("deflate-raw", packed, maxBytes);
}

function findEnd(zip: Bytes): DataView {
  const whole = viewOf(zip);
  for (let offset = zip.length - END.size; offset >= Math.max(0, zip.length - END.size - MAX_COMMENT); offset--) {
    if (whole.getUint32(offset, true) === END.signature) return record(zip, offset, END);
  }
  throw badArchive("is cut short");
}

function record(zip: Bytes, offset: number, { signature, size }: typeof END): DataView {
  const view = viewOf(slice(zip, offset, size));
  if (view.getUint32(0, true) !== signature) throw badArchive("is damaged");
  return view;
}

function viewOf({ buffer, byteOffset, byteLength }: Bytes): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}
