/* A Company, its OpenID Connect provider and an Agent, which reach each other in this process and nothing else. */
import assert from "node:assert/strict";
import { type AgentOptions, type CallResult, createAgent, type WebsiteResult } from "papaver/agent";
import { action, createCompany, Refusal, type Turn } from "papaver/company";
import { z } from "zod";
import { RawBrowser } from "../support/raw-browser.ts";

export const SECRET = "this secret is public, and only for tests";
export const SHOP = "https://shop.example";
const AGENT = "https://agent.example";
const PROVIDER = "https://login.example";
export const SCOPES = ["orders:read", "orders:write"];
export const BY_USER = { approver: "user" } as const;
/** The amounts that the Company turns down. */
export const FEE = { refused: 13, declined: 14 };

/** One for each state of an operation, since a call whose outcome is unknown blocks its tool. */
const PAYMENTS = ["pay_pending", "pay_settled", "pay_unheard", "pay_unknown", "pay_standing", "pay_rejected"];

export function openWorld(storage: AgentOptions["storage"], secret = [SECRET]) {
  const world = {
    /** The actions that ran. */
    runs: [] as string[],
    /** How often the Company was given a refresh token. */
    refreshes: 0,
    /** Who is logged in to the Agent's app. */
    user: "",
    faults: [] as unknown[],
    /**
     * While set, `pay_unknown` fails midway and cannot be looked up, `pay_unheard` loses its answer, no revocation
     * arrives, and the turn that is told to stall never ends.
     */
    isTroubled: false,
    /** Resolved once that turn has got as far as it will. */
    stalling: Promise.withResolvers<void>(),
    /** The latest request that the Company accepted with each kind of JWT. */
    lastSigned: new Map<string, { url: string; method: string; headers: object; body: string | undefined }>(),
  };

  async function fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    const request = new Request(url, init);
    const { origin, pathname } = new URL(url);
    if (origin === PROVIDER) return provider(request);
    if (origin === AGENT) return agent.fetch(request);
    if (origin !== SHOP) throw new Error(`Nothing is at ${origin}.`);
    if (world.isTroubled && pathname.endsWith("/revoke")) throw new Error("The request was lost.");
    const body = (await request.clone().text()) || undefined;
    const form = new URLSearchParams(body);
    if (form.has("refresh_token")) world.refreshes++;
    const response = await company.fetch(request);
    const { method, headers } = request;
    const kind = form.has("client_assertion")
      ? "client_assertion"
      : ["poppy-session", "dpop"].find((name) => headers.has(name));
    if (kind && response.ok)
      world.lastSigned.set(kind, { url: request.url, method, headers: Object.fromEntries(headers), body });
    if (world.isTroubled && pathname.endsWith("/pay_unheard")) throw new Error("The answer was lost.");
    return response;
  }

  const payment = (name: string, how: { scopes?: string[]; confirm?: boolean } = {}) =>
    action({
      name,
      description: "Pay.",
      http: `POST /${name}`,
      scopes: ["orders:write"],
      ...how,
      input: z.object({ amount: z.number() }),
      propose: ({ input }) => ({ summary: `Pay ${input.amount}.`, terms: input, basis: { price: 1 } }),
      decline: ({ input }) => (input.amount === FEE.declined ? { reason: "Too much." } : undefined),
      run({ account, operation }) {
        world.runs.push(name);
        if (operation.terms.amount === FEE.refused) throw new Refusal("no_funds", "The card is empty.");
        if (world.isTroubled && name === "pay_unknown") throw new Error("The till went dark.");
        return { account, paid: operation.terms.amount * operation.basis.price };
      },
      recover: ({ operation }) =>
        world.isTroubled ? { outcome: "unknown" } : { outcome: "done", result: { found: operation.terms.amount } },
    });
  const whoami = action({
    name: "whoami",
    description: "Show the caller.",
    http: "GET /whoami",
    scopes: ["orders:read"],
    run: ({ account, session }) => ({ account, userId: session?.userId, sessionId: session?.id }),
  });
  const note = action({
    name: "note",
    description: "Leave a note.",
    http: "POST /notes",
    run() {
      world.runs.push("note");
      return { noted: true };
    },
  });
  async function stall(turn: Turn) {
    await turn.say("One moment.");
    const noted = await turn.call("note");
    world.stalling.resolve();
    if (world.isTroubled) await new Promise((resolve) => turn.signal.addEventListener("abort", resolve));
    await turn.say(JSON.stringify(noted));
  }
  const shared = {
    secret,
    storage,
    network: { dangerouslyFetch: fetch },
    onError: (error: unknown) => void world.faults.push(error),
  };
  const company = createCompany({
    ...shared,
    origin: SHOP,
    name: "Shop",
    versions: ["1.0", "0.2"],
    scopes: {
      "orders:read": { description: "See your orders", changes: "none", personalData: true },
      "orders:write": { description: "Pay for orders", changes: "reversible", personalData: true },
    },
    signIn: { oidc: { issuer: PROVIDER, clientId: "shop", clientSecret: "public", keepTokens: true } },
    auth: { device: true },
    actions: [
      whoami,
      note,
      ...PAYMENTS.map((name) => payment(name)),
      payment("pay_confirmed", { confirm: true }),
      payment("pay_guest", { scopes: [] }),
    ],
    conversations: {
      description: "Repeats what it has been told.",
      name: "Echo",
      staff: { find: () => true },
      async agent(turn) {
        if (turn.message?.text === "Pay.") return void (await turn.call("pay_pending", { amount: 9 }));
        if (turn.message?.text === "Stall.") return stall(turn);
        const heard = turn.history.filter(({ role }) => role === "user").map(({ text }) => text);
        await turn.say(`${turn.context.locale}: ${heard.join(" ")}`);
      },
    },
    website: { operations: true },
    tasks: { feedback: true },
  });
  const agent = createAgent({
    ...shared,
    origin: AGENT,
    name: "Agent",
    currentUser: () => world.user,
    limits: { waitSeconds: 0.001 },
  });

  return Object.assign(world, {
    company,
    agent,
    fetch,
    browser: () => new RawBrowser(fetch),
    connect: (user: string, how?: { version?: string; as?: string }) => agent.user(user).connect("shop.example", how),
    close: (seconds?: number) => Promise.all([agent.close(), company.close({ seconds })]),
  });
}

export type World = ReturnType<typeof openWorld>;

export async function signIn(
  world: World,
  browser: RawBrowser,
  user: string,
  scopes: string[],
  how?: { version: string },
) {
  world.user = user;
  await clickOn(browser, (await (await world.connect(user, how)).signIn({ scopes })).url);
  return world.connect(user, how);
}

export function idOf(result: CallResult | WebsiteResult) {
  assert(result.status === "needs_approval", JSON.stringify(result));
  return result.pending.id;
}

export const cookieHeader = (cookies: string[][]) => cookies.map((pair) => pair.join("=")).join("; ");

/** A browser submits the website's own form. */
export function payOnSite({ company }: World, cookies: string[][]) {
  const headers = { cookie: cookieHeader(cookies), origin: SHOP };
  return company.website.act(new Request(`${SHOP}/pay`, { method: "POST", headers }), "pay_guest", { amount: 11 });
}

/** It logs everyone in as alice, and keeps nothing: a code is the login's nonce. */
async function provider(request: Request) {
  const { pathname, searchParams: query } = new URL(request.url);
  if (pathname === "/authorize") {
    const back = new URLSearchParams({ code: query.get("nonce") ?? "", state: query.get("state") ?? "" });
    return Response.redirect(`${query.get("redirect_uri")}?${back}`);
  }
  if (pathname === "/token") {
    const form = new URLSearchParams(await request.text());
    const tokens = { token_type: "Bearer", expires_in: 3600 };
    if (form.has("refresh_token")) return Response.json({ ...tokens, access_token: `by-${form.get("refresh_token")}` });
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: PROVIDER, aud: "shop", sub: "alice", nonce: form.get("code"), iat, exp: iat + 60 };
    const parts = [{ alg: "RS256" }, claims, "unsigned"].map((part) => Buffer.from(JSON.stringify(part)));
    const id_token = parts.map((part) => part.toString("base64url")).join(".");
    return Response.json({ ...tokens, access_token: "first-token", refresh_token: "refresh-token", id_token });
  }
  return Response.json({
    issuer: PROVIDER,
    authorization_endpoint: `${PROVIDER}/authorize`,
    token_endpoint: `${PROVIDER}/token`,
    jwks_uri: `${PROVIDER}/jwks`,
    response_types_supported: ["code"],
  });
}

/** Submits each page's first form and follows each redirect. Gives the last URL, which may be the unopened `stopAt`. */
export async function clickOn(browser: RawBrowser, url: string | URL, stopAt?: string) {
  let page = await browser.open(url);
  for (let steps = 0; steps < 12; steps++) {
    if (page.leftFor && page.leftFor.origin === stopAt) return page.leftFor;
    if (page.leftFor) page = await browser.open(page.leftFor);
    else if (page.html.includes("<form")) page = await browser.submit(page);
    else if (page.status === 200) return page.url;
    else break;
  }
  throw new Error(`${page.url} gave ${page.status}: ${page.html.slice(-600)}`);
}

/** A request of an ordinary MCP client to one of the issuer's endpoints. */
export async function askIssuer({ fetch }: World, endpoint: string, body: URLSearchParams | object) {
  const isForm = body instanceof URLSearchParams;
  const headers = { "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json" };
  const metadata = await (await fetch(`${SHOP}/.well-known/oauth-authorization-server`)).json();
  const init = { method: "POST", headers, body: isForm ? body : JSON.stringify(body) };
  return (await fetch(metadata[`${endpoint}_endpoint`], init)).json();
}

export async function publishedKeys({ fetch, agent }: World) {
  return (await fetch((await (await fetch(agent.clientId)).json()).jwks_uri)).json();
}
