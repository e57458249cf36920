import { isJsonType } from "../../net/bodies.ts";
import { readEndpoint } from "../../openapi/description.ts";
import { keywordOf, textOf } from "../../openapi/names.ts";
import { Unusable } from "../../openapi/references.ts";
import { SchemaConverter } from "../../openapi/schemas.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { findOpen } from "./access.ts";
import type { ApiOperation } from "./api.ts";
import { attempt, type Declared, listDeclared, type Source } from "./declared.ts";
import { nameOperations } from "./names.ts";
import { BoundedSchemas } from "./schemas.ts";
import { upgradeOperation } from "./swagger.ts";

/** In characters: for one schema, and for all together, which must fit in a description that Agents will read. */
const INPUT_SIZE = { each: 32_000, all: 4_000_000 };
const OUTPUT_SIZE = { each: 16_000, all: 1_500_000 };

export function readOperations(source: Source): ApiOperation[] {
  const { references, isSwagger, warnings } = source;
  const all = listDeclared(source);
  const names = nameOperations(all, warnings);
  const open = findOpen(source, all);
  const reader = { ...source, schemas: new SchemaConverter(references, { isSwagger }) };
  const inputs = new BoundedSchemas(reader.schemas);
  const outputs = new BoundedSchemas(new SchemaConverter(references, { isSwagger, isAnswer: true }));

  function read(declared: Declared): ApiOperation {
    const { path, method, operation, label } = declared;
    const item = isSwagger ? upgradeOperation(source, declared) : declared.item;
    const { schema, ...endpoint } = readEndpoint(reader, path, item, method);
    if (!endpoint.body && references.follow(references.follow(item[method]).requestBody).required === true) {
      throw new Unusable("it needs a body, which cannot be sent");
    }
    const answer = attempt(warnings, `The schema of the answer to ${label}`, () => answerOf(source, declared));
    return {
      ...endpoint,
      name: names.get(declared) ?? endpoint.name,
      // A relative server of a local file is no address.
      servers: endpoint.servers.filter((server) => /^https?:/.test(server)),
      isOpen: open.has(declared),
      isDeprecated: operation.deprecated === true,
      tags: [operation.tags].flat().map(textOf).filter(Boolean),
      inputSchema: (among = all.length) => inputs.standalone(schema, shareOf(INPUT_SIZE, among)),
      outputSchema: (among = all.length) => answer && outputs.standalone(answer, shareOf(OUTPUT_SIZE, among)),
    };
  }
  return all.flatMap((declared) => attempt(warnings, declared.label, () => read(declared)) ?? []);
}

function shareOf({ each, all }: typeof INPUT_SIZE, among: number | "whole"): number {
  return among === "whole" ? Number.POSITIVE_INFINITY : Math.min(each, all / among);
}

/** Any of the successful answers that are JSON. */
function answerOf({ root, references, isSwagger }: Source, { operation }: Declared): JsonObject | undefined {
  const produces = [operation.produces ?? root.produces ?? "*/*"].flat().map(textOf);
  const schemaOf = ({ schema, content }: JsonObject): Json | undefined => {
    if (isSwagger) return produces.some(mayBeJson) ? schema : undefined;
    const [, media] = Object.entries(references.follow(content)).find(([type]) => mayBeJson(type)) ?? [];
    return references.follow(media).schema;
  };
  const anyOf = Object.entries(references.follow(operation.responses))
    .filter(([status]) => /^2(\d\d|XX)$/i.test(status))
    .map(([, response]) => schemaOf(references.follow(response)))
    .filter(isObject);
  return anyOf.length > 1 ? { anyOf } : anyOf[0];
}

function mayBeJson(mediaType: string): boolean {
  const type = keywordOf(mediaType.split(";")[0]);
  return isJsonType(type) || type === "*/*";
}
