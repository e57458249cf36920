import { parseDictionary } from "structured-headers";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { OPERATION_HEADER } from "../../protocol/website.ts";
import type { Link } from "../link.ts";
import type { ToolCall } from "../operations/entries.ts";
import type { BrowserResponse } from "./api.ts";

/**
 * The `tool` of every website operation, which no real tool can be named. A browser can ask for one action in many
 * ways, so the rules of Operations 5 and 7 for "the same action" are applied to the whole website.
 */
export const WEBSITE_TOOL = "(website)";

const REFERENCE = /^[\w.-]{1,2048}$/;

/** Operations 4: the request that gets the operation which a response refers to, if it does so in this Session. */
export function callFor({ company }: Link, response: BrowserResponse, sid: string | undefined): ToolCall | undefined {
  const ref = readReference(response.headers()[OPERATION_HEADER.toLowerCase()], sid);
  const url = company.document.extensions[OPERATIONS]?.find(({ version }) => version === OPERATIONS_VERSION)?.endpoint;
  if (!ref || typeof url !== "string" || company.extensions.get(OPERATIONS) !== OPERATIONS_VERSION) return undefined;
  const { origin, pathname } = new URL(response.url());
  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({ ref });
  return {
    domain: company.domain,
    tool: WEBSITE_TOOL,
    scopes: [],
    // Operations 8.2: what the browser did, to compare with the terms. A query may hold the website's secrets.
    input: { method: response.request().method(), url: origin + pathname },
    request: {
      channel: "website",
      method: "POST",
      url,
      service: url,
      headers,
      body,
      isTrusted: true,
      defaultToken: true,
    },
  };
}

function readReference(header: string | undefined, sid: string | undefined): string | undefined {
  if (!header || !sid) return undefined;
  try {
    const members = parseDictionary(header);
    const ref = members.get("ref")?.[0];
    return members.get("sid")?.[0] === sid && typeof ref === "string" && REFERENCE.test(ref) ? ref : undefined;
  } catch {
    return undefined;
  }
}
