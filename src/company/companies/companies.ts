import { misconfigured, PapaverError } from "../../protocol/errors.ts";
import { readClock, SECOND } from "../../protocol/time.ts";
import { Tracer } from "../../protocol/trace.ts";
import { Upkeep } from "../../protocol/upkeep.ts";
import { DeploymentStore } from "../../storage/company/deployment.ts";
import { databaseOf } from "../../storage/database.ts";
import { isReachable } from "../../storage/readiness.ts";
import type { Company } from "../company.ts";
import { ProtocolError, temporarilyUnavailable } from "../http/errors.ts";
import type { Companies, CompaniesOptions } from "./api.ts";
import { Directory } from "./directory.ts";
import { hostOf, normalizeHost } from "./hosts.ts";
import { Instances } from "./instances.ts";
import { Lookups } from "./lookups.ts";
import { Rounds } from "./rounds.ts";

/** Serves any number of Companies from one storage. Each is looked up by its host when it is needed. */
export function createCompanies<SiteRequest = Request>(options: CompaniesOptions<SiteRequest>): Companies {
  const { storage, find, onError, refreshSeconds = 60, maxCompanies = 1000, unknownHostsPerSecond = 100 } = options;
  if (typeof find !== "function") throw misconfigured("find must be a function that gives the Company at a host.");
  for (const [name, value] of Object.entries({ refreshSeconds, maxCompanies, unknownHostsPerSecond })) {
    if (!Number.isSafeInteger(value) || value < 1) throw misconfigured(`${name} must be a whole number above 0.`);
  }
  const clock = readClock(options.clock);
  const trace = new Tracer("company", { onError }, clock);
  const database = databaseOf(storage);
  const store = new DeploymentStore(database);
  const lookups = new Lookups(find, unknownHostsPerSecond, store, clock);
  const instances = new Instances({ storage, clock, onError });
  const freshness = refreshSeconds * SECOND;
  const directory = new Directory({ lookups, instances, clock, trace, freshness, maxCompanies });
  const rounds = new Rounds(store, directory, clock, trace);
  // It runs without requests too: the process before this one may have left work behind.
  const upkeep = new Upkeep(async () => {
    await rounds.begin().catch((error: unknown) => trace.fault(error));
    upkeep.schedule();
  });
  upkeep.schedule();
  let isClosed = false;

  async function companyAt(host: string | undefined): Promise<Company | undefined> {
    const instance = host && !isClosed ? await directory.get(host) : undefined;
    if (isClosed) throw new PapaverError("unreachable", "These Companies have been closed.");
    return instance?.company;
  }

  return {
    async fetch(request, info) {
      const company = await companyAt(hostOf(request.url)).catch(() => "unavailable" as const);
      // The directory has reported the reason.
      if (company === "unavailable") return temporarilyUnavailable().toResponse();
      if (!company) return new ProtocolError("call", 404, "not_found", "There is nothing at this host.").toResponse();
      const url = normalizeUrl(request.url);
      return company.fetch(url === request.url ? request : new Request(url, request), info);
    },
    handles: (url) =>
      companyAt(hostOf(url)).then(
        (company) => !!company?.handles(normalizeUrl(url)),
        () => true,
      ),
    get: async (host) => companyAt(normalizeHost(host)),
    forget: (host) => directory.forget(normalizeHost(host) ?? host),
    maintain: async () => void (await Promise.all(await rounds.begin())),
    ready: async () => (await isReachable(database)) && !isClosed,
    close(how) {
      isClosed = true;
      upkeep.stop();
      rounds.stop();
      return instances.close(how);
    },
  };
}

/** A Company takes a spelling that it does not know for its main origin. */
function normalizeUrl(target: string | URL): string {
  const url = new URL(target);
  const host = normalizeHost(url.host);
  return host === url.host ? String(target) : `${url.protocol}//${host}${url.pathname}${url.search}`;
}
