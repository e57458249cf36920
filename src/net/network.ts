import { createTransport } from "#transport";
import { messageOf, PapaverError } from "../protocol/errors.ts";
import { type Json, parseJson } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { decodeText, readBytes } from "./bodies.ts";
import { nameOf, UrlPolicy } from "./policy.ts";
import type { Send, Transport } from "./transport.ts";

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
}

/** What one exchange may cost. `name` is the limit to quote when the answer is too large. */
export interface Budget {
  name: string;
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

/** The one way to a URL that a peer supplied: it checks scheme and address, bounds size and time, and never redirects. */
export class Network {
  readonly policy: UrlPolicy;
  readonly #transport: Transport;
  readonly #send: Send;

  constructor(ownOrigin: URL, options: NetworkOptions = {}) {
    this.policy = new UrlPolicy(ownOrigin, options.dangerouslyAllowPrivateHosts);
    this.#transport = createTransport(this.policy);
    this.#send = options.dangerouslyFetch ?? this.#transport.send;
  }

  async send({ url: target, method = "GET", headers = {}, body }: PeerRequest, budget: Budget): Promise<Reply> {
    const url = this.policy.check(target);
    checkSendable(url, { method, headers, body });
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), budget.timeoutMs);
    const timedOut = new Promise<never>((_, reject) => {
      abort.signal.onabort = () => reject(new Error(`no whole answer within ${budget.timeoutMs} ms`));
    });
    try {
      const sent = this.#send(url.href, { method, headers, body, redirect: "manual", signal: abort.signal });
      return await Promise.race([timedOut, sent.then((response) => readReply(url, response, budget))]);
    } catch (error) {
      throw explain(error, url);
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.#transport.close();
  }
}

/** `fetch` would refuse these too, but like a lost connection, and with the header's value in its message. */
function checkSendable(url: URL, init: RequestInit): void {
  try {
    new Request(url, init);
  } catch {
    throw new PapaverError("invalid_argument", `HTTP does not allow this method, header or body for ${nameOf(url)}.`);
  }
}

async function readReply(url: URL, response: Response, { name, maxBytes }: Budget): Promise<Reply> {
  // The Content-Length of an answer to HEAD, or of a 304, is that of a body which is not sent.
  const bytes = response.body ? await readBytes(response, maxBytes) : new Uint8Array();
  if (!bytes) {
    response.body?.cancel().catch(() => {});
    throw new PapaverError("response_too_large", `${nameOf(url)} sent more than ${maxBytes} bytes (limit ${name}).`);
  }
  return { url, status: response.status, headers: new Headers([...response.headers]), text: decodeText(bytes) };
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
