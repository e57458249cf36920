import { printParseErrorCode, visit } from "jsonc-parser";
import type { Allowance } from "../../openapi/allowance.ts";
import { FileParser } from "../../openapi/syntax.ts";
import type { Json } from "../../protocol/json.ts";
import { checkJsonRepeats } from "./repeats.ts";
import { readYaml } from "./yaml.ts";

/** Enough for 10 MB in any style. */
const MAX_TOKENS = 8_000_000;

/** Parses the operator's own files, which may be larger than a stranger's, and whose mistakes they can mend. */
export class OwnFileParser extends FileParser {
  constructor() {
    super(MAX_TOKENS);
  }

  override async parse(text: string): Promise<Json> {
    if (text.trim() === "") throw new SyntaxError("is empty");
    if (text.includes("\0")) throw new SyntaxError("is not text in UTF-8, or in UTF-16 with a byte order mark");
    try {
      return await super.parse(text);
    } catch (error) {
      if (error instanceof SyntaxError && error.cause && !/^\s*</.test(text)) throwJsonMistake(text);
      throw error;
    }
  }

  protected override parseJson(text: string): Json {
    const value = super.parseJson(text);
    checkJsonRepeats(text);
    return value;
  }

  protected override async parseYaml(text: string, maxDepth: number, tokens: Allowance): Promise<Json> {
    return readYaml(text, maxDepth, tokens);
  }
}

/** `JSON.parse` does not always say where. */
function throwJsonMistake(text: string): void {
  const onError = (code: number, _offset: number, _length: number, line: number): never => {
    const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    throw new SyntaxError(`is not valid JSON at line ${line + 1}: ${problem.toLowerCase()}`);
  };
  visit(text, { onError }, { disallowComments: true });
}
