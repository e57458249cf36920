import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unpack } from "../../src/agent/tasks/archives/unpack.ts";
import { forAll, joined, oneOf, orRefused, upTo } from "./support.ts";

type File = [path: string, content: Uint8Array];
const MAX_BYTES = 100_000;

function tarEntry(name: string, type: string, content: Uint8Array) {
  const header = Buffer.alloc(512);
  header.write(name, 0, 100);
  header.write(content.length.toString(8).padStart(11, "0"), 124);
  header.write(`        ${type}`, 148);
  header.write("ustar\x0000", 257);
  header.write(`${header.reduce((sum, byte) => sum + byte).toString(8)}\0`, 148);
  return [header, content, Buffer.alloc(-content.length & 511)];
}

/** A pax record counts the digits of its own length. */
function paxRecord(path: string) {
  const rest = Buffer.byteLength(` path=${path}\n`);
  return Buffer.from(`${rest + `${rest + `${rest}`.length}`.length} path=${path}\n`);
}

const tar = (files: File[], isPax: boolean) =>
  Buffer.concat(
    files.flatMap(([path, content]) => {
      if (Buffer.byteLength(path) <= 100) return tarEntry(path, "0", content);
      const name = isPax ? tarEntry("pax", "x", paxRecord(path)) : tarEntry("long", "L", Buffer.from(`${path}\0`));
      return [...name, ...tarEntry("short", "0", content)];
    }),
  );

function zip(files: File[], isDeflated: boolean) {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  let [locals, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, content] of files) {
    const [name, packed] = [Buffer.from(path), isDeflated ? deflateRawSync(content) : content];
    const sizes = words(0, crc32(content), packed.length, content.length, name.length);
    const shared = [Buffer.from([20, 0, 0, 8, isDeflated ? 8 : 0, 0]), sizes];
    directory = Buffer.concat([
      directory,
      words(0x02014b50),
      Buffer.from([20, 3]),
      ...shared,
      Buffer.alloc(10),
      words(locals.length),
      name,
    ]);
    locals = Buffer.concat([locals, words(0x04034b50), ...shared, name, packed]);
  }
  return Buffer.concat([
    locals,
    directory,
    words(0x06054b50, 0, files.length * 0x10001, directory.length, locals.length),
    Buffer.alloc(2),
  ]);
}

/** `spoil` gets a tar file before it is compressed, since gzip would notice the damage first. */
const pack = (files: File[], isZip: boolean, variant: boolean, spoil = (bytes: Buffer) => bytes) =>
  new Uint8Array(isZip ? spoil(zip(files, variant)) : gzipSync(spoil(tar(files, variant))));

const filesAt = (path: fc.Arbitrary<string>) =>
  fc.uniqueArray(fc.tuple(path, fc.uint8Array({ maxLength: 1100, size: "max" })), {
    selector: ([name]) => name,
    minLength: 1,
    maxLength: 3,
  });
const segment = joined("a", "é", " ", "=", "🍜", ".", "long-name").map((rest) => `f${rest}`);
const files = filesAt(fc.array(segment, { minLength: 1, maxLength: 4 }).map((segments) => segments.join("/")));

test("an archive gives back the files that went into it", () =>
  forAll(
    [files, fc.boolean(), fc.boolean()],
    async (all, isZip, variant) => {
      const hex = (entries: Iterable<File>) =>
        [...entries].map(([path, bytes]) => [path, Buffer.from(bytes).toString("hex")]);
      expect(hex(await unpack(pack(all, isZip, variant), MAX_BYTES))).toEqual(hex(all));
    },
    60,
  ));

test("no path leads out of the skill", () =>
  forAll(
    [filesAt(joined("..", ".", "/", "\\", "a", "c:")), fc.boolean()],
    async (all, isZip) => {
      const found = await orRefused(() => unpack(pack(all.slice(0, 1), isZip, true), MAX_BYTES), "invalid_response");
      for (const path of found?.keys() ?? []) expect(path).not.toMatch(/^\/|^c:|\\|(^|\/)\.\.(\/|$)/);
    },
    300,
  ));

test("a damaged archive is refused as a response, or stays within the limit", () => {
  const edits = fc.array(fc.tuple(fc.oneof(upTo(160), upTo(9999)), oneOf(0, 1, 0x2d, 0x32, 0x37, 0x78, 0xff)), {
    minLength: 1,
  });
  return forAll(
    [files, fc.boolean(), fc.boolean(), edits],
    async (all, isZip, variant, changes) => {
      const archive = pack(all, isZip, variant, (bytes) => {
        // A zip file's directory is at its end.
        for (const [place, byte] of changes)
          bytes[isZip ? bytes.length - 1 - (place % bytes.length) : place % bytes.length] = byte;
        return bytes;
      });
      const found = await orRefused(() => unpack(archive, MAX_BYTES), "invalid_response", "response_too_large");
      expect(Buffer.concat([...(found?.values() ?? [])]).length).toBeLessThanOrEqual(MAX_BYTES);
    },
    200,
  );
});
