import {
  constants,
  createHmac,
  createPrivateKey,
  createSecretKey,
  hash,
  KeyObject,
  randomBytes,
  sign,
  timingSafeEqual,
  verify,
} from "node:crypto";
import { fromDer, toDer } from "./der.ts";
import { type Algorithm, isBase64url, type Primitives } from "./primitives.ts";

const RSA = {
  PS256: { digest: "sha256", padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 },
  PS384: { digest: "sha384", padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 48 },
  RS256: { digest: "sha256", padding: constants.RSA_PKCS1_PADDING },
} as const;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Random bytes are drawn ahead, as Node does for its UUIDs: the cost is in the call, not in their number. */
let unused = Buffer.alloc(0);

export const primitives: Primitives = {
  random(bytes) {
    if (unused.length < bytes) unused = randomBytes(Math.max(bytes, 1024));
    const text = unused.toString("base64url", 0, bytes);
    unused = unused.fill(0, 0, bytes).subarray(bytes);
    return text;
  },

  sha256: (text) => hash("sha256", text, "base64url"),

  createMac(bytes) {
    const key = createSecretKey(bytes);
    return {
      sign: (text) => createHmac("sha256", key).update(text).digest("base64url"),
      verify(text, signature) {
        const [right, sent] = [createHmac("sha256", key).update(text).digest(), Buffer.from(signature, "base64url")];
        return isBase64url(signature) && sent.length === right.length && timingSafeEqual(sent, right);
      },
    };
  },

  createVerify(key, alg) {
    const check = checkerFor(KeyObject.from(key), alg);
    return (input, signature) => {
      try {
        return isBase64url(signature) && check(Buffer.from(input), Buffer.from(signature, "base64url"));
      } catch {
        return false;
      }
    };
  },

  createSign({ kty, crv, x, y, d }) {
    if (crv !== "P-256") throw new TypeError("ES256 needs a P-256 key.");
    const key = createPrivateKey({ format: "jwk", key: { kty, crv, x, y, d } });
    return (input) => fromDer(sign("sha256", Buffer.from(input), key)).toString("base64url");
  },

  encodeText: (text) => Buffer.from(text).toString("base64url"),

  decodeText(encoded) {
    if (!isBase64url(encoded)) throw new TypeError("The text is not base64url.");
    return utf8.decode(Buffer.from(encoded, "base64url"));
  },
};

function checkerFor(key: KeyObject, alg: Algorithm): (input: Buffer, signature: Buffer) => boolean {
  if (alg === "ES256") {
    return (input, signature) => {
      const der = toDer(signature);
      return !!der && verify("sha256", input, key, der);
    };
  }
  const { digest, ...options } = RSA[alg];
  return (input, signature) => verify(digest, input, { ...options, key }, signature);
}
