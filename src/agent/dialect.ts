import type { Loaded } from "../net/cache.ts";
import type { Reply } from "../net/network.ts";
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
import type { Context } from "./context.ts";
import { CORE_CONVERSATIONS, type ConversationFormat } from "./conversations/format.ts";
import { type Chosen, servingOrigin } from "./discovery/document.ts";
import { findIssuer, type Issuer } from "./discovery/issuer.ts";
import type { Profile } from "./discovery/profile.ts";
import type { Link } from "./link.ts";
import { CORE_OPERATIONS, type OperationFormat } from "./operations/format.ts";
import { type Present, presentSessionJwt } from "./sessions/presenter.ts";
import type { ApiReply } from "./sessions/replies.ts";
import { CLIENT_DOCUMENT } from "./settings.ts";
import { CORE_SIGN_INS, type SignInFormat } from "./sign-in/format.ts";
import { askTasksEndpoint, type Listing } from "./tasks/listing.ts";
import { joinByCode } from "./website/join-code.ts";
import type { JoinPass } from "./website/passes.ts";

/**
 * All that differs between versions. The rest of the Agent works in the forms of 1.0 and asks the Company's dialect
 * where a message leaves or arrives, so it never tests a version number.
 */
export interface Dialect {
  version: string;
  /** The extensions that this Agent uses where a Company lists them. */
  extensions: Extensions;
  /** The file name of its client metadata. Versions that name the same file are one client, and share a sign-in. */
  clientDocument: string;
  /** What Companies of this version look for in the client metadata, besides the usual members. */
  clientMetadata: JsonObject;
  /** Whether it reads this well-known document, although no dialect has its version. */
  readsUnknown?(published: JsonObject): boolean;
  /** Gives `poppy.json` in the form of 1.0, to be checked as such. */
  readDocument(published: JsonObject): JsonObject;
  /** The origin that a document speaks for, given where discovery began and ended. Throws if `domain` is not that. */
  findOrigin(domain: string, start: URL, wellKnown: Reply): string;
  /** Gives the issuer's metadata in the form of 1.0, once the issuer has confirmed the domain. */
  findIssuer(agent: Context, chosen: Chosen, reply: Reply): Promise<Loaded<Issuer | undefined>>;
  /** Another `aud` for a client assertion, where an issuer may refuse its own identifier. */
  secondAudience?(issuer: Issuer): string | undefined;
  /** How a request shows its Session and its account. */
  present: Present;
  /** The headers that go with the Session header. */
  declare(version: string, extensions: Extensions): Record<string, string>;
  /** Gives an error the `members` that it has in 1.0. */
  readReply(reply: ApiReply): ApiReply;
  /** The URLs on whose hosts, or their subdomains, a Device Sign-In link may be. */
  deviceLinkHomes(company: Profile): string[];
  findListing(link: Link): Promise<Listing>;
  /** What a report has besides its texts, and whether it goes with a token. It must not quote `sessionTokens`. */
  feedback: { members: JsonObject; takesToken: boolean; sessionTokens?(link: Link): Promise<string[]> };
  signIns: SignInFormat;
  website: {
    /** Whether a page that is fetched without a browser gets the Session header. */
    pagesInSession: boolean;
    /** Whether a website that offers a join may be read only by a browser that has joined. */
    pagesNeedJoin: boolean;
    join: JoinPass;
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
  clientDocument: CLIENT_DOCUMENT,
  clientMetadata: {},
  readDocument: (published) => published,
  findOrigin: servingOrigin,
  findIssuer,
  present: presentSessionJwt,
  declare: (version, extensions) => ({
    [VERSION_HEADER]: version,
    ...(extensions.size > 0 && { [EXTENSIONS_HEADER]: serializeExtensions(extensions) }),
  }),
  readReply: (reply) => reply,
  deviceLinkHomes: ({ identifier, origin }) => [identifier, origin],
  findListing: askTasksEndpoint,
  feedback: { members: {}, takesToken: false },
  signIns: CORE_SIGN_INS,
  website: { pagesInSession: true, pagesNeedJoin: false, join: joinByCode, joinScopes: [BROWSER_SCOPE] },
  operations: CORE_OPERATIONS,
  conversations: CORE_CONVERSATIONS,
};
