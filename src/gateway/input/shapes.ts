import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";

const DEFINITIONS = "#/$defs/";

/** The schemas that apply to the same value as `schemas` do. Of alternatives, only those that `fits` count. */
export function formsOf(
  schemas: readonly (Json | undefined)[],
  root: JsonObject,
  fits: (alternative: JsonObject) => boolean = () => true,
): JsonObject[] {
  // A set that grows as it is read, so that a cycle ends.
  const forms = new Set(schemas.filter(isObject));
  for (const form of forms) {
    const always = [referentOf(form, root), form.allOf, form.then, form.else].flat().filter(isObject);
    const alternatives = [form.anyOf, form.oneOf].flat().filter(isObject).filter(fits);
    for (const next of [...always, ...alternatives]) forms.add(next);
  }
  return [...forms];
}

export function referentOf({ $ref }: JsonObject, { $defs }: JsonObject): Json | undefined {
  const isOwn = typeof $ref === "string" && $ref.startsWith(DEFINITIONS) && isObject($defs);
  return isOwn ? $defs[$ref.slice(DEFINITIONS.length)] : undefined;
}

/** Whether a value is one piece of text in a URL, a list of them, or more than a URL can carry. */
export function shapeOf(schema: Json | undefined, root: JsonObject): "scalar" | "list" | "nested" {
  const forms = formsOf([schema], root);
  if (forms.some(isObjectForm)) return "nested";
  if (!forms.some(isListForm)) return "scalar";
  const items = formsOf(
    forms.flatMap((form) => [form.items, form.prefixItems].flat()),
    root,
  );
  return items.some((item) => isObjectForm(item) || isListForm(item)) ? "nested" : "list";
}

function isObjectForm(form: JsonObject): boolean {
  const hasCompoundLiteral = [form.const, ...[form.enum].flat()].some((value) => !!value && typeof value === "object");
  return [form.type].flat().includes("object") || !!form.properties || hasCompoundLiteral;
}

function isListForm(form: JsonObject): boolean {
  return [form.type].flat().includes("array") || !!form.items;
}

export function propertiesOf({ properties }: JsonObject): JsonObject {
  return isObject(properties) ? properties : {};
}

/**
 * OpenAPI writes subtypes as a base that is one of them, while each extends that base. A validator would go round for
 * ever, so in place each subtype is made to extend the base without its alternatives.
 */
export function untieSubtypes(root: JsonObject): JsonObject {
  for (const base of Object.values(isObject(root.$defs) ? root.$defs : {}).filter(isObject)) {
    const { oneOf, anyOf, ...common } = base;
    const subtypes = [oneOf, anyOf].flat().filter(isObject);
    for (const subtype of subtypes.map((each) => referentOf(each, root) ?? each).filter(isObject)) {
      if (!Array.isArray(subtype.allOf)) continue;
      subtype.allOf = subtype.allOf.map((part) => (isObject(part) && referentOf(part, root) === base ? common : part));
    }
  }
  return root;
}
