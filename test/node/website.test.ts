import type { IncomingMessage } from "node:http";
import express from "express";
import { handler, website } from "papaver/node";
import { expect, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { AgentBrowser, approveWaiting } from "../website/support.ts";
import { mountShop } from "./support.ts";

function mountSite() {
  const account = (req: unknown) => /customer=(\w+)/.exec((req as IncomingMessage).headers.cookie ?? "")?.[1];
  return mountShop(
    (company) => {
      const site = website(company);
      return express()
        .use(handler(company))
        .all("/", async (req, res) => {
          const visitor = await site.identify(req, res, { scopes: req.query.orders ? ["orders:read"] : [] });
          if (visitor) res.json(visitor);
        })
        .post("/do/change_order", express.urlencoded(), async (req, res) => {
          const acted = await site.act(req, res, "change_order", req.body, { fields: Object.entries(req.body) });
          if (acted) res.json(acted);
        })
        .post("/logout", (req, res) => site.signOut(req).then(() => res.end()));
    },
    { website: { logout: () => [] }, signIn: { account, loginUrl: () => "/login" } },
  );
}

test("an Express site serves a joined browser, whose form changes an order once it is approved", async () => {
  const { shop, user } = await mountSite();
  user.browser.cookies.set("customer", "alice");
  await user.signIn({ scope: "orders:write poppy:browser-sign-in" });
  const browser = new AgentBrowser(user);
  await browser.join();
  expect(await browser.visitor()).toMatchObject({ account: "alice", hasOwnLogin: false });
  expect(await browser.open(`${shop.origin}/?orders=1`)).toMatchObject({
    status: 403,
    html: expect.stringContaining("orders:read"),
  });

  const waiting = await browser.move();
  expect([waiting.status, shop.ledger]).toEqual([403, []]);
  await approveWaiting(user, waiting);
  expect(JSON.parse((await browser.submit(waiting)).html)).toMatchObject({ status: "done" });
  expect(shop.ledger).toMatchObject([{ account: "alice", terms: { to: "saturday" } }]);

  await browser.post("/logout", {});
  expect((await browser.visitor()).account).toBeUndefined();
});

test("the site's own login is read from Node's request, and a method that has no web request is refused", async () => {
  const { site } = await mountSite();
  const browser = new RawBrowser();
  browser.cookies.set("customer", "bob");
  expect(JSON.parse((await browser.open(site.origin)).html)).toMatchObject({ account: "bob", hasOwnLogin: true });
  expect(await site.raw("TRACE / HTTP/1.1", "Host: a")).toMatch("HTTP/1.1 501 ");
});
