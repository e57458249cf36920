import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { request } from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { action, type CompanyOptions, createCompany } from "papaver/company";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { vi } from "vitest";
import { z } from "zod";
import { openAuthority } from "../../src/local/authority.ts";
import { listen } from "../../src/local/listener.ts";
import type { Script } from "../conversations/support.ts";
import { freePort } from "../support/postgres.ts";
import { startRawAgent } from "../support/raw-agent.ts";
import { SCOPES, SECRET } from "../support/shop.ts";
import { blockOf } from "./manual.ts";
import { startNginx } from "./nginx.ts";

const actions = [
  action({ name: "menu", description: "The menu.", http: "GET /menu", run: () => ({ items: ["ramen"] }) }),
  action({
    name: "orders",
    description: "Your orders.",
    http: "GET /orders",
    scopes: ["orders:read"],
    run: () => ({}),
  }),
  action({
    name: "note",
    description: "Leave a note.",
    http: "POST /notes/{title}",
    input: z.object({ title: z.string(), text: z.string() }),
    run: ({ input }) => ({ title: input.title, length: input.text.length }),
  }),
];

/** The request's target goes out as it is written, and the answer's body is given as it arrives. */
function clientOf(port: number, ca: string) {
  return async (url: string | URL, init: RequestInit = {}, localAddress = "127.0.0.1") => {
    const { origin, host, hostname: servername } = new URL(url);
    const whole = new Request(url, init);
    const headers = { ...Object.fromEntries(whole.headers), host };
    const target = { host: "127.0.0.1", port, path: String(url).slice(origin.length), localAddress };
    const sent = request({ ...target, servername, ca, method: whole.method, headers, agent: false });
    const [response] = await once(sent.end(whole.body ? await whole.text() : undefined), "response");
    const body = Readable.toWeb(response) as ReadableStream;
    return new Response(body, { status: response.statusCode, headers: response.headers });
  };
}

/** Two replicas of a Company behind the manual's nginx, and an Agent. */
export async function startProxied() {
  const folder = mkdtempSync(join(tmpdir(), "papaver-nginx-"));
  vi.stubEnv("PAPAVER_HOME", folder);
  const authority = await openAuthority(folder);
  const tls = await authority.issue(["shop.localhost", "www.shop.localhost", "agent.localhost"]);
  writeFileSync(join(folder, "fullchain.pem"), tls.cert);
  writeFileSync(join(folder, "key.pem"), tls.key);

  const port = await freePort();
  const [origin, www] = [`https://shop.localhost:${port}`, `www.shop.localhost:${port}`];
  const closers: (() => unknown)[] = [];
  const site = {
    /** What reached the replicas. */
    arrivals: [] as { replica: number; url: string | undefined }[],
    faults: [] as unknown[],
    dropsRequests: false,
    script: ((turn) => turn.say("Hello.")) as Script,
  };
  let handlers: ReturnType<typeof handler>[] = [];

  /** Puts new Companies behind the same ports, on an empty database. */
  function deploy(changes: Partial<CompanyOptions> = {}) {
    const file = join(folder, `${crypto.randomUUID()}.db`);
    handlers = [sqlite(file), sqlite(file)].map((storage) => {
      const company = createCompany({
        ...{ origin, name: "Shop", secret: SECRET, storage, scopes: SCOPES, actions, trustProxy: 1 },
        domains: { [www]: "redirect" },
        signIn: { account: () => "alice", loginUrl: () => "/login" },
        conversations: { description: "Questions.", agent: async (turn) => void (await site.script(turn)) },
        onError: (error) => site.faults.push(error),
        ...changes,
      });
      closers.push(company.close, storage.close);
      return handler(company);
    });
  }

  async function startReplica(replica: number) {
    const server = createServer({ maxHeaderSize: 65_536, keepAliveTimeout: 75_000 }, (req, res) => {
      site.arrivals.push({ replica, url: req.url });
      if (site.dropsRequests) req.socket.destroy();
      else handlers[replica]?.(req, res);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    closers.push(() => server.close().closeAllConnections());
    return `127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  const config = blockOf("nginx", {
    "127.0.0.1:8001": await startReplica(0),
    "127.0.0.1:8002": await startReplica(1),
    "listen 443": `listen 127.0.0.1:${port}`,
    "shop.example": "shop.localhost",
    "/etc/ssl/shop": folder,
  });
  closers.unshift(await startNginx(folder, config));

  const fetch = clientOf(port, readFileSync(authority.certificatePath, "utf8"));
  const host = await listen({ ports: [0], host: "127.0.0.1", tls, fetch: (sent) => agent.answer(sent), onError() {} });
  const agent = await startRawAgent({ origin: `https://agent.localhost:${host.port}`, fetch });

  async function stop() {
    for (const close of [...closers, host.close]) await close();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  }
  return Object.assign(site, { origin, www, agent, fetch, deploy, stop });
}
