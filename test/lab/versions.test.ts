import { expect, onTestFinished, test } from "vitest";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { having, openApp } from "../support/app.ts";
import { startRawAgent } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch, serve } from "../support/server.ts";
import { labInProcess, ONE_GYOZA } from "./support.ts";

const documentAt = async (url: string) => Object(await (await localFetch(url)).json());
const draftOrigin = (store: string, version = "0.3") => store.replace("noodles.", `noodles-v0${version.at(-1)}.`);

test("each domain of the noodle bar has its own version as the well-known one, and points to the others", async () => {
  const { store } = await labInProcess();
  for (const version of ["1.0", "0.3", "0.2", "0.1"]) {
    const origin = version === "1.0" ? store : draftOrigin(store, version);
    const others = ["0.1", "0.2", "0.3", "0.4", "1.0"].filter((other) => other !== version);
    const same = { organization: { domain: new URL(origin).host }, auth: { issuer: store } };
    const wellKnown = await documentAt(`${origin}/.well-known/poppy.json`);
    expect(wellKnown).toMatchObject({ ...same, protocol_version: version });
    expect(Object.keys(wellKnown.supported_versions).sort()).toEqual(others);
    for (const other of others) {
      expect(await documentAt(wellKnown.supported_versions[other])).toMatchObject({ ...same, protocol_version: other });
    }
  }
});

test("a browser at a draft's domain is sent to the store", async () => {
  const { store } = await labInProcess();
  const { status, headers } = await localFetch(`${draftOrigin(store)}//x.test/for-agents?a=b`, { redirect: "manual" });
  expect([status, headers.get("location")]).toEqual([308, `${store}//x.test/for-agents?a=b`]);
});

test.each(["0.2", "0.1"])("an Agent of %s signs in at its domain and reads the orders", async (version) => {
  const { store } = await labInProcess();
  const agent = await startRawAgent();
  onTestFinished(agent.close);
  const user = await startDraftSession(agent, draftOrigin(store, version), version);
  expect(user.company.issuer.poppy_domains).toContain(user.company.poppy.organization.domain);
  expect((await user.signIn()).scope).toBe("poppy:read poppy:write");
  expect((await user.call("GET /orders")).body.orders).not.toEqual([]);
});

/** The Agent is one client to each group, and so has one sign-in for it. */
const GROUPS = [
  { versions: ["1.0", "0.4", "0.3"], draft: "0.3", scopes: ["orders:read", "orders:write"] },
  { versions: ["0.2", "0.1"], draft: "0.1", scopes: ["poppy:read", "poppy:write"] },
];

test.each(GROUPS)("one sign-in serves $versions at either domain, and each changes the order once", async (group) => {
  const { store } = await labInProcess();
  const server = await serve("helper");
  onTestFinished(server.close);
  const app = openApp({ origin: server.origin });
  server.handler = app.agent.fetch;
  const ada = app.agent.user("ada");
  const { url } = await (await ada.connect(store, { version: group.versions[0] })).signIn({ scopes: group.scopes });
  await app.comeBack(await new RawBrowser().clickThrough(await app.follow(url)));

  let quantity = 0;
  for (const origin of [store, draftOrigin(store, group.draft)]) {
    for (const version of group.versions) {
      const shop = await ada.connect(origin, { version });
      expect(shop.company.version).toBe(version);
      const [order] = Object(having("done", await shop.call("my_orders")).result).orders;
      const asked = await shop.call("change_order", { order_id: order.id, ...ONE_GYOZA });
      const done = await shop.approve(having("needs_approval", asked).pending.id, { approver: "user" });
      expect(Object(having("done", done).result).items).toContainEqual(
        expect.objectContaining({ item_id: "gyoza", quantity: ++quantity }),
      );
    }
  }
});
