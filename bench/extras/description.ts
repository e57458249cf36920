import { stringify } from "yaml";
import { nextMessage, start } from "./children.ts";
import { type Figure, growth, MEGABYTE } from "./figures.ts";

const USUAL_OPERATIONS = 100;
const FORMATS = { JSON: JSON.stringify, YAML: (value: object) => stringify(value, { aliasDuplicateObjects: false }) };

export async function description(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [format, write] of Object.entries(FORMATS)) {
    const read = (operations: number): Promise<Figure[]> => timeReading(format, operations, write);
    figures.push(...growth(await read(USUAL_OPERATIONS), await read(10 * USUAL_OPERATIONS)));
  }
  return figures;
}

async function timeReading(format: string, operations: number, write: (value: object) => string): Promise<Figure[]> {
  const child = start("reader.js");
  child.send({ warming: write(describe(USUAL_OPERATIONS)), text: write(describe(operations)) });
  const usage = await nextMessage<Record<"tools" | "first" | "again" | "kept" | "peakRss", number>>(child);
  child.disconnect();
  if (usage.tools !== operations) throw new Error(`${operations} operations gave ${usage.tools} tools.`);
  return [
    { name: `${format}, CPU of the first connection`, value: usage.first / 1000, unit: "ms" },
    { name: `${format}, CPU of listing the tools again`, value: usage.again / 1000, unit: "ms" },
    { name: `${format}, heap kept`, value: usage.kept / MEGABYTE, unit: "MB" },
    { name: `${format}, peak resident memory`, value: usage.peakRss / MEGABYTE, unit: "MB" },
  ];
}

/** Each resource has two operations and a schema of its own, which refers to one that all share. */
function describe(operations: number): object {
  const names = Array.from({ length: operations / 2 }, (_, index) => `Thing${index}`);
  const address = { type: "object", properties: fieldsOf("address") };
  return {
    openapi: "3.1.0",
    info: { title: "Shop", version: "1" },
    servers: [{ url: "/api" }],
    paths: Object.fromEntries(names.map((name) => [`/${name}/{id}`, pathOf(name)])),
    components: { schemas: { Address: address, ...Object.fromEntries(names.map((name) => [name, schemaOf(name)])) } },
  };
}

function pathOf(name: string): object {
  const content = { "application/json": { schema: { $ref: `#/components/schemas/${name}` } } };
  const responses = { 200: { description: `The ${name}.`, content } };
  return {
    parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
    get: { operationId: `get${name}`, summary: `Show one ${name}.`, responses },
    put: { operationId: `put${name}`, summary: `Replace one ${name}.`, requestBody: { content }, responses },
  };
}

function schemaOf(name: string): object {
  return { type: "object", properties: { ...fieldsOf(name), address: { $ref: "#/components/schemas/Address" } } };
}

function fieldsOf(name: string): object {
  const fieldOf = (index: number): object => ({ type: "string", description: `Field ${index} of the ${name}.` });
  return Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`field${index}`, fieldOf(index)]));
}
