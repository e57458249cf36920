import { type Json, parseJson } from "../protocol/json.ts";
import { Allowance } from "./allowance.ts";

/** Descriptions nest deeper than messages do. */
const MAX_DEPTH = 256;
/** Parsing takes memory by the token. This many are a little over 10 MB of ordinary YAML. */
const MAX_TOKENS = 3_000_000;

/** Parses the files of one description, each as JSON or YAML, whatever its name and media type say. */
export class FileParser {
  readonly #tokens: Allowance;

  constructor(maxTokens = MAX_TOKENS) {
    this.#tokens = new Allowance(maxTokens, `it has more than ${maxTokens} tokens, counting what aliases repeat`);
  }

  /** Throws `TooLarge`, or a `SyntaxError` whose message completes "The file …". */
  async parse(text: string): Promise<Json> {
    // YAML would read broken JSON too, but could read it wrongly: to YAML, a comment is part of the next name.
    if (/^\s*(<(?!<)|\/[/*]|\[\s*["{]|\{\s*["/}])/.test(text)) {
      this.#tokens.spend(countJsonTokens(text));
      return this.parseJson(text);
    }
    return this.parseYaml(text, MAX_DEPTH, this.#tokens);
  }

  protected parseJson(text: string): Json {
    return parseJson(text, { maxDepth: MAX_DEPTH });
  }

  protected async parseYaml(text: string, maxDepth: number, tokens: Allowance): Promise<Json> {
    const { parseYaml } = await import("./yaml.ts");
    return parseYaml(text, maxDepth, tokens);
  }
}

function countJsonTokens(text: string): number {
  const token = /[[{,]/g;
  let count = 0;
  while (token.test(text)) count++;
  return count;
}
