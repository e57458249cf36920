import { parseSigned, serializeSigned } from "hono/utils/cookie";
import type { SiteOptions } from "../site.ts";

/** A cookie that only this site can make, and that no script reads. */
export class SignedCookie {
  readonly #name: string;
  readonly #secret: string;
  readonly #secure: boolean;

  constructor(name: string, { origin, secret }: SiteOptions) {
    this.#secure = origin.startsWith("https:");
    // The prefix keeps the lab's other hosts from setting it, but browsers take it only over HTTPS.
    this.#name = this.#secure ? `__Host-${name}` : name;
    this.#secret = `${name} cookie ${secret}`;
  }

  async read(request: Request): Promise<string | undefined> {
    const cookies = await parseSigned(request.headers.get("cookie") ?? "", this.#secret, this.#name);
    return cookies[this.#name] || undefined;
  }

  /** The value of a `Set-Cookie` header. */
  set(value: string, maxAgeSeconds: number): Promise<string> {
    const attributes = { path: "/", httpOnly: true, sameSite: "Lax", secure: this.#secure } as const;
    return serializeSigned(this.#name, value, this.#secret, { ...attributes, maxAge: maxAgeSeconds });
  }

  clear(): Promise<string> {
    return this.set("", 0);
  }
}
