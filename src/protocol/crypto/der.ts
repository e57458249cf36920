/*
 * An ES256 signature is two numbers of 32 bytes in a JWS, and `SEQUENCE { INTEGER, INTEGER }` to OpenSSL. Node converts
 * them if the key is wrapped in options, but then throws and catches two errors within, at a fifth of the whole cost.
 */

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const SIZE = 32;

/** Gives `undefined` unless it has 64 bytes. */
export function toDer(signature: Uint8Array): Uint8Array | undefined {
  if (signature.length !== 2 * SIZE) return undefined;
  const der = [SEQUENCE, 0];
  pushInteger(der, signature.subarray(0, SIZE));
  pushInteger(der, signature.subarray(SIZE));
  der[1] = der.length - 2;
  return Buffer.from(der);
}

/** X.690 §8.3: as short as can be, but with a zero before a first bit that would make it negative. */
function pushInteger(der: number[], bytes: Uint8Array): void {
  let start = 0;
  while (start < SIZE - 1 && bytes[start] === 0) start++;
  if ((bytes[start] as number) < 0x80) der.push(INTEGER, SIZE - start);
  else der.push(INTEGER, SIZE - start + 1, 0);
  for (let at = start; at < SIZE; at++) der.push(bytes[at] as number);
}

/** Only for what OpenSSL has just made. */
export function fromDer(der: Buffer): Buffer {
  const end = 4 + der.readUInt8(3);
  const [r, s] = [der.subarray(4, end).subarray(-SIZE), der.subarray(end + 2).subarray(-SIZE)];
  const signature = Buffer.alloc(2 * SIZE);
  signature.set(r, SIZE - r.length);
  signature.set(s, 2 * SIZE - s.length);
  return signature;
}
