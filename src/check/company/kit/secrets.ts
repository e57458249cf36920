import type { Outcome } from "../../report.ts";
import { textAt } from "../../values.ts";
import type { Answer } from "./answers.ts";

const MEMBERS = ["access_token", "refresh_token", "id_token", "device_code"];
/** A secret is known by its start, since a quotation may be cut. Anything shorter is too like a word to hide. */
const START = 16;
const WORD = new RegExp(`[\\w.~+/=-]{${START},}`, "g");
const JWT = /eyJ[\w.-]{20,}/g;
const HIDDEN = "[hidden]";

/** Keeps tokens out of a report, even if the Company repeats one in a value that a finding quotes. */
export class Secrets {
  readonly #starts = new Set<string>();

  noteIn({ json }: Answer): void {
    for (const name of MEMBERS) this.#starts.add(textAt(json, name)?.slice(0, START) ?? "");
  }

  hiddenIn({ result, findings, ...rest }: Outcome): Outcome {
    return {
      ...rest,
      result: { ...result, detail: this.#hide(result.detail) },
      findings: findings.map((finding) => ({ ...finding, message: this.#hide(finding.message) })),
    };
  }

  #hide(text: string): string {
    return text.replace(JWT, HIDDEN).replace(WORD, (word) => {
      for (let index = 0; index + START <= word.length; index++)
        if (this.#starts.has(word.slice(index, index + START))) return word.slice(0, index) + HIDDEN;
      return word;
    });
  }
}
