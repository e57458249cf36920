/* A program that deletion.test.ts runs beside a copy of src. It prints what happened, as JSON. */
import { action } from "papaver/company";
import { createRig } from "papaver/testing";

const performed: string[] = [];
const cancel = action({
  name: "cancel",
  description: "Cancel the next delivery.",
  http: "POST /cancellations",
  scopes: ["orders"],
  propose: () => ({ terms: { fee: 0 } }),
  run: ({ account }) => ({ count: performed.push(account) }),
});
const rig = createRig({
  company: {
    scopes: { orders: { description: "Change your orders", changes: "reversible", personalData: true } },
    actions: [cancel],
    conversations: { description: "Orders", agent: (turn) => turn.say("Hello") },
  },
});

const shop = await rig.connect({ account: "alice" });
const approved = await shop.callAndApprove("cancel");
const reply = await shop.conversation().send("Hi");
await shop.signOut();
const signedOut = await shop.call("cancel");
const refusal = await rig.agent
  .user("alice")
  .connect(rig.domain, { version: "0.4" })
  .catch((error) => error.code);
await rig.close();

console.log(JSON.stringify({ version: shop.company.version, approved, performed, reply, signedOut, refusal }));
