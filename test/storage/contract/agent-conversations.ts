import { expect, test } from "vitest";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const ROW = { user_id: "u", id: "c", sealed: "first", version: 0, forget_at: NOW };

export function heldConversationContract(replicas: Replicas) {
  const setUp = () => subjectOf(replicas, AgentStore);

  test("of twenty rows of one conversation one is kept, which only its User and Agent find", async () => {
    const { store, stranger, race } = setUp();
    const won = winners(
      await race(({ conversations }, n) => conversations.addConversation({ ...ROW, sealed: `${n}` })),
    );
    expect(won).toHaveLength(1);
    expect(await store.conversations.findConversation("u", "c")).toEqual({ ...ROW, sealed: `${won[0]}` });
    expect(await store.conversations.findConversation("v", "c")).toBeUndefined();
    expect(await stranger.conversations.findConversation("u", "c")).toBeUndefined();
  });

  test("of twenty changes to one version of a conversation, one is made", async () => {
    const { store, stranger, race } = setUp();
    await store.conversations.addConversation(ROW);
    expect(await stranger.conversations.reviseConversation(ROW, "foreign", NOW)).toBe(false);
    const won = winners(await race(({ conversations }, n) => conversations.reviseConversation(ROW, `${n}`, NOW + 1)));
    expect(won).toHaveLength(1);
    const changed = { ...ROW, sealed: `${won[0]}`, version: 1, forget_at: NOW + 1 };
    expect(await store.conversations.findConversation("u", "c")).toEqual(changed);
  });

  test("twenty readers of one message store its terms once", async () => {
    const { race, rows } = setUp();
    const times = { lease_until: 0, created_at: NOW, decided_at: null, forget_at: NOW };
    const terms = { id: "a", user_id: "u", tool: "t", state: "pending", sealed: "s", lease: null, ...times } as const;
    expect(winners(await race(({ conversations }) => conversations.addTermsOnce(terms)))).toHaveLength(1);
    expect(await rows("papaver_agent_approvals")).toBe(1);
  });

  test("a conversation is swept only after its time, and only by its Agent", async () => {
    const { store, stranger, rows } = setUp();
    await store.conversations.addConversation(ROW);
    await store.sweep(NOW);
    await stranger.sweep(NOW + 1);
    expect(await rows("papaver_agent_conversations")).toBe(1);
    await store.sweep(NOW + 1);
    expect(await rows("papaver_agent_conversations")).toBe(0);
  });
}
