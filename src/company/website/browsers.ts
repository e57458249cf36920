import { sha256 } from "../../protocol/ids.ts";
import { Cookie } from "../http/cookies.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Pass } from "../sessions/pass.ts";

export const SESSION_COOKIE: Cookie = new Cookie("poppy_session");

/** What step 2 of a join authorized. */
export interface Joined {
  pass: Pass;
  sid: string;
  /** Whether it displaces the browser's own login, as a signed-in join does even once its sign-in has ended. */
  wasSignedIn: boolean;
}

/** The name under which a join is stored. */
export function hashOfCookie(secret: string): Promise<string> {
  return sha256(`cookie ${secret}`);
}

export async function cookieHash(exchange: Exchange): Promise<string | undefined> {
  const cookie = SESSION_COOKIE.read(exchange);
  return cookie && hashOfCookie(cookie);
}

/** The join behind this browser's cookie. Its Session may have ended. */
export async function findJoined(exchange: Exchange): Promise<Joined | undefined> {
  const { store, clock } = exchange.company;
  const hash = await cookieHash(exchange);
  return hash ? store.browsers.findBrowser<Joined>(hash, clock()) : undefined;
}
