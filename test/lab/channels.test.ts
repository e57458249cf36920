import { expect, test } from "vitest";
import { approving, Chat, repliesOf } from "../conversations/support.ts";
import { inSession, mcpUrlOf, toolCall } from "../mcp/support.ts";
import { approvalOf, type RawUser } from "../support/raw-agent.ts";
import { AgentBrowser, askEndpoint, referenceIn } from "../website/support.ts";
import { customer, firstOrder, labInProcess, ONE_GYOZA, propose, quantityOf, shareCopy } from "./support.ts";

// Each channel asks for one more gyoza, and gives the operation with the means to send its approval.

async function throughOpenApi(user: RawUser) {
  const { operation, approve } = await propose(user);
  return { operation, approve: () => approve() };
}

async function throughMcp(signedIn: RawUser) {
  const input = { order_id: (await firstOrder(signedIn)).id, ...ONE_GYOZA };
  // 7: an MCP server takes only a token that was issued for it.
  const user = await signedIn.agent.visit(signedIn.company.issuer.issuer);
  shareCopy(signedIn, user.browser);
  await user.token({ ...(await user.authorize()), resource: mcpUrlOf(user) });
  const { operation } = (await inSession(user, toolCall("change_order", input))).result.structuredContent;
  const meta = { "personalagentprotocol.org/approval": approving(operation).extensions.operations.approval };
  return { operation, approve: () => inSession(user, toolCall("change_order", input, meta)) };
}

async function throughConversation(user: RawUser) {
  const chat = new Chat(user);
  await chat.send("Add a side of gyoza to my order");
  const operations = repliesOf(await chat.settled()).map(({ extensions }) => extensions?.operations?.operation);
  const operation = operations.find(Boolean);
  return { operation, approve: () => chat.ask(approving(operation)) };
}

async function throughWebsite(user: RawUser) {
  const browser = new AgentBrowser(user);
  const waiting = await browser.submit(await browser.join(), { add: "gyoza", quantity: "1" });
  const { ref } = referenceIn(waiting);
  const { operation } = (await askEndpoint(user, ref)).body;
  async function approve() {
    await askEndpoint(user, ref, { headers: approvalOf(operation) });
    await browser.submit(waiting);
  }
  return { operation, approve };
}

test("the same change is made through each of the four channels, on the same terms and once each", async () => {
  const user = await customer((await labInProcess()).store);
  const gyoza = async () => quantityOf(await firstOrder(user), "gyoza");

  for (const [before, ask] of [throughOpenApi, throughMcp, throughConversation, throughWebsite].entries()) {
    const { operation, approve } = await ask(user);
    expect(operation.terms, ask.name).toMatchObject({ ...ONE_GYOZA, remove: [], price_difference: { amount: 625 } });
    expect(await gyoza(), `${ask.name}, before the approval`).toBe(before);
    await approve();
    expect(await gyoza(), `${ask.name}, after the approval`).toBe(before + 1);
    await approve();
    expect(await gyoza(), `${ask.name}, after a repeated approval`).toBe(before + 1);
  }
});
