import { expect, test } from "vitest";
import { times } from "../company/expectations.ts";
import { describeEachDatabase } from "../support/databases.ts";
import { approving, echo, messagesOf, openDesk, repliesOf } from "./support.ts";

describeEachDatabase((create) => {
  test("two replicas answer racing messages in the order of the log, and racing approvals once", async () => {
    const open = await create();
    const { shop, chat } = await openDesk(echo, { storage: open() });
    const replicas = [shop.company, shop.replica({ storage: open() })];
    let count = 0;
    shop.company = { ...shop.company, fetch: (request) => replicas[count++ % 2]?.fetch(request) ?? Promise.reject() };
    const operation = await chat.propose("reserve_table", { guests: 2 });
    await times(8, (n) => chat.send(n % 2 ? approving(operation) : `Number ${n}`));

    const page = await chat.settled();
    const asked = messagesOf(page).filter(({ role, text }) => role === "user" && text);
    const replies = repliesOf(page).slice(1);
    expect(asked).toHaveLength(4);
    expect(replies.filter(({ data }) => !data)).toMatchObject(asked.map(({ text }) => ({ text: `Re: ${text}` })));
    expect(replies.filter(({ data }) => data)).toMatchObject([{ data: { status: "performed" } }]);
    expect(shop.ledger).toHaveLength(1);
  });
});
