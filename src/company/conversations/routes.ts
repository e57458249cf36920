import type { Outgoing } from "../../protocol/messages.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { issuePass, type Pass } from "../sessions/pass.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { accept } from "./accepting.ts";
import { findAndBind } from "./access.ts";
import { readQuery, resolveCursor } from "./cursors.ts";
import { openRead } from "./open-reads.ts";
import { holdRead } from "./reading.ts";
import { type RequestKind, readPosted } from "./requests.ts";
import { respond } from "./responses.ts";
import { streamEvents } from "./streaming.ts";

/** 8.2. */
export function conversationRoutes({ conversations }: Settings, edition: Edition): Route[] {
  if (!conversations) return [];
  const path = edition.paths.conversations;
  const posts = Object.entries(edition.conversations.statuses) as [RequestKind, number][];
  return [
    {
      method: "GET",
      path: `${path}/{id}/events`,
      handle: (exchange, parameters) => read(exchange, parameters.get("id") ?? ""),
    },
    ...posts.map(
      ([kind, status]): Route => ({
        method: "POST",
        path: kind === "start" ? path : `${path}/{id}/${kind}`,
        handle: async (exchange, parameters) => json(await post(exchange, kind, parameters.get("id")), status),
      }),
    ),
  ];
}

async function post(exchange: Exchange, kind: RequestKind, target: string | undefined): Promise<object> {
  const { company, edition, source } = exchange;
  const body = await readBody(exchange, "message");
  const pass = await issuePass(exchange, await identifyCaller(exchange));
  const { cursor, wait } = readQuery(exchange);
  const sent = edition.conversations.fromBody(kind, parseJsonBody(exchange, body, "message"));
  const posted = await readPosted(exchange, kind, target ?? "", sent, pass);
  // Anyone can make up User IDs, and each message is stored and may cost a model's time.
  if (pass.caller.account === undefined) await company.limiter.spend(["unverifiedRequests", "message", source]);

  return holding(exchange, pass, wait, async () =>
    respond(exchange, posted, await accept(exchange, posted, target, cursor), wait),
  );
}

/** A request that may wait takes its place first, so that one which is refused has done nothing. */
async function holding(
  exchange: Exchange,
  { caller }: Pass,
  wait: number | undefined,
  answer: () => Promise<object>,
): Promise<object> {
  const leave = wait ? openRead(exchange, caller, wait) : undefined;
  try {
    return await answer();
  } finally {
    leave?.();
  }
}

async function read(exchange: Exchange, id: string): Promise<Outgoing> {
  const caller = await identifyCaller(exchange);
  const pass = await issuePass(exchange, caller);
  const { cursor, wait = 0 } = readQuery(exchange);
  const { conversation } = await findAndBind(exchange, caller, id);
  const after = await resolveCursor(exchange, conversation, cursor);

  const wantsStream = /(^|,)\s*text\/event-stream\s*(?!;\s*q=0(\.0*)?\s*(,|$))(;|,|$)/i.test(
    exchange.request.headers.get("accept") ?? "",
  );
  // A stream holds a connection for minutes.
  if (wantsStream && caller.account === undefined)
    await exchange.company.limiter.spend(["unverifiedRequests", "stream", exchange.source]);
  exchange.trace.ok("events", wantsStream ? "Opened a stream of events" : "Read events", { conversation_id: id });
  if (wantsStream) return streamEvents(exchange, pass, id, after);
  return json(await holding(exchange, pass, wait, () => holdRead(exchange, pass, id, after, wait)));
}
