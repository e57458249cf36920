import { createTransport } from "#transport";
import { messageOf, PapaverError } from "../protocol/errors.ts";
import { type Json, parseJson } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { decodeText, mediaType, readBytes } from "./bodies.ts";
import { type Exchange, observed } from "./exchanges.ts";
import { nameOf, UrlPolicy } from "./policy.ts";
import { checkSendable, isPlainRead } from "./sendable.ts";
import type { Send, Transport, Whole } from "./transport.ts";
import { Watchdog } from "./watchdog.ts";

export { nameOf };

/** How a Company or an Agent reaches its peers. The defaults are safe. */
export interface NetworkOptions {
  /** Host names that may have a private address or a port other than 443, such as a staging peer on your network. */
  dangerouslyAllowPrivateHosts?: readonly string[] | undefined;
  /**
   * Sends requests in place of the built-in transport. URLs are still checked, but only your function can see what a
   * name resolves to, so it must keep private addresses out of reach itself.
   */
  dangerouslyFetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /**
   * Gets each request and its answer when it has ended, in the async context of the call that sent it. Unlike `trace`
   * it sees tokens, codes and passwords, so mask them before you keep anything. What it throws is ignored.
   * @internal For the playground's Inspector.
   */
  onExchange?: ((exchange: Exchange) => void) | undefined;
}

/** What one exchange may cost. `name` is the limit to quote when the answer is too large, `timeName` when late. */
export interface Budget {
  name: string;
  timeName?: string;
  maxBytes: number;
  timeoutMs: number;
}

export interface PeerRequest {
  url: string | URL;
  method?: string;
  headers?: Record<string, string>;
  body?: string | undefined;
}

/** A peer's whole answer. */
export interface Reply {
  url: URL;
  status: number;
  headers: Headers;
  text: string;
}

/** With its body as it came too, for what is not text or has a digest. */
export interface RawReply extends Reply {
  bytes: Uint8Array<ArrayBuffer>;
}

/** An answer that may be a stream of events, whose `text` is then empty. Read `chunks`, or leave their loop. */
export interface StreamReply extends Reply {
  chunks?: AsyncIterable<string> | undefined;
}

/** The one way to a URL that a peer supplied: it checks scheme and address, bounds size and time, and never redirects. */
export class Network {
  readonly policy: UrlPolicy;
  readonly #transport: Transport;
  readonly #send: Send;
  readonly #read: Transport["read"];
  readonly #onExchange: NetworkOptions["onExchange"];

  constructor(ownOrigin: URL, options: NetworkOptions = {}) {
    this.policy = new UrlPolicy(ownOrigin, options.dangerouslyAllowPrivateHosts);
    this.#transport = createTransport(this.policy);
    this.#send = options.dangerouslyFetch ?? this.#transport.send;
    this.#read = options.dangerouslyFetch ? undefined : this.#transport.read;
    this.#onExchange = options.onExchange;
  }

  send(request: PeerRequest, budget: Budget): Promise<RawReply> {
    return observed(request, () => this.#whole(request, budget), this.#onExchange);
  }

  /**
   * Like `send`, but gives a `text/event-stream` as it arrives. The budget's size is then that of the whole stream, and
   * its time that of each silence. `signal` ends the exchange at any point.
   */
  stream(request: PeerRequest, budget: Budget, signal: AbortSignal): Promise<StreamReply> {
    return observed(request, () => this.#streamed(request, budget, signal), this.#onExchange);
  }

  async #whole({ url: target, method = "GET", headers = {}, body }: PeerRequest, budget: Budget): Promise<RawReply> {
    const url = this.policy.check(target);
    const read = isPlainRead(url, { method, headers, body }) ? this.#read : undefined;
    if (!read) checkSendable(url, { method, headers, body });
    const abort = new AbortController();
    const { signal } = abort;
    const timer = setTimeout(() => abort.abort(), budget.timeoutMs);
    const limit = budget.timeName ? ` (limit ${budget.timeName})` : "";
    const timedOut = new Promise<never>((_, reject) => {
      signal.onabort = () => reject(new Error(`no whole answer within ${budget.timeoutMs} ms${limit}`));
    });
    try {
      const answer = read
        ? read({ url, headers, maxBytes: budget.maxBytes, signal })
        : this.#send(url.href, { method, headers, body, redirect: "manual", signal }).then((it) => wholeOf(it, budget));
      return replyOf(url, await Promise.race([timedOut, answer]), budget);
    } catch (error) {
      throw explain(error, url);
    } finally {
      clearTimeout(timer);
    }
  }

  async #streamed(request: PeerRequest, budget: Budget, signal: AbortSignal): Promise<StreamReply> {
    const { method = "GET", headers = {}, body } = request;
    const url = this.policy.check(request.url);
    checkSendable(url, { method, headers, body });
    const watch = new Watchdog(budget.timeoutMs, signal);
    try {
      const response = await watch.over(() =>
        this.#send(url.href, { method, headers, body, redirect: "manual", signal: watch.signal }),
      );
      if (response.status === 200 && response.body && mediaType(response.headers) === "text/event-stream") {
        const chunks = readChunks(url, response.body, budget, watch);
        return { url, status: 200, headers: new Headers([...response.headers]), text: "", chunks };
      }
      return replyOf(url, await watch.over(() => wholeOf(response, budget)).finally(() => watch.release()), budget);
    } catch (error) {
      watch.release();
      throw explain(error, url);
    }
  }

  close(): Promise<void> {
    return this.#transport.close();
  }
}

async function* readChunks(
  url: URL,
  body: ReadableStream<Uint8Array>,
  budget: Budget,
  watch: Watchdog,
): AsyncGenerator<string, void> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  try {
    for (let size = 0; ; ) {
      const { done, value } = await watch.over(() => reader.read());
      if (done) return;
      size += value.byteLength;
      if (size > budget.maxBytes) throw tooLarge(url, budget);
      yield decoder.decode(value, { stream: true });
    }
  } catch (error) {
    throw explain(error, url);
  } finally {
    watch.release();
    reader.cancel().catch(() => {});
  }
}

function tooLarge(url: URL, { name, maxBytes }: Budget): PapaverError {
  return new PapaverError("response_too_large", `${nameOf(url)} sent more than ${maxBytes} bytes (limit ${name}).`);
}

/** Gives `undefined` for an answer that is too large. */
async function wholeOf(response: Response, budget: Budget): Promise<Whole | undefined> {
  // The Content-Length of an answer to HEAD, or of a 304, is that of a body which is not sent.
  const bytes = response.body ? await readBytes(response, budget.maxBytes) : new Uint8Array();
  if (bytes) return { status: response.status, headers: new Headers([...response.headers]), bytes };
  response.body?.cancel().catch(() => {});
  return undefined;
}

function replyOf(url: URL, whole: Whole | undefined, budget: Budget): RawReply {
  if (!whole) throw tooLarge(url, budget);
  return { url, ...whole, text: decodeText(whole.bytes) };
}

function explain(error: unknown, url: URL): PapaverError {
  const cause = error instanceof TypeError && error.cause ? error.cause : error;
  if (cause instanceof PapaverError) return cause;
  const reason = printable(messageOf(cause));
  return new PapaverError("connection_lost", `The request to ${nameOf(url)} failed: ${reason}.`, { cause });
}

export function isRedirect(reply: Reply): boolean {
  return [301, 302, 303, 307, 308].includes(reply.status);
}

export function invalidReply(reply: Reply, problem: string): PapaverError {
  return new PapaverError("invalid_response", `${nameOf(reply.url)} ${problem}.`);
}

/** The JSON of a 200 reply. */
export function documentIn(reply: Reply, maxDepth: number): Json {
  if (isRedirect(reply)) throw invalidReply(reply, "redirects, which is not allowed there");
  if (reply.status !== 200) throw invalidReply(reply, `answered with status ${reply.status}`);
  try {
    return parseJson(reply.text, { maxDepth });
  } catch (error) {
    throw invalidReply(reply, messageOf(error));
  }
}
