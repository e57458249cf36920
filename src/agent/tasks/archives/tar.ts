import { type Bytes, badArchive, decode, type Member, slice } from "./members.ts";

const BLOCK = 512;

/** What a pax or GNU header says about the member after it. */
interface LongNames {
  path?: string;
  linkpath?: string;
}

/** Reads ustar, with the long names of pax and GNU. */
export function* readTar(tar: Bytes): Generator<Member> {
  let long: LongNames = {};
  for (let offset = 0; offset < tar.length; ) {
    const header = slice(tar, offset, BLOCK);
    if (header.every((byte) => byte === 0)) return;
    const size = field(header, 124, 12).trim();
    if (!/^[0-7]+$/.test(size)) throw badArchive("is not a tar file");
    const content = slice(tar, offset + BLOCK, Number.parseInt(size, 8));
    offset += BLOCK * (1 + Math.ceil(content.length / BLOCK));

    const type = field(header, 156, 1);
    if (type === "x") long = { ...long, ...readPax(content) };
    else if (type === "L") long.path = field(content, 0, content.length);
    else if (type === "K") long.linkpath = field(content, 0, content.length);
    else if (type !== "g") {
      yield toMember(type, long.path ?? pathIn(header), long.linkpath ?? field(header, 157, 100), content);
      long = {};
    }
  }
}

function toMember(type: string, path: string, target: string, content: Bytes): Member {
  if (type === "" || type === "0") return { kind: "file", path, content };
  if (type === "1" || type === "2") return { kind: type === "1" ? "hardlink" : "symlink", path, target };
  if (type === "5") return { kind: "directory", path };
  throw badArchive("has a device or another special file");
}

function pathIn(header: Bytes): string {
  // GNU's format keeps times where ustar has its prefix.
  const prefix = field(header, 257, 6) === "ustar" ? field(header, 345, 155) : "";
  return (prefix && `${prefix}/`) + field(header, 0, 100);
}

function field(bytes: Bytes, start: number, length: number): string {
  const whole = bytes.subarray(start, start + length);
  const end = whole.indexOf(0);
  return decode(end < 0 ? whole : whole.subarray(0, end));
}

/** Each record is `<its own length> <key>=<value>\n`. */
function readPax(records: Bytes): LongNames {
  const names: LongNames = {};
  for (let offset = 0; offset < records.length; ) {
    const length = Number.parseInt(field(records, offset, 12), 10);
    const [, key, value] = /^\d+ ([^=]+)=(.*)\n$/s.exec(decode(slice(records, offset, length))) ?? [];
    if (key === undefined) throw badArchive("has a damaged pax header");
    if (key === "path" || key === "linkpath") names[key] = value;
    offset += length;
  }
  return names;
}
