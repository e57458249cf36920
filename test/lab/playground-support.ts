import { expect } from "vitest";
import type { Inspection, TurnEvent, View } from "../../src/lab/playground/view.ts";
import { type Fields, RawBrowser } from "../support/raw-browser.ts";
import { type Fetch, localFetch } from "../support/server.ts";

export const linesOf = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The playground's page, without a browser. `received` is all that the server has sent it. */
export async function openPage(origin: string, fetch: Fetch = localFetch) {
  const tab = new RawBrowser(fetch);
  const browsers = new Map<string, RawBrowser>();
  const received: string[] = [];

  async function open(path: string, init = {}) {
    const page = await tab.open(origin + path, init);
    received.push(page.html);
    return page;
  }
  const post = (body: unknown, headers = {}, path = "/api/visit") =>
    open(path, { method: "POST", body: JSON.stringify(body), headers: { origin, ...headers } });
  async function send(command: object) {
    const { status, html } = await post(command);
    expect(status, html).toBe(200);
    const events: TurnEvent[] = linesOf(html);
    const { view, redirect } = events.at(-1) as Extract<TurnEvent, { type: "view" }>;
    // Loosely typed, since a test knows what kind it expects.
    const last = Object(view.entries.at(-1));
    return { ...view, events, redirect, last };
  }
  /** This visitor's browser at another site. */
  function at(url: string | URL) {
    const site = new URL(url).origin;
    return browsers.get(site) ?? (browsers.set(site, new RawBrowser(fetch)).get(site) as RawBrowser);
  }
  /** Goes through the store's pages, and gives the link back. */
  async function consent(domain: string, allowChanges: boolean, choices?: Fields) {
    const { redirect = "", last } = await send({ type: "sign_in", domain, allowChanges });
    expect(redirect, last.text).not.toBe("");
    const start = redirect.startsWith(origin) ? ((await tab.open(redirect)).leftFor ?? "") : redirect;
    let page = await at(start).open(start);
    if (page.url.pathname === "/login") page = await at(start).submit(page);
    return (await at(start).submit(page, choices)).leftFor ?? "";
  }
  async function signIn(
    domain: string,
    { allowChanges = true, choices = {} as Fields, model = undefined as unknown } = {},
  ) {
    const { searchParams } = (await tab.open(await consent(domain, allowChanges, choices))).url;
    return send({
      type: "came_back",
      domain: searchParams.get("company"),
      outcome: searchParams.get("sign_in"),
      model,
    });
  }
  const read = async (): Promise<View> => JSON.parse((await open("/api/visit")).html);
  await read();
  return {
    ...{ tab, at, received, post, send, read, consent, signIn },
    say: (text: string, model?: unknown) => send({ type: "say", text, model }),
    check: (body: object) => post(body, {}, "/api/check"),
    inspect: async (): Promise<Inspection> => JSON.parse((await open("/api/inspector")).html),
  };
}

export type Page = Awaited<ReturnType<typeof openPage>>;

export const hostOf = (origin = "") => new URL(origin).host;

export const decisions = ({ entries }: View) =>
  entries.flatMap((entry) => (entry.kind === "approval" ? entry.decision : []));
