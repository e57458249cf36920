import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { keepFile } from "../../local/files.ts";
import { decodeText } from "../../net/bodies.ts";
import { UrlPolicy } from "../../net/policy.ts";
import { misconfigured, PapaverError } from "../../protocol/errors.ts";
import { canonicalJson, isObject, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { TerminalAgent } from "../agent.ts";
import { DEFAULT_NAME, documentsOf, type Identity } from "./documents.ts";
import { PUBLIC, publicIdentity } from "./public.ts";
import { newKey } from "./vault.ts";

const PUBLIC_MODE = new UrlPolicy(new URL("https://agent.example"));
const DRAFTS_FILE = "session-tokens.json";

export interface PublishOptions {
  clientId: string;
  out: string;
  name?: string | undefined;
  /** Adds the client for 0.1 and 0.2. */
  drafts?: boolean | undefined;
  /** Makes a new key, and allows another `clientId` and overwriting other files. */
  replace?: boolean | undefined;
}

export interface Published {
  identity: Identity;
  isNewKey: boolean;
  files: { path: string; url: string }[];
}

/** Takes the URL of the metadata, or of a folder for it. */
export function readClientId(text: string): string {
  const refuse = (problem: string): PapaverError =>
    new PapaverError(
      "invalid_argument",
      `"${printable(text)}" ${problem}. Give a URL such as https://you.example/agent/.`,
    );
  const url = parseUrl(text.includes("://") ? text : `https://${text}`);
  const objection = PUBLIC_MODE.objection(url ?? "");
  if (!url || objection) throw refuse(`${objection}, so no public Company can fetch it (for a lab, use --local)`);
  if (/[?#]/.test(url.href)) throw refuse("has a query or a fragment");
  if (!url.pathname.endsWith(".json")) url.pathname = posix.join(url.pathname, "client.json");
  const file = posix.basename(url.pathname);
  if (!/^[\w.-]+$/.test(file)) throw refuse("needs a file name of letters, digits, dots and dashes");
  if (["jwks.json", DRAFTS_FILE].includes(file.toLowerCase())) throw refuse("has the name of another of the files");
  return url.href;
}

/** Makes the public identity if there is none, and writes its files. Run again, it keeps the key. */
export async function publish(agent: TerminalAgent, options: PublishOptions): Promise<Published> {
  const { clientId, out, replace } = options;
  const kept = await agent.vault.read<Identity>(PUBLIC);
  const before = kept?.value;
  if (before && before.clients.current !== clientId) await checkMove(agent, before, replace);
  const hasDrafts = options.drafts || before?.clients.sessionTokens;
  const wanted: Identity = {
    scope: "public",
    name: options.name ?? before?.name ?? DEFAULT_NAME,
    clients: { current: clientId, sessionTokens: hasDrafts ? new URL(DRAFTS_FILE, clientId).href : undefined },
    key: before && !replace ? before.key : await newKey(),
  };
  const pathOf = (url: string): string => resolve(join(out, posix.basename(url)));
  if (!replace) for (const [url, document] of documentsOf(wanted)) await checkOurs(pathOf(url), document);
  // Unlike the home folder, this one is for a web server to read.
  await mkdir(out, { recursive: true });

  if (canonicalJson(wanted) !== canonicalJson(before)) await agent.vault.next(PUBLIC, kept, async () => wanted);
  const identity = (await publicIdentity(agent.vault)) ?? wanted;
  const documents = [...documentsOf(identity)];
  for (const [url, document] of documents) await keepFile(pathOf(url), `${JSON.stringify(document, null, 2)}\n`);
  const files = documents.map(([url]) => ({ path: pathOf(url), url }));
  return { identity, isNewKey: identity.key.kid !== before?.key.kid, files };
}

/** Another `client_id` is another Agent, which could not even revoke what this one was granted. */
async function checkMove(agent: TerminalAgent, before: Identity, replace: boolean | undefined): Promise<void> {
  if (!replace) {
    throw misconfigured(
      `Your identity is ${before.clients.current}. To give it up for a new one with a new key, add --replace.`,
    );
  }
  const signedIn = (await agent.companies(before)).filter((company) => company.signedIn);
  if (signedIn.length > 0) {
    const commands = signedIn.map(({ domain }) => `  papaver disconnect ${domain}`);
    throw misconfigured(["Sign-ins belong to the old identity. End them first:", ...commands].join("\n"));
  }
}

/** A key set is ours if it has only this key, and metadata if it has this `client_id`. */
async function checkOurs(path: string, ours: JsonObject): Promise<void> {
  if (!existsSync(path)) return;
  const member = "keys" in ours ? "keys" : "client_id";
  const found = parseOrNothing(decodeText(await readFile(path)));
  if (isObject(found) && canonicalJson(found[member]) === canonicalJson(ours[member])) return;
  throw misconfigured(`${path} exists and is not of this identity. Choose another folder with --out, or remove it.`);
}

function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
