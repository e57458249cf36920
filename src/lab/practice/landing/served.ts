import { z } from "zod";
import { POPPY_JSON_PATH } from "../../../protocol/urls.ts";
import type { Site } from "../../site.ts";
import { draftHostsOf } from "../../versions.ts";

/** What the landing section is told of a store. */
export interface StoreCard {
  origin: string;
  name: string;
  blurb: string;
  samples: readonly string[];
}

interface Endpoint {
  purpose: string;
  method: "GET" | "POST";
  url: string;
  section: string;
}

export interface Edition {
  version: string;
  /** Whose section numbers the endpoints have. */
  numbering: string;
  endpoints: Endpoint[];
}

export interface ServedStore extends StoreCard {
  scopes: Record<string, string>;
  editions: Edition[];
}

const url = z.string().optional();
const withEndpoint = z.object({ endpoint: url }).optional();

/** The members of `poppy.json` that hold an address, in any version. */
const Document = z.object({
  protocol_version: z.string(),
  supported_versions: z.record(z.string(), z.string()).default({}),
  auth: z.object({ scopes: z.record(z.string(), z.string()).default({}), mediated: withEndpoint }),
  apis: z.array(z.object({ type: z.string(), url })).default([]),
  agent: z.object({ protocols: z.array(withEndpoint) }).optional(),
  web: z.object({ browser_session_endpoint: url }).optional(),
  tasks: withEndpoint,
  excluded_tasks: z.object({ url }).optional(),
  feedback: withEndpoint,
  extensions: z.object({ operations: z.union([z.array(withEndpoint), withEndpoint]).optional() }).optional(),
});
type Document = z.infer<typeof Document>;

const Issuer = z.object({
  authorization_endpoint: url,
  device_authorization_endpoint: url,
  token_endpoint: url,
  revocation_endpoint: url,
});

const ISSUER_METADATA = "/.well-known/oauth-authorization-server";

/** Reads a store's own documents, as an Agent would, so that the page cannot say what the store does not. */
export async function readServed(card: StoreCard, site: Site): Promise<ServedStore> {
  const get = async (address: string): Promise<unknown> => (await site.fetch(new Request(address), {})).json();
  const read = async (address: string): Promise<[string, Document]> => [address, Document.parse(await get(address))];
  const { protocol, host } = new URL(card.origin);
  const main = await read(card.origin + POPPY_JSON_PATH);
  const listed = await Promise.all(Object.values(main[1].supported_versions).map(read));
  // An Agent of an early draft reads only the well-known document, so its draft's domain takes the listed one's place.
  const atDomains = await Promise.all(draftHostsOf(host).map((name) => read(`${protocol}//${name}${POPPY_JSON_PATH}`)));
  const byVersion = new Map([main, ...listed, ...atDomains].map((found) => [found[1].protocol_version, found]));
  const issuer = Issuer.parse(await get(card.origin + ISSUER_METADATA));
  const editions = [...byVersion.values()].map(([address, document]) => editionOf(card, address, document, issuer));
  return { ...card, scopes: main[1].auth.scopes, editions };
}

/** The section in 1.0, then that in the drafts with Session Tokens. */
type Row = [purpose: string, method: Endpoint["method"], url: string | undefined, section: string, early: string];

function editionOf({ origin }: StoreCard, address: string, poppy: Document, issuer: z.infer<typeof Issuer>): Edition {
  const version = poppy.protocol_version;
  const isEarly = version === "0.1" || version === "0.2";
  const api = (kind: string): string | undefined => poppy.apis.find(({ type }) => type === kind)?.url;
  const operations = [poppy.extensions?.operations].flat()[0]?.endpoint;
  const operation = isEarly && operations ? `${operations}/{id}` : undefined;
  const rows: Row[] = [
    ["Discovery", "GET", address, "3", "3"],
    ["Issuer metadata", "GET", origin + ISSUER_METADATA, "3.2", "3.2"],
    ["Direct Sign-In", "GET", issuer.authorization_endpoint, "4.2", "4.5"],
    ["Device Sign-In", "POST", issuer.device_authorization_endpoint, "4.3", "4.6"],
    ["Mediated Sign-In", "POST", poppy.auth.mediated?.endpoint, "Mediated Sign-In 3", "4.7"],
    [isEarly ? "Sessions and tokens" : "Tokens", "POST", issuer.token_endpoint, "4.5", "4.2"],
    ["Revocation", "POST", issuer.revocation_endpoint, "4.6", "4.9"],
    ["OpenAPI", "GET", api("openapi"), "7", "6"],
    ["MCP", "POST", api("mcp"), "7", "6"],
    ["Conversations", "POST", poppy.agent?.protocols[0]?.endpoint, "8", "7"],
    ["Browser join", isEarly ? "POST" : "GET", poppy.web?.browser_session_endpoint, "6", "5"],
    ["Task coverage", "GET", poppy.tasks?.endpoint ?? poppy.excluded_tasks?.url, "9", ""],
    ["Feedback", "POST", poppy.feedback?.endpoint, "9.3", "3.1"],
    ["Confirm an operation", "POST", operation && `${operation}/confirm`, "", "Operations 5.2"],
    ["Read an operation", "GET", operation, "", "Operations 6"],
    ["Website operations", "POST", isEarly ? undefined : operations, "Operations 6", ""],
  ];
  const endpoints = rows.flatMap(([purpose, method, url, section, early]) =>
    url ? { purpose, method, url, section: isEarly ? early : section } : [],
  );
  return { version, numbering: isEarly ? version : "1.0", endpoints };
}
