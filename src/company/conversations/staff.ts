import { PapaverError } from "../../protocol/errors.ts";
import type { Context } from "../context.ts";
import type { Conversations } from "./api.ts";
import { type Change, type Conversation, describeConversation, type Family } from "./family.ts";
import { NOBODY_FREE } from "./handoff.ts";
import { findConversation, update } from "./log.ts";
import { composeMessage, latestMessages, toMessage } from "./messages.ts";

const MAX_WAITING = 500;

export function staffApi(company: Context): Conversations {
  /** `edit` may give false to say that it did not apply. */
  const whileOpen = async (
    id: string,
    edit: (change: Change, conversation: Conversation) => unknown,
  ): Promise<boolean> =>
    !!(await update(
      company,
      id,
      (change, conversation) => !conversation.closed && edit(change, conversation) !== false,
    ));

  return {
    async waiting() {
      const families = await company.store.conversations.listFamilies<Family>(
        "waiting_since",
        Number.MAX_SAFE_INTEGER,
        MAX_WAITING,
      );
      return families.flatMap((family) =>
        family.members.filter(({ handoff }) => handoff === "pending").map((each) => describeConversation(family, each)),
      );
    },
    async read(id) {
      const found = await findConversation(company, id);
      if (!found) return undefined;
      const history = (await latestMessages(company, found.conversation)).map(({ message }) => toMessage(message));
      return {
        ...describeConversation(found.family, found.conversation),
        history,
        context: found.conversation.context,
      };
    },
    join: (id) =>
      whileOpen(
        id,
        (change, conversation) =>
          conversation.responder !== "human" && change.setState(conversation, { handoff: "none", responder: "human" }),
      ),
    async say(id, reply, from) {
      const message = composeMessage(company, reply, { from });
      return whileOpen(id, (change, conversation) => {
        if (from && conversation.responder !== "human")
          throw new PapaverError("invalid_argument", "A person must join before they write.");
        change.append(conversation, { type: "message", message });
      });
    },
    askForUser: (id, reason) => whileOpen(id, (change, conversation) => change.invite(conversation, String(reason))),
    leave: (id, explanation) =>
      whileOpen(id, (change, conversation) => {
        // 8.9: a wait that ends without a person must be explained.
        const text = explanation ?? (conversation.handoff === "pending" ? NOBODY_FREE : undefined);
        change.setState(conversation, { handoff: "none", responder: "agent" });
        if (text) change.append(conversation, { type: "message", message: composeMessage(company, text) });
      }),
    close: (id) => whileOpen(id, (change, conversation) => change.close(conversation)),
  };
}
