import type { StoredBlock } from "../../storage/company/admin.ts";
import type { Context } from "../context.ts";
import { readAgent } from "./agents.ts";
import type { Admin, Block } from "./api.ts";
import { readLimit, readText } from "./arguments.ts";
import { erase } from "./erasure.ts";
import { listFeedback } from "./feedback.ts";
import { listGrants, revokeGrants } from "./grants.ts";
import { listUnknown, settleUnknown } from "./operations.ts";

export function adminApi(company: Context): Admin {
  const { store, blocklist, clock } = company;
  return {
    async block(agent, note) {
      const reason = note === undefined ? null : readText("A reason", note);
      const block = { agent: readAgent(agent), reason, created_at: clock() };
      return toBlock(await store.admin.block(block).finally(() => blocklist.forget()));
    },
    unblock: async (agent) => store.admin.unblock(readAgent(agent)).finally(() => blocklist.forget()),
    blocks: async () => (await store.admin.listBlocks()).map(toBlock),
    grants: async (filter = {}) => listGrants(company, filter, readLimit(filter)),
    revoke: (filter) => revokeGrants(company, filter),
    unknownOperations: async (options) => listUnknown(company, readLimit(options)),
    settle: (id, settlement) => settleUnknown(company, id, settlement),
    feedback: async (options) => listFeedback(company, readLimit(options)),
    erase: (account) => erase(company, account),
  };
}

function toBlock({ agent, reason, created_at }: StoredBlock): Block {
  return { agent, reason: reason ?? undefined, since: new Date(created_at) };
}
