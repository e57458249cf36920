import { PapaverError } from "../../protocol/errors.ts";
import { ID_PATTERN, randomId } from "../../protocol/ids.ts";
import { oneAtATime } from "../../protocol/one-at-a-time.ts";
import type { Step } from "../../protocol/trace.ts";
import type { Link } from "../link.ts";
import { failed } from "../results.ts";
import { linkAsBegun, versionLost } from "../resumption.ts";
import { inSharedVersion, type Views } from "../views.ts";
import type { ConversationEvent, ConversationFailure, ConversationResult, RequestOptions, StreamEvent } from "./api.ts";
import { type Acceptance, post, type Refusal } from "./endpoint.ts";
import { handleEvent } from "./events.ts";
import { Reader } from "./reader.ts";
import {
  addRecord,
  type ConversationRecord,
  findRecord,
  moveFirstMessage,
  noteFirstMessage,
  savePosition,
} from "./records.ts";
import { EventStream } from "./streaming.ts";
import type { ReadEvent } from "./wire.ts";

const DEFAULT_WAIT = 60;

/** A `POST` of 8.2. */
export interface Request {
  step: Extract<Step, "message" | "handoff" | "direct" | "close">;
  /** Under the conversation's URL. None opens a Direct Conversation. */
  path?: "messages" | "handoff" | "handoff/cancel" | "close";
  body?: Record<string, unknown>;
}

type ReadResult = Exclude<ConversationResult, { status: "unknown" }>;
type Found =
  { id: string; link: Link; record: ConversationRecord; failure?: undefined } | Pick<Refusal, "failure" | "holdsFor">;

/** One conversation of either kind. All that it knows besides its ID is stored, so any process can go on with it. */
export class Thread {
  id: string | undefined;
  readonly #views: Views;
  readonly #isDirect: boolean;
  readonly #inTurn = oneAtATime();

  constructor(views: Views, id: string | undefined, isDirect: boolean) {
    this.id = id;
    this.#views = views;
    this.#isDirect = isDirect;
  }

  get #link(): Link {
    return this.#views.current().link;
  }

  /** Sends a request, and reads the reply to it. */
  async request(request: Request, options: RequestOptions = {}): Promise<ConversationResult> {
    const seconds = readWait(options.waitSeconds ?? DEFAULT_WAIT);
    const requestId = readRequestId(options.requestId ?? randomId("req"));
    // 8.3: requests that are on their way together have no order.
    const sent = await this.#inTurn(() => this.#submit(request, requestId, seconds));
    if (sent.failure) return mayBeAccepted(sent, options) ? lost(requestId, sent.failure) : sent.failure;

    const { conversationId } = sent;
    this.#link.trace.ok(request.step, "The Company accepted the request", { conversation_id: conversationId });
    const thread = request.path ? this : new Thread(this.#views, conversationId, true);
    const result = await (seconds === 0 ? thread.#peek() : thread.#read(seconds, false));
    if (result.status === "ok" || result.status === "interrupted") return result;
    return { status: "interrupted", conversationId, events: [], cause: result };
  }

  async read(waitSeconds = 0): Promise<ConversationResult> {
    const seconds = readWait(waitSeconds);
    return inSharedVersion(this.#views, () => this.#read(seconds, true));
  }

  async *stream(signal: AbortSignal | undefined): AsyncGenerator<StreamEvent, void> {
    const found = await this.#find();
    if (found.failure) yield { type: "interrupted", cause: found.failure };
    else yield* new EventStream(new Reader(found.link, found.id, found.record), signal).items();
  }

  /** Only a conversation that is stored as this kind is reached, so a Direct Conversation's ID opens nothing to a model. */
  async #find(): Promise<Found> {
    const { id } = this;
    const record = id === undefined ? undefined : await findRecord(this.#link, id);
    if (id !== undefined && record?.isDirect === this.#isDirect) {
      const link = await linkAsBegun(this.#link, record);
      return link ? { id, link, record } : { failure: versionLost(record), holdsFor: "last" };
    }
    const why = id === undefined ? "Send a message first." : "This User has no such conversation with this Company.";
    return { failure: failed("conversation_not_found", why) };
  }

  async #submit({ path, body }: Request, id: string, seconds: number): Promise<Acceptance> {
    if (this.id === undefined && path === "messages") return this.#sendFirst({ id, ...body });
    const found = await this.#find();
    if (found.failure) return { ...found, inDoubt: false, signedIn: false };
    if (!path) return this.#start({ id, parent_conversation_id: found.id, ...body }, true, found.link);
    if (found.record.startedBy === id) return this.#post(undefined, { id, ...body }, found.link);
    // 8.12: a close may drop what waits. The events stay unhandled, for the result.
    if (path === "close" && seconds > 0)
      await new Reader(found.link, found.id, found.record).read(seconds, ({ working }) => !working);
    return this.#post({ conversationId: found.id, path }, { id, ...body }, found.link);
  }

  async #sendFirst(body: Parameters<typeof post>[2]): Promise<Acceptance> {
    const link = this.#link;
    const earlier = await noteFirstMessage(link, body.id);
    if (earlier) {
      const begun = await linkAsBegun(link, earlier);
      return begun
        ? this.#start(body, false, begun)
        : { failure: versionLost(earlier), inDoubt: true, signedIn: false };
    }
    const sent = await this.#start(body, false, link);
    const chosen = this.#link;
    if (!isVersionRefused(sent) || chosen.company.dialect === link.company.dialect) return sent;
    // Its only copy was refused, so it may still begin in another dialect.
    await moveFirstMessage(chosen, body.id);
    return this.#start(body, false, chosen);
  }

  async #start(body: Parameters<typeof post>[2], isDirect: boolean, begun: Link): Promise<Acceptance> {
    const sent = await this.#post(undefined, body, begun);
    if (sent.failure) return sent;
    await addRecord(begun, sent.conversationId, { isDirect, startedBy: body.id });
    if (!isDirect) this.id = sent.conversationId;
    return sent;
  }

  /** 3.4: after `version_unsupported`, choose again, and try once more only if the choice has changed within the dialect. */
  async #post(target: Parameters<typeof post>[1], body: Parameters<typeof post>[2], begun: Link): Promise<Acceptance> {
    const sent = await post(begun, target, body);
    if (!isVersionRefused(sent)) return sent;
    const { link } = await this.#views.reload();
    if (link.company.dialect !== begun.company.dialect) return sent;
    const isSame = link.company.document.protocol_version === begun.company.document.protocol_version;
    return isSame ? sent : post(link, target, body);
  }

  /** Gives the state, and leaves the events to another reader. */
  async #peek(): Promise<ReadResult> {
    const found = await this.#find();
    if (found.failure) return found.failure;
    const { state, failure } = await new Reader(found.link, found.id, found.record).read(0, () => true);
    return failure ?? { status: "ok", conversationId: found.id, events: [], state };
  }

  async #read(seconds: number, needsEvent: boolean): Promise<ReadResult> {
    const found = await this.#find();
    if (found.failure) return found.failure;
    const { id: conversationId, link, record } = found;
    const reader = new Reader(link, conversationId, record);
    const reading = await reader.read(
      seconds,
      ({ working }, events) => !working && (!needsEvent || events.some(isNews)),
    );
    const events: ConversationEvent[] = [];
    for (const event of reading.events) {
      const handled = await handleEvent(reader, event);
      if (handled) events.push(handled);
    }
    // 8.5: only now, so that after a fault the events are read again.
    const { position } = reader;
    if (position.cursor !== record.cursor) await savePosition(this.#link, conversationId, position);
    const gap = reader.hasGap && { hasGap: reader.hasGap };
    if (!reading.failure) return { status: "ok", conversationId, events, state: reading.state, ...gap };
    return events.length > 0
      ? { status: "interrupted", conversationId, events, cause: reading.failure, ...gap }
      : reading.failure;
  }
}

function isVersionRefused(sent: Acceptance): boolean {
  if (!sent.failure || sent.inDoubt) return false;
  return sent.failure.status === "failed" && sent.failure.code === "version_unsupported";
}

function isNews(event: ReadEvent): boolean {
  return event.type === "message" ? event.message.role === "company" : event.type !== "skipped";
}

/** A request whose ID the app gives may be a retry, with an earlier copy that this process knows nothing of. */
function mayBeAccepted({ failure, inDoubt, holdsFor }: Refusal, { requestId }: RequestOptions): boolean {
  if (holdsFor === "all") return false;
  return inDoubt || (requestId !== undefined && holdsFor === "last" && failure.status === "failed");
}

function lost(requestId: string, failure: ConversationFailure): ConversationResult {
  const why = failure.status === "failed" ? failure.message : "Sign in before you try again.";
  return { status: "unknown", requestId, message: `It is not known whether the Company got this. ${why}` };
}

function readWait(seconds: number): number {
  if (Number.isFinite(seconds) && seconds >= 0) return seconds;
  throw new PapaverError("invalid_argument", "waitSeconds must be a number, 0 or more.");
}

function readRequestId(id: string): string {
  if (typeof id === "string" && ID_PATTERN.test(id)) return id;
  throw new PapaverError("invalid_argument", 'requestId must be 1 to 256 letters, digits, "-" or "_".');
}
