import type { Settings } from "../../settings.ts";

/** What the drafts with Session Tokens differ in. Section numbers in this folder are theirs, which agree up to 7. */
export interface Draft {
  version: string;
  /** In the prefix of all that it issues, so that a request which names no version still shows one. */
  mark: string;
  /** The `aud` of its Session assertions, which is how a new Session gets its version. */
  sessionAudience(settings: Settings): string;
  /** Whether it says no more of a client assertion than RFC 7523 does. */
  followsRfcAlone: boolean;
  /** Whether an account's operation stays with the Session that it was proposed in when that signs out. */
  sessionKeepsOperations: boolean;
  /** The longest life of a client or Session assertion. */
  assertionMinutes: number;
}

const KINDS = { session: "ses", sessionToken: "pst", accountToken: "prt" };
type Kind = keyof typeof KINDS;

export function prefixOf({ mark }: Draft, kind: Kind): string {
  return KINDS[kind] + mark;
}

/** Whether a value says that it is of this draft. The prefix is part of what is looked up, so it cannot be swapped. */
export function isOf(draft: Draft, kind: Kind, value: string | undefined): boolean {
  return !!value?.startsWith(`${prefixOf(draft, kind)}_`);
}
