import { misconfigured } from "../../protocol/errors.ts";
import type { Identity } from "./documents.ts";
import type { Vault } from "./vault.ts";

export const PUBLIC = "public";

export async function publicIdentity(vault: Vault): Promise<Identity | undefined> {
  return (await vault.read<Identity>(PUBLIC))?.value;
}

export async function requirePublicIdentity(vault: Vault): Promise<Identity> {
  const identity = await publicIdentity(vault);
  if (identity) return identity;
  throw misconfigured(
    "A public Company knows an Agent by two files on a website of yours, and you have none yet.\n" +
      "Make them with: papaver identity https://YOUR-DOMAIN/agent/",
  );
}
