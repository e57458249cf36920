import { z } from "zod";
import type { Loaded } from "../../../net/cache.ts";
import type { Reply } from "../../../net/network.ts";
import { SCOPES_MEMBER } from "../../../protocol/operations.ts";
import { printable } from "../../../protocol/text.ts";
import type { Exchange } from "./bridge.ts";
import { headerFault } from "./headers.ts";
import { type ListedTool, listedTool } from "./tools.ts";

const MAX_PAGES = 100;
const MAX_TOOLS = 10_000;
const MAX_FAULTS_TOLD = 5;

const toolPage = z.object({
  tools: z.array(z.unknown()),
  nextCursor: z.string().nullish(),
  cacheScope: z.string().catch("private"),
  ttlMs: z.number().optional().catch(undefined),
});

export interface ToolList {
  tools: ListedTool[];
  warnings: string[];
  /** Whether a User who is signed in may be shown others. */
  isPersonal: boolean;
}

/** The pages of one list, as far as they are read. */
export class Pages {
  /** Any string is one, even an empty one. */
  cursor: string | undefined;
  readonly #followed = new Set<string>();
  readonly #replies: Reply[] = [];
  readonly #tools = new Map<string, ListedTool>();
  readonly #lifetimes: number[] = [];
  #entriesLeft = MAX_TOOLS;
  #bytesLeft: number;
  #isPublic = true;
  #isWhole = true;
  #hasEnded = false;

  constructor(maxBytes: number) {
    this.#bytesLeft = maxBytes;
  }

  get wantsMore(): boolean {
    const isFull = this.#bytesLeft <= 0 || this.#replies.length >= MAX_PAGES || this.#entriesLeft <= 0;
    return this.cursor !== undefined && !this.#hasEnded && !isFull;
  }

  /** Gives false if the answer spoils the list. */
  add({ answer, delivery: { reply } }: Exchange): boolean {
    // Some servers end a list with an empty cursor, and refuse it when it comes back.
    this.#hasEnded = this.cursor === "" && !!answer?.error;
    const page = toolPage.safeParse(answer?.result).data;
    if (!page || !reply || reply.status >= 300) return this.#hasEnded;
    this.#addPage(page, reply);
    return true;
  }

  #addPage({ tools, nextCursor, cacheScope, ttlMs }: z.infer<typeof toolPage>, reply: Reply): void {
    this.#replies.push(reply);
    if (ttlMs !== undefined) this.#lifetimes.push(ttlMs);
    this.#bytesLeft -= reply.text.length;
    this.#isPublic &&= cacheScope === "public";

    const knownBefore = this.#tools.size;
    const valid = tools.slice(0, this.#entriesLeft).flatMap((entry) => listedTool.safeParse(entry).data ?? []);
    for (const tool of valid) this.#tools.set(tool.name, tool);
    this.#entriesLeft -= tools.length;
    this.#isWhole &&= valid.length === tools.length;

    this.cursor = nextCursor ?? undefined;
    if (this.cursor === undefined) return;
    // A cursor is opaque and may name a place that moves, so one that comes again is a loop only with nothing new.
    this.#hasEnded = this.#followed.has(this.cursor) && this.#tools.size === knownBefore;
    this.#followed.add(this.cursor);
  }

  finish(url: string): Loaded<ToolList> {
    const judged = [...this.#tools.values()].map((tool) => ({ tool, fault: headerFault(tool.inputSchema) }));
    const tools = judged.flatMap(({ tool, fault }) => (fault ? [] : tool));
    const warnings = judged
      .filter(({ fault }) => fault)
      .slice(0, MAX_FAULTS_TOLD)
      .map(({ tool, fault }) => `The tool ${printable(tool.name, 64)} of ${printable(url)} was left out: ${fault}.`);
    // An empty cursor that leads nowhere was the server's way to write "none".
    if (!this.#isWhole || this.cursor) {
      warnings.push(`Some tools of ${printable(url)} may be left out: they have no name, or the list has no end.`);
    }
    // A server that shows what needs scopes to those who have none does not keep tools back.
    const showsAll = this.#isPublic || tools.some(({ _meta }) => _meta[SCOPES_MEMBER]?.length);
    const freshFor = this.#lifetimes.length > 0 ? Math.min(...this.#lifetimes) : undefined;
    return { value: { tools, warnings, isPersonal: !showsAll }, replies: this.#replies, freshFor };
  }
}
