import { simulateReadableStream } from "ai";
import { MockLanguageModelV4 } from "ai/test";

export type Request = MockLanguageModelV4["doStreamCalls"][number];
type Part =
  Awaited<ReturnType<MockLanguageModelV4["doStream"]>>["stream"] extends ReadableStream<infer Each> ? Each : never;

/** What a scripted model does in one step. */
export interface Move {
  text?: string;
  calls?: [name: string, input?: object][];
  tokens?: number;
  finish?: "length";
}

function ending({ calls, tokens = 10, finish }: Move) {
  const unified = finish ?? (calls?.length ? "tool-calls" : "stop");
  return {
    finishReason: { unified, raw: unified },
    usage: {
      inputTokens: { total: tokens, noCache: tokens, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
  } as const;
}

function callsOf({ calls = [] }: Move) {
  return calls.map(([toolName, input = {}]) => ({
    type: "tool-call" as const,
    toolCallId: crypto.randomUUID(),
    toolName,
    input: JSON.stringify(input),
  }));
}

export function partsOf(move: Move): Part[] {
  const words = move.text?.split(/(?<= )/).map((delta) => ({ type: "text-delta" as const, id: "t", delta }));
  const text: Part[] = words ? [{ type: "text-start", id: "t" }, ...words, { type: "text-end", id: "t" }] : [];
  return [...text, ...callsOf(move), { type: "finish", ...ending(move) }];
}

export function streamOf(chunks: Part[]) {
  return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
}

/** A model that does what `play` says. `step` counts all of its calls, from 0. */
export function modelThat(play: (request: Request, step: number) => Move | Promise<Move>) {
  let step = 0;
  return new MockLanguageModelV4({
    doStream: async (request) => streamOf(partsOf(await play(request, step++))),
    async doGenerate(request) {
      const move = await play(request, step++);
      const text = move.text ? [{ type: "text" as const, text: move.text }] : [];
      return { content: [...text, ...callsOf(move)], ...ending(move), warnings: [] };
    },
  });
}

/** Makes these moves in order, and then says "Finished." */
export function scripted(...moves: Move[]) {
  return modelThat((_request, step) => moves[step] ?? { text: "Finished." });
}

export function toolsIn(request: Request | undefined) {
  return (request?.tools ?? []).flatMap((tool) => (tool.type === "function" ? [tool] : []));
}

/** What the model has been told by its tools, oldest first. */
export function resultsIn(request: Request | undefined) {
  const parts = (request?.prompt ?? []).flatMap((message) => (message.role === "tool" ? message.content : []));
  return parts.flatMap((part) => (part.type === "tool-result" && "value" in part.output ? [part.output.value] : []));
}
