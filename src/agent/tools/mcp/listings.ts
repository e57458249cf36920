import { z } from "zod";
import { DocumentCache, type Loaded } from "../../../net/cache.ts";
import type { Reply } from "../../../net/network.ts";
import { SCOPES_MEMBER } from "../../../protocol/operations.ts";
import { printable } from "../../../protocol/text.ts";
import type { Context } from "../../context.ts";
import type { Link } from "../../link.ts";
import { grantedScopes } from "../../oauth/tokens.ts";
import type { CallResult } from "../../results.ts";
import type { Exchange } from "./bridge.ts";
import { type ListedTool, listedTool } from "./tools.ts";
import { judgeUnanswered } from "./verdicts.ts";
import { UNTIMED, visit } from "./visit.ts";

const MAX_PAGES = 100;
const MAX_TOOLS = 10_000;

const toolPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

/** The tools of one MCP server. */
interface Listing {
  tools: ListedTool[];
  warnings: string[];
  /** Whether a User who is signed in may be shown others. */
  isPersonal: boolean;
  /** The exchange in which the server asked for a sign-in. */
  challenged?: Exchange;
}

const caches = new WeakMap<Context, DocumentCache<Listing>>();

/** All Users of a version share the list made signed out. One made with a token is kept for that User and those scopes. */
export async function findListing(
  link: Link,
  url: string,
  { uncached }: { uncached: boolean },
): Promise<Listing & { cached: boolean; locked: CallResult | undefined }> {
  const { agent, company, userId } = link;
  agent.network.policy.check(url);
  const { clock, settings } = agent;
  const cache =
    caches.get(agent) ??
    new DocumentCache({ clock, maxEntries: 10_000, maxBytes: Math.ceil(2 * settings.limits.descriptionBytes) });
  caches.set(agent, cache);
  let cached = !uncached;
  const get = (account: "none" | "wanted", ...owner: string[]): Promise<Listing> => {
    const key = JSON.stringify([company.identifier, company.dialect.version, url, ...owner]);
    cached &&= cache.has(key);
    return cache[uncached ? "reload" : "get"](key, () => load(link, url, account));
  };

  const shared = await get("none");
  const scopes = shared.isPersonal ? await grantedScopes(link) : [];
  const listing = scopes.length > 0 ? await get("wanted", userId, ...scopes) : shared;
  const locked = listing.challenged && (await judgeUnanswered(link, url, [], listing.challenged)).result;
  return { ...listing, isPersonal: shared.isPersonal, cached, locked };
}

async function load(link: Link, url: string, account: "none" | "wanted"): Promise<Loaded<Listing>> {
  let pages: Pages | undefined;
  const last = await visit(link, url, { repeatable: true, account }, async (client, bridge) => {
    const read = new Pages(link.agent.settings.limits.descriptionBytes);
    do {
      // Not `listTools`, which refuses a whole list for one odd tool.
      const params = read.cursor ? { cursor: read.cursor } : {};
      read.add(await client.request({ method: "tools/list", params }, toolPage, UNTIMED), bridge.last);
    } while (read.cursor && !read.isFull);
    pages = read;
  });
  return pages ? pages.finish(url) : explain(link, url, last);
}

/** A failure is kept too, for as short a time as the cache allows, so that a broken server does not slow each connect. */
async function explain(link: Link, url: string, last: Exchange | undefined): Promise<Loaded<Listing>> {
  const challenged = last?.delivery.reply?.challenge ? last : undefined;
  const result = challenged ? undefined : (await judgeUnanswered(link, url, [], last)).result;
  const why = result?.status === "failed" ? `gave no tools. ${result.message}` : "lists its tools only after sign-in.";
  const value = {
    tools: [],
    warnings: [`${printable(url)} ${why}`],
    isPersonal: !!challenged,
    ...(challenged && { challenged }),
  };
  const headers = new Headers({ "cache-control": "no-store" });
  return { value, replies: [{ url: new URL(url), status: 0, headers, text: challenged?.delivery.reply?.text ?? "" }] };
}

/** The pages of one list, as far as they are read. */
class Pages {
  cursor: string | undefined;
  readonly #replies: Reply[] = [];
  #entries: unknown[] = [];
  #isPublic = true;
  #bytesLeft: number;

  constructor(maxBytes: number) {
    this.#bytesLeft = maxBytes;
  }

  get isFull(): boolean {
    return this.#bytesLeft <= 0 || this.#replies.length >= MAX_PAGES || this.#entries.length >= MAX_TOOLS;
  }

  add({ tools, nextCursor }: z.infer<typeof toolPage>, exchange: Exchange | undefined): void {
    const reply = exchange?.delivery.reply;
    if (reply) this.#replies.push(reply);
    this.#bytesLeft -= reply?.text.length ?? 0;
    this.#isPublic &&= exchange?.answer?.result?.cacheScope === "public";
    this.#entries = this.#entries.concat(tools);
    this.cursor = nextCursor ?? undefined;
  }

  finish(url: string): Loaded<Listing> {
    const valid = this.#entries.slice(0, MAX_TOOLS).flatMap((entry) => listedTool.safeParse(entry).data ?? []);
    const tools = [...new Map(valid.map((tool) => [tool.name, tool])).values()];
    const isWhole = !this.cursor && valid.length === this.#entries.length;
    const warnings = isWhole
      ? []
      : [`Some tools of ${printable(url)} were left out: they have no name, or are too many.`];
    // A server that shows what needs scopes to those who have none does not keep tools back.
    const showsAll = this.#isPublic || tools.some(({ _meta }) => _meta[SCOPES_MEMBER]?.length);
    return { value: { tools, warnings, isPersonal: !showsAll }, replies: this.#replies };
  }
}
