/* Ways to spoil a Company's conversations. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Defect } from "./planting.ts";
import { answering, type Draft, editing, type Sent, type Spoiler } from "./proxy.ts";

export type Json = Sent["json"];
type Pick = (sent: Sent) => unknown;

export const isStream: Pick = ({ headers }) => headers.get("accept") === "text/event-stream";
export const isStart: Pick = ({ url, method }) => method === "POST" && url.pathname.endsWith("/conversations");
export const isSend: Pick = ({ url }) => url.pathname.endsWith("/messages");
export const isRead: Pick = (sent) => sent.url.pathname.endsWith("/events") && !isStream(sent);
export const query = ({ url }: Sent, name: string) => url.searchParams.get(name);

export const set = (changes: object) => (target: object) => Object.assign(target, changes);
export const refusing = (pick: Pick, status: number, error: string) =>
  answering(pick, () => Response.json({ error }, { status }));
export const reads = (edit: (json: Json, sent: Sent) => unknown) =>
  editing(isRead, ({ json }, sent) => json?.events && edit(json, sent));
export const events = (type: string, edit: (event: Json) => unknown) =>
  reads((json) => json.events.filter((event: Json) => event.type === type).map(edit));
export const messages = (role: string, edit: (message: Json) => unknown) =>
  events("message", ({ message }) => message.role === role && edit(message));
export const without = (pick: (event: Json) => unknown) =>
  reads((json) => set({ events: json.events.filter((event: Json) => !pick(event)) })(json));

/** Lets through what the Company refused with this error. */
export const allowing = (error: string, pick: Pick = () => true) =>
  editing(
    (sent) => sent.url.pathname.includes("/conversations") && !isStream(sent) && pick(sent),
    (answer: Draft, { method }) =>
      answer.json?.error === error && set({ status: method === "GET" ? 200 : 202, json: {} })(answer),
  );

/** Sends the request on with its JSON changed. */
export const rewriting =
  (pick: Pick, change: (json: Json) => object): Spoiler =>
  (sent, pass) =>
    pass(pick(sent) ? { body: JSON.stringify(change(sent.json)) } : {});

/** Forgets a request's ID, so that the Company takes a repeat for a new request. */
export function forgetting(pick: Pick): Spoiler {
  const seen = new Set<string>();
  const isRepeat: Pick = (sent) => pick(sent) && seen.size === seen.add(sent.json.id).size;
  return rewriting(isRepeat, (json) => ({ ...json, id: crypto.randomUUID() }));
}

/** Takes a query parameter or a header out of the request. */
export const ignoring =
  (pick: Pick, name: string): Spoiler =>
  (sent, pass) => {
    if (!pick(sent)) return pass();
    sent.url.searchParams.delete(name);
    sent.headers.delete(name);
    return pass();
  };

/** Edits each frame of a stream. */
export const frames =
  (edit: (frame: string, sent: Sent) => string): Spoiler =>
  async (sent, pass) => {
    const response = await pass();
    if (!isStream(sent) || !response.ok) return response;
    let rest = "";
    const editor = new TransformStream<string, string>({
      transform(chunk, output) {
        const parts = (rest + chunk).split("\n\n");
        rest = parts.pop() ?? "";
        for (const frame of parts) output.enqueue(`${edit(frame, sent)}\n\n`);
      },
    });
    const body = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(editor);
    return new Response(body?.pipeThrough(new TextEncoderStream()), response);
  };

const SHORT_LIMIT_MS = 1500;

/** For a defect that shows only when the checker's patience ends. */
export const impatiently = (spoil: Spoiler): Defect => ({
  spoil,
  options: { limits: { requestSeconds: SHORT_LIMIT_MS / 1000 } },
});

/** Holds an answer back for a multiple of that limit. */
export const holding = (pick: Pick, limits: number): Defect =>
  impatiently(async (sent, pass) => {
    const response = await pass();
    if (pick(sent)) await sleep(SHORT_LIMIT_MS * limits);
    return response;
  });
