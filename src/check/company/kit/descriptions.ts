import { isRedirect, nameOf } from "../../../net/network.ts";
import { TooLarge } from "../../../openapi/allowance.ts";
import { type Description, readDescription } from "../../../openapi/description.ts";
import { References, Unusable } from "../../../openapi/references.ts";
import { FileParser } from "../../../openapi/syntax.ts";
import type { Json } from "../../../protocol/json.ts";
import { parseUrl } from "../../../protocol/urls.ts";
import { demand, fail, isPeersFault } from "../../verdicts.ts";
import { describe } from "./answers.ts";
import type { Probe } from "./probe.ts";
import { apiEntry } from "./services.ts";
import { type Fixture, fixture } from "./visit.ts";

const MAX_REDIRECTS = 5;
const MAX_FILES = 30;
const MAX_BYTES = 10_000_000;

export interface ApiDescription extends Description {
  /** The first file, as it was published. */
  root: Json;
}

/** The first OpenAPI description that the document lists (7). */
export const apiDescription: Fixture<ApiDescription> = fixture("the OpenAPI description", async (visit) => {
  const { url } = apiEntry(visit, "openapi");
  try {
    return await load(visit.probe, url);
  } catch (error) {
    if (error instanceof SyntaxError) fail(`${nameOf(url)} ${error.message}.`);
    if (error instanceof Unusable || error instanceof TooLarge) fail(`${nameOf(url)} is unusable: ${error.message}.`);
    throw error;
  }
});

async function load(probe: Probe, listed: string): Promise<ApiDescription> {
  const parser = new FileParser();
  const { url, document: root } = await getFile(probe, parser, listed);
  const references = new References(url, root);
  let files = 1;
  for (let missing = references.explore(); missing.length > 0 && files < MAX_FILES; missing = references.explore()) {
    for (const wanted of missing.slice(0, MAX_FILES - files)) {
      files++;
      // A file that cannot be had spoils only the operations that need it, each with a warning.
      const found = await getFile(probe, parser, wanted).catch((error: unknown) => {
        if (!isPeersFault(error) && !(error instanceof SyntaxError)) throw error;
      });
      references.add(wanted, found?.document ?? null, found?.url);
    }
  }
  return { ...readDescription(url, root, references), root };
}

async function getFile(probe: Probe, parser: FileParser, url: string): Promise<{ url: string; document: Json }> {
  const request = { headers: { accept: "application/json, */*;q=0.5" }, budget: { maxBytes: MAX_BYTES } };
  let answer = await probe.send({ ...request, url });
  for (let hops = 0; hops < MAX_REDIRECTS && isRedirect(answer); hops++) {
    const next = parseUrl(answer.headers.get("location") ?? "", answer.url);
    answer = await probe.send({ ...request, url: next ?? fail(`${nameOf(url)} redirects to no URL.`) });
  }
  demand(answer.status === 200, `${describe(answer)}, where it should give the description.`);
  return { url: answer.url.href.replace(/#.*/s, ""), document: await parser.parse(answer.text) };
}
