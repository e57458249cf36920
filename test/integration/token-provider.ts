import { RawBrowser } from "../support/raw-browser.ts";
import { CLIENT_SECRET, type startProvider } from "./provider.ts";

/** One ordinary client, `shop`, whose refresh tokens rotate. A second use of one ends them all. */
export function registerShop(provider: Awaited<ReturnType<typeof startProvider>>, origin: string, client = {}) {
  provider.configure({
    clients: [
      {
        client_id: "shop",
        client_secret: CLIENT_SECRET,
        redirect_uris: [`${origin}/poppy/login/callback`],
        grant_types: ["authorization_code", "refresh_token"],
        ...client,
      },
    ],
    rotateRefreshToken: true,
    // A refresh brings an ID token, which must outlast the leaps of the Company's clock.
    ttl: { AccessToken: 3600, IdToken: 1e6, RefreshToken: 1e6, Grant: 1e6, Session: 1e6, Interaction: 3600 },
    features: {
      introspection: { enabled: true, allowedPolicy: () => true },
      revocation: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: { getResourceServerInfo: (_: unknown, audience: string) => ({ scope: "orders", audience }) },
    },
  });
}

/** Clicks through a sign-in, by way of the provider if the Company sends the browser there. Gives the last page. */
export async function allow(browser: RawBrowser, url: string) {
  let page = await browser.open(url);
  if (page.html.includes("<h1>Log in"))
    page = await browser.open(await new RawBrowser().clickThrough((await browser.submit(page)).leftFor ?? ""));
  return browser.submit(page);
}
