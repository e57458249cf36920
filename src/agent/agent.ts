import { PapaverError } from "../protocol/errors.ts";
import { isLongerThan, isStorable } from "../protocol/text.ts";
import { Upkeep } from "../protocol/upkeep.ts";
import type { Agent, User } from "./api.ts";
import { connect } from "./connection.ts";
import { createContext } from "./context.ts";
import { agentRoutes } from "./identity/routes.ts";
import type { AgentOptions } from "./options.ts";

/** Makes a Personal Agent. A mistake in its options throws here, with the code `invalid_configuration`. */
export function createAgent(options: AgentOptions): Agent {
  const agent = createContext(options);
  const { origin, clientId } = agent.settings;
  const routes = agentRoutes(agent);
  const maintain = (): Promise<void> => agent.store.sweep(agent.clock());
  const upkeep = new Upkeep(() => maintain().catch((error: unknown) => agent.trace.fault(error)));

  function user(id: string): User {
    if (typeof id !== "string" || id === "" || isLongerThan(id, 256) || !isStorable(id)) {
      throw new PapaverError("invalid_argument", "A user's ID must be a string of 1 to 256 characters.");
    }
    return {
      id,
      connect(domain, how) {
        upkeep.schedule();
        return connect(agent, id, domain, how);
      },
    };
  }

  return {
    clientId,
    fetch: async (request) =>
      routes.get(new URL(request.url).pathname)?.(request) ?? new Response("Not found.", { status: 404 }),
    handles: (url) => routes.has(new URL(String(url).startsWith("/") ? origin + url : url).pathname),
    user,
    maintain,
    async close() {
      upkeep.stop();
      await agent.network.close();
    },
  };
}
