import { parseSigned, serializeSigned } from "hono/utils/cookie";
import type { SiteOptions } from "../site.ts";

/** A cookie that only this site can make, and that no script reads. */
export class SignedCookie {
  readonly #name: string;
  readonly #secrets: string[];
  readonly #secure: boolean;

  constructor(name: string, { origin, secret }: SiteOptions) {
    this.#secure = origin.startsWith("https:");
    // The prefix keeps the lab's other hosts from setting it, but browsers take it only over HTTPS.
    this.#name = this.#secure ? `__Host-${name}` : name;
    this.#secrets = secret.map((each) => `${name} cookie ${each}`);
  }

  async read(request: Request): Promise<string | undefined> {
    for (const secret of this.#secrets) {
      const value = (await parseSigned(request.headers.get("cookie") ?? "", secret, this.#name))[this.#name];
      if (value) return value;
    }
    return undefined;
  }

  /** The value of a `Set-Cookie` header. */
  set(value: string, maxAgeSeconds: number): Promise<string> {
    const attributes = { path: "/", httpOnly: true, sameSite: "Lax", secure: this.#secure } as const;
    return serializeSigned(this.#name, value, this.#secrets[0] as string, { ...attributes, maxAge: maxAgeSeconds });
  }

  clear(): Promise<string> {
    return this.set("", 0);
  }
}
