import { fork } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { afterAll, beforeEach, expect, onTestFinished } from "vitest";
import { type RawAgent, type RawUser, type Reply, startRawAgent } from "../support/raw-agent.ts";
import { type Fetch, localFetch } from "../support/server.ts";
import type { commands } from "./process.ts";

export const MIB = 1024 * 1024;
export const SERVERS = ["listener", "node"] as const;
export type Server = (typeof SERVERS)[number];
type AtEnd = (cleanup: () => void) => void;
type Commands = typeof commands;

/** Starts the product for one file of tests. Past `heapMib` it dies, and a peak past `peakMib` fails the file. */
export async function startCapped({ heapMib = 128, peakMib = 400 } = {}) {
  const execArgv = ["--conditions=papaver-source", "--no-warnings", "--expose-gc", `--max-old-space-size=${heapMib}`];
  // Otherwise a busy process gives up on 127.0.0.1 before it has noticed that it is connected.
  execArgv.push("--network-family-autoselection-attempt-timeout=60000");
  // On a busy machine the collector's own threads fall behind, and garbage would count as memory in use.
  execArgv.push("--single-threaded-gc");
  // And glibc would keep large blocks that were freed, in an arena for each thread.
  const env = { ...process.env, MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "131072" };
  const child = fork(new URL("process.ts", import.meta.url), { execArgv, env });
  const [started] = await once(child, "message");
  const { origin, ports } = started as { origin: string; ports: Record<Server, number> };
  const agents: { close(): Promise<unknown> }[] = [];
  const waiting = new Map<number, (result: never) => void>();
  child.on("message", ({ id, result }: { id: number; result: never }) => waiting.get(id)?.(result));
  let [now, addresses] = [started.now as number, 0];

  function command<Name extends keyof Commands>(name: Name, ...values: Parameters<Commands[Name]>) {
    return new Promise<Awaited<ReturnType<Commands[Name]>>>((resolve) => {
      const id = waiting.size;
      waiting.set(id, resolve);
      child.send({ id, name, values });
    });
  }
  /** An address for X-Forwarded-For, from the range for documentation. Nothing is sent to it. */
  const newAddress = () => `2001:db8:${(++addresses).toString(16)}::1`;

  // It collects garbage, so that the peak is that of one test, whenever the collector would have come by.
  beforeEach(async () => void (await command("memory")));

  afterAll(async () => {
    try {
      expect(child.exitCode ?? child.signalCode, "how the product ended").toBeNull();
      expect(await command("takeFaults")).toEqual([]);
      expect((await command("memory")).peak).toBeLessThan(peakMib);
    } finally {
      child.kill("SIGKILL");
      await Promise.all(agents.map((agent) => agent.close()));
    }
  });

  /** A raw Agent on a server of its own, whose requests come from an address of its own. */
  async function agent(): Promise<RawAgent> {
    const address = newAddress();
    const fetch: Fetch = (url, init = {}) => {
      const headers = { "x-forwarded-for": address, ...Object.fromEntries(new Headers(init.headers)) };
      return localFetch(url, { ...init, headers });
    };
    const raw = await startRawAgent({ clock: () => now, fetch });
    agents.push(raw);
    return raw;
  }

  return {
    origin,
    command,
    newAddress,
    agent,
    visit: async (): Promise<RawUser> => (await agent()).visit(origin),
    async jump(seconds: number) {
      now += seconds * 1000;
      await command("jump", seconds);
    },
    /** A bare connection to one of its servers. It reads nothing until `listen` is called. */
    dial: (server: Server, atEnd?: AtEnd) => dial(ports[server], atEnd),
  };
}

function dial(port: number, atEnd: AtEnd = onTestFinished) {
  const socket = connect(port, "127.0.0.1").pause();
  // A reset is one way to be cut off.
  socket.on("error", () => {});
  atEnd(() => void socket.destroy());
  const wire = {
    socket,
    heard: "",
    closed: new Promise((resolve) => socket.once("close", resolve)),
    listen() {
      socket.on("data", (chunk) => Object.assign(wire, { heard: wire.heard + chunk })).resume();
      return wire;
    },
    /** Sends the head of a request. */
    send([url, { method, headers }]: [string, RequestInit], more: Record<string, string | number> = {}) {
      const { host, pathname, search } = new URL(url);
      const fields = Object.entries({ host, ...Object.fromEntries(new Headers(headers)), ...more });
      const lines = [`${method} ${pathname}${search} HTTP/1.1`, ...fields.map((field) => field.join(": "))];
      socket.write(`${lines.join("\r\n")}\r\n\r\n`);
      return wire;
    },
  };
  return wire;
}

/** JSON of exactly this size. */
export function padded(document: object, bytes: number) {
  const size = Buffer.byteLength(JSON.stringify({ ...document, "x-pad": "" }));
  return JSON.stringify({ ...document, "x-pad": "a".repeat(bytes - size) });
}

/** 1 MB that unpacks to 1 GiB. */
export function gzipBomb() {
  const body = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MIB, " "))));
  return new Response(body, { headers: { "content-encoding": "gzip" } });
}

/** Sends so many requests, 16 at a time. Gives how many got each status, with the limit that was named. */
export async function flood(count: number, send: (n: number) => Promise<Reply>) {
  const tally: Record<string, number> = {};
  let sent = 0;
  async function sender() {
    while (sent < count) {
      const { status, text } = await send(sent++);
      const outcome = `${status} ${/\(limit (\w+)\)/.exec(text)?.[1] ?? ""}`.trim();
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    }
  }
  await Promise.all(Array.from({ length: 16 }, sender));
  return tally;
}
