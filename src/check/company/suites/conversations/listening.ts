import { createParser, type EventSourceMessage } from "eventsource-parser";
import { hasCode } from "../../../../protocol/errors.ts";
import type { Json } from "../../../../protocol/json.ts";
import { type Answer, jsonIn } from "../../kit/answers.ts";
import { type Query, type Talk, urlOf } from "../../kit/conversations.ts";
import { withNonce } from "../../kit/oauth.ts";
import { prepare } from "../../kit/sessions.ts";

const MAX_FRAMES = 5000;

export interface Frame extends EventSourceMessage {
  json: Json | undefined;
  /** Whether it carries one of the conversation's events, as a frame with no name does. */
  isEvent: boolean;
}

export interface Heard {
  answer: Answer;
  /** Missing if the answer is not a stream. */
  frames: Frame[] | undefined;
  /** Whether the stream was still open when the checker gave up on it. */
  timedOut: boolean;
}

interface Listening {
  query?: Query;
  lastEventId?: string;
  onOpen?: () => void;
  /** Sees each frame, and gives whether that is enough. */
  until: (frame: Frame) => boolean;
}

/** 8.6: asks for a stream, and reads it until it has enough, the Company ends it, or time is up. */
export async function listen(talk: Talk, { query, lastEventId, onOpen, until }: Listening): Promise<Heard> {
  const { session } = talk;
  const { timeoutMs } = session.visit.probe;
  const timeUp = AbortSignal.timeout(timeoutMs);
  const headers = { accept: "text/event-stream", "last-event-id": lastEventId };
  const call = { url: urlOf(talk, "events", query), headers, budget: { timeoutMs: 2 * timeoutMs } };
  const answer = await withNonce(session.visit, () => session.visit.probe.stream(() => prepare(session, call), timeUp));
  onOpen?.();
  if (!answer.chunks) return { answer, frames: undefined, timedOut: false };
  const frames: Frame[] = [];
  let isEnough = false;
  const parser = createParser({
    onEvent(message) {
      const frame = { ...message, json: jsonIn(message.data), isEvent: (message.event ?? "message") === "message" };
      isEnough ||= frames.push(frame) >= MAX_FRAMES || until(frame);
    },
  });
  try {
    for await (const chunk of answer.chunks) {
      parser.feed(chunk);
      if (isEnough) break;
    }
  } catch (error) {
    // The Company may end a stream at any time.
    if (!timeUp.aborted && !hasCode(error, "connection_lost")) throw error;
  }
  return { answer, frames, timedOut: !isEnough && timeUp.aborted };
}
