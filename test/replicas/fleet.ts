import type { Company, CompanyOptions } from "papaver/company";
import { postgres } from "papaver/postgres";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import type { Storage } from "../../src/storage/storage.ts";
import { echo, eventually, openDesk } from "../conversations/support.ts";
import { EVERY } from "../drafts/company-v01-support.ts";
import { type Postgres, startPostgres } from "../support/postgres.ts";

/** One server and one database for a suite. */
export function usePostgres() {
  const shared = { server: undefined as unknown as Postgres, url: "" };
  beforeAll(async () => {
    shared.server = await startPostgres();
    shared.url = await shared.server.createDatabase();
  });
  afterAll(() => shared.server?.stop());
  return shared;
}

let schemas = 0;

/** Three replicas with a pool each, in a new schema, behind a balancer that gives each request to the next. */
export async function openFleet(
  connection: Parameters<typeof postgres>[0],
  { timeoutSeconds, ...overrides }: Partial<CompanyOptions> & { timeoutSeconds?: number } = {},
) {
  const schema = `fleet_${++schemas}`;
  const storages = [0, 1, 2].map(() => postgres(connection, { schema, timeoutSeconds }));
  onTestFinished(async () => void (await Promise.all(storages.map((storage) => storage.close()))));
  const desk = await openDesk(echo, { ...EVERY, storage: storages[0], ...overrides });
  const replicas = storages.map((storage) => desk.shop.replica({ storage }));
  let turn = 0;
  let pinned: number | undefined;
  Object.defineProperty(desk.shop, "company", { get: () => replicas[pinned ?? turn++ % 3] as Company });
  return Object.assign(desk, {
    schema,
    storages,
    /** Sends every request to one replica from now on. */
    pin: (index: number) => {
      pinned = index;
    },
  });
}

export const isHearing = (storage: Storage | undefined) => !!storage && !!databaseOf(storage).notices?.isLive;

export function untilHearing(storage: Storage | undefined) {
  return eventually(() => {
    if (!isHearing(storage)) throw new Error("The storage does not listen.");
  });
}
