import { CORE, type Dialect } from "../../dialect.ts";

/** The release candidate of 1.0. Its headers, routes and Operations are the same. */
export const V0_4: Dialect = {
  ...CORE,
  version: "0.4",
  directory: "/v0.4",
  knowsPar: false,
  keepsDpopKey: false,
  toDocument: ({ agent, ...document }) => ({
    ...document,
    agent: agent && { protocols: agent.protocols.map((entry) => ({ ...entry, description: undefined })) },
  }),
};
