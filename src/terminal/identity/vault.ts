import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { calculateJwkThumbprint, exportJWK, generateKeyPair } from "jose";
import type { JsonObject } from "papaver/agent";
import { readOrCreateSecret, rewriteFile } from "../../local/files.ts";
import { checkHome } from "../../local/home.ts";
import { localSecrets } from "../../local/secret.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { Keyring } from "../../protocol/keyring.ts";

const FILE = /^(.+)\.(\d+)\.sealed$/;

export interface Kept<Value> {
  generation: number;
  value: Value;
}

/**
 * Sealed records in the home folder. A change is a new file with the next number, so no key is ever overwritten, and
 * processes that make the same change at once all end up with the same record.
 */
export class Vault {
  readonly folder: string;
  readonly #home: string;

  constructor(home: string) {
    checkHome(home);
    this.#home = home;
    this.folder = join(home, "agent");
  }

  secret(): Promise<string[]> {
    return localSecrets(this.#home);
  }

  async names(): Promise<string[]> {
    return [...new Set((await this.#files()).map(({ name }) => name))].sort();
  }

  async read<Value>(name: string): Promise<Kept<Value> | undefined> {
    const numbers = (await this.#files()).filter((file) => file.name === name).map((file) => file.generation);
    if (numbers.length === 0) return undefined;
    const generation = Math.max(...numbers);
    const path = this.#path(name, generation);
    return { generation, value: await this.#open(name, path, await readFile(path, "utf8")) };
  }

  /** Stores what follows `before`, and gives it, or what another process stored first. */
  async next<Value>(name: string, before: Kept<Value> | undefined, make: () => Promise<Value>): Promise<Value> {
    const path = this.#path(name, (before?.generation ?? 0) + 1);
    const keyring = await this.#keyring();
    return this.#open(name, path, await readOrCreateSecret(path, async () => keyring.seal(name, await make())));
  }

  /** Moves every record to the first secret. Its value stays the same, so processes may do this at once. */
  async reseal(): Promise<void> {
    const keyring = await this.#keyring();
    const endings = await keyring.olderEndings();
    for (const { name, generation } of await this.#files()) {
      const path = this.#path(name, generation);
      const sealed = (await readFile(path, "utf8")).trim();
      if (!endings.some((ending) => sealed.endsWith(ending))) continue;
      await rewriteFile(path, Buffer.from(await keyring.seal(name, await this.#open(name, path, sealed))));
    }
  }

  async #open<Value>(name: string, path: string, sealed: string): Promise<Value> {
    return (await this.#keyring()).open<Value>(name, sealed.trim()).catch((cause: unknown) => {
      const secrets = `PAPAVER_SECRET or ${join(this.#home, "secret")}`;
      const message = `${path} is damaged, or was sealed with another secret. Restore it, or ${secrets} as it was.`;
      throw new PapaverError("secret_mismatch", message, { cause });
    });
  }

  async #keyring(): Promise<Keyring> {
    return new Keyring(await this.secret(), "terminal");
  }

  async #files(): Promise<{ name: string; generation: number }[]> {
    const files = existsSync(this.folder) ? await readdir(this.folder) : [];
    return files.flatMap((file) => {
      const [, name, number] = FILE.exec(file) ?? [];
      return name ? { name, generation: Number(number) } : [];
    });
  }

  #path(name: string, generation: number): string {
    return join(this.folder, `${name}.${generation}.sealed`);
  }
}

export async function newKey(): Promise<JsonObject> {
  const jwk = await exportJWK((await generateKeyPair("ES256", { extractable: true })).privateKey);
  return { ...jwk, kid: await calculateJwkThumbprint(jwk) } as JsonObject;
}
