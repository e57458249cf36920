/* What an upgrade finds half done, or ended but remembered. */
import assert from "node:assert/strict";
import type { Connection } from "papaver/agent";
import type { RawBrowser } from "../support/raw-browser.ts";
import { join } from "./joining.ts";
import { BY_USER, FEE, idOf, payOnSite, SCOPES, SHOP, signIn, type World } from "./world.ts";

/** The world must be troubled. Nothing may drain its conversations afterwards. */
export async function leaveMidway(world: World, browser: RawBrowser, inDraft: Connection) {
  const dora = await signIn(world, browser, "dora", SCOPES);
  return {
    ...(await leaveSignIns(world, browser)),
    ...(await leaveOperations(world, dora)),
    ...(await leaveConversations(world, dora, inDraft)),
    // The last of each, so that their times still pass when the sample is opened.
    usedRequests: [...world.lastSigned.values()],
  };
}

async function leaveSignIns(world: World, browser: RawBrowser) {
  const { company, agent } = world;
  const newestGrant = async (user: string) => {
    const before = (await company.admin.grants()).map(({ id }) => id);
    const connection = await signIn(world, browser, user, SCOPES);
    return { connection, id: (await company.admin.grants()).find(({ id }) => !before.includes(id))?.id };
  };
  const [disconnected, unheard] = [await newestGrant("eve"), await newestGrant("finn")];
  assert.equal(await company.admin.revoke({ id: disconnected.id }), 1);
  await assert.rejects(unheard.connection.signOut());
  await agent.maintain();
  return { unrevokedGrantId: unheard.id, directSignIn: await (await world.connect("gus")).signIn({ scopes: SCOPES }) };
}

async function leaveOperations(world: World, dora: Connection) {
  world.isTroubled = false;
  const refused = idOf(await dora.call("pay_unheard", { amount: FEE.refused }));
  world.isTroubled = true;
  assert.equal((await dora.approve(refused, BY_USER)).status, "unknown");
  const declined = idOf(await dora.call("pay_settled", { amount: FEE.declined }));
  assert.equal((await dora.approve(declined, BY_USER)).status, "declined");
  const confirmation = await dora.call("pay_confirmed", { amount: 7 });
  assert(confirmation.status === "needs_confirmation", JSON.stringify(confirmation));
  const inSession = idOf(await (await world.connect("hal", { version: "0.2" })).call("pay_guest", { amount: 8 }));

  const guest = await world.connect("ida");
  const tab = await join(world, guest);
  const waiting = await payOnSite(world, tab.cookies);
  assert(waiting.status === "answered");
  tab.see(`${SHOP}/pay`, waiting.response);
  const onSite = idOf(await tab.browser.check());
  // It is recorded, and waits for the browser to repeat its request.
  assert.equal((await guest.approve(onSite, BY_USER)).status, "unknown");
  return { refused, declined, inSession, onSite, confirmationUrl: confirmation.url, approvedCookies: tab.cookies };
}

async function leaveConversations(world: World, dora: Connection, inDraft: Connection) {
  const [handedOff, stalled] = [dora.conversation(), dora.conversation()];
  assert.equal((await handedOff.send("Hello.")).status, "ok");
  assert.equal((await handedOff.handOff()).status, "ok");
  const parent = dora.conversation();
  assert.equal((await parent.send("Hello.")).status, "ok");
  const direct = await parent.openDirect("It is me.");
  assert(direct.status === "ok", JSON.stringify(direct));
  const draftAnswer = await inDraft.conversation().send("In a draft.", { requestId: "draft" });
  assert(draftAnswer.status === "ok");

  assert.equal((await stalled.send("Stall.", { waitSeconds: 0 })).status, "ok");
  await world.stalling.promise;
  return {
    handedOffId: handedOff.id,
    directId: direct.conversationId,
    draftConversationId: draftAnswer.conversationId,
    stalledId: stalled.id,
  };
}
