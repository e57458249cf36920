import { CORE, type Dialect } from "../../dialect.ts";

/** The release candidate of 1.0, with the same headers, routes and Operations. */
export const V0_4: Dialect = {
  ...CORE,
  version: "0.4",
  conversations: { ...CORE.conversations, clearsContext: false },
};
