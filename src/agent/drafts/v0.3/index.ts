import { OPERATIONS } from "../../../protocol/operations.ts";
import { CORE, type Dialect } from "../../dialect.ts";
import { readReply } from "../shared/errors.ts";
import { conversations } from "./conversations.ts";
import { readDocument } from "./document.ts";
import { OPERATIONS_V2, operations } from "./operations.ts";
import { findListing } from "./tasks.ts";

const extensions = new Map([...CORE.extensions, [OPERATIONS, OPERATIONS_V2]]);

/** Section numbers in this folder are those of Spec 0.3 and Operations v2. */
export const V0_3: Dialect = {
  ...CORE,
  version: "0.3",
  extensions,
  // 3.3: extensions are declared once for all Companies, and the version is not declared at all.
  clientMetadata: { extensions: Object.fromEntries([...extensions].map(([name, version]) => [name, { version }])) },
  declare: () => ({}),
  readDocument,
  readReply,
  // 4.3.
  deviceLinkHomes: ({ identifier, issuer }) => [identifier, ...(issuer?.protected_resources ?? [])],
  findListing,
  // 5.2 and 6. Only 0.4 exempts a page that is fetched without a browser from the join.
  website: { ...CORE.website, pagesInSession: false, pagesNeedJoin: true, joinScopes: [] },
  operations,
  conversations,
};
