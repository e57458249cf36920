import { misconfigured, type PapaverError } from "./errors.ts";

export const MIN_SECRET_LENGTH = 32;
const HOW_TO_MAKE = `Make one with: node -p "crypto.randomBytes(32).toString('base64url')"`;

/** `undefined` is refused at start-up. The type allows it so that a secret can come straight from the environment. */
export type Secret = string | readonly string[] | undefined;

/** The option `secret` as a list, newest first. One text may hold several, since a variable cannot be a list. */
export function readSecrets(secret: Secret): string[] {
  // "next build" loads every route, often where no secret is set. There the error waits until a key is needed.
  if (!secret && globalThis.process?.env.NEXT_PHASE === "phase-production-build") return [];
  if (!secret) throw missingSecret();
  const secrets = typeof secret === "string" ? splitSecrets(secret) : [secret].flat();
  if (secrets.length === 0 || secrets.some((each) => typeof each !== "string" || each.length < MIN_SECRET_LENGTH)) {
    throw misconfigured(
      `secret must be at least ${MIN_SECRET_LENGTH} random characters, or several such in a list or with commas between. ${HOW_TO_MAKE}`,
    );
  }
  return [...new Set(secrets)];
}

export function splitSecrets(text: string): string[] {
  return text.split(/[,\n]/).flatMap((each) => each.trim() || []);
}

export function missingSecret(): PapaverError {
  return misconfigured(
    `secret is missing. Is its environment variable set? It must be at least ${MIN_SECRET_LENGTH} random characters. ${HOW_TO_MAKE}`,
  );
}
