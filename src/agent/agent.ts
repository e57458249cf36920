import { Keyring } from "../protocol/keyring.ts";
import { readSecrets } from "../protocol/secrets.ts";
import { Upkeep } from "../protocol/upkeep.ts";
import { reseal } from "../storage/resealing.ts";
import type { Agent } from "./api.ts";
import { createContext } from "./context.ts";
import { agentRoutes } from "./identity/routes.ts";
import { retryRevocations } from "./oauth/sign-out.ts";
import type { AgentOptions } from "./options.ts";
import { SEALS } from "./seals.ts";
import { userOf } from "./user.ts";

/** Makes a Personal Agent. A mistake in its options throws here, with the code `invalid_configuration`. */
export function createAgent<AppRequest = Request>(options: AgentOptions<AppRequest>): Agent<AppRequest> {
  // Only `currentUser` looks at the app's request, and it gets what the app itself passed in.
  const agent = createContext(options as AgentOptions<unknown>);
  const { origin, clientId } = agent.settings;
  const routes = agentRoutes(agent);
  const [firstSecret, ...olderSecrets] = readSecrets(options.secret);
  const upkeep = new Upkeep(() => maintain().catch((error: unknown) => agent.trace.fault(error)));

  async function maintain(): Promise<void> {
    await agent.store.sweep(agent.clock());
    await agent.keys.sweep();
    if (firstSecret && olderSecrets.length > 0) await agent.keys.reseal(new Keyring([firstSecret], clientId));
    if (await reseal(agent, SEALS)) upkeep.schedule();
    await retryRevocations(agent);
  }

  return {
    clientId,
    fetch: async (request, given) =>
      routes.get(new URL(request.url).pathname)?.(request, given?.original ?? request) ??
      new Response("Not found.", { status: 404 }),
    handles: (url) => routes.has(new URL(String(url).startsWith("/") ? origin + url : url).pathname),
    user: (id) => userOf(agent, id, () => upkeep.schedule()),
    rotateKeys: (how) => agent.keys.rotate(how?.immediately === true),
    maintain,
    ready: () => agent.store.isReachable(),
    async close() {
      upkeep.stop();
      agent.opened.close();
      await agent.network.close();
    },
  };
}
