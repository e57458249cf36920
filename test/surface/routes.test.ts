import { SmartRouter } from "hono/router/smart-router";
import { createAgent } from "papaver/agent";
import type { CompanyOptions } from "papaver/company";
import { onTestFinished, test, vi } from "vitest";
import { createContext as agentContext } from "../../src/agent/context.ts";
import { agentRoutes } from "../../src/agent/identity/routes.ts";
import { VERSIONS } from "../../src/check/versions.ts";
import { createContext } from "../../src/company/context.ts";
import { companyRoutes } from "../../src/company/routes.ts";
import { openGateway, parameter, startUpstream, WRITE_SCOPE } from "../gateway/running.ts";
import { labInProcess } from "../lab/support.ts";
import { localFetch, serve } from "../support/server.ts";
import { openShop, SCOPES } from "../support/shop.ts";
import { expectPinned, sorted, sourcesIn } from "./source.ts";

/** Sorted by path. */
function table(routes: { method: string; path: string; host?: string }[]) {
  return sorted(routes.map(({ method, path, host = "" }) => `${host}${path} ${method}`));
}

function routesOf(options: CompanyOptions) {
  const { host } = new URL(options.origin);
  return companyRoutes(createContext(options)).map((route) => (route.host === host ? { ...route, host: "" } : route));
}

/** What a server answers outside any router. Each path that is written in these files is tried. */
async function answeredAt(origin: string, ...patterns: string[]) {
  const paths = sorted(sourcesIn(...patterns).flatMap(({ text }) => text.match(/(?<=")\/[\w./-]+(?=")/g) ?? []));
  const tries = paths.flatMap((path) => ["GET", "HEAD"].map((method) => ({ method, path })));
  const replies = await Promise.all(tries.map(({ method, path }) => localFetch(origin + path, { method })));
  return tries.filter((_, index) => replies[index].ok);
}

test("the routes of a Company with everything on", async () => {
  const { options } = await openShop({
    origin: "https://shop.example",
    versions: VERSIONS,
    domains: { "www.shop.example": "redirect", "old.shop.example": { version: "0.1" } },
    scopes: { ...SCOPES, "orders:read": { ...SCOPES["orders:read"], signInTypes: ["direct", "device", "mediated"] } },
    auth: {
      device: true,
      mediated: { fields: [{ name: "pin", label: "PIN", secret: true }], check: () => undefined, sendCode: () => "" },
    },
    apis: [
      { type: "mcp", url: "https://shop.example/own/mcp", description: "Ours.", introspectionSecret: "s".repeat(32) },
    ],
    conversations: { description: "Helps.", agent() {} },
    website: { logout: () => [] },
    tasks: {
      excluded: [{ task: "Close an account" }],
      skills: [{ name: "order", description: "Orders.", instructions: "Order." }],
      feedback: true,
    },
    operatorSignatures: true,
  });
  const signIn = { oidc: { issuer: "https://login.example", clientId: "shop" } };
  await expectPinned("routes/company", table([...routesOf(options), ...routesOf({ ...options, signIn })]));
});

test("the routes of an Agent", async () => {
  const { secret, storage, network } = (await openShop({ origin: "https://shop.example" })).options;
  const options = {
    origin: "https://agent.example",
    name: "Helper",
    secret,
    storage,
    network,
    operatorSignatures: true,
  };
  const agent = createAgent(options);
  onTestFinished(agent.close);
  const routes = [...agentRoutes(agentContext(options)).keys()].map(async (path) => {
    const { headers } = await agent.fetch(new Request(options.origin + path, { method: "OPTIONS" }));
    return headers
      .get("allow")
      .split(", ")
      .map((method) => ({ method, path }));
  });
  await expectPinned("routes/agent", table((await Promise.all(routes)).flat()));
});

test("the routes of the gateway", async () => {
  const [upstream, provider] = await Promise.all([startUpstream(() => {}), serve("login")]);
  onTestFinished(provider.close);
  const parameters = [parameter("path", "id", undefined, { required: true })];
  const paths = {
    "/books/{id}": { get: { operationId: "book", parameters }, delete: { operationId: "drop", parameters } },
    "/covers/{id}.txt": { get: { operationId: "cover", parameters } },
  };
  const { origin, options } = await openGateway(paths, {
    upstream: { url: upstream.url },
    login: { issuer: provider.origin, clientId: "books", device: true },
    scopes: { "books:write": WRITE_SCOPE },
    operations: { book: { scopes: [] }, cover: { scopes: [] }, drop: { scopes: ["books:write"] } },
  });
  const own = await answeredAt(origin, "src/{gateway,local}/**/*.ts");
  await expectPinned("routes/gateway", table([...routesOf(options), ...own]));
});

test("the routes of the lab", async () => {
  const [add, match] = (["add", "match"] as const).map((name) => vi.spyOn(SmartRouter.prototype, name));
  onTestFinished(() => void vi.restoreAllMocks());
  const companies: CompanyOptions[] = [];
  const observe = (options: CompanyOptions) => {
    companies.push(options);
    return options;
  };
  const { playground, port } = await labInProcess({ observe });

  /** Those of the app that answers at this URL, without its middleware. */
  async function pagesBeside(url: string) {
    await localFetch(url);
    return add.mock.calls
      .filter(([method], index) => method !== "ALL" && add.mock.contexts[index] === match.mock.contexts.at(-1))
      .map(([method, path]) => ({ method, path }));
  }
  const section = (heading: string, lines: string[]) => [
    heading.replaceAll(`:${port}`, ""),
    ...lines.map((line) => `  ${line}`),
  ];

  const home = [...(await pagesBeside(playground)), ...(await pagesBeside(`${playground}/traces`))];
  const lines = section(playground, table([...home, ...(await answeredAt(playground, "src/local/*.ts"))]));
  // A store's other routes are those of any Company.
  for (const { origin, domains, actions } of companies) {
    const tools = sorted(actions.map(({ name, http }) => `${name}: ${http}`));
    lines.push(
      ...section([origin, ...Object.keys(domains)].join(" "), [...table(await pagesBeside(origin)), ...tools]),
    );
  }
  await expectPinned("routes/lab", lines);
});
