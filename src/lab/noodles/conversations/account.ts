import type { Turn } from "papaver/company";
import { z } from "zod";
import { chooseSlot } from "../../wishes.ts";
import { OrderView } from "../orders.ts";
import { aboutOrders, speak } from "./replies.ts";
import type { Topic } from "./topics.ts";

const Orders = z.object({ orders: z.array(OrderView) });

/** Shows or changes an order. It calls the same actions as any other channel, with the caller's own scopes. */
export async function serveAccount(turn: Turn, topic: Topic, requestId: string): Promise<void> {
  const namesOrder = topic.kind === "exact_change" && "order_id" in topic.input;
  const scopes = [...(namesOrder ? [] : ["orders:read"]), ...(topic.kind === "show_order" ? [] : ["orders:write"])];
  // All at once, so that the User signs in only once.
  if (!scopes.every((scope) => turn.caller.scopes.includes(scope))) {
    await turn.askForScopes(scopes);
    // The event names the scopes, as the reader's version knows them.
    const text = "For that I need you to sign in and allow access. Write again once you have, and I will carry on.";
    return speak(turn, { text, data: { postponed: requestId } });
  }
  if (namesOrder) return change(turn, topic.input);

  const listed = await turn.call("my_orders");
  if (listed.status !== "done") return;
  const { orders } = Orders.parse(listed.result);
  const [next] = orders;
  if (!next) return speak(turn, { text: "You have no orders." });
  if (topic.kind === "exact_change") return change(turn, { ...topic.input, order_id: next.id });
  if (topic.kind !== "change") return speak(turn, aboutOrders(orders));
  const slot = topic.slots && chooseSlot(topic.slots, next.slot);
  return change(turn, { order_id: next.id, slot_id: slot?.id, add: topic.add, remove: topic.remove });
}

/** Papaver sends the terms, takes the approval and tells the outcome. Only a refusal is left to say. */
async function change(turn: Turn, input: Record<string, unknown>): Promise<void> {
  const result = await turn.call("change_order", input);
  if (result.status !== "refused") return;
  await speak(turn, { text: `I could not do that. ${result.message}`, data: { error: result.code } });
}
