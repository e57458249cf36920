import { z } from "zod";
import { configSchema } from "./schema.ts";

export type Shape = z.core.JSONSchema.JSONSchema;

/** What each place in the file must hold, once variables are filled in. */
export const FILE_SHAPE: Shape = z.toJSONSchema(configSchema);

/** The shape of a mapping's or a list's member, if it may have that one. */
export function shapeWithin(shape: Shape | undefined, key: PropertyKey): Shape | undefined {
  const { properties = {}, additionalProperties, items } = mappingShape(shape) ?? shape ?? {};
  const named = Object.hasOwn(properties, key) ? properties[String(key)] : additionalProperties;
  const found = typeof key === "number" ? items : named;
  return typeof found === "object" && !Array.isArray(found) ? found : undefined;
}

export function mappingShape(shape: Shape | undefined): Shape | undefined {
  return [shape, ...(shape?.anyOf ?? [])].find((each) => each?.type === "object");
}

/** For editors, which see the file as it is written: with variables, unquoted versions and empty sections. */
export function editorSchema(): Shape {
  const schema = z.toJSONSchema(configSchema, {
    target: "draft-7",
    override({ jsonSchema, path }) {
      const { description, ...own } = jsonSchema;
      const others = path.length > 0 ? otherSpellings(own as Shape) : [];
      if (others.length === 0) return;
      for (const key of Object.keys(own)) delete jsonSchema[key];
      Object.assign(jsonSchema, { anyOf: [own, ...others] });
    },
  });
  return { ...schema, title: "Papaver gateway" };
}

function otherSpellings({ type, enum: choices }: Shape): Shape[] {
  const variable: Shape = { type: "string", pattern: "\\$\\{\\w+\\}" };
  const numbers = (choices ?? []).map(Number).filter(Number.isFinite);
  if (choices) return numbers.length > 0 ? [variable, { enum: numbers }] : [variable];
  if (type === "string") return [{ type: "number" }];
  if (type === "object") return [{ type: "null" }];
  return type === "number" || type === "integer" || type === "boolean" ? [variable] : [];
}
