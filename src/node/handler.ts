import type { IncomingMessage, ServerResponse } from "node:http";
import { hangUp } from "../local/slow-peers.ts";
import { type Outgoing, shortcuts, TextResponse, webResponse } from "../protocol/messages.ts";
import { SECOND, within } from "../protocol/time.ts";
import { RequestBody } from "./body.ts";
import { NodeRequest } from "./incoming.ts";
import { departureOf, headersOf, isForbiddenMethod, urlOf } from "./request.ts";
import { fail, refuse, refuseMethod, sendText, writeResponse } from "./response.ts";

/** How long a connection waits for the rest of a body that was refused. */
const LINGER = 5 * SECOND;

/** A Company, many Companies, or an Agent. */
interface Role {
  handles(url: URL): boolean | Promise<boolean>;
  fetch(request: Request, info: { address: string | undefined; original: never }): Promise<Response>;
}

/**
 * Serves a Company or an Agent, as Express middleware or as a listener for `node:http`. Other paths go to `next`
 * untouched, or get 404 without it. `signIn.account` and `currentUser` are given Node's own `req`.
 */
export function handler(role: Role): (req: IncomingMessage, res: ServerResponse, next?: () => void) => void {
  return (req, res, next) => {
    const url = urlOf(req);
    const route = (isOurs: boolean): void => {
      if (url && isOurs) void serve(role, url, req, res);
      else if (next) next();
      else refuse(res, 404, "Not found.");
    };
    const isOurs = !!url && role.handles(url);
    if (typeof isOurs === "boolean") route(isOurs);
    else isOurs.then(route).catch((error: unknown) => fail(res, error));
  };
}

/** It returns before the response is written. Waiting would keep its variables in memory for as long as a stream lasts. */
async function serve(role: Role, url: URL, req: IncomingMessage, res: ServerResponse): Promise<void> {
  try {
    if (isForbiddenMethod(req)) return refuseMethod(res);
    const body = new RequestBody(req);
    const response = await ask(role, url, req, res, body);
    const isRead = req.complete && (body.state === "none" || req.readableEnded);
    if (isRead && response instanceof TextResponse) return sendText(res, response);
    const written = writeResponse(res, response instanceof TextResponse ? webResponse(response) : response);
    const failed = (error: unknown): void => fail(res, error);
    Promise.resolve(written).then(() => end(req, res, body).catch(failed), failed);
  } catch (error) {
    fail(res, error);
  }
}

async function end(req: IncomingMessage, res: ServerResponse, body: RequestBody): Promise<void> {
  const discarded = body.discard();
  if (req.complete) return void res.end();
  if (res.shouldKeepAlive) res.end();
  await within(LINGER, discarded);
  if (!res.shouldKeepAlive) res.end();
  else if (!req.complete) hangUp(req);
}

function ask(role: Role, url: URL, req: IncomingMessage, res: ServerResponse, body: RequestBody): Promise<Outgoing> {
  // Which type of request `signIn.account` expects is between the site and its framework.
  const info = { address: req.socket.remoteAddress, original: req as never };
  const shortcut = shortcuts.get(role.fetch);
  if (shortcut && body.state !== "parsed") return shortcut(new NodeRequest(req, res, body), url, info);
  const headers = headersOf(req);
  const init = { method: req.method, headers, body: body.open(headers), duplex: "half", signal: departureOf(res) };
  return role.fetch(new Request(url, init), info);
}
