import type { Endpoint } from "../../../openapi/description.ts";
import { BadArguments, buildRequest } from "../../../openapi/requests.ts";
import { textAt } from "../../values.ts";
import { Skip, skip } from "../../verdicts.ts";
import { HEADER_VERSIONS } from "../../versions.ts";
import { isSuccess } from "./answers.ts";
import { type Audience, audienceOf, signedOutAt } from "./audiences.ts";
import { apiDescription } from "./descriptions.ts";
import { apiEntry } from "./services.ts";
import { type Call, send } from "./sessions.ts";
import { type Fixture, fixture, type Visit } from "./visit.ts";

const MAX_CANDIDATES = 4;

/** A GET that changes nothing. `signedOutAt` and `signedInAt` give a Session that can send it. */
export interface Read extends Call, Audience {
  url: string;
  scopes: string[];
}

/** One that needs no account: from the OpenAPI description, or failing that the tasks endpoint. */
export const publicRead: Fixture<Read> = fixture("a call that needs no account", async (visit) => {
  const candidates = await readsOf(visit, ({ scopes }) => scopes.length === 0).catch((error: unknown) => {
    if (error instanceof Skip) return [];
    throw error;
  });
  // A description may leave out that an operation needs an account, so where there is a choice each is tried.
  const all = [...candidates, ...tasksRead(visit)];
  for (const read of all.length > 1 ? all : []) {
    if (isSuccess(await send(await signedOutAt(visit, read), read))) return read;
  }
  return all[0] ?? skip("The Company describes no GET that needs neither arguments nor an account.");
});

/** One that needs an account, for scopes that the scenario allows. */
export const accountRead: Fixture<Read> = fixture("a call that needs an account", async (visit) => {
  const allowed = visit.options.scenario?.scopes;
  const isAllowed = (scope: string): boolean => scope.startsWith("poppy:") || (allowed?.includes(scope) ?? true);
  const [read] = await readsOf(visit, ({ scopes }) => scopes.length > 0 && scopes.every(isAllowed));
  return read ?? skip("The Company describes no GET that needs an account and no arguments.");
});

/** The tasks endpoint (9.1), if there is one. */
export function tasksRead({ version, document }: Visit): Read[] {
  const url = HEADER_VERSIONS.includes(version) && textAt(document, "tasks", "endpoint");
  return url ? [{ url, scopes: [], resource: undefined }] : [];
}

async function readsOf(visit: Visit, isWanted: (endpoint: Endpoint) => boolean): Promise<Read[]> {
  const reads: Read[] = [];
  for (const endpoint of (await apiDescription(visit)).endpoints) {
    if (endpoint.method !== "GET" || endpoint.needsApproval || !isWanted(endpoint)) continue;
    // 5.2: the destinations are the URLs that a listed API describes, and 3: they are public and HTTPS.
    const server = endpoint.servers.find((url) => !visit.probe.policy.objection(url));
    const url = server && urlWithoutArguments(endpoint, server);
    if (!url) continue;
    reads.push({ url, scopes: endpoint.scopes, ...(await audienceOf(visit, apiEntry(visit, "openapi"), server)) });
    if (reads.length === MAX_CANDIDATES) break;
  }
  return reads;
}

function urlWithoutArguments(endpoint: Endpoint, server: string): string | undefined {
  try {
    return buildRequest(endpoint, server, {}).url;
  } catch (error) {
    if (error instanceof BadArguments) return undefined;
    throw error;
  }
}

export function withQuery(url: string, name: string, value: string): string {
  return `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams({ [name]: value })}`;
}
