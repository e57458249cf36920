import { Connection, encode, type Outgoing, type Reply } from "./connection.ts";
import type { Side } from "./measure.ts";
import { CONNECTIONS } from "./plan.ts";
import type { Subject } from "./subject.ts";

/** A request, and what its answer must be. */
export interface Call extends Outgoing {
  isCorrect(reply: Reply): boolean;
}

export type Send = (outgoing: Outgoing) => Promise<Reply>;

/** A server in a process of its own, and the connections to it. */
export class Server {
  readonly subject: Subject;
  readonly port: number;
  readonly #connections: Connection[];

  constructor(subject: Subject, port: number) {
    this.subject = subject;
    this.port = port;
    this.#connections = Array.from({ length: CONNECTIONS }, () => new Connection(port));
  }

  /** For a request by itself. */
  readonly send: Send = (outgoing) => (this.#connections[0] as Connection).send(encode(outgoing));

  /** Does a job for each item, as many at once as there are connections. */
  map<Item, Result>(items: Item[], job: (item: Item, send: Send) => Promise<Result>): Promise<Result[]> {
    return this.#share(items, (item, connection) => job(item, (outgoing) => connection.send(encode(outgoing))));
  }

  /** The side on which the Users take turns to make a call. */
  side<User>(users: User[], callOf: (user: User) => Call): Side {
    let turn = 0;
    return {
      subject: this.subject,
      run: async (count) => {
        // Signing comes before the round and checking after it, so that the load keeps up with the server.
        const calls = Array.from({ length: count }, () => callOf(users[turn++ % users.length] as User));
        const requests = calls.map(encode);
        const latencies: number[] = [];
        const began = performance.now();
        const replies = await this.#share(requests, async (request, connection) => {
          const sent = performance.now();
          const reply = await connection.send(request);
          latencies.push(performance.now() - sent);
          return reply;
        });
        const milliseconds = performance.now() - began;
        const wrong = replies.find((reply, index) => !calls[index]?.isCorrect(reply));
        if (wrong) throw wrongAnswer(wrong);
        return { milliseconds, latencies };
      },
    };
  }

  async #share<Item, Result>(
    items: Item[],
    job: (item: Item, connection: Connection) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const work = async (connection: Connection): Promise<void> => {
      for (const [index, item] of queue) results[index] = await job(item, connection);
    };
    await Promise.all(this.#connections.map(work));
    return results;
  }
}

export function wrongAnswer({ status, text }: Reply): Error {
  return new Error(`An answer was wrong: ${status} ${text.slice(0, 300)}`);
}

/** The JSON of an answer that must be a 200. */
export function bodyOf<Body>(reply: Reply): Body {
  if (reply.status !== 200) throw wrongAnswer(reply);
  return JSON.parse(reply.text);
}
