/* Requests in the shapes of the texts' own examples, with our values. */
import { expect, test } from "vitest";
import { Chat, messagesOf, openDesk } from "../conversations/support.ts";
import { MOVED, proposeChange } from "./proposals.ts";

test("an approval from an Agent of 1.1, with every member and one from a later version, is performed", async () => {
  const { operation, approve } = await proposeChange();
  const named = `operation_id="${operation.operation_id}", revision="${operation.revision}"`;
  const stated = 'approver="user", approved_at=1791487260, input_type="tap", reference="apr_01", signature=:AAEC:';
  const headers = { "poppy-version": "1.1", "idempotency-key": "k1", "poppy-approval": `${named}, ${stated}` };
  expect(await approve(operation, { headers })).toMatchObject(MOVED);
});

test("each form of message in 8.3, 8.4 and 8.8 is recorded as it was sent", async () => {
  const { user } = await openDesk(() => {});
  const chat = new Chat(user);
  const author = { type: "agent" };
  const messages = [
    { author, text: "A return.", context: { locale: "en-US", time_zone: "America/Denver", user_available: true } },
    { author, as_of_cursor: "evt_c2", text: "Large." },
    { author, text: "Two seats.", data: { travelers: [{ seat: "3A" }, { seat: "3B" }] } },
    { author, context: { user_available: false, locale: null } },
    { author: { type: "human" }, text: "Large, thanks." },
  ];
  const recorded = [];
  for (const message of messages) recorded.push({ id: await chat.send(message), role: "user", ...message });
  expect(messagesOf(await chat.settled())).toEqual(recorded);
});
