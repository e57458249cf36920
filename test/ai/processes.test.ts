import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { action } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { openApp } from "../support/app.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { serve } from "../support/server.ts";
import { openShop, SECRET } from "../support/shop.ts";

const HOUR = 3600;

/** Every store has the same name, the same tool, and an order `o1` in each account. */
async function openStore(store: string, changes: string[], termsHours?: number) {
  const changeOrder = action({
    name: "change_order",
    description: "Move a delivery.",
    http: "PATCH /orders/{order_id}",
    scopes: ["orders:write"],
    input: z.object({ order_id: z.string(), slot_id: z.string() }),
    propose: ({ input }) => ({
      terms: input,
      expiresAt: termsHours ? new Date(now() + termsHours * HOUR * 1000) : undefined,
    }),
    run({ account, operation: { terms } }) {
      changes.push(`${store} ${account} ${terms.order_id} ${terms.slot_id}`);
      return terms;
    },
  });
  const shop = await openShop({ actions: [changeOrder] });
  const now: () => number = shop.clock;
  return { shop, domain: new URL(shop.origin).host };
}

test("a chat serves two Users at two Companies with the same tools, and another process approves six hours later", async () => {
  const changes: string[] = [];
  const patient = await openStore("patient", changes, 24);
  const hasty = await openStore("hasty", changes);
  const stores = [patient, hasty];

  // This process only serves the Agent's identity and its sign-in callback.
  const folder = mkdtempSync(join(tmpdir(), "papaver-ai-"));
  const database = join(folder, "agent.db");
  const storage = sqlite(database);
  const server = await serve("chat");
  onTestFinished(async () => {
    await Promise.all([server.close(), storage.close()]);
    rmSync(folder, { recursive: true });
  });
  const app = openApp({ origin: server.origin, storage, clock: patient.shop.clock });
  server.handler = app.agent.fetch;
  for (const user of ["ada", "bob"]) {
    for (const { domain } of stores) {
      const { url } = await (await app.agent.user(user).connect(domain)).signIn({ scopes: ["orders:write"] });
      const browser = new RawBrowser();
      browser.cookies.set("customer", user);
      await app.comeBack(await browser.clickThrough(await app.follow(url, user)), user);
    }
  }

  async function inNewProcess(...jobs: object[]) {
    const settings = JSON.stringify({
      database,
      origin: server.origin,
      secret: SECRET,
      now: patient.shop.clock(),
      jobs,
    });
    const script = join(import.meta.dirname, "chat-process.ts");
    const flags = ["--conditions=papaver-source", "--no-warnings"];
    return JSON.parse((await promisify(execFile)(process.execPath, [...flags, script, settings])).stdout);
  }
  const moving = (user: string) => ({
    user,
    wishes: stores.map(({ domain }, index) => [
      domain,
      "change_order",
      { order_id: "o1", slot_id: `${user}-${index}` },
    ]),
  });

  const [ada, bob] = await inNewProcess(moving("ada"), moving("bob"));
  expect(ada.names).toHaveLength(2);
  for (const { needs } of [ada, bob]) {
    expect(needs).toMatchObject(stores.map(({ domain }) => ({ status: "needs_approval", company: { domain } })));
  }
  expect(changes).toEqual([]);
  for (const { shop } of stores) shop.advance(6 * HOUR);

  const adaApproves = { user: "ada", approve: ada.needs[0].pending, messages: ada.messages };
  const [stolen, held, repeated, expired] = await inNewProcess(
    { user: "bob", approve: ada.needs[0].pending },
    adaApproves,
    adaApproves,
    { user: "bob", approve: bob.needs[1].pending, messages: bob.messages },
  );
  expect(stolen.outcome).toBe("unknown_approval");
  expect(held.names.toSorted()).toEqual(ada.names.toSorted());
  const done = {
    company: patient.domain,
    status: "done",
    company_data: { result: { order_id: "o1", slot_id: "ada-0" } },
  };
  expect([held.seen.at(-1), repeated.seen.at(-1)]).toEqual([done, done]);
  // Terms of 15 minutes are over, so the yes changes nothing, and Bob is shown new ones.
  expect(expired.outcome).toMatchObject({ status: "needs_approval", previous: bob.needs[1].pending });
  expect(expired.seen.at(-1)).toMatchObject({ status: "needs_approval", note: expect.stringContaining("expired") });
  expect(changes).toEqual(["patient ada o1 ada-0"]);

  const bobApproves = { user: "bob", approve: expired.outcome.pending, messages: expired.messages };
  const [[first], [second]] = await Promise.all([inNewProcess(bobApproves), inNewProcess(bobApproves)]);
  expect([first.seen.at(-1).status, second.seen.at(-1).status]).toEqual(["done", "done"]);
  expect(changes).toEqual(["patient ada o1 ada-0", "hasty bob o1 bob-1"]);
});
