import type { Connection } from "papaver/agent";
import type { Turn } from "papaver/company";
import { expect, test } from "vitest";
import { messagesIn, ok } from "../agent/conversation-mock.ts";
import { having, openAppAndShop } from "../support/app.ts";

const USER = { approver: "user" } as const;
const OWN_SCOPES = ["orders:read", "orders:write"];
const BROAD_SCOPES = ["poppy:read", "poppy:write"];

/** What a Session's requests look like in each version. */
const ON_THE_WIRE = [
  { version: "1.0", header: "1.0", base: "/poppy/", session: "JWT", scopes: OWN_SCOPES, approval: "approver" },
  { version: "0.4", header: "0.4", base: "/poppy/v0.4/", session: "JWT", scopes: OWN_SCOPES, approval: "approver" },
  { version: "0.3", header: null, base: "/poppy/v0.3/", session: "JWT", scopes: OWN_SCOPES, approval: "bare" },
  { version: "0.2", header: null, base: "/poppy/v0.2/", session: "issuer", scopes: BROAD_SCOPES, approval: "confirm" },
  { version: "0.1", header: null, base: "/poppy/v0.1/", session: "token", scopes: BROAD_SCOPES, approval: "confirm" },
] as const;

async function clerk(turn: Turn) {
  if (turn.message?.text === "Sunday") await turn.call("change_order", { order_id: "o1", slot_id: "sunday" });
  else await turn.say("Hello");
}

/** The calling code, which knows of no version. It gives the scopes that it was told to ask for. */
async function journey(shop: Connection, signIn: (scopes: string[]) => Promise<void>) {
  const move = { order_id: "o1", slot_id: "monday" };
  expect(await shop.call("menu")).toMatchObject({ status: "done", result: { items: [{ id: "gyoza" }] } });
  const refusals = [await shop.call("my_orders"), await shop.call("change_order", move)];
  const scopes = [...new Set(refusals.flatMap((refusal) => having("needs_sign_in", refusal).scopes))];
  await signIn(scopes);
  expect(await shop.call("my_orders")).toMatchObject({ result: { orders: [{ slot_id: "friday" }] } });

  const { pending } = having("needs_approval", await shop.call("change_order", move));
  expect(pending.terms).toMatchObject({ from: "friday", to: "monday" });
  expect(await shop.approve(pending.id, USER)).toEqual({ status: "done", result: { id: "o1", slot_id: "monday" } });

  const chat = shop.conversation();
  expect(messagesIn(ok(await chat.send("Hi")).events)).toMatchObject([{ text: "Hello" }]);
  const [proposal] = messagesIn(ok(await chat.send("Sunday")).events);
  expect(await shop.approve(proposal?.pending?.id ?? "", USER)).toMatchObject({ result: { slot_id: "sunday" } });

  await shop.signOut();
  expect(await shop.call("my_orders")).toMatchObject({ status: "needs_sign_in", signedOut: true });
  return scopes;
}

/** How a request names its Session: by a JWT, or by a token, whose grant is addressed to the issuer or its endpoint. */
async function sessionFormOf(request: Request) {
  if (request.headers.has("poppy-session")) return ["JWT"];
  const assertion = new URLSearchParams(await request.clone().text()).get("assertion");
  if (!assertion) return [];
  const { aud } = JSON.parse(Buffer.from(assertion.split(".")[1] ?? "", "base64url").toString());
  return [aud === request.url ? "token" : aud === new URL(request.url).origin ? "issuer" : aud];
}

function approvalFormOf({ url, headers }: Request) {
  const approval = headers.get("poppy-approval");
  if (approval) return [approval.includes("approver") ? "approver" : "bare"];
  return url.endsWith("/confirm") ? ["confirm"] : [];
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
      seen.push(request.clone());
      return company.fetch(request, info);
    },
  };

  expect(await journey(connection, (scopes) => signIn(connection, { scopes }))).toEqual(expected.scopes);

  expect(connection.company.version).toBe(expected.version);
  expect(shop.ledger).toMatchObject([{ terms: { to: "monday" } }, { terms: { to: "sunday" } }]);
  const resourceOf = ({ url }: Request) => /^\/poppy.*?\/(?:api|conversations)\b/.exec(new URL(url).pathname)?.[0];
  const calls = seen.filter(resourceOf);
  expect(new Set(calls.map(resourceOf))).toEqual(new Set([`${expected.base}api`, `${expected.base}conversations`]));
  expect(new Set(calls.map(({ headers }) => headers.get("poppy-version")))).toEqual(new Set([expected.header]));
  expect(new Set((await Promise.all(seen.map(sessionFormOf))).flat())).toEqual(new Set([expected.session]));
  expect(new Set(seen.flatMap(approvalFormOf))).toEqual(new Set([expected.approval]));
});
