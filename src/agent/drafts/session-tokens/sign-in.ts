import type { Profile } from "../../discovery/profile.ts";
import type { SignInFormat } from "../../sign-in/format.ts";
import { authIn, READ, scopesIn, WRITE } from "./document.ts";
import type { Rules } from "./grants.ts";
import { findMediated, mediate } from "./mediated.ts";
import { signSessionIn } from "./signing-in.ts";

export function signInFormat(rules: Rules): SignInFormat {
  return {
    // 4.4: each type lists what it can grant.
    mayGrant: ({ published }, scope, type) =>
      !!(type ? authIn(published)[type]?.scopes : scopesIn(published))?.includes(scope),
    scopesFor,
    findMediated,
    // 4.5 and 4.6.
    redeem: (link, _started, request) =>
      signSessionIn(link, rules, async ({ sid, session }) => ({
        sid,
        response: await request({ dpopKey: session.dpopKey }, { session_id: session.id }),
      })),
    mediate: (link, _started, step) => mediate(link, rules, step),
  };
}

/**
 * 6: `sign_in_required` names no scope, and a description may name some that no sign-in here grants. The broad scopes
 * stand in for those, or all the Company's own if it has left them out (4.4).
 */
function scopesFor({ published }: Profile, named: readonly string[], purpose: "read" | "write"): string[] {
  const offered = scopesIn(published);
  const known = named.filter((scope) => offered.includes(scope));
  if (known.length > 0 && known.length === named.length) return known;
  const broad = (purpose === "read" ? [READ] : [READ, WRITE]).filter((scope) => offered.includes(scope));
  return [...new Set([...known, ...(broad.length > 0 ? broad : offered)])];
}
