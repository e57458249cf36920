import type { Loaded } from "../../net/cache.ts";
import { type Budget, invalidReply, type Network, type Reply } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { TooLarge } from "../../openapi/allowance.ts";
import { type Description, readDescription } from "../../openapi/description.ts";
import { References, Unusable } from "../../openapi/references.ts";
import { FileParser } from "../../openapi/syntax.ts";
import { hasCode, PapaverError } from "../../protocol/errors.ts";
import type { Json } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import type { Context } from "../context.ts";
import { isPeerFailure } from "../failures.ts";

const MAX_FILES = 200;
const FILES_AT_ONCE = 4;
const ACCEPT = "application/json, application/yaml;q=0.9, */*;q=0.5";

/** Gets an OpenAPI description. It is a public document, so nothing identifies the User to it (5.2). */
export function fetchDescription(agent: Context, url: string, { uncached = false } = {}): Promise<Description> {
  return agent.descriptions[uncached ? "reload" : "get"](url, () => load(agent, url));
}

async function load({ network, settings }: Context, url: string): Promise<Loaded<Description>> {
  const files = new Files(network, settings.budgets.description);
  try {
    const root = await files.get(url);
    const references = new References(root.url, root.document);
    const problems = await addReferredFiles(references, files);
    const description = readDescription(root.url, root.document, references);
    return { value: { ...description, warnings: [...problems, ...description.warnings] }, replies: files.replies };
  } catch (error) {
    if (!(error instanceof Unusable || error instanceof TooLarge)) throw error;
    throw new PapaverError("invalid_response", `${printable(url)} cannot be used: ${error.message}.`);
  }
}

/** Gives why files could not be had. That spoils only the operations that need them. */
async function addReferredFiles(references: References, files: Files): Promise<string[]> {
  const problems: string[] = [];
  async function add(url: string): Promise<void> {
    try {
      const found = await files.get(url);
      references.add(url, found.document, found.url);
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      problems.push(error.message);
      references.add(url, null);
    }
  }

  let count = 1;
  for (let missing = references.explore(); missing.length > 0; missing = references.explore()) {
    if (count === MAX_FILES) return [...problems, `Only the first ${MAX_FILES} files of a description were read.`];
    const wanted = missing.slice(0, MAX_FILES - count);
    count += wanted.length;
    while (wanted.length > 0) await Promise.all(wanted.splice(0, FILES_AT_ONCE).map(add));
  }
  return problems;
}

/** The files of one description, which share one budget of size and time. */
class Files {
  readonly replies: Reply[] = [];
  readonly #network: Network;
  readonly #budget: Budget;
  readonly #parser = new FileParser();
  readonly #deadline: number;
  #size = 0;

  constructor(network: Network, budget: Budget) {
    this.#network = network;
    this.#budget = budget;
    this.#deadline = Date.now() + budget.timeoutMs;
  }

  async get(url: string): Promise<{ url: string; document: Json }> {
    const reply = await this.#fetch(url);
    if (reply.status !== 200) throw invalidReply(reply, `answered with status ${reply.status}`);
    try {
      return { url: reply.url.href.replace(/#.*/, ""), document: await this.#parser.parse(reply.text) };
    } catch (error) {
      throw error instanceof SyntaxError ? invalidReply(reply, error.message) : error;
    }
  }

  async #fetch(url: string): Promise<Reply> {
    const { name, maxBytes } = this.#budget;
    const tooMuch = `it has more than ${maxBytes} bytes (limit ${name})`;
    const timeoutMs = this.#deadline - Date.now();
    if (timeoutMs <= 0) throw new TooLarge("its files take too long to fetch (limit requestSeconds)");
    const options = { headers: { accept: ACCEPT } };
    const reply = await getFollowing(this.#network, url, { ...this.#budget, timeoutMs }, options).catch(
      (error: unknown) => {
        throw hasCode(error, "response_too_large") ? new TooLarge(tooMuch) : error;
      },
    );
    this.#size += reply.text.length;
    if (this.#size > maxBytes) throw new TooLarge(tooMuch);
    this.replies.push(reply);
    return reply;
  }
}
