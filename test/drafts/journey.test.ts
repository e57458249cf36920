import type { Connection } from "papaver/agent";
import type { Turn } from "papaver/company";
import { expect, test } from "vitest";
import { messagesIn, ok } from "../agent/conversation-mock.ts";
import { having, openAppAndShop } from "../support/app.ts";

const USER = { approver: "user" } as const;

/** What a Session's requests look like in each version. */
const ON_THE_WIRE = [
  { version: "1.0", header: "1.0", base: "/poppy/", approver: true },
  { version: "0.4", header: "0.4", base: "/poppy/v0.4/", approver: true },
  { version: "0.3", header: null, base: "/poppy/v0.3/", approver: false },
] as const;

async function clerk(turn: Turn) {
  if (turn.message?.text === "Sunday") await turn.call("change_order", { order_id: "o1", slot_id: "sunday" });
  else await turn.say("Hello");
}

/** The calling code, which knows of no version. */
async function journey(shop: Connection, signIn: (shop: Connection) => Promise<void>) {
  expect(await shop.call("menu")).toMatchObject({ status: "done", result: { items: [{ id: "gyoza" }] } });
  having("needs_sign_in", await shop.call("my_orders"));
  await signIn(shop);
  expect(await shop.call("my_orders")).toMatchObject({ result: { orders: [{ slot_id: "friday" }] } });

  const { pending } = having("needs_approval", await shop.call("change_order", { order_id: "o1", slot_id: "monday" }));
  expect(pending.terms).toMatchObject({ from: "friday", to: "monday" });
  expect(await shop.approve(pending.id, USER)).toEqual({ status: "done", result: { id: "o1", slot_id: "monday" } });

  const chat = shop.conversation();
  expect(messagesIn(ok(await chat.send("Hi")).events)).toMatchObject([{ text: "Hello" }]);
  const [proposal] = messagesIn(ok(await chat.send("Sunday")).events);
  expect(await shop.approve(proposal?.pending?.id ?? "", USER)).toMatchObject({ result: { slot_id: "sunday" } });

  await shop.signOut();
  expect(await shop.call("my_orders")).toMatchObject({ status: "needs_sign_in", signedOut: true });
}

test.each(ON_THE_WIRE)("one journey runs at a Company that offers only $version", async (expected) => {
  const { shop, connection, signIn } = await openAppAndShop(
    {},
    { versions: [expected.version], conversations: { description: "Orders", agent: clerk } },
  );
  const seen: Request[] = [];
  const { company } = shop;
  shop.company = {
    ...company,
    fetch(request, info) {
      if (request.headers.has("poppy-session")) seen.push(request);
      return company.fetch(request, info);
    },
  };

  await journey(connection, signIn);

  expect(connection.company.version).toBe(expected.version);
  expect(shop.ledger).toMatchObject([{ terms: { to: "monday" } }, { terms: { to: "sunday" } }]);
  expect(new Set(seen.map(({ headers }) => headers.get("poppy-version")))).toEqual(new Set([expected.header]));
  const resources = seen.map(({ url }) => /^.*?(?:api|conversations)\b/.exec(new URL(url).pathname)?.[0]);
  expect(new Set(resources)).toEqual(new Set([`${expected.base}api`, `${expected.base}conversations`]));
  const approvals = seen.flatMap(({ headers }) => headers.get("poppy-approval") ?? []);
  expect(approvals.map((approval) => approval.includes("approver"))).toEqual([expected.approver]);
});
