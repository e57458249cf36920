import type { State } from "../../conversations/family.ts";
import { CORE, type Dialect } from "../../dialect.ts";

/** 8.7 counts all work in progress, where 1.0 counts only replying. */
function isWorking({ working, performing }: State): boolean {
  return working || performing;
}

/** The release candidate of 1.0. Its headers, routes and Operations are the same. */
export const V0_4: Dialect = {
  ...CORE,
  version: "0.4",
  directory: "/v0.4",
  knowsPar: false,
  keepsDpopKey: false,
  conversations: {
    ...CORE.conversations,
    isWorking,
    toState: (state) => CORE.conversations.toState({ ...state, working: isWorking(state) }),
  },
  toDocument: ({ agent, ...document }) => ({
    ...document,
    agent: agent && { protocols: agent.protocols.map((entry) => ({ ...entry, description: undefined })) },
  }),
};
