import type { CallResult, Connection } from "papaver/agent";
import { PapaverError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/time.ts";
import { sqlite } from "../storage/sqlite.ts";
import type { Rig, RigConnection, RigOptions } from "./api.ts";
import { Browser } from "./browser.ts";
import { Faults } from "./faults.ts";
import { type Surroundings, startAgent, startCompany } from "./roles.ts";
import { Wire } from "./wire.ts";

/** Wires an Agent and a Company together for one test, with no sockets and a database in memory. */
export function createRig(options: RigOptions = {}): Rig {
  let offset = 0;
  const now = (): number => Date.now() + offset;
  const wire = new Wire();
  const faults = new Faults(options.keepFaults ?? false);
  const around: Surroundings = { storage: sqlite(":memory:"), clock: now, wire, trace: [], faults: faults.list };
  const [company, domain] = startCompany(options, around);
  const agent = startAgent(options, around);

  async function signIn(connection: Connection, account: string, scopes: readonly string[]): Promise<void> {
    const since = around.trace.length;
    const { url } = await connection.signIn({ scopes, type: "direct" });
    await new Browser(wire, { user: account, scopes }).visit(url);
    const granted = await connection.grantedScopes();
    if (scopes.every((scope) => granted.includes(scope))) return;
    const reason = around.trace.slice(since).find((event) => !event.ok)?.message ?? `It gave [${granted.join(", ")}].`;
    throw new PapaverError("oauth_error", `Could not sign in as ${account} with ${scopes.join(", ")}. ${reason}`);
  }

  async function connect({ account, scopes }: Parameters<Rig["connect"]>[0] = {}): Promise<RigConnection> {
    if (account === undefined && scopes?.length) throw new PapaverError("invalid_argument", "scopes need an account.");
    const connection = await agent.user(account ?? "signed-out user").connect(domain);
    if (account !== undefined) await signIn(connection, account, scopes ?? directScopes(options));
    return faults.watch(withApproval(connection));
  }

  return {
    company,
    agent,
    domain,
    trace: around.trace,
    faults: faults.list,
    connect: (as) => faults.surface(connect(as)),
    visit: (url, as) => faults.surface(new Browser(wire, as).visit(url)),
    now,
    advance(seconds) {
      offset += Math.round(seconds * SECOND);
    },
    dropNextResponse: () => wire.dropNextResponse(),
    close: () =>
      faults.surface(Promise.all([agent.close(), company.close({ seconds: 0 })]).then(() => around.storage.close())),
  };
}

function directScopes({ company }: RigOptions): string[] {
  const scopes = Object.entries(company?.scopes ?? {});
  return scopes.filter(([, { signInTypes }]) => signInTypes?.includes("direct") ?? true).map(([name]) => name);
}

function withApproval(connection: Connection): RigConnection {
  async function callAndApprove(tool: string, input?: Record<string, unknown>): Promise<CallResult> {
    const result = await connection.call(tool, input);
    return result.status === "needs_approval" ? connection.approve(result.pending.id, { approver: "user" }) : result;
  }
  return Object.assign(connection, { callAndApprove });
}
