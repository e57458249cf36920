import { constants, generateKeyPairSync, sign } from "node:crypto";
import * as fc from "fast-check";
import { CompactSign, compactVerify, importJWK, jwtVerify } from "jose";
import { describe, expect, test } from "vitest";
import { fromDer, toDer } from "../../src/protocol/crypto/der.ts";
import { primitives as node } from "../../src/protocol/crypto/node.ts";
import { primitives as web } from "../../src/protocol/crypto/web.ts";
import { createJwtSigner, importPublicKey } from "../../src/protocol/jws.ts";

const ec = generateKeyPairSync("ec", { namedCurve: "P-256" });
const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
const p384 = generateKeyPairSync("ec", { namedCurve: "P-384" });
const PAIRS = { ES256: ec, PS256: rsa, PS384: rsa, RS256: rsa };
const ALGORITHMS = ["ES256", "PS256", "PS384", "RS256"] as const;

const jwkOf = (key) => key.export({ format: "jwk" });
const encode = (bytes) => Buffer.from(bytes).toString("base64url");

async function signedByJose(alg) {
  const compact = await new CompactSign(Buffer.from("{}")).setProtectedHeader({ alg }).sign(PAIRS[alg].privateKey);
  const dot = compact.lastIndexOf(".");
  return [compact.slice(0, dot), compact.slice(dot + 1)];
}

describe.each(Object.entries({ node, web }))("%s", (_, primitives) => {
  const verifierFor = async (alg) => primitives.createVerify(await importJWK(jwkOf(PAIRS[alg].publicKey), alg), alg);

  test("hashes as in FIPS 180-2, and authenticates as in RFC 4231", async () => {
    const fromHex = (hex) => encode(Buffer.from(hex, "hex"));
    expect(await primitives.sha256("abc")).toBe(
      fromHex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
    );
    const mac = await primitives.createMac(new Uint8Array(20).fill(0x0b));
    const signature = fromHex("b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7");
    expect(await mac.sign("Hi There")).toBe(signature);
    expect(await mac.verify("Hi There", signature)).toBe(true);
    expect(await mac.verify("Hi there", signature)).toBe(false);
    for (const wrong of ["", signature.slice(0, 40), `${signature}A`, `${signature}=`, ` ${signature}`]) {
      expect(await mac.verify("Hi There", wrong)).toBe(false);
    }
  });

  test("gives as many random bytes as asked, and others each time", () => {
    const values = Array.from({ length: 1000 }, (_, index) => primitives.random(index % 3 ? 16 : 32));
    expect(new Set(values.map((value) => value.slice(-12))).size).toBe(1000);
    values.forEach((value, index) => void expect(value).toMatch(index % 3 ? /^[\w-]{22}$/ : /^[\w-]{43}$/));
  });

  test.each(["e30=", "e3 0", "e30\n", "e30xe", "Pz8/", "é30", encode([0xff]), encode([0xed, 0xa0, 0x80])])(
    "does not decode %j",
    (encoded) => expect(() => primitives.decodeText(encoded)).toThrow(),
  );

  test.each(ALGORITHMS)("takes a signature in %s, and none that is changed or spelled otherwise", async (alg) => {
    const [verify, [input, signature]] = [await verifierFor(alg), await signedByJose(alg)];
    expect(await verify(input, signature)).toBe(true);
    expect(await verify(`${input}A`, signature)).toBe(false);
    const bytes = Buffer.from(signature, "base64url");
    const wrong = [bytes.subarray(1), bytes.subarray(0, -1), [0, ...bytes], [...bytes, 0], bytes.map(() => 0), []];
    for (const each of [...wrong.map(encode), `${signature}==`, `${signature}!`, ` ${signature}`]) {
      expect(await verify(input, each)).toBe(false);
    }
  });

  test("takes no signature of another algorithm, salt or encoding by the right key", async () => {
    for (const [alg, other] of ALGORITHMS.flatMap((alg) => ALGORITHMS.map((other) => [alg, other]))) {
      expect(await (await verifierFor(alg))(...(await signedByJose(other)))).toBe(alg === other);
    }
    const inDer = sign("sha256", Buffer.from("a.b"), ec.privateKey);
    expect(await (await verifierFor("ES256"))("a.b", encode(inDer))).toBe(false);
    const unsalted = { key: rsa.privateKey, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 0 };
    expect(await (await verifierFor("PS256"))("a.b", encode(sign("sha256", Buffer.from("a.b"), unsalted)))).toBe(false);
  });

  test("signs what jose verifies, and only with a private P-256 key", async () => {
    const input = `${encode('{"alg":"ES256"}')}.${encode("text")}`;
    const signature = await (await primitives.createSign(jwkOf(ec.privateKey)))(input);
    expect(encode((await compactVerify(`${input}.${signature}`, ec.publicKey)).payload)).toBe(encode("text"));
    for (const key of [ec.publicKey, p384.privateKey, rsa.privateKey]) {
      await expect(async () => primitives.createSign(jwkOf(key))).rejects.toThrow();
    }
  });
});

test("both hash, encode and decode any text alike", async () => {
  const unit = fc.constantFrom("a", "?", "\0", "é", "🍜", "\ud800", "\udc00", "\ufeff");
  const key = new Uint8Array(32).fill(7);
  const answers = async (primitives, text) => [
    await primitives.sha256(text),
    await (await primitives.createMac(key)).sign(text),
    primitives.encodeText(text),
    primitives.decodeText(encode(text)),
  ];
  const alike = async (text) => {
    expect(await answers(node, text)).toEqual(await answers(web, text));
  };
  await fc.assert(fc.asyncProperty(fc.string({ unit }), alike), { seed: 1 });
});

test("each takes the other's signatures, also those whose numbers begin with a zero", async () => {
  const key = await importJWK(jwkOf(ec.publicKey), "ES256");
  for (const [signer, verifier] of [
    [node, web],
    [web, node],
  ]) {
    const [signWith, verify] = [await signer.createSign(jwkOf(ec.privateKey)), verifier.createVerify(key, "ES256")];
    const unseen = new Set([0, 32]);
    while (unseen.size > 0) {
      const signature = await signWith("a.b");
      expect(await verify("a.b", signature)).toBe(true);
      for (const at of unseen) if (Buffer.from(signature, "base64url")[at] === 0) unseen.delete(at);
    }
  }
});

test.each([
  ["00", "020100"],
  ["7f", "02017f"],
  ["80", "02020080"],
  ["0100", "02020100"],
  ["7f".repeat(32), `0220${"7f".repeat(32)}`],
  ["ff".repeat(32), `022100${"ff".repeat(32)}`],
])("the number %s goes to DER and back", (number, integer) => {
  const signature = Buffer.from(number.padStart(64, "0").repeat(2), "hex");
  const der = Buffer.concat([Buffer.of(0x30, integer.length), Buffer.from(integer.repeat(2), "hex")]);
  expect(toDer(signature)).toEqual(der);
  expect(fromDer(der)).toEqual(signature);
});

test.each([
  ["an RSA key under 2048 bits", jwkOf(generateKeyPairSync("rsa", { modulusLength: 2040 }).publicKey), "RS256"],
  ["an RSA key for ES256", jwkOf(rsa.publicKey), "ES256"],
  ["an EC key for PS256", jwkOf(ec.publicKey), "PS256"],
  ["another curve", jwkOf(p384.publicKey), "ES256"],
  ["a point off the curve", { ...jwkOf(ec.publicKey), y: jwkOf(ec.publicKey).x }, "ES256"],
  ["a shared secret", { kty: "oct", k: "c2VjcmV0" }, "HS256"],
  ["no algorithm", jwkOf(ec.publicKey), undefined],
  ["the algorithm none", jwkOf(ec.publicKey), "none"],
])("%s makes no public key", async (_, jwk, alg) => {
  expect(await importPublicKey(jwk, alg)).toBeUndefined();
});

test("a signer's JWT has its header and the claims", async () => {
  const signJwt = await createJwtSigner(jwkOf(ec.privateKey), { typ: "a+jwt" });
  expect(await jwtVerify(await signJwt({ sub: "🍜" }), ec.publicKey)).toEqual({
    protectedHeader: { typ: "a+jwt", alg: "ES256" },
    payload: { sub: "🍜" },
  });
});
