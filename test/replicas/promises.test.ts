import { describe, expect, test } from "vitest";
import { times } from "../company/expectations.ts";
import { approving, errorOf, listen, messagesOf, repliesOf } from "../conversations/support.ts";
import { message, operationsOf, Talk } from "../drafts/company-v01-talk.ts";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { describeWithPostgres } from "../support/postgres.ts";
import { approvalOf, type Reply } from "../support/raw-agent.ts";
import { openFleet, usePostgres } from "./fleet.ts";

const statuses = (replies: Reply[]) => replies.map(({ status }) => status).sort();
const MOVE = { json: { slot_id: "monday" } };

describeWithPostgres("three replicas without stickiness", () => {
  const database = usePostgres();

  describe("in 1.0", () => {
    test("a Session JWT, an assertion and a code each pass once", async () => {
      const { user } = await openFleet(database.url);
      const request = await user.prepare("GET /menu");
      expect(statuses(await times(3, () => user.send(request)))).toEqual([200, 400, 400]);

      const code = await user.authorize();
      expect(statuses(await times(3, () => user.token(code)))).toEqual([200, 400, 400]);

      await user.signIn();
      const body = await user.authenticated({ grant_type: "refresh_token", refresh_token: user.refreshToken });
      const replies = await times(3, () => user.send([user.company.issuer.token_endpoint, { method: "POST", body }]));
      expect(replies.map(({ body }) => body.error).sort()).toEqual(["invalid_client", "invalid_client", undefined]);
    });

    test("a sign-in moves on at every step, and its end holds at once where its token has passed before", async () => {
      const { user, shop } = await openFleet(database.url);
      for (const end of [() => user.revoke(), () => shop.company.disconnect("alice", user.agent.clientId)]) {
        await user.signIn();
        expect(statuses(await times(3, () => user.call("GET /orders")))).toEqual([200, 200, 200]);
        await end();
        expect(statuses(await times(3, () => user.call("GET /orders")))).toEqual([401, 401, 401]);
        expect((await times(3, () => user.refresh())).map(errorOf)).toEqual(Array(3).fill([400, "invalid_grant"]));
      }
    });

    test("an ended Session is refused where it has passed before", async () => {
      const { user, shop } = await openFleet(database.url);
      const [reply] = await times(3, () => user.call("GET /whoami"));
      expect(await shop.company.endSession(reply?.body.session.id)).toBe(true);
      expect(statuses(await times(3, () => user.call("GET /whoami")))).toEqual([400, 400, 400]);
    });

    test("a rate limit is one allowance for all", async () => {
      const { user } = await openFleet(database.url, { limits: { requestsPerUser: 4 } });
      const replies = await times(9, () => user.call("GET /menu"));
      expect(statuses(replies)).toEqual([...Array(4).fill(200), ...Array(5).fill(429)]);
    });

    test("raced approvals perform once, and every replica repeats the answer", async () => {
      const { user, shop } = await openFleet(database.url);
      await user.signIn();
      const headers = approvalOf((await user.call("PATCH /orders/o1", MOVE)).body.operation);
      const approve = () => user.call("PATCH /orders/o1", { ...MOVE, headers });
      for (const reply of await times(9, approve)) expect([undefined, "outcome_unknown"]).toContain(reply.body.error);
      expect((await times(3, approve)).map(({ body }) => body.slot_id)).toEqual(Array(3).fill("monday"));
      expect(shop.ledger).toHaveLength(1);
    });

    test("raced messages are answered in the order of the log, which a stream on each replica shows", async () => {
      const { chat, shop } = await openFleet(database.url);
      const operation = await chat.propose("reserve_table", { guests: 2 });
      const streams = await times(3, () => listen(chat));
      await times(9, (n) => chat.send(n % 3 ? `Number ${n}` : approving(operation)));
      const page = await chat.settled();
      const asked = messagesOf(page).filter(({ role, text }) => role === "user" && text);
      const answers = repliesOf(page).filter(({ text }) => text.startsWith("Re: "));
      expect(asked).toHaveLength(6);
      expect(answers).toMatchObject(asked.map(({ text }) => ({ text: `Re: ${text}` })));
      expect(shop.ledger).toHaveLength(1);
      for (const { frames } of streams) {
        await expect.poll(() => frames.flatMap(({ id, data }) => (id ? data : []))).toEqual(page.events);
      }
    });
  });

  describe("in 0.1", () => {
    async function openDraft() {
      const fleet = await openFleet(database.url);
      const agent = await fleet.shop.agent({ name: "early" });
      agent.metadata.extensions = { operations: { version: "1" } };
      return { shop: fleet.shop, user: await startDraftSession(agent, fleet.shop.origin) };
    }

    test("a DPoP proof and an assertion each pass once, and a revocation holds at once", async () => {
      const { user } = await openDraft();
      const request = await user.prepare("GET /menu");
      expect(statuses(await times(3, () => user.send(request)))).toEqual([200, 401, 401]);
      const assertion = await user.assertion();
      expect(statuses(await times(3, () => user.renew({ assertion })))).toEqual([200, 400, 400]);

      await user.signIn();
      expect(statuses(await times(3, () => user.call("GET /orders")))).toEqual([200, 200, 200]);
      await user.revoke();
      for (const { status } of await times(3, () => user.call("GET /orders"))) expect([401, 403]).toContain(status);
    });

    test("raced confirmations perform once, and each replica's stream shows the log", async () => {
      const { user, shop } = await openDraft();
      await user.signIn();
      const operations = operationsOf(user);
      const operation = await operations.propose();
      await times(9, () => operations.confirm(operation));
      expect(shop.ledger).toHaveLength(1);

      const talk = new Talk(user);
      await talk.say("Hello");
      const streams = await times(3, () => listen(talk.asChat()));
      await times(3, (n) => talk.post("messages", message(`Number ${n}`)));
      const page = await talk.until("idle");
      expect(repliesOf(page)).toHaveLength(4);
      for (const { frames } of streams) {
        await expect.poll(() => frames.flatMap(({ id, data }) => (id ? data : []))).toEqual(page.events);
      }
    });
  });
});
