import { PapaverError } from "../../protocol/errors.ts";
import { failed } from "../results.ts";
import type { Views } from "../views.ts";
import type {
  Conversation,
  ConversationBase,
  ConversationResult,
  DirectConversation,
  RequestOptions,
  Talking,
} from "./api.ts";
import { findEndpoint } from "./endpoint.ts";
import { BadMessage, composeMessage } from "./outgoing.ts";
import { type Request, Thread } from "./thread.ts";

const MESSAGE = { step: "message", path: "messages" } as const;

/** 8.10: there is no event for a no, so it is said in the parent. */
const EXCUSES = {
  declined: { text: "The user does not want to talk with you directly." },
  unavailable: { text: "The user is not available right now.", context: { user_available: false } },
};

export function conversationMethods(views: Views): Talking {
  return {
    companyAgent() {
      const entry = findEndpoint(views.current().link);
      return entry && { description: entry.description, access: entry.access };
    },
    conversation: (id) => conversation(new Thread(views, id, false)),
    directConversation: (id) => directConversation(new Thread(views, id, true), id),
  };
}

function conversation(thread: Thread): Conversation {
  return {
    get id() {
      return thread.id;
    },
    ...sharedMethods(thread),
    send: (message, options) => withMessage(thread, MESSAGE, message, options),
    openDirect: (text, options) => withMessage(thread, { step: "direct" }, { text, author: "human" }, options),
    acceptUserRequest: (eventId, options) =>
      thread.request({ step: "direct", body: { user_requested_event_id: eventId } }, options),
    async declineUserRequest(why, options) {
      if (Object.hasOwn(EXCUSES, why)) return withMessage(thread, MESSAGE, EXCUSES[why], options);
      throw new PapaverError("invalid_argument", 'declineUserRequest needs "declined" or "unavailable".');
    },
  };
}

function directConversation(thread: Thread, id: string): DirectConversation {
  return {
    id,
    ...sharedMethods(thread),
    relay: (text, options) => withMessage(thread, MESSAGE, { text, author: "human" }, options),
  };
}

function sharedMethods(thread: Thread): ConversationBase {
  return {
    read: (options) => thread.read(options?.waitSeconds),
    stream: (options) => thread.stream(options?.signal),
    handOff: (options) => thread.request({ step: "handoff", path: "handoff" }, options),
    cancelHandoff: (options) => thread.request({ step: "handoff", path: "handoff/cancel" }, options),
    close: (options) => thread.request({ step: "close", path: "close" }, options),
  };
}

async function withMessage(
  thread: Thread,
  request: Request,
  given: unknown,
  options?: RequestOptions,
): Promise<ConversationResult> {
  try {
    return await thread.request({ ...request, body: { message: composeMessage(given) } }, options);
  } catch (error) {
    if (!(error instanceof BadMessage)) throw error;
    return failed("invalid_input", `The message cannot be sent: ${error.message}.`);
  }
}
