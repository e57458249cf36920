import { parse, serialize } from "hono/utils/cookie";
import { hasCode } from "../../protocol/errors.ts";
import { after } from "../../protocol/time.ts";
import type { Exchange } from "./exchange.ts";

/** Browsers keep no cookie for longer. */
const MAX_SECONDS = 400 * 24 * 60 * 60;

/** A cookie for this host alone. Only local mode over plain HTTP does without `Secure` and `__Host-`. */
export class Cookie {
  readonly #name: string;
  readonly #sameSite: "Lax" | "Strict";

  constructor(name: string, sameSite: "Lax" | "Strict" = "Lax") {
    this.#name = name;
    this.#sameSite = sameSite;
  }

  read(exchange: Exchange): string | undefined {
    const name = this.#nameAt(exchange);
    return parse(exchange.request.headers.get("cookie") ?? "", name)[name];
  }

  /** A `Set-Cookie` line. With no seconds it removes the cookie. */
  line(exchange: Exchange, value: string, seconds: number): string {
    const secure = exchange.url.protocol === "https:";
    const attributes = {
      path: "/",
      httpOnly: true,
      secure,
      sameSite: this.#sameSite,
      maxAge: Math.min(Math.ceil(seconds), MAX_SECONDS),
    };
    return serialize(this.#nameAt(exchange), value, attributes);
  }

  /** A line for a value that the browser can neither read nor change, nor keep for longer. */
  async sealedLine(exchange: Exchange, value: unknown, seconds: number): Promise<string> {
    const { keyring, clock } = exchange.company;
    return this.line(exchange, await keyring.seal(`cookie ${this.#name}`, [after(clock(), seconds), value]), seconds);
  }

  async readSealed<Value>(exchange: Exchange): Promise<Value | undefined> {
    const { keyring, clock } = exchange.company;
    const sealed = this.read(exchange);
    try {
      const [expiresAt, value] = sealed ? await keyring.open<[number, Value]>(`cookie ${this.#name}`, sealed) : [0];
      return expiresAt > clock() ? value : undefined;
    } catch (error) {
      if (hasCode(error, "secret_mismatch")) return undefined;
      throw error;
    }
  }

  #nameAt({ url }: Exchange): string {
    return url.protocol === "https:" ? `__Host-${this.#name}` : this.#name;
  }
}

export function withCookies(response: Response, ...lines: string[]): Response {
  for (const line of lines) response.headers.append("set-cookie", line);
  return response;
}
