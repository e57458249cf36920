import { parseSync } from "oxc-parser";
import { nodesIn, sorted, sourcesIn } from "./source.ts";

/**
 * The codes that these files can give out, found by where their text goes: into a member, variable or parameter with one
 * of `names`. Those that a peer or an action chooses are not text in the source, and so are left out.
 */
export function codesIn(patterns: string[], names: string[], except: string[] = []): string[] {
  const parse = (...within: string[]) =>
    sourcesIn(...within).flatMap(({ path, text }) => nodesIn(parseSync(path, text).program));
  const nodes = parse(...patterns);
  const known = [...nodes, ...parse("src/protocol/*.ts", "src/company/actions/signals.ts")];
  const isNamed = (node) => names.includes((node?.left ?? node)?.name);

  const constants = Map.groupBy(
    known.filter(({ type, id }) => type === "VariableDeclarator" && /^[A-Z_]+$/.test(id.name ?? "")),
    ({ id }) => id.name,
  );
  const places = Map.groupBy(
    known.flatMap(callableIn).filter(({ name, params }) => !except.includes(name) && params?.some(isNamed)),
    ({ name }) => name,
  );

  function textsOf(node): string[] {
    if (!node) return [];
    if (node.type === "Literal") return typeof node.value === "string" ? [node.value] : [];
    if (node.type === "TemplateLiteral") return [node.quasis.map(({ value }) => value.cooked).join("*")];
    if (node.type === "Identifier") return (constants.get(node.name) ?? []).flatMap(({ init }) => textsOf(init));
    if (node.type === "LogicalExpression") return [node.left, node.right].flatMap(textsOf);
    if (node.type === "MemberExpression") return textsOf(node.object);
    if (node.type === "ObjectExpression") return node.properties.flatMap(({ value }) => textsOf(value));
    return [node.consequent, node.alternate, node.expression, node.literal, ...(node.types ?? [])].flatMap(textsOf);
  }

  function givenBy(node) {
    if (isNamed(node.key) || isNamed(node.id))
      return [node.value?.type === "ObjectExpression" ? null : (node.value ?? node.init)];
    if (node.type === "AssignmentExpression") return isNamed(node.left.property) ? [node.right] : [];
    if (node.type === "AssignmentPattern") return isNamed(node) ? [node.right] : [];
    const callees = places.get(node.callee?.name ?? node.callee?.property?.name) ?? [];
    return callees.map(({ params }) => node.arguments[params.findIndex(isNamed)]);
  }

  const texts = nodes.flatMap(givenBy).flatMap(textsOf);
  return sorted(texts.filter((text) => /^[a-z][a-z_]+\*?$/.test(text)));
}

function callableIn(node) {
  const maker = node.body?.body?.find?.(({ kind }) => kind === "constructor");
  const { params } = maker?.value ?? node.init ?? node.value ?? node;
  const name = (node.id ?? node.key)?.name;
  return name ? [{ name, params }] : [];
}
