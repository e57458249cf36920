import type { ScopeDefinition } from "papaver/company";
import { objectionToQuote, objectionToServing } from "../config/companions.ts";
import { serverOf } from "../config/upstream.ts";
import type { Api, ApiOperation } from "../description/api.ts";
import { isRead } from "../routes.ts";
import { defineScopes, scopesFor } from "./scopes.ts";
import { wordsIn, wordsOf } from "./words.ts";

/** Checking a quote's inputs takes time, so only the likeliest are tried. */
const QUOTES_TRIED = 3;
const QUOTE_WORD = /^(quote|preview|estimate|simulate|calculate|dryrun|dry)$/;

const NOT_FOR_CUSTOMERS = [
  [/ (admins?|administration|back ?office|staff|superusers?|sudo|impersonate) /, "looks administrative"],
  [/ (internal|debug|actuator|metrics|healthz?|healthcheck|readyz|livez) /, "looks internal"],
  [
    / (log ?(in|out)|sign ?(in|out|up)|o?auth2?|authenticat\w+|authorize|sso|mfa|otp|tokens?|passwords?|api ?keys?|secrets?|credentials?) /,
    "looks like a login or a credential",
  ],
  [/ (web ?hooks?|hooks|callbacks?) /, "looks like a webhook"],
] as const;

export interface Proposed {
  operation: ApiOperation;
  scopes: string[];
  approval: boolean;
  /** Only ever suggested, since a wrong guess would be called before the User approves. */
  quote: ApiOperation | undefined;
}

/** Each operation of the description is in one of the three lists. */
export interface Proposal {
  served: ApiOperation[];
  proposed: Proposed[];
  leftOff: { operation: ApiOperation; reason: string }[];
  scopes: Map<string, ScopeDefinition>;
}

export function propose(api: Api): Proposal {
  const server = serverOf(api);
  const reasons = new Map(api.operations.map((operation) => [operation, reasonToLeaveOff(operation, server)]));
  const fit = api.operations.filter((operation) => !reasons.get(operation));
  const quotes = new Map(fit.filter(looksLikeQuote).map((quote) => [quote, nounsOf(quote)]));
  const candidates = fit
    .filter((operation) => !isOpenRead(operation))
    .map((operation) => {
      const approval = !isRead(operation);
      const quote = approval && !quotes.has(operation) ? likelyQuote(operation, quotes) : undefined;
      return { operation, scopes: scopesFor(operation), approval, quote };
    });
  for (const { operation, quote } of candidates) {
    if (quote && !isRead(quote)) reasons.set(quote, `looks like the quote of ${operation.name}`);
  }
  const proposed = candidates.filter(({ operation }) => !reasons.get(operation));
  return {
    served: fit.filter(isOpenRead),
    proposed,
    leftOff: [...reasons].flatMap(([operation, reason]) => (reason ? { operation, reason } : [])),
    scopes: defineScopes(api, new Set(proposed.flatMap(({ scopes }) => scopes))),
  };
}

function isOpenRead({ method, isOpen }: ApiOperation): boolean {
  return method === "GET" && isOpen;
}

function reasonToLeaveOff(operation: ApiOperation, server: string | undefined): string | undefined {
  const { name, method, tags, scopes, servers, isDeprecated } = operation;
  if (isDeprecated) return "is deprecated";
  if (method === "HEAD") return "gives no content";
  if (name === "__proto__") return "has a name that cannot be a key";
  if (server && !servers.includes(server)) return "is on another server";
  const words = ` ${[...wordsOf(operation), ...[...tags, ...scopes.map(withoutUrl)].flatMap(wordsIn)].join(" ")} `;
  return NOT_FOR_CUSTOMERS.find(([pattern]) => pattern.test(words))?.[1] ?? objectionToServing(operation);
}

/** The `auth` in `https://shop.example/auth/orders` says nothing of the operation. */
function withoutUrl(scope: string): string {
  return scope.slice(scope.lastIndexOf("/") + 1);
}

function looksLikeQuote(operation: ApiOperation): boolean {
  return ["GET", "POST"].includes(operation.method) && wordsOf(operation).some((word) => QUOTE_WORD.test(word));
}

function nounsOf(operation: ApiOperation): Set<string> {
  const words = wordsOf(operation).filter(
    (word) => !QUOTE_WORD.test(word) && !/^(get|post|by|id|api|v\d+)$/.test(word),
  );
  return new Set(words.map((word) => word.replace(/s$/, "")));
}

/** One that is about nothing but what the write is about, and the more of that the better. */
function likelyQuote(write: ApiOperation, quotes: ReadonlyMap<ApiOperation, Set<string>>): ApiOperation | undefined {
  const nouns = nounsOf(write);
  const asksAlike = (quote: ApiOperation): boolean =>
    quote.method === "GET" ||
    (!!quote.body === !!write.body && quote.path.split("{").length === write.path.split("{").length);
  return [...quotes]
    .filter(([quote, own]) => own.size > 0 && [...own].every((noun) => nouns.has(noun)) && asksAlike(quote))
    .sort(([, a], [, b]) => b.size - a.size)
    .slice(0, QUOTES_TRIED)
    .find(([quote]) => !objectionToQuote(quote, write))?.[0];
}
