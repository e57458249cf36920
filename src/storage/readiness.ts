import { SharedWork } from "../protocol/shared-work.ts";
import { SECOND, within } from "../protocol/time.ts";
import type { Database } from "./database.ts";

const REMEMBERED = SECOND;
const PATIENCE = 2 * SECOND;

const probes = new WeakMap<Database, () => Promise<boolean>>();

/** Whether the database answers and is migrated. However many ask, it gets one query at a time, and one a second. */
export function isReachable(db: Database): Promise<boolean> {
  const probe = probes.get(db) ?? probeOf(db);
  probes.set(db, probe);
  return probe();
}

function probeOf(db: Database): () => Promise<boolean> {
  const asking = new SharedWork<boolean>();
  let last = { answer: false, at: Number.NEGATIVE_INFINITY };
  async function ask(): Promise<boolean> {
    const answer = await db.all(db.build.selectFrom("papaver_grants").select("id").limit(0)).then(
      () => true,
      () => false,
    );
    last = { answer, at: performance.now() };
    return answer;
  }
  return async () =>
    performance.now() - last.at < REMEMBERED ? last.answer : ((await within(PATIENCE, asking.run("", ask))) ?? false);
}
