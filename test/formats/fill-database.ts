import assert from "node:assert/strict";
import { inspect } from "node:util";
import type { Connection, Storage } from "papaver/agent";
import { hash, random } from "../support/raw-agent.ts";
import type { RawBrowser } from "../support/raw-browser.ts";
import { leaveMidway } from "./fill-midway.ts";
import { join } from "./joining.ts";
import {
  askIssuer,
  BY_USER,
  clickOn,
  idOf,
  openWorld,
  publishedKeys,
  SCOPES,
  SHOP,
  signIn,
  type World,
} from "./world.ts";

/** Uses the product until each table has a row. Gives what is held outside the database, and what the API then said. */
export async function fillDatabase(storage: Storage) {
  const world = openWorld(storage);
  const { company, agent } = world;
  const browser = world.browser();
  const ada = await signIn(world, browser, "ada", SCOPES);
  const inDraft = await signIn(world, browser, "cleo", ["poppy:read"], { version: "0.2" });
  const asTravel = await world.connect("ada", { as: "travel" });
  const bob = await world.connect("bob");

  const held = {
    calls: await pay(world, ada),
    ...(await talk(ada)),
    callers: [await ada.call("whoami"), await inDraft.call("whoami"), await asTravel.call("whoami")],
    signIn: await bob.signIn({ scopes: SCOPES, type: "device" }),
    mcpClient: await signInMcpClient(world, browser),
    loginCookies: [...browser.cookies],
    joinedCookies: (await join(world, bob)).cookies,
  };
  // Only a draft's report comes with an account.
  for (const connection of [ada, inDraft]) {
    assert.equal((await connection.sendFeedback({ task: "Gift wrap", description: "Wrap an order." })).status, "sent");
  }
  await company.admin.block("spam.example", "Sends spam.");
  await agent.rotateKeys();
  await company.maintain();
  const midway = await leaveMidway(world, browser, inDraft);
  const said = {
    keys: await publishedKeys(world),
    ledger: await ada.ledger(),
    instructions: await ada.instructions(),
    pendingApprovals: await ada.pendingApprovals(),
    grants: await company.admin.grants(),
  };
  await world.close(0);
  const unexpected = world.faults.filter((fault) => !/till went dark/.test(inspect(fault)));
  assert.deepEqual(unexpected, []);
  return { madeAt: Date.now(), ...held, midway, ...said };
}

async function pay(world: World, ada: Connection) {
  const propose = async (tool: string, amount: number) => idOf(await ada.call(tool, { amount }));
  const calls = {
    pending: await propose("pay_pending", 1),
    settled: await propose("pay_settled", 2),
    unheard: await propose("pay_unheard", 3),
    unknown: await propose("pay_unknown", 4),
  };
  assert.equal((await ada.approve(calls.settled, BY_USER)).status, "done");
  assert(await ada.reject(await propose("pay_rejected", 5)));
  const conditions = [{ path: "/amount", atMost: 10 }];
  await ada.instruct({ tool: "pay_standing", words: "Up to 15.", conditions, budget: { path: "/amount", total: 15 } });
  assert.equal((await ada.call("pay_standing", { amount: 6 })).status, "done");
  world.isTroubled = true;
  for (const id of [calls.unheard, calls.unknown]) assert.equal((await ada.approve(id, BY_USER)).status, "unknown");
  return calls;
}

async function talk(ada: Connection) {
  const [chat, offer] = [ada.conversation(), ada.conversation()];
  const first = { text: "Grüße 🌺\u0000", context: { locale: "de-CH" } };
  assert.equal((await chat.send(first, { requestId: "first" })).status, "ok");
  const offered = await offer.send("Pay.");
  assert(offered.status === "ok");
  const [offerId] = offered.events.flatMap((event) => (event.type === "message" && event.message.pending?.id) || []);
  assert(offerId);
  return { conversation: { id: chat.id, first }, offerId };
}

/** Its `client_id` is signed and not stored, and it holds its own refresh token, which has replaced another. */
async function signInMcpClient(world: World, browser: RawBrowser) {
  const [redirect_uri, code_verifier] = ["https://client.example/", random()];
  const { client_id } = await askIssuer(world, "registration", { redirect_uris: [redirect_uri], client_name: "App" });
  const metadata = await (await world.fetch(`${SHOP}/.well-known/oauth-authorization-server`)).json();
  const { apis } = await (await world.fetch(`${SHOP}/.well-known/poppy.json`)).json();
  const resource = apis.find(({ type }: { type: string }) => type === "mcp").url;
  const query = new URLSearchParams({
    ...{ client_id, redirect_uri, resource, response_type: "code", scope: "orders:read", state: "state" },
    ...{ code_challenge: hash(code_verifier), code_challenge_method: "S256" },
  });
  const back = await clickOn(browser, `${metadata.authorization_endpoint}?${query}`, "https://client.example");
  const code = back.searchParams.get("code") ?? "";
  const form = { grant_type: "authorization_code", client_id, code, code_verifier, redirect_uri, resource };
  const { refresh_token: replaced } = await askIssuer(world, "token", new URLSearchParams(form));
  const refreshing = { grant_type: "refresh_token", client_id, refresh_token: replaced, resource };
  const { refresh_token } = await askIssuer(world, "token", new URLSearchParams(refreshing));
  assert(refresh_token);
  return { client_id, refresh_token, resource, replaced };
}
