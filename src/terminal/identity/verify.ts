import { posix } from "node:path";
import { mediaType } from "../../net/bodies.ts";
import { isRedirect, type Network, type NetworkOptions, type Reply } from "../../net/network.ts";
import { messageOf } from "../../protocol/errors.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { PRIVATE_MEMBERS } from "../../protocol/jwk.ts";
import { printable } from "../../protocol/text.ts";
import { isLoopbackRedirect, isWithin, parseUrl } from "../../protocol/urls.ts";
import { jsonOf, METADATA, withNetwork } from "../target.ts";
import { documentsOf, type Identity } from "./documents.ts";

export interface Mismatch {
  url: string;
  level: "error" | "warning";
  message: string;
  fix: string;
}
type Problem = Omit<Mismatch, "url">;

const error = (message: string, fix: string): Problem => ({ level: "error", message, fix });

/** Fetches the hosted files as a Company would (4.1): from a public address, with no redirect, small and quickly. */
export function verifyHosted(identity: Identity, options?: NetworkOptions): Promise<Mismatch[]> {
  return withNetwork(identity.clients.current, options, async (network) => {
    const checks = [...documentsOf(identity)].map(async ([url, ours]) =>
      (await checkFile(network, url, ours)).map((problem) => ({ url, ...problem })),
    );
    return (await Promise.all(checks)).flat();
  });
}

async function checkFile(network: Network, url: string, ours: JsonObject): Promise<Problem[]> {
  const upload = `Upload ${posix.basename(url)} there, as papaver identity wrote it.`;
  let reply: Reply;
  let found: unknown;
  try {
    reply = await network.send({ url, headers: { accept: "application/json" } }, METADATA);
  } catch (cause) {
    return [error(messageOf(cause), "Serve it at a public address with a valid certificate, in 5 seconds and 100 KB.")];
  }
  if (isRedirect(reply)) {
    const message = `It redirects to ${printable(reply.headers.get("location") ?? "")}, and Companies follow no redirect here.`;
    return [error(message, "Serve it at exactly this URL, or move the identity to where it is served with --replace.")];
  }
  if ([401, 403].includes(reply.status)) {
    return [error(`It answers with status ${reply.status}.`, "Let anyone read it, with no login or bot check.")];
  }
  try {
    found = jsonOf(reply);
  } catch (cause) {
    return [error(messageOf(cause), upload)];
  }
  if (!isObject(found)) return [error("It is not a JSON object.", upload)];
  const problems = "keys" in ours ? checkKeys(found, ours, upload) : checkMetadata(found, ours, url);
  return [...problems, ...checkType(reply)];
}

function checkType({ headers }: Reply): Problem[] {
  const type = mediaType(headers);
  if (/^application\/([\w.-]+\+)?json$/.test(type ?? "")) return [];
  const message = `Its Content-Type is ${printable(type || "missing")}, which a Company may refuse.`;
  return [{ level: "warning", message, fix: "Serve it as application/json." }];
}

function checkKeys(found: JsonObject, ours: JsonObject, upload: string): Problem[] {
  const keys = [found.keys].flat().filter(isObject);
  const [{ kid, ...key } = {}] = [ours.keys].flat().filter(isObject);
  const problems: Problem[] = [];
  if ([found, ...keys].some((each) => PRIVATE_MEMBERS.some((member) => member in each))) {
    const fix = "Take it down now, and treat that key as stolen. If it is this Agent's, make another with --replace.";
    problems.push(error("It holds a private key.", fix));
  }
  const listed = Array.isArray(found.keys) ? keys.find((each) => each.kid === kid) : undefined;
  if (!listed) return [...problems, error(`It does not have this Agent's key, whose kid is ${kid}.`, upload)];
  const differs = (member: string): boolean =>
    listed[member] !== key[member] && (member in listed || !["alg", "use"].includes(member));
  const changed = Object.keys(key).filter(differs);
  return changed.length > 0
    ? [...problems, error(`The key ${kid} has another ${changed.join(", ")}.`, upload)]
    : problems;
}

/** Members of the owner's own, such as a logo, are welcome, and so are further entries in a list. */
function checkMetadata(found: JsonObject, ours: JsonObject, url: string): Problem[] {
  const problems = Object.entries(ours).flatMap(([member, value]): Problem[] => {
    if (covers(found[member], value)) return [];
    const actual = member in found ? printable(JSON.stringify(found[member])) : "missing";
    const level = member === "client_name" ? "warning" : "error";
    return [{ level, message: `Its ${member} is ${actual}.`, fix: `Set it to ${JSON.stringify(value)}.` }];
  });
  const allowsLoopback = [ours.redirect_uris].flat().length > 0;
  const isAllowed = (uri: string): boolean => {
    const target = parseUrl(uri);
    if (isLoopbackRedirect(uri)) return allowsLoopback;
    return target?.protocol === "https:" && isWithin(target.hostname, new URL(url).hostname);
  };
  const strays = [found.redirect_uris ?? []].flat().filter((uri) => typeof uri !== "string" || !isAllowed(uri));
  const refuse = (uri: Json): Problem =>
    error(`It may not list the redirect URI ${printable(JSON.stringify(uri))}.`, "Remove it from redirect_uris.");
  return [...problems, ...strays.map(refuse)];
}

function covers(found: Json | undefined, ours: Json): boolean {
  if (Array.isArray(ours)) return Array.isArray(found) && ours.every((each) => found.includes(each));
  if (!isObject(ours)) return canonicalJson(found) === canonicalJson(ours);
  return isObject(found) && Object.entries(ours).every(([member, value]) => covers(found[member], value));
}
