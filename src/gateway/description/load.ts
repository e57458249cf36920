import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { decodeText } from "../../net/bodies.ts";
import { readDescription } from "../../openapi/description.ts";
import { uniqueName } from "../../openapi/names.ts";
import { References } from "../../openapi/references.ts";
import { FileParser } from "../../openapi/syntax.ts";
import { isObject } from "../../protocol/json.ts";
import type { Api } from "./api.ts";

/** Reads the operator's own description. */
export async function loadApi(location: string): Promise<Api> {
  const parser = new FileParser();
  const read = async (url: string) => parser.parse(decodeText(await readFile(new URL(url))));
  const url = pathToFileURL(location).href;
  const root = await read(url);
  const references = new References(url, root);
  for (let missing = references.explore(); missing.length > 0; missing = references.explore()) {
    for (const file of missing) references.add(file, await read(file));
  }
  const { endpoints, scopes, warnings } = readDescription(url, root, references);
  const { info, paths, security } = references.follow(root);
  const taken = new Set<string>();
  const operations = endpoints.map((endpoint) => {
    const operation = references.follow(
      references.follow(references.follow(paths)[endpoint.path])[endpoint.method.toLowerCase()],
    );
    const needs = operation.security ?? security ?? [];
    const isOpen = Array.isArray(needs) && needs.length === 0;
    const name = uniqueName(endpoint.name, taken);
    return {
      ...endpoint,
      name,
      isOpen,
      isDeprecated: operation.deprecated === true,
      tags: [],
      outputSchema: () => undefined,
    };
  });
  const title = isObject(info) && typeof info.title === "string" ? info.title : undefined;
  return { title, description: undefined, operations, scopes, issuer: undefined, warnings };
}
