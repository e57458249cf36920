const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };

export interface Form {
  action: string;
  method: string;
  fields: URLSearchParams;
}

/** What pressing the first button of the first form would send. It need only read the markup of our own pages. */
export function firstForm(html: string, scopes: readonly string[] | undefined): Form | undefined {
  const [, tag, rest = ""] = /<form\b([^<>]*)>(.*)/s.exec(html) ?? [];
  const end = rest.indexOf("</form>");
  if (end < 0) return undefined;
  const content = rest.slice(0, end);
  const inputs = [...content.matchAll(/<input\b([^<>]*)>/g)]
    .map(([, each]) => attributesOf(each))
    .filter(({ type, checked }) => (type !== "checkbox" && type !== "radio") || checked !== undefined)
    .filter(({ name, value = "" }) => name !== "scope" || (scopes?.includes(value) ?? true));
  const button = attributesOf(/<button\b([^<>]*)>/.exec(content)?.[1]);
  const fields = [...inputs, button].flatMap(({ name, value = "" }) => (name ? [[name, value]] : []));
  const { action = "", method = "get" } = attributesOf(tag);
  return { action, method: method.toUpperCase(), fields: new URLSearchParams(fields) };
}

function attributesOf(tag = ""): Record<string, string | undefined> {
  const pairs = [...tag.matchAll(/([\w-]+)(?:="([^"]*)")?/g)];
  const decode = (value: string): string => value.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
  return Object.fromEntries(pairs.map(([, name, value = ""]) => [name, decode(value)]));
}
