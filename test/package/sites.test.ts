import { createAgent } from "papaver/agent";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { serve } from "../support/server.ts";
import { SECRET } from "../support/shop.ts";
import { installCopy, type Project } from "./project.ts";
import { startCompany } from "./servers.ts";

async function connect(domain: string) {
  const server = await serve("agent", (request) => agent.fetch(request));
  onTestFinished(() => server.close());
  const options = { origin: server.origin, name: "Shopper", secret: SECRET, storage: sqlite(":memory:") };
  const agent = createAgent({ ...options, currentUser: () => "me" });
  return agent.user("me").connect(domain);
}

/** Signs in through the site's own login, and approves a change. The site's own page counts the effects. */
async function expectOneChange(domain: string) {
  const shop = await connect(domain);
  const browser = new RawBrowser();
  const orders = async () => (await browser.open(`http://${domain}/`)).html;
  const change = () => shop.call("change_order", { order_id: "o1", slot_id: "saturday" });
  expect(await change()).toMatchObject({ status: "needs_sign_in", scopes: ["orders:write"] });

  const { url } = await shop.signIn({ scopes: ["orders:write"] });
  // By way of the Agent's own page, if the Company takes pushed requests.
  const first = await browser.open(url);
  const login = first.leftFor ? await browser.open(first.leftFor) : first;
  expect(login.url.pathname).toBe("/login");
  expect(login.html).toMatch(/The Agent at <b>agent\.localhost/);
  await browser.open(await browser.clickThrough(login.url));

  const { pending } = await change();
  expect(pending.summary).toBe("Deliver order o1 on saturday, at no extra cost.");
  expect(await orders()).toContain("Order o1 comes on friday. Changes: 0");

  const approve = () => shop.approve(pending.id, { approver: "user" });
  const done = { status: "done", result: { order_id: "o1", slot_id: "saturday" } };
  expect(await approve()).toMatchObject(done);
  expect(await approve()).toMatchObject(done);
  expect(await orders()).toContain("Order o1 comes on saturday. Changes: 1");
}

async function expectSoundCompany(site: Project) {
  const domain = `localhost:${await startCompany(site, () => ["npm", "start"], { PAPAVER_SECRET: SECRET })}`;
  await expectOneChange(domain);
  const { stdout } = await site.run(["npx", "--no", "papaver", "check", domain, "--sign-in", "auto", "--json"]);
  const { findings, checks } = JSON.parse(stdout);
  expect(findings).toEqual([]);
  expect(checks).toContainEqual(expect.objectContaining({ id: "revocation.accepted", status: "pass" }));
}

test("the Next.js example builds without its secret, makes an approved change once, and passes the checker", async () => {
  const site = await installCopy("examples/next", { NEXT_TELEMETRY_DISABLED: "1" });
  await site.run(["npm", "run", "build"]);
  await expectSoundCompany(site);
});

test("the Express example type-checks, makes an approved change once, and passes the checker", async () => {
  const site = await installCopy("examples/express");
  await site.run(["npm", "run", "typecheck"]);
  await expectSoundCompany(site);
});
