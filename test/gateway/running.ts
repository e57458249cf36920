import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createAgent } from "papaver/agent";
import type { CompanyOptions } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { onTestFinished } from "vitest";
import { readPlan } from "../../src/gateway/config/read.ts";
import { startGateway } from "../../src/gateway/gateway.ts";
import { temporaryFolder } from "../cli/process.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { serve } from "../support/server.ts";

export interface Seen {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export function json(response: ServerResponse, value: unknown, status = 200) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

/** An API in plain `node:http`, which records each request as it came. */
export async function startUpstream(answer: (seen: Seen, response: ServerResponse) => unknown) {
  const server = createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    const seen = { method, url, headers, body: Buffer.concat(await request.toArray()).toString() };
    upstream.seen.push(seen);
    await upstream.answer(seen, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const upstream = { origin, url: `${origin}/v1`, seen: [] as Seen[], answer, close };
  return upstream;
}

/** An origin has to name its port before anything listens there. */
export async function freePort() {
  const server = await serve("free");
  await server.close();
  return server.port;
}

export const TEXT = { type: "string" };
export const WRITE_SCOPE = { description: "Change your orders", changes: "reversible", personalData: true };

export function parameter(place: string, name: string, schema: object = TEXT, more = {}) {
  return { in: place, name, schema, ...more };
}

export function bodyOf(properties: object, type = "application/json") {
  return { required: true, content: { [type]: { schema: { type: "object", properties } } } };
}

export function writeDescription(paths: object, folder = temporaryFolder()) {
  const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Shop" } } };
  const file = join(folder, "openapi.json");
  writeFileSync(
    file,
    JSON.stringify({ openapi: "3.1.0", info: { title: "Fern Books", version: "1" }, paths, components }),
  );
  return file;
}

/** A gateway from a configuration file, until the test ends. `options` are those of its Company. */
export async function openGateway(paths: object, config: object, home = temporaryFolder(), chosenPort?: number) {
  const origin = `http://books.localhost:${chosenPort ?? (await freePort())}`;
  const file = join(home, "gateway.yaml");
  writeFileSync(file, JSON.stringify({ openapi: writeDescription(paths, home), origin, ...config }, null, 1));
  const faults: string[] = [];
  const plan = await readPlan(file, {});
  let options: CompanyOptions | undefined;
  const gateway = await startGateway(
    { ...plan, database: ":memory:" },
    { home, observe: (given) => (options ??= given), onError: (error) => faults.push(String(error)) },
  );
  onTestFinished(() => gateway.close({ seconds: 0 }));
  return { ...gateway, origin, faults, home, options };
}

/** Our own Agent, connected for one User. */
export async function connect(origin: string, via: "openapi" | "mcp" = "openapi") {
  const server = await serve("helper");
  const storage = sqlite(":memory:");
  const secret = "a secret for these tests; and nothing else";
  const agent = createAgent({ origin: server.origin, name: "Helper", secret, storage, currentUser: () => "u1" });
  server.handler = (request) => agent.fetch(request);
  onTestFinished(async () => {
    await Promise.all([agent.close(), server.close()]);
    await storage.close();
  });
  return agent.user("u1").connect(new URL(origin).host, { via });
}

/** Takes a browser through the gateway's pages and the provider's login, and back to the Agent. */
export async function logIn(start: string) {
  const browsers = new Map<string, RawBrowser>();
  let url = new URL(start);
  while (!url.pathname.endsWith("/agent/callback")) {
    const browser = browsers.get(url.origin) ?? new RawBrowser();
    browsers.set(url.origin, browser);
    url = await browser.clickThrough(url);
  }
  await new RawBrowser().open(url);
}
