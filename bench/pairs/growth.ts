import { crowdOf } from "../crowd.ts";
import type { Pair } from "../measure.ts";
import type { Stage } from "../stage.ts";
import type { Seeding } from "../subjects/seeder.ts";
import { reading, readingAlone } from "./session.ts";

/** The same Users' reads, from a database where they are few among many, and from one where they are alone. */
export async function growth(stage: Stage): Promise<Pair> {
  const crowd = await crowdOf(stage);
  const seeding: Seeding = { database: crowd.copyDatabase(), stored: stage.plan.stored };
  await stage.start("seeder.ts").ask("seed", seeding);
  const large = await stage.serveCompany({ database: seeding.database });
  return { ours: reading(large, crowd), peer: await stage.share(readingAlone) };
}
