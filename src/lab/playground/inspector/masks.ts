import { decodeJwt, decodeProtectedHeader } from "jose";
import { isObject, type Json, type JsonObject, parseJson } from "../../../protocol/json.ts";
import type { DecodedJwt } from "../view.ts";

const MASK = "[masked]";

/** By the last word of a name, so that `token_type` and `token_endpoint` stay readable. */
const SECRET_NAME =
  /(token|secret|pass(word|code|phrase)|verifier|signature|assertion|credentials?|cookie|authorization|(api|private).?key|(device|user|auth).?code|request_uri|(^|[_-])(otp|pin))$/i;
/** In JSON these mostly name an error or a status. In a query or a form they are OAuth's. */
const SECRET_PARAMETER = /^(code|state)$/;
const JWT = /(?<![\w-])eyJ[\w-]+(?:\.[\w-]*){2,4}/g;
const PARAMETER = /(?<![\w-])([\w-]{1,64})=([^&\s"'<>?]+)/g;
const MEMBER = /"([\w-]{1,64})"\s{0,8}:\s{0,8}"((?:[^"\\]|\\.)*)/g;
/** A shorter value would be found inside other words. */
const SHORTEST_ECHO = 8;
const MAX_ECHOES = 50;
const MAX_JWTS = 8;
const MAX_JWT_LENGTH = 4096;
const MAX_DEPTH = 64;

/** Masks the parts of one exchange. It remembers what it masked, since a peer may quote a secret back in any words. */
export class Masker {
  readonly jwts: DecodedJwt[] = [];
  readonly #secrets = new Set<string>();

  header(name: string, value: string): string {
    if (!SECRET_NAME.test(name)) return this.text(value, name.toLowerCase());
    const scheme = /^(Bearer|DPoP|Basic) /i.exec(value)?.[0] ?? "";
    return scheme + this.#hide(value.slice(scheme.length), name.toLowerCase());
  }

  /** With `hasCode`, a member `code` is a one-time code, and not that of an error. */
  body(text: string, hasCode: boolean): string {
    let value: Json;
    try {
      value = parseJson(text, { maxDepth: MAX_DEPTH });
    } catch {
      return this.text(text, "body");
    }
    return JSON.stringify(this.#json(value, "body", false, hasCode));
  }

  /** For a URL, a form, or anything else. */
  text(text: string, foundIn: string): string {
    return text
      .replace(PARAMETER, (whole, name: string, value: string) =>
        SECRET_NAME.test(name) || SECRET_PARAMETER.test(name) ? `${name}=${this.#hide(value, name)}` : whole,
      )
      .replace(MEMBER, (whole, name: string, value: string) =>
        SECRET_NAME.test(name) ? `"${name}":"${this.#hide(value, name)}` : whole,
      )
      .replace(JWT, (jwt) => this.#hide(jwt, foundIn));
  }

  /** The last step, once every part has been seen. */
  withoutEchoes(text: string): string {
    return [...this.#secrets].reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  }

  #json(value: Json, name: string, isSecret: boolean, hasCode: boolean): Json {
    if (Array.isArray(value)) return value.map((item) => this.#json(item, name, isSecret, hasCode));
    if (isObject(value)) {
      const members = Object.entries(value).map(([key, member]) => {
        // An object under such a name is a schema or a setting, unless it holds Mediated Sign-In's credentials.
        const isNamed = isObject(member) ? key === "credentials" : SECRET_NAME.test(key);
        const isCode = hasCode && key === "code" && typeof member === "string";
        const isPrivateKey = "kty" in value && /^(d|p|q|dp|dq|qi|k)$/.test(key);
        return [key, this.#json(member, key, isSecret || isNamed || isCode || isPrivateKey, hasCode)];
      });
      return Object.fromEntries(members);
    }
    if (value === null || typeof value === "boolean") return value;
    if (isSecret) return this.#hide(String(value), name);
    return typeof value === "string" ? this.text(value, name) : value;
  }

  #hide(secret: string, foundIn: string): string {
    if (secret.length >= SHORTEST_ECHO && this.#secrets.size < MAX_ECHOES) this.#secrets.add(secret);
    if (secret.startsWith("eyJ") && secret.length <= MAX_JWT_LENGTH) this.#decode(secret, foundIn);
    return MASK;
  }

  /** No part of the encoded form is kept: a Session JWT's header holds a whole delegation, signature and all (5.2). */
  #decode(jwt: string, foundIn: string): void {
    if (this.jwts.length >= MAX_JWTS) return;
    const read = (part: object): JsonObject => JSON.parse(this.body(JSON.stringify(part), true));
    try {
      const [header, claims] = [decodeProtectedHeader(jwt), decodeJwt(jwt)];
      const decoded: DecodedJwt = { foundIn: foundIn.slice(0, 64), header: {}, claims: {} };
      this.jwts.push(decoded);
      Object.assign(decoded, { header: read(header), claims: read(claims) });
    } catch {
      // It only looked like a JWT, and is masked all the same.
    }
  }
}
