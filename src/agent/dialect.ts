import { CONTENT_VERSION, DISCLOSURES, LINKS } from "../protocol/conversations.ts";
import type { JsonObject } from "../protocol/json.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../protocol/operations.ts";
import {
  EXTENSIONS_HEADER,
  type Extensions,
  serializeExtensions,
  VERSION,
  VERSION_HEADER,
} from "../protocol/versions.ts";
import { BROWSER_SCOPE } from "../protocol/website.ts";
import { CORE_CONVERSATIONS, type ConversationFormat } from "./conversations/format.ts";
import type { Profile } from "./discovery/profile.ts";
import type { Link } from "./link.ts";
import { CORE_OPERATIONS, type OperationFormat } from "./operations/format.ts";
import type { ApiReply } from "./sessions/replies.ts";
import { askTasksEndpoint, type Listing } from "./tasks/listing.ts";

/**
 * All that differs between versions. The rest of the Agent works in the forms of 1.0 and asks the Company's dialect
 * where a message leaves or arrives, so it never tests a version number.
 */
export interface Dialect {
  version: string;
  /** The extensions that this Agent uses where a Company lists them. */
  extensions: Extensions;
  /** What Companies of this version look for in the client metadata, besides the usual members. */
  clientMetadata: JsonObject;
  /** Gives `poppy.json` in the form of 1.0, to be checked as such. */
  readDocument(published: JsonObject): JsonObject;
  /** The headers that go with the Session header. */
  declare(version: string, extensions: Extensions): Record<string, string>;
  /** Gives an error the `members` that it has in 1.0. */
  readReply(reply: ApiReply): ApiReply;
  /** The URLs on whose hosts, or their subdomains, a Device Sign-In link may be. */
  deviceLinkHomes(company: Profile): string[];
  findListing(link: Link): Promise<Listing>;
  website: {
    /** Whether a page that is fetched without a browser gets the Session header. */
    pagesInSession: boolean;
    /** Those that a token needs to sign a browser in. */
    joinScopes: readonly string[];
  };
  operations: OperationFormat;
  conversations: ConversationFormat;
}

/** 1.0, and any later 1.x (3.4). A draft states only where it departs from this. */
export const CORE: Dialect = {
  version: VERSION,
  extensions: new Map([
    [OPERATIONS, OPERATIONS_VERSION],
    [LINKS, CONTENT_VERSION],
    [DISCLOSURES, CONTENT_VERSION],
  ]),
  clientMetadata: {},
  readDocument: (published) => published,
  declare: (version, extensions) => ({
    [VERSION_HEADER]: version,
    ...(extensions.size > 0 && { [EXTENSIONS_HEADER]: serializeExtensions(extensions) }),
  }),
  readReply: (reply) => reply,
  deviceLinkHomes: ({ identifier, origin }) => [identifier, origin],
  findListing: askTasksEndpoint,
  website: { pagesInSession: true, joinScopes: [BROWSER_SCOPE] },
  operations: CORE_OPERATIONS,
  conversations: CORE_CONVERSATIONS,
};
