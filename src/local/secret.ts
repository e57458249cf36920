import { join } from "node:path";
import { misconfigured } from "../protocol/errors.ts";
import { randomSecret } from "../protocol/ids.ts";
import { readOrCreateSecret } from "./files.ts";

const MIN_LENGTH = 32;

/** The secret that outlives a restart: `PAPAVER_SECRET`, which replicas share, or else one kept in the home folder. */
export async function localSecret(home: string): Promise<string> {
  const given = process.env.PAPAVER_SECRET;
  const path = join(home, "secret");
  const secret = given || (await readOrCreateSecret(path, () => `${randomSecret("pps")}\n`)).trim();
  if (secret.length < MIN_LENGTH) {
    throw misconfigured(`${given ? "PAPAVER_SECRET" : path} must hold at least ${MIN_LENGTH} random characters.`);
  }
  return secret;
}
