import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startPostgres } from "../../scripts/postgres.ts";
import { makeKey, RawAgent, RawUser, startRawAgent } from "../../test/support/raw-agent.ts";
import { nextMessage, start } from "./children.ts";

/** A signed request. Signing comes first, so that it is in no timing. */
export type Prepared = Awaited<ReturnType<RawUser["prepare"]>>;

export interface Usage {
  /** In microseconds. */
  cpu: number;
  statements: number;
  /** In bytes. */
  heap: number;
  rss: number;
  peakRss: number;
}

export interface Replica {
  origin: string;
  /** With "collect", after the collection that V8 otherwise makes when it next decides to give memory back. */
  usage(when?: "now" | "collect"): Promise<Usage>;
  /** Resolves with the head of the answer. */
  open(prepared: Prepared): Promise<IncomingMessage>;
  /** Gives the body, and throws unless the answer has this status. */
  send(prepared: Prepared, status?: number): Promise<string>;
}

export interface Fleet {
  replicas: [Replica, ...Replica[]];
  /** A User who has sent nothing yet, with a key of their own. */
  newUser(): Promise<RawUser>;
}

/** Runs `work` with processes of one Company that share a database, and an Agent that they can reach. */
export async function withFleet<Result>(
  database: string,
  size: number,
  work: (fleet: Fleet) => Promise<Result>,
): Promise<Result> {
  const stops: Stop[] = [];
  try {
    return await work(await startFleet(stops, database, size));
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
}

type Stop = () => Promise<unknown>;

/** Leaves in `stops` how to end whatever it starts. */
async function startFleet(stops: Stop[], database: string, size: number): Promise<Fleet> {
  const replicas: Fleet["replicas"] = [await startReplica(stops, database, "")];
  const [{ origin }] = replicas;
  while (replicas.length < size) replicas.push(await startReplica(stops, database, origin));
  const agent = await startRawAgent();
  stops.push(agent.close);
  const documents = await agent.discover(origin);
  const newUser = async (): Promise<RawUser> => {
    const key = await makeKey();
    const delegation = agent.delegation(key);
    // An Agent keeps a User's delegation, where the raw one would sign another for each request.
    const keeping: RawAgent = Object.assign(new RawAgent(agent.origin, agent.key, {}), {
      delegation: () => delegation,
    });
    return new RawUser(keeping, documents, key);
  };
  return { replicas, newUser };
}

export async function withPostgres<Result>(work: (url: string) => Promise<Result>): Promise<Result> {
  const server = await startPostgres();
  try {
    return await work(await server.createDatabase());
  } finally {
    await server.stop();
  }
}

export async function withSqlite<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "papaver-bench-"));
  try {
    return await work(join(folder, "shop.db"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function totalUsage(replicas: Replica[]): Promise<Pick<Usage, "cpu" | "statements">> {
  const usages = await Promise.all(replicas.map((replica) => replica.usage()));
  const sum = (name: keyof Usage): number => usages.reduce((total, usage) => total + usage[name], 0);
  return { cpu: sum("cpu"), statements: sum("statements") };
}

async function startReplica(stops: Stop[], DATABASE: string, ORIGIN: string): Promise<Replica> {
  const child = start("replica.js", { DATABASE, ORIGIN });
  const exited = once(child, "exit");
  // Shorter than the server's, so that no request meets a connection that is closing.
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  stops.push(async () => {
    child.kill();
    await exited;
    agent.destroy();
  });
  const { origin, port } = await nextMessage<{ origin: string; port: number }>(child);

  function open([url, { method, headers, body }]: Prepared): Promise<IncomingMessage> {
    const { host, pathname, search } = new URL(url);
    const head = { method, path: pathname + search, headers: { ...Object.fromEntries(new Headers(headers)), host } };
    return new Promise((resolve, reject) => {
      request({ host: "127.0.0.1", port, agent, ...head }, resolve)
        .on("error", reject)
        .end(body);
    });
  }
  return {
    origin,
    open,
    async send(prepared, status = 200) {
      const response = await open(prepared);
      const body = await text(response);
      if (response.statusCode !== status) throw new Error(`${prepared[0]} gave ${response.statusCode}: ${body}`);
      return body;
    },
    usage(when = "now") {
      child.send(when);
      return nextMessage(child);
    },
  };
}
