import { z } from "zod";
import type { Loaded } from "../../net/cache.ts";
import { documentIn, invalidReply, type Reply } from "../../net/network.ts";
import type { UrlPolicy } from "../../net/policy.ts";
import { getFollowing } from "../../net/redirects.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { isObject, type JsonObject } from "../../protocol/json.ts";
import { conform } from "../../protocol/schema.ts";
import { printable } from "../../protocol/text.ts";
import { POPPY_JSON_PATH, parseUrl } from "../../protocol/urls.ts";
import { chooseVersion, isCompatible } from "../../protocol/versions.ts";
import type { Context } from "../context.ts";
import type { Dialect } from "../dialect.ts";

/** The two members that mean the same in every version (3.4). */
const versions = z.object({
  protocol_version: z.string(),
  supported_versions: z.record(z.string(), z.unknown()).catch({}),
});

/** 4.7: what is not rated, or rated in words that we do not know, counts as the gravest. */
const scopeHint = z
  .object({
    changes: z.enum(["none", "reversible", "irreversible"]).catch("irreversible"),
    personal_data: z.boolean().catch(true),
  })
  .catch({ changes: "irreversible", personal_data: true });

/** 8.1. An `access` that we do not know counts as absent (3.2). */
const conversationProtocol = z
  .object({
    type: z.string(),
    endpoint: z.string(),
    description: z.string().catch(""),
    access: z.enum(["session", "signed_in"]).catch("session"),
  })
  .catch({ type: "", endpoint: "", description: "", access: "session" });

/** 3.1. What only describes is read leniently, and what decides whom we trust is not. */
const poppyDocument = z.object({
  ...versions.shape,
  organization: z.object({ name: z.string(), domain: z.string(), logo_uri: z.string().catch("") }),
  auth: z
    .object({
      issuer: z.string().optional(),
      disabled: z.boolean().default(false),
      scopes: z.record(z.string(), z.string().catch("")).catch({}),
      scope_hints: z.record(z.string(), scopeHint).catch({}),
    })
    .prefault({ scopes: {}, scope_hints: {} }),
  apis: z.array(z.object({ type: z.string(), url: z.string().catch("") }).catch({ type: "", url: "" })).optional(),
  agent: z.object({ protocols: z.array(conversationProtocol).catch([]) }).optional(),
  web: z
    .object({
      browser_session_endpoint: z.string().optional(),
      disabled: z.boolean().catch(false),
      unscoped: z.boolean().catch(false),
    })
    .optional(),
  tasks: z.object({ endpoint: z.string() }).optional().catch(undefined),
  extensions: z
    .record(z.string(), z.array(z.looseObject({ version: z.string() }).catch({ version: "" })).catch([]))
    .catch({}),
});
type PoppyDocument = z.infer<typeof poppyDocument>;

/** Where discovery begins, for a domain as people write it. */
export function wellKnownUrl(domain: string, policy: UrlPolicy): URL {
  const text = typeof domain === "string" ? domain.trim() : "";
  const hasScheme = /^[a-z][a-z0-9+.-]*:\/\//i.test(text);
  const named = parseUrl(hasScheme ? text : `https://${text}`);
  if (!named || ![`${named.origin}/`, named.origin + POPPY_JSON_PATH].includes(named.href)) {
    throw new PapaverError("invalid_argument", `"${printable(text)}" is not a domain, such as "shop.example".`);
  }
  const isPlain = !hasScheme && policy.allowsPlainHttp(named.hostname);
  const url = new URL(POPPY_JSON_PATH, isPlain ? `http://${text}` : named);
  checkPort(url, policy);
  return url;
}

/** 3.1: a Company on another port is used only where we were configured to. */
function checkPort(url: URL, policy: UrlPolicy): void {
  if (policy.check(url).port === "" || policy.isExempt(url.hostname)) return;
  throw new PapaverError(
    "url_refused",
    `${url.host} is not on port 443. Allow it in network.dangerouslyAllowPrivateHosts.`,
  );
}

/** The document of the version in use. */
export interface Chosen {
  /** The origin that it speaks for. */
  origin: string;
  dialect: Dialect;
  /** In the form of 1.0, whatever its version. */
  document: PoppyDocument;
  /** As it was served, for the members that only its dialect knows. */
  published: JsonObject;
  documentUrl: string;
}

/** 3 and 3.4: the document of the `pinned` version, or else of the newest that we share. */
export async function fetchDocument(
  agent: Context,
  start: URL,
  pinned: Dialect | undefined,
): Promise<Loaded<Chosen> & { reply: Reply }> {
  const { network, settings } = agent;
  const checkHop = (url: URL): void => checkPort(url, network.policy);
  const wellKnown = await getFollowing(network, start, settings.budgets.metadata, { checkHop });
  if (wellKnown.status === 404 || wellKnown.status === 410) {
    throw new PapaverError("not_a_company", `${start.host} publishes no ${POPPY_JSON_PATH}.`);
  }

  const { reply, dialect } = await chooseDocument(agent, wellKnown, pinned);
  const published = readReply(agent, reply, z.custom<JsonObject>(isObject));
  const document = checked(reply, poppyDocument, dialect.readDocument(published));
  const origin = dialect.findOrigin(document.organization.domain, start, wellKnown);
  if (!document.agent && !document.apis && !document.web)
    throw invalidReply(reply, "lists none of agent, apis and web");
  return {
    value: { origin, dialect, document, published, documentUrl: reply.url.href },
    replies: [wellKnown, reply],
    reply,
  };
}

/** 3: a document speaks for the host that served it. At any other path it could be a stranger's upload. */
export function servingOrigin(domain: string, _start: URL, wellKnown: Reply): string {
  const { origin, host, pathname, href } = wellKnown.url;
  if (pathname !== POPPY_JSON_PATH || href.split("#")[0]?.includes("?")) {
    throw invalidReply(wellKnown, `is where discovery ended, which must be exactly ${POPPY_JSON_PATH} with no query`);
  }
  if (domain.toLowerCase() === host) return origin;
  throw invalidReply(wellKnown, `speaks for "${printable(domain)}", but was served by ${host}`);
}

async function chooseDocument(
  agent: Context,
  wellKnown: Reply,
  pinned: Dialect | undefined,
): Promise<{ reply: Reply; dialect: Dialect }> {
  const { protocol_version: preferred, supported_versions: others } = readReply(agent, wellKnown, versions);
  const offered = [preferred, ...Object.keys(others)];
  const dialects = pinned ? [pinned] : agent.dialects;
  const ours = dialects.map(({ version }) => version);
  const chosen = offered.find((version) => version === pinned?.version) ?? chooseVersion(offered, ours);
  const dialect = chosen && dialects.find(({ version }) => isCompatible(version, chosen));
  if (!dialect) {
    const isKnown = agent.dialects.some(({ version }) => version === preferred);
    const published = readReply(agent, wellKnown, z.custom<JsonObject>(isObject));
    const lenient = !isKnown && dialects.find((each) => each.readsUnknown?.(published));
    if (lenient) return { reply: wellKnown, dialect: lenient };
    const wanted = `${pinned ? "this connection is pinned to" : "this Agent speaks"} ${ours.join(", ")}`;
    const message = `${wellKnown.url.host} speaks ${printable(offered.join(", "))}, and ${wanted}.`;
    throw new PapaverError("version_unsupported", message);
  }
  if (chosen === preferred) return { reply: wellKnown, dialect };

  const url = parseUrl(String(others[chosen]));
  if (url?.origin !== wellKnown.url.origin)
    throw invalidReply(wellKnown, `lists version ${chosen} at a URL that is not its own`);
  const reply = await agent.network.send({ url }, agent.settings.budgets.metadata);
  if (readReply(agent, reply, versions).protocol_version !== chosen) {
    throw invalidReply(reply, `is listed as version ${chosen}, but says that it is another`);
  }
  return { reply, dialect };
}

export function readReply<Value>({ settings }: Context, reply: Reply, schema: z.ZodType<Value>): Value {
  return checked(reply, schema, documentIn(reply, settings.limits.jsonDepth));
}

export function checked<Value>(reply: Reply, schema: z.ZodType<Value>, document: unknown): Value {
  return conform(schema, document, (problem) => invalidReply(reply, `is not valid: ${problem}`));
}
