import { type Agent, createAgent } from "papaver/agent";
import { type Company, type CompanyOptions, createCompany, type Storage, type TraceEvent } from "papaver/company";
import { randomSecret } from "../protocol/ids.ts";
import type { Clock } from "../protocol/time.ts";
import type { Observers } from "../protocol/trace.ts";
import { isLocalName, parseUrl } from "../protocol/urls.ts";
import type { RigOptions } from "./api.ts";
import { loggedIn } from "./browser.ts";
import type { Wire } from "./wire.ts";

/** Too short for any retry. A wait is in real time, and would hide from the test what it wants to see. */
const NO_WAIT = 0.001;

/** What the two roles share. */
export interface Surroundings {
  storage: Storage;
  clock: Clock;
  wire: Wire;
  trace: TraceEvent[];
  faults: unknown[];
}

export function startCompany({ company: given = {}, agent }: RigOptions, around: Surroundings): [Company, string] {
  const origin = given.origin ?? standInOrigin("company", agent?.origin);
  const signIn = { account: (request: Request) => loggedIn("account", request), loginUrl: () => "/login" };
  const company = createCompany({
    ...given,
    ...replacements(given, around),
    origin,
    name: given.name ?? "Test Company",
    signIn: Object.keys(given.scopes ?? {}).length > 0 || ("signIn" in given && given.signIn) ? signIn : undefined,
  });
  const { host } = new URL(origin);
  for (const each of [host, ...Object.keys(given.domains ?? {})]) around.wire.attach(each, company);
  return [company, host];
}

export function startAgent({ agent: given = {}, company }: RigOptions, around: Surroundings): Agent {
  const origin = given.origin ?? standInOrigin("agent", company?.origin);
  const agent = createAgent({
    ...given,
    ...replacements(given, around),
    origin,
    name: given.name ?? "Test Agent",
    currentUser: (request: Request) => loggedIn("user", request),
    limits: { ...given.limits, waitSeconds: given.limits?.waitSeconds ?? NO_WAIT },
  });
  around.wire.attach(new URL(origin).host, agent);
  return agent;
}

/** Only a role under `localhost` may reach another there, so the stand-in follows its peer. */
function standInOrigin(name: string, peer: string | undefined): string {
  const url = parseUrl(peer ?? "");
  return url && isLocalName(url.hostname) ? `${url.protocol}//test-${name}.localhost` : `https://${name}.test`;
}

function replacements(
  given: Observers & { secret?: string | readonly string[] | undefined },
  { storage, clock, wire, trace, faults }: Surroundings,
): Pick<CompanyOptions, "secret" | "storage" | "clock" | "network" | "trace" | "onError"> {
  return {
    secret: given.secret ?? randomSecret("test"),
    storage,
    clock,
    network: { dangerouslyFetch: (url: string, init: RequestInit) => wire.send(new Request(url, init)) },
    // What an observer gives is passed on, so that the role can catch an async one that rejects.
    trace(event: TraceEvent): unknown {
      trace.push(event);
      return given.trace?.(event);
    },
    onError(error: unknown): unknown {
      faults.push(error);
      return given.onError?.(error);
    },
  };
}
