import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { type LabOptions, startLab } from "../../src/lab/lab.ts";
import { temporaryFolder } from "../cli/process.ts";
import { approvalOf, type RawAgentOptions, type RawUser, startRawAgent } from "../support/raw-agent.ts";

/** The lab in this process, from source. The test fails if it reports a fault. */
export async function labInProcess(options: Partial<LabOptions> = {}) {
  const faults: unknown[] = [];
  const home = join(temporaryFolder(), "home");
  const lab = await startLab({ home, port: 0, onError: (error) => faults.push(error), ...options });
  onTestFinished(async () => {
    await lab.close();
    expect(faults).toEqual([]);
  });
  return { ...lab.info, store: lab.info.stores.noodles as string };
}

/** A User of an Agent that shares no code with the library. */
export async function visitor(store: string, options?: RawAgentOptions) {
  const agent = await startRawAgent(options);
  onTestFinished(() => agent.close());
  return agent.visit(store);
}

/** The same, signed in as the first test customer. */
export async function customer(store: string, options?: RawAgentOptions) {
  const user = await visitor(store, options);
  await user.signIn();
  return user;
}

/** Makes a browser the same visitor as this User's, so that a login there opens the same copy of the store. */
export function shareCopy(user: RawUser, browser: RawUser["browser"]) {
  browser.cookies.set("visitor", user.browser.cookies.get("visitor") ?? "");
}

export async function firstOrder(user: RawUser) {
  return (await user.call("GET /orders")).body.orders[0];
}

export function quantityOf(order: { items: { item_id: string; quantity: number }[] }, id: string) {
  return order.items.find((line) => line.item_id === id)?.quantity ?? 0;
}

export const ONE_GYOZA = { add: [{ item_id: "gyoza", quantity: 1 }] };

/** Asks for a change to the first order. `approve` sends it again with the approval, through any User. */
export async function propose(user: RawUser, json: object = ONE_GYOZA) {
  const line = `PATCH /orders/${(await firstOrder(user)).id}`;
  const reply = await user.call(line, { json });
  const operation = reply.body.operation;
  const prepare = (by = user) => by.prepare(line, { json, headers: approvalOf(operation) });
  return { reply, operation, prepare, approve: async (by = user) => by.send(await prepare(by)) };
}
