/* Just enough of HTTP/1.1 for Node's server. Node's own client costs as much as the servers that it would load. */
import { connect, type Socket } from "node:net";

const PATIENCE = 30_000;

export interface Outgoing {
  method: "GET" | "POST";
  /** Gives the path and `Host`. The request goes to the connection's port whatever this says. */
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface Reply {
  status: number;
  /** The status line and the headers. */
  head: string;
  text: string;
}

export function encode({ method, url, headers, body }: Outgoing): Buffer {
  const { host, pathname, search } = new URL(url);
  const all = { host, ...headers, ...(body !== undefined && { "content-length": Buffer.byteLength(body) }) };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${method} ${pathname}${search} HTTP/1.1\r\n${lines.join("")}\r\n${body ?? ""}`);
}

export function headerValues({ head }: Reply, name: string): string[] {
  return Array.from(head.matchAll(new RegExp(`^${name}: (.*)$`, "gim")), ([, value = ""]) => value);
}

/** One keep-alive connection, with one request at a time. */
export class Connection {
  readonly #socket: Socket;
  #received = "";
  #waiting: PromiseWithResolvers<Reply> | undefined;

  constructor(port: number) {
    this.#socket = connect({ host: "127.0.0.1", port, noDelay: true, timeout: PATIENCE })
      .setEncoding("latin1")
      .on("data", (data: string) => this.#receive(data))
      .on("timeout", () => this.#waiting?.reject(new Error("The server did not answer.")))
      .on("error", (error) => this.#waiting?.reject(error))
      .on("close", () => this.#waiting?.reject(new Error("The server closed a connection.")))
      .unref();
  }

  send(request: Buffer): Promise<Reply> {
    if (this.#socket.destroyed) return Promise.reject(new Error("The server closed a connection."));
    this.#waiting = Promise.withResolvers();
    this.#socket.write(request);
    return this.#waiting.promise;
  }

  #receive(data: string): void {
    this.#received += data;
    const end = this.#received.indexOf("\r\n\r\n");
    if (end < 0) return;
    const head = this.#received.slice(0, end);
    const text = bodyOf(head, this.#received.slice(end + 4));
    if (text === undefined) return;
    this.#received = "";
    this.#waiting?.resolve({ status: Number(head.slice(9, 12)), head, text });
  }
}

/** Undefined until all of it has come. */
function bodyOf(head: string, rest: string): string | undefined {
  if (!/^transfer-encoding: chunked/im.test(head)) {
    return rest.length < Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? 0) ? undefined : rest;
  }
  let body = "";
  for (let at = 0; ; ) {
    const start = rest.indexOf("\r\n", at) + 2;
    const size = Number.parseInt(rest.slice(at, start), 16);
    if (start < 2 || rest.length < start + size + 2) return undefined;
    if (size === 0) return body;
    body += rest.slice(start, start + size);
    at = start + size + 2;
  }
}
