import assert from "node:assert/strict";
import type { BrowserPage, Connection } from "papaver/agent";
import type { Page } from "../support/raw-browser.ts";
import type { World } from "./world.ts";

/** The tab runs no scripts. It knows that the Agent's first one reads the form, and its second submits it. */
export async function join(world: World, connection: Connection) {
  const browser = world.browser();
  const listeners = new Set<Parameters<BrowserPage["on"]>[1]>();
  const seen = (url: string, method: string, status: number, headers = {}) => ({
    ...{ url: () => url, status: () => status, headers: () => headers },
    request: () => ({ method: () => method }),
  });
  let page: Page;
  let scripts = 0;
  const joined = await connection.join({
    async goto(url) {
      page = await browser.open(url);
      return seen(url, "GET", page.status);
    },
    async evaluate() {
      const { href } = page.url;
      const code = /name="code" value="([^"]+)"/.exec(page.html)?.[1];
      if (scripts++ === 0) return { page: href, action: href, method: "post", code };
      await browser.submit(page);
      for (const listener of listeners) listener(seen(href, "POST", 303));
      return undefined;
    },
    waitForNavigation: async () => {},
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
  });
  assert(joined.status === "joined", JSON.stringify(joined));
  return {
    browser: joined.browser,
    cookies: [...browser.cookies],
    /** Shows the Agent the answer to a form. */
    see(url: string, { status, headers }: Response) {
      for (const listener of listeners) listener(seen(url, "POST", status, Object.fromEntries(headers)));
    },
  };
}
