import { parseJsonBody, readBody } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { issuePass } from "../sessions/pass.ts";
import type { Settings } from "../settings.ts";
import { accept } from "./accepting.ts";
import { findAndBind } from "./access.ts";
import { readQuery, resolveCursor } from "./cursors.ts";
import { holdRead } from "./reading.ts";
import { type RequestKind, readPosted } from "./requests.ts";
import { streamEvents } from "./streaming.ts";
import { resumeIfDue } from "./worker.ts";

/** 8.2. */
export function conversationRoutes({ conversations, paths }: Settings): Route[] {
  if (!conversations) return [];
  const path = paths.conversations;
  return [
    { method: "POST", path, handle: (exchange) => post(exchange, "start", undefined) },
    {
      method: "GET",
      path: `${path}/{id}/events`,
      handle: (exchange, parameters) => read(exchange, parameters.get("id") ?? ""),
    },
    ...(["messages", "handoff", "handoff/cancel", "close"] as const).map(
      (kind): Route => ({
        method: "POST",
        path: `${path}/{id}/${kind}`,
        handle: (exchange, parameters) => post(exchange, kind, parameters.get("id")),
      }),
    ),
  ];
}

async function post(exchange: Exchange, kind: RequestKind, target: string | undefined): Promise<Response> {
  const { company, source } = exchange;
  const body = await readBody(exchange, "message");
  const pass = await issuePass(exchange, await identifyCaller(exchange));
  const { cursor, wait } = readQuery(exchange);
  const posted = await readPosted(
    kind,
    target ?? "",
    parseJsonBody(exchange, body, "message"),
    pass,
    company.settings.limits,
  );
  // Anyone can make up User IDs, and each message is stored and may cost a model's time.
  if (pass.caller.account === undefined) await company.limiter.spend(["unverifiedRequests", "message", source]);

  const { conversation, after } = await accept(exchange, posted, target, cursor);
  const status = kind === "start" ? 201 : 202;
  if (wait !== undefined) return json(await holdRead(exchange, pass, conversation.id, after, wait, posted.id), status);
  resumeIfDue(company, conversation, exchange.waitUntil);
  return json({ conversation_id: conversation.id }, status);
}

async function read(exchange: Exchange, id: string): Promise<Response> {
  const caller = await identifyCaller(exchange);
  const pass = await issuePass(exchange, caller);
  const { cursor, wait = 0 } = readQuery(exchange);
  const { conversation } = await findAndBind(exchange, caller, id);
  const after = await resolveCursor(exchange, conversation, cursor);

  const wantsStream = /(^|,)\s*text\/event-stream\s*(?!;\s*q=0(\.0*)?\s*(,|$))(;|,|$)/i.test(
    exchange.request.headers.get("accept") ?? "",
  );
  // A stream polls the database for minutes.
  if (wantsStream && caller.account === undefined)
    await exchange.company.limiter.spend(["unverifiedRequests", "stream", exchange.source]);
  exchange.trace.ok("events", wantsStream ? "Opened a stream of events" : "Read events", { conversation_id: id });
  return wantsStream ? streamEvents(exchange, pass, id, after) : json(await holdRead(exchange, pass, id, after, wait));
}
