import { createHmac } from "node:crypto";
import { join } from "node:path";
import { misconfigured } from "../protocol/errors.ts";
import { randomSecret } from "../protocol/ids.ts";
import { MIN_SECRET_LENGTH, splitSecrets } from "../protocol/secrets.ts";
import { readOrCreateSecret } from "./files.ts";
import { checkHome } from "./home.ts";

/**
 * The secrets that outlive a restart: `PAPAVER_SECRET`, which replicas share, or else those kept in the home folder.
 * During a rotation there are several, apart by commas or on lines of their own.
 */
export async function localSecrets(home: string): Promise<string[]> {
  checkHome(home);
  const given = process.env.PAPAVER_SECRET;
  const path = join(home, "secret");
  const text = given || (await readOrCreateSecret(path, () => `${randomSecret("pps")}\n`));
  const secrets = splitSecrets(text);
  if (secrets.length === 0 || secrets.some((secret) => secret.length < MIN_SECRET_LENGTH)) {
    const each = secrets.length > 1 ? ", in each of the secrets that its commas or lines set apart" : "";
    throw misconfigured(
      `${given ? "PAPAVER_SECRET" : path} must hold at least ${MIN_SECRET_LENGTH} random characters${each}.`,
    );
  }
  return secrets;
}

/** Secrets of their own for one use, in the same order. */
export function secretsFor(use: string, secrets: readonly string[]): string[] {
  return secrets.map((secret) => createHmac("sha256", secret).update(use).digest("base64url"));
}
