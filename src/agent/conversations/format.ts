import type { Json, JsonObject } from "../../protocol/json.ts";
import { type ReadEvent, type ReadPage, wireEvent, wirePage } from "./wire.ts";

/** How one version's conversations differ from another's. */
export interface ConversationFormat {
  /** The paths under a conversation's URL that take a `POST`. */
  paths: readonly string[];
  /** Whether `null` clears a field of `context`. */
  clearsContext: boolean;
  /** Whether a stream says, as it opens, if the Company is working. */
  opensWithWorking: boolean;
  writeRequest(body: { id: string } & Record<string, unknown>): object;
  readPage(members: JsonObject): ReadPage | undefined;
  readEvent(event: Json): ReadEvent | undefined;
}

/** 1.0. */
export const CORE_CONVERSATIONS: ConversationFormat = {
  paths: ["messages", "handoff", "handoff/cancel", "close"],
  clearsContext: true,
  opensWithWorking: true,
  writeRequest: (body) => body,
  readPage: (members) => wirePage.safeParse(members).data,
  readEvent: (event) => wireEvent.safeParse(event).data,
};
