import type { Incoming } from "../protocol/messages.ts";
import type { SessionClaims } from "../protocol/session-jwt.ts";
import { EXTENSIONS_HEADER, type Extensions, parseExtensions, VERSION } from "../protocol/versions.ts";
import { BROWSER_SCOPE } from "../protocol/website.ts";
import type { SessionVisit } from "../storage/company/sessions.ts";
import type { Client } from "./clients/metadata.ts";
import { CORE_FORMAT, type ConversationFormat } from "./conversations/format.ts";
import type { PoppyDocument } from "./discovery/documents.ts";
import type { ProtocolError } from "./http/errors.ts";
import type { Exchange } from "./http/exchange.ts";
import type { Route } from "./http/router.ts";
import type { IssuerFormat } from "./oauth/format.ts";
import type { ApiDescription } from "./openapi/description.ts";
import { CORE_OPERATIONS, type OperationFormat } from "./operations/format.ts";
import type { CallerFormat } from "./sessions/format.ts";
import type { Scopes } from "./settings/scopes.ts";
import type { Edition } from "./settings/versions.ts";
import type { Settings } from "./settings.ts";
import type { JoinFormat } from "./website/format.ts";

/** How one version of the protocol is put into the core's terms and back. The core asks this, and never the number. */
export interface Dialect {
  version: string;
  /** Between the prefix and the paths of its resources. */
  directory: string;
  /** Whether its requests carry `Poppy-Version`. If not, it can share no URL with another version (3.4). */
  isNamedInHeader: boolean;
  /** Whether its Agents know pushed authorization requests. */
  knowsPar: boolean;
  /** Whether its Agents keep one DPoP key for as long as a sign-in lasts. */
  keepsDpopKey: boolean;
  /** Its `poppy.json`, made from the core's. */
  toDocument(document: PoppyDocument, settings: Settings, edition: Edition): object | Promise<object>;
  /** What a caller declares, under the versions that the core implements. */
  extensionsOf(request: Incoming, client: Client): Extensions;
  /** With the Agent, `userId` and `sid` name a Session. Its `agentId` may never change. */
  sessionOf(claims: SessionClaims): Pick<SessionVisit, "userId" | "sid" | "agentId">;
  toRefusal(refusal: ProtocolError, exchange: Exchange): ProtocolError;
  /** In place of the task list of section 9. */
  taskListRoutes?(settings: Settings, edition: Edition): Route[];
  /** In place of all the routes of section 9. */
  taskRoutes?(settings: Settings, edition: Edition): Route[];
  /** Those that the core has no counterpart of. */
  routes?(settings: Settings, edition: Edition): Route[];
  /** Its OpenAPI description, made from the core's. */
  toDescription?(description: ApiDescription, settings: Settings): object;
  /** What its Agents are told to ask for, when they need these scopes. */
  nameScopes(scopes: Scopes, needed: readonly string[]): readonly string[];
  /** Set if its callers are not known by a Session JWT. */
  callers?: CallerFormat;
  /** Set if it needs more of our issuer than the core does. */
  issuer?: IssuerFormat;
  operations: OperationFormat;
  website: {
    /** What a token needs to sign a browser in. A website that applies no scopes can be joined only if there are any. */
    joinScopes: readonly string[];
    returnsOperations: boolean;
    /** Set if its browsers join in another way than that of section 6. */
    join?: JoinFormat;
  };
  conversations: ConversationFormat;
}

/** 1.0, which needs no translation. */
export const CORE: Dialect = {
  version: VERSION,
  directory: "",
  isNamedInHeader: true,
  knowsPar: true,
  keepsDpopKey: true,
  toDocument: (document) => document,
  extensionsOf: ({ headers }) => parseExtensions(headers.get(EXTENSIONS_HEADER)),
  sessionOf: ({ sub, sid, agent_id }) => ({ userId: sub, sid, agentId: agent_id }),
  toRefusal: (refusal) => refusal,
  nameScopes: (_, needed) => needed,
  operations: CORE_OPERATIONS,
  website: { joinScopes: [BROWSER_SCOPE], returnsOperations: true },
  conversations: CORE_FORMAT,
};
