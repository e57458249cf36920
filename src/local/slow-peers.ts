import type { IncomingMessage, ServerResponse } from "node:http";
import { READER_PATIENCE } from "../protocol/time.ts";

/**
 * Node waits for ever for a client that does not read. This hangs up once bytes have waited from one look to the next,
 * which is for between one and two times the patience.
 */
export function cutOffSlowReader(req: IncomingMessage, res: ServerResponse): void {
  const { socket } = req;
  let wasWaiting = false;
  const timer = setInterval(() => {
    const isWaiting = res.writableLength > 0;
    if (isWaiting && wasWaiting) hangUp(req);
    wasWaiting = isWaiting;
    // A response that is queued behind another on its connection never emits "close".
    if (socket.destroyed) clearInterval(timer);
  }, READER_PATIENCE).unref();
  res.on("close", () => clearInterval(timer));
  res.on("drain", () => {
    wasWaiting = false;
  });
}

/** A reset, where there can be one: after an ordinary close the system goes on offering what is unsent. */
export function hangUp({ socket, httpVersionMajor }: IncomingMessage): void {
  const isPlainTcp = httpVersionMajor === 1 && !("encrypted" in socket) && socket.remotePort !== undefined;
  if (isPlainTcp) socket.resetAndDestroy();
  else socket.destroy();
}
