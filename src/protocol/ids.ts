import { primitives } from "#crypto";

/** 8.2: the characters of every ID that one side chooses and the other repeats. */
export const ID_PATTERN: RegExp = /^[A-Za-z0-9_-]{1,256}$/;

/** 128 random bits after a prefix that says what the ID names. */
export function randomId(prefix: string): string {
  return `${prefix}_${primitives.random(16)}`;
}

/** 256 random bits, for what must stay secret. */
export function randomSecret(prefix: string): string {
  return `${prefix}_${primitives.random(32)}`;
}

/** SHA-256 in base64url: the form of `ath`, of a PKCE challenge, and of every secret that a Company stores. */
export async function sha256(text: string): Promise<string> {
  return primitives.sha256(text);
}
