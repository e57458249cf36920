import { type buildConnector, Client, type Dispatcher, Pool } from "undici";
import { guardedConnector } from "../../net/connector.node.ts";
import { UrlPolicy } from "../../net/policy.ts";
import type { ApiRequest } from "../../openapi/requests.ts";
import { messageOf } from "../../protocol/errors.ts";
import { isRead } from "../routes.ts";

export const MAX_ANSWER_BYTES: number = 4 * 1024 * 1024;

/** All that is kept of an answer: its other headers, cookies among them, go no further. */
export interface Reply {
  status: number;
  contentType: string;
  /** Missing if it was too large, or broke off. */
  bytes: Uint8Array | undefined;
}

/** No status came back. */
export class NoReply extends Error {
  /** False only if it is certain that the upstream got nothing. */
  readonly mayHaveArrived: boolean;

  constructor(reason: string, mayHaveArrived: boolean) {
    super(reason);
    this.mayHaveArrived = mayHaveArrived;
  }
}

/** Connections to the upstream's origin and no other. It follows no redirect, and sends nothing twice. */
export class Wire {
  readonly #origin: string;
  readonly #connect: buildConnector.connector;
  readonly #reads: Pool;

  constructor(upstream: URL) {
    this.#origin = upstream.origin;
    this.#connect = guardedConnector(new UrlPolicy(upstream, [upstream.hostname]));
    this.#reads = new Pool(this.#origin, { connect: this.#connect });
  }

  /** A write has a connection of its own: on a reused one, an idle time-out looks like a cut after it was sent. */
  async send(request: ApiRequest, signal: AbortSignal): Promise<Reply> {
    if (isRead(request)) return exchange(this.#reads, request, signal, () => true);
    let isConnected = false;
    const client = new Client(this.#origin, { connect: this.#connect }).on("connect", () => {
      isConnected = true;
    });
    // A signal alone does not end the wait for a connection.
    const abandon = (): void => void client.destroy();
    signal.addEventListener("abort", abandon);
    try {
      return await exchange(client, request, signal, () => isConnected);
    } finally {
      signal.removeEventListener("abort", abandon);
      abandon();
    }
  }

  close(): Promise<void> {
    return this.#reads.destroy();
  }
}

async function exchange(
  dispatcher: Dispatcher,
  { method, url, headers, body }: ApiRequest,
  signal: AbortSignal,
  mayHaveArrived: () => boolean,
): Promise<Reply> {
  const { pathname, search } = new URL(url);
  const answer = await dispatcher
    .request({ method, path: pathname + search, headers, body: body ?? null, signal })
    .catch((error: unknown) => {
      throw new NoReply(signal.aborted ? "it took too long" : messageOf(error), mayHaveArrived());
    });
  const bytes = await readBounded(answer.body).catch(() => undefined);
  return { status: answer.statusCode, contentType: String(answer.headers["content-type"] ?? ""), bytes };
}

async function readBounded(body: AsyncIterable<Buffer>): Promise<Uint8Array | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_ANSWER_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
