import { parseChallenges } from "../../../protocol/challenges.ts";
import type { ApiReply } from "../../sessions/replies.ts";

/** The two errors that 1.0 words in another way (Spec 0.3, 7 and 8.13; Spec 0.2, 6 and 7.13). */
export function readReply(reply: ApiReply): ApiReply {
  const { status, headers, members } = reply;
  if (status === 409 && members.error === "message_id_conflict")
    return { ...reply, members: { ...members, error: "request_id_conflict" } };
  if (status !== 403) return reply;
  const challenge = parseChallenges(headers.get("www-authenticate")).find(
    ({ parameters }) => parameters.get("error") === "extension_required",
  );
  if (!challenge) return reply;
  // A header has not been searched for secrets, so only what looks like an extension's name is passed on.
  const extension = /^[\w./-]{1,100}$/.exec(challenge.parameters.get("extension") ?? "")?.[0];
  const body = { ...members, error: "extension_required", ...(extension && { extension }) };
  return { ...reply, body, members: body };
}
