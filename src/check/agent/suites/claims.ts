import { sha256 } from "../../../protocol/ids.ts";
import { normalizeTarget, parseUrl } from "../../../protocol/urls.ts";
import { quote, textAt } from "../../values.ts";
import type { Exchange, Jwt } from "../exchange.ts";
import { inEvery, isGuessable, type Objection, type Scene } from "../trial.ts";

/* What several kinds of JWT have in common. */

const SKEW_SECONDS = 90;

export function differs(name: string, found: unknown, wanted: unknown): Objection {
  return found !== wanted && `has ${name} ${quote(found)}, not ${quote(wanted)}`;
}

export function wrongTarget({ claims }: Jwt, { method, url }: Exchange): Objection {
  const htu = textAt(claims, "htu") ?? "";
  const target = /[?#]/.test(htu) ? undefined : parseUrl(htu);
  if (target && normalizeTarget(target) === normalizeTarget(url)) return differs("htm", claims.htm, method);
  return `has htu ${quote(htu.replace(/([?#]).*/s, "$1…"))}, not its own URL without the query`;
}

export function wrongTime({ claims: { iat } }: Jwt, { at }: Exchange): Objection {
  return (
    !(typeof iat === "number" && Math.abs(iat - at / 1000) <= SKEW_SECONDS) && `has iat ${quote(iat)}, which is not now`
  );
}

export function wrongLifetime({ claims: { iat, exp } }: Jwt, { at }: Exchange, maxSeconds: number): Objection {
  if (typeof iat !== "number" || typeof exp !== "number") return "lacks a numeric iat or exp";
  if (exp * 1000 < at) return "was sent after its exp";
  return exp - iat > maxSeconds && `has an exp ${exp - iat} seconds after its iat`;
}

export async function wrongTokenHash({ claims: { ath } }: Jwt, { token }: Exchange): Promise<Objection> {
  if (token === undefined) return ath !== undefined && "has ath but no access token";
  return ath !== (await sha256(token)) && "has no ath that is the SHA-256 of its access token";
}

/** A judge of whether each such JWT has a `jti` of its own. */
export function freshIds(pick: (seen: Exchange) => Jwt | undefined): (scene: Scene) => Promise<string> {
  return (scene) => {
    const used = new Set<unknown>();
    return inEvery(pick, ({ claims: { jti } }) => {
      if (isGuessable(jti)) return `has jti ${quote(jti)}, which can be guessed`;
      return used.size === used.add(jti).size && "repeats the jti of an earlier request";
    })(scene);
  };
}

/** A judge of whether requests with one `key` always have one `value`. */
export function constantFor(
  key: (seen: Exchange) => unknown,
  value: (seen: Exchange) => unknown,
  objection: string,
): (scene: Scene) => Promise<string> {
  return (scene) => {
    const first = new Map<string, string>();
    return inEvery(key, (part, seen) => {
      const [name, held] = [JSON.stringify([seen.issuer, part]), JSON.stringify([value(seen)])];
      if (!first.has(name)) first.set(name, held);
      return first.get(name) !== held && objection;
    })(scene);
  };
}
