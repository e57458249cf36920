import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { listAt, textAt } from "../../values.ts";
import { skip } from "../../verdicts.ts";
import type { Visit } from "./visit.ts";

/** The first entry of `apis` that has this type. */
export function apiEntry({ document }: Visit, type: "openapi" | "mcp"): JsonObject & { url: string } {
  const entry = listAt(document, "apis").find((each) => textAt(each, "type") === type);
  const url = textAt(entry, "url");
  return isObject(entry) && url ? { ...entry, url } : skip(`The Company lists no API of type ${type}.`);
}

/** The entry of `agent.protocols` for Poppy's own conversations. */
export function conversationEntry({ document }: Visit): JsonObject & { endpoint: string } {
  const entry = listAt(document, "agent", "protocols").find((each) => textAt(each, "type") === "poppy");
  const endpoint = textAt(entry, "endpoint");
  return isObject(entry) && endpoint ? { ...entry, endpoint } : skip("The Company lists no conversations.");
}
