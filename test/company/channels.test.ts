import { expect, test } from "vitest";
import { approving, CHANGE, Chat, echo, ofType } from "../conversations/support.ts";
import { inSession, mcpUrlOf, toolCall } from "../mcp/support.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { approveWaiting, visitSite } from "../website/support.ts";

const PIPELINE = ["scope", "proposal", "approval", "outcome", "call"];

type Visit = Awaited<ReturnType<typeof visitSite>>;

/** `refusal` gives the words that turn the change down, and `perform` proposes and approves it. */
const CHANNELS = {
  OpenAPI: ({ user }: Visit) => {
    const send = (headers = {}) => user.call("PATCH /orders/o1", { json: { slot_id: CHANGE.slot_id }, headers });
    return {
      refusal: async () => (await send()).headers.get("www-authenticate"),
      perform: async () => send(approvalOf((await send()).body.operation)),
    };
  },
  MCP: ({ user }: Visit) => {
    const send = (meta?: object) => inSession(user, toolCall("change_order", CHANGE, meta));
    return {
      refusal: async () => (await send()).challenge,
      async perform() {
        const { operation } = (await send()).result.structuredContent;
        await send({ "personalagentprotocol.org/approval": approving(operation).extensions.operations.approval });
      },
    };
  },
  conversation: ({ user }: Visit) => {
    const chat = new Chat(user);
    return {
      async refusal() {
        await chat.send({ data: { call: "change_order", input: CHANGE } });
        return JSON.stringify(ofType(await chat.settled(), "authorization"));
      },
      perform: async () => chat.ask(approving(await chat.propose())),
    };
  },
  website: ({ user, browser }: Visit) => {
    const send = () => browser.join().then(() => browser.move(CHANGE.slot_id));
    return {
      refusal: async () => (await send()).html,
      async perform() {
        const waiting = await send();
        await approveWaiting(user, waiting);
        await browser.submit(waiting);
      },
    };
  },
};

test.each(Object.entries(CHANNELS))("%s applies the same scopes, terms and trace", async (name, open) => {
  const visit = await visitSite({}, { conversations: { description: "Orders.", agent: echo } });
  const { shop, user } = visit;
  const resource = name === "MCP" ? mcpUrlOf(user) : undefined;
  const signIn = async (scope: string) =>
    user.token({ ...(await user.authorize({ scope: `${scope} poppy:browser-sign-in` })), resource });
  const channel = open(visit);

  await signIn("orders:read");
  expect(await channel.refusal()).toContain("orders:write");
  expect(shop.ledger).toEqual([]);

  await signIn("orders:write");
  await channel.perform();
  const terms = { order_id: "o1", from: "friday", to: "monday", fee: 200 };
  expect(shop.ledger).toEqual([{ action: "change_order", account: "alice", operationId: expect.any(String), terms }]);
  const steps = new Set(shop.events.filter(({ step }) => PIPELINE.includes(step)).map(({ step }) => step));
  expect([...steps]).toEqual(PIPELINE);
});
