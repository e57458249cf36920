import type { WireMessage } from "../../protocol/conversations.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { randomId, sha256 } from "../../protocol/ids.ts";
import { DAY } from "../../protocol/time.ts";
import { currentCaller } from "../sessions/pass.ts";
import { checkScopesExist } from "../settings/scopes.ts";
import { callAction, carryOutApproval } from "./actions.ts";
import type { Message, Reply, Turn } from "./api.ts";
import { type Conversation, describeConversation } from "./family.ts";
import { handOff } from "./handoff.ts";
import { type Found, findConversation } from "./log.ts";
import { latestMessages, toMessage } from "./messages.ts";
import type { Run } from "./task.ts";

const GREETING = "Hello, and thank you for joining. How can I help?";

/** Acts on one message: an approval is carried out, and anything else goes to whoever is responding. */
export async function reply(run: Run): Promise<void> {
  const { company, conversationId, task } = run;
  if (await carryOutApproval(run)) return;
  const found = await findConversation(company, conversationId);
  const options = company.settings.conversations;
  if (!found || !options) return;

  const message = await messageOf(run);
  if (found.conversation.responder === "agent") await options.agent(await beginTurn(run, found, message));
  else if (message) await options.staff?.onMessage?.(describeConversation(found.family, found.conversation), message);
  if (task.messageSeq === undefined) await greetIfSilent(run);
}

/** 8.10: in a Direct Conversation that opened without a message, the Company speaks first, or a person will. */
async function greetIfSilent(run: Run): Promise<void> {
  const found = await findConversation(run.company, run.conversationId);
  if (!found) return;
  const { handoff, responder, closed } = found.conversation;
  if (closed || handoff === "pending" || responder === "human") return;
  const messages = await latestMessages(run.company, found.conversation);
  if (!messages.some(({ message }) => message.role === "company")) await run.say(GREETING);
}

async function messageOf({ company, conversationId, task: { messageSeq: seq } }: Run): Promise<Message | undefined> {
  if (seq === undefined) return undefined;
  const range = { from: seq, to: seq, types: ["message"], limit: 1 };
  const [event] = await company.store.conversations.listEvents<{ message: WireMessage }>(conversationId, range);
  return event && toMessage(event.body.message);
}

async function beginTurn(run: Run, { family, conversation }: Found, message: Message | undefined): Promise<Turn> {
  const { company, task, signal } = run;
  const { settings, store, clock } = company;
  const [parent] = family.members;
  // Later messages get turns of their own. What this turn said before is left out, so that it starts as it did then.
  const earlier = (await latestMessages(company, conversation)).filter(({ seq, message }) =>
    message.role === "user" ? seq < (task.messageSeq ?? 0) : message.as_of_request !== task.id,
  );
  const historyOf = async (other: Conversation | undefined): Promise<Message[] | undefined> =>
    other && other !== conversation
      ? (await latestMessages(company, other)).map((each) => toMessage(each.message))
      : undefined;
  return {
    conversationId: conversation.id,
    caller: await currentCaller(company, task.pass),
    message,
    history: message ? [...earlier.map((each) => toMessage(each.message)), message] : [],
    parentHistory: await historyOf(parent),
    directHistory: parent === conversation ? await historyOf(family.members.at(-1)) : undefined,
    context: conversation.context,
    tools: [...settings.actions.values()].map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    })),
    alreadySaid: task.journal.flatMap(({ said }) => said ?? []),
    signal,
    say: (given) => run.say(given),
    stream: (pieces, rest) => stream(run, pieces, rest),
    call: (action, input = {}) => callAction(run, action, input),
    async askForScopes(scopes) {
      checkScopesExist("askForScopes()", scopes, settings.scopes);
      await run.askForScopes(scopes);
    },
    askForUser: (reason) => run.once({ step: "invite" }, (change, current) => change.invite(current, String(reason))),
    handOff: () => handOff(run),
    close: () => run.write((change, current) => change.close(current)),
    async meter(name, amount) {
      if (!Number.isSafeInteger(amount)) throw new PapaverError("invalid_argument", "meter() takes a whole number.");
      const [total] = await store.traffic.count([`meter ${await sha256(name)}`], clock(), DAY, amount);
      return total?.count ?? 0;
    },
  };
}

/** 8.6. Pieces are not stored, and reach only the streams that are open. */
async function stream(run: Run, pieces: AsyncIterable<string>, rest: Omit<Reply, "text"> | undefined): Promise<void> {
  const id = randomId("msg");
  // After a crash this may turn out to have been said, and then no whole message would replace its pieces.
  const isLive = run.task.runs === 1;
  let text = "";
  for await (const piece of pieces) {
    run.signal.throwIfAborted();
    if (piece && isLive) run.company.readers.offer(run.conversationId, { message_id: id, text: piece }, text.length);
    text += piece;
  }
  await run.company.readers.flush(id);
  if (text.trim() !== "") await run.say({ ...rest, text }, { id });
}
