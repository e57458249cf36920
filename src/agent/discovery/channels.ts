import type { CompanyInfo } from "../api.ts";
import { findEndpoint } from "../conversations/endpoint.ts";
import type { Link } from "../link.ts";

type Channel = CompanyInfo["channels"][number];

/** What the Company lists and this Agent can use. */
export function usableChannels(link: Link): Channel[] {
  const { apis = [], web } = link.company.document;
  const listed: [Channel, unknown][] = [
    ["openapi", apis.some(({ type }) => type === "openapi")],
    ["mcp", apis.some(({ type }) => type === "mcp")],
    ["conversation", findEndpoint(link)],
    ["website", web && !web.disabled],
  ];
  return listed.filter(([, isUsable]) => isUsable).map(([channel]) => channel);
}

/** For a Company with no API to read, so that an empty list of tools is not taken for a fault. */
export function whyNoTools(link: Link, via: string | undefined): string {
  const { domain, document } = link.company;
  const types = [...(document.apis ?? []), ...(document.agent?.protocols ?? [])].map(({ type }) => type);
  const hasUcp = types.includes("ucp") || Object.hasOwn(document.extensions, "ucp");
  const names = {
    openapi: "an OpenAPI API",
    mcp: "an MCP server",
    conversation: "conversations",
    website: "a website",
  };
  const offers = usableChannels(link).map((channel) => names[channel]);
  if (hasUcp) offers.push("the Universal Commerce Protocol (UCP), which this Agent does not speak");
  const instead = offers.length > 0 ? `only ${offers.join(" and ")}` : "nothing that this Agent can use";
  return `${domain} lists no ${via ?? "OpenAPI or MCP"} API, so it has no tools. It offers ${instead}.`;
}
