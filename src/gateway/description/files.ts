import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { decodeText, readBytes } from "../../net/bodies.ts";
import { TooLarge } from "../../openapi/allowance.ts";
import { messageOf, misconfigured } from "../../protocol/errors.ts";
import type { Json } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { parseUrl } from "../../protocol/urls.ts";
import { OwnFileParser } from "./parser.ts";

const MAX_BYTES = 64_000_000;
const MAX_FILES = 20_000;
const TIMEOUT_MS = 30_000;
const TOO_LARGE = `it has more than ${MAX_BYTES / 1e6} MB`;
const REASONS: Record<string, string> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EISDIR: "is a folder, not a file",
  EACCES: "may not be read by this user",
};

/** A file cannot be had. The message completes "The file …". */
export class Unavailable extends Error {}

/** The files of one description: all on this machine, or all at one origin. */
export class Files {
  /** What may have been read wrongly. */
  readonly warnings: string[] = [];
  readonly #location: string;
  readonly #parser = new OwnFileParser();
  #root: URL;
  #count = 0;
  #bytesLeft = MAX_BYTES;

  constructor(location: string) {
    const url = /^(https?|file):\/\//i.test(location) ? parseUrl(location) : pathToFileURL(location);
    if (!url) throw misconfigured("The description's location is not a valid URL.");
    if (url.username || url.password) {
      throw misconfigured("The description's URL cannot hold a password. Download the file, and give its path.");
    }
    url.hash = "";
    this.#root = url;
    this.#location = location;
  }

  /** That of the first file, after any redirect. */
  get url(): string {
    return this.#root.href;
  }

  get #isLocal(): boolean {
    return this.#root.protocol === "file:";
  }

  async readFirst(): Promise<Json> {
    return this.#parse(this.url, await (this.#isLocal ? this.#open(this.#root) : this.#fetch(this.#root, "follow")));
  }

  async readReferred(href: string): Promise<Json> {
    if (++this.#count > MAX_FILES) throw new TooLarge(`it has more than ${MAX_FILES} files`);
    const url = parseUrl(href);
    if (url?.protocol !== this.#root.protocol || url.host !== this.#root.host || url.username || url.password) {
      const rule = this.#isLocal ? "only to local files" : `only to files at ${this.#root.origin}`;
      throw new Unavailable(`was not read, since this description may refer ${rule}`);
    }
    if (!this.#isLocal) return this.#parse(href, await this.#fetch(url, "manual"));
    // A pipe or a device might never end.
    if (!(await stat(url).catch(unavailable)).isFile()) throw new Unavailable("is not a file");
    return this.#parse(href, await this.#open(url));
  }

  /** A file as the operator would write it, without a query, which may hold a secret. */
  nameOf(href: string): string {
    if (!this.#isLocal || !href.startsWith("file:")) return printable(href.replace(/\?.*|(?<=\/\/)[^/]*@/g, ""));
    if (href === this.url) return printable(this.#location);
    try {
      return printable(
        join(dirname(this.#location), relative(dirname(fileURLToPath(this.#root)), fileURLToPath(href))),
      );
    } catch {
      return printable(href);
    }
  }

  async #open(url: URL): Promise<Uint8Array> {
    try {
      return await buffer(createReadStream(url, { end: this.#bytesLeft }));
    } catch (error) {
      return unavailable(error);
    }
  }

  async #fetch(url: URL, redirect: "follow" | "manual"): Promise<Uint8Array> {
    const headers = { accept: "application/json, application/yaml;q=0.9, */*;q=0.5" };
    const response = await fetch(url, { headers, redirect, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      unavailable,
    );
    try {
      if (response.status !== 200) throw new Unavailable(`answered with status ${response.status}`);
      if (url.protocol === "https:" && !response.url.startsWith("https:")) throw new Unavailable("redirects to http");
      if (url === this.#root) this.#root = new URL(response.url);
      const bytes = await readBytes(response, this.#bytesLeft).catch(unavailable);
      if (!bytes) throw new TooLarge(TOO_LARGE);
      return bytes;
    } finally {
      if (!response.body?.locked) await response.body?.cancel();
    }
  }

  async #parse(href: string, bytes: Uint8Array): Promise<Json> {
    this.#bytesLeft -= bytes.length;
    if (this.#bytesLeft < 0) throw new TooLarge(TOO_LARGE);
    const text = decodeText(bytes);
    if (text.includes("\ufffd")) {
      const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
      this.warnings.push(`${this.nameOf(href)} has an unreadable character at line ${line}. Save it as UTF-8.`);
    }
    try {
      return await this.#parser.parse(text);
    } catch (error) {
      throw error instanceof SyntaxError ? misconfigured(`${this.nameOf(href)} ${error.message}.`) : error;
    }
  }
}

function unavailable(error: unknown): never {
  const { code = "", cause = error } = error as NodeJS.ErrnoException;
  const detail = messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
  throw new Unavailable(REASONS[code] ?? `cannot be read: ${printable(detail)}`);
}
