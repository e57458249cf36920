import type { Inspection, View } from "../../src/lab/playground/view.ts";

export async function fetchView(): Promise<View> {
  return (await request("/api/visit")).json();
}

export async function fetchInspection(): Promise<Inspection> {
  return (await request("/api/inspector")).json();
}

/** Resolves once the server has taken the command. The events end early if the connection does. */
export async function post<Event>(path: string, command: object, signal: AbortSignal): Promise<AsyncIterable<Event>> {
  const headers = { "content-type": "application/json" };
  return eventsOf(await request(path, { method: "POST", headers, body: JSON.stringify(command), signal }));
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error("The lab does not answer. Check that it is still running, then try again.");
  });
  if (response.ok) return response;
  // A proxy in front of the lab may answer with a whole page.
  const isSentence = response.headers.get("content-type")?.startsWith("text/plain");
  throw new Error((isSentence && (await response.text())) || `The lab answered with status ${response.status}.`);
}

async function* eventsOf<Event>(response: Response): AsyncGenerator<Event> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line) yield JSON.parse(line);
  }
}
