import { expect, test } from "vitest";
import { approving, listen, openDesk } from "./support.ts";

test("a customer talks, signs in, approves a change and watches it happen, over real HTTP", async () => {
  const { shop, user, chat } = await openDesk(undefined, { http: true });
  expect((await chat.ask("Hello")).text).toBe("Re: Hello");
  await user.signIn();
  const operation = await chat.propose();
  expect(shop.ledger).toEqual([]);

  const stream = await listen(chat, `?cursor=${(await chat.settled()).cursor}`);
  await stream.until("working false");
  expect((await chat.ask(approving(operation))).data).toMatchObject({ status: "performed" });
  await expect.poll(() => stream.outline().at(-2)).toMatch(/^Done/);
  expect(shop.ledger).toMatchObject([{ action: "change_order", account: "alice" }]);
});
