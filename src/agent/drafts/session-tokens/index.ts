import { DEVICE_GRANT, JWT_BEARER_GRANT } from "../../../protocol/grants.ts";
import { CORE, type Dialect } from "../../dialect.ts";
import { readListing } from "../../tasks/listing.ts";
import { channels } from "./channels.ts";
import { readDocument } from "./document.ts";
import { readTokenError } from "./errors.ts";
import type { Rules } from "./grants.ts";
import { findIssuer } from "./issuer.ts";
import { joinByAssertion } from "./join.ts";
import { TokenPresenter } from "./presenter.ts";
import { signInFormat } from "./sign-in.ts";

/** What the drafts with Session Tokens share. Section numbers in this folder are theirs. */
export function sessionTokenDialect(version: string, rules: Rules): Dialect {
  return {
    ...CORE,
    ...channels,
    version,
    // 3.3: a client states one version of an extension for all Companies, and 0.3 needs another of Operations.
    clientDocument: "session-tokens.json",
    clientMetadata: {
      grant_types: [JWT_BEARER_GRANT, "authorization_code", "refresh_token", DEVICE_GRANT],
      extensions: Object.fromEntries([...channels.extensions].map(([name, major]) => [name, { version: major }])),
    },
    readDocument,
    findIssuer,
    present: (errand) => new TokenPresenter(rules, errand, errand.account === "none" ? "aside" : "wanted"),
    readReply: (reply) => channels.readReply(readTokenError(reply)),
    // 4.6 of 0.2.
    deviceLinkHomes: ({ identifier, issuer }) => [identifier, ...(issuer?.protected_resources ?? [])],
    findListing: async (link) => readListing(link, link.company.documentUrl, {}),
    signIns: signInFormat(rules),
    // 5.
    website: { pagesInSession: false, pagesNeedJoin: true, joinScopes: [], join: joinByAssertion(rules) },
  };
}
