import { createPrivateKey } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { decodeText } from "../net/bodies.ts";
import { messageOf, misconfigured } from "../protocol/errors.ts";
import { isObject, type JsonObject } from "../protocol/json.ts";

const MAX_MEBIBYTES = 8;
const HOST = /^(localhost|[^\s/\\.:]+\.[^\s/\\:]+)(:\d+)?\/?$/i;
/** None of these is a top-level domain. */
const FILE_ENDING = /\.json[c5]?(\.\w+)?~?$|\.(jsn|josn|jso|js|txt|html?|ya?ml|bak|tmp|orig)$/i;

/** A name that could be a file's is never looked up as a host. */
export function kindOfTarget(target: string): "file" | "live" {
  if (/^[a-z]+:\/\//i.test(target)) return "live";
  const entry = target === "-" ? undefined : entryAt(target);
  if (target === "-" || entry === "file") return "file";
  if (HOST.test(target) && !FILE_ENDING.test(target.replace(/(:\d+)?\/?$/, ""))) return "live";
  if (entry === "folder") throw misconfigured(`${target} is a folder. Name the poppy.json in it.`);
  throw misconfigured(`There is no file ${target}. For a live Company, give a domain such as shop.example, or a URL.`);
}

function entryAt(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** `-` is standard input. */
export async function readInput(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw misconfigured(`Cannot read ${path === "-" ? "standard input" : path}: ${messageOf(error)}.`);
  }
  return Buffer.concat(chunks);
}

/** A JWK or JWKS, from either of those or from PEM. */
export async function readKey(path: string): Promise<JsonObject> {
  const text = decodeText(await readInput(path));
  try {
    const key = text.includes("-----BEGIN") ? createPrivateKey(text).export({ format: "jwk" }) : JSON.parse(text);
    if (isObject(key)) return key;
  } catch {
    // The parser's own message could quote the key.
  }
  throw misconfigured(`${path} must hold a private key as a JWK, a JWKS or PEM without a passphrase.`);
}
