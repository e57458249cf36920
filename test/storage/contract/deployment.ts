import { expect, test } from "vitest";
import { MINUTE } from "../../../src/protocol/time.ts";
import { DeploymentStore } from "../../../src/storage/company/deployment.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { NOW, noise, type Replicas } from "./subject.ts";

const OWNER = { clientId: "c", userId: "u", account: "a", channel: "api" };
const REVISION = { id: "r", input: {}, summary: "", terms: {}, basis: 7, expiresAt: NOW + MINUTE };
const TALK = { id: "c", seen: undefined, family: {}, waitingSince: undefined, events: [], tasks: new Map() };

/** Each leaves work that is overdue just after `NOW`. */
const WORK: Record<string, (store: CompanyStore) => Promise<unknown>> = {
  "a replay record": ({ traffic }) => traffic.useOnce("key", NOW - MINUTE),
  "a counter": ({ traffic }) => traffic.count(["key"], NOW - MINUTE, MINUTE),
  "a queued turn": ({ conversations }) => conversations.commit({ ...TALK, dueAt: NOW + 1, expiresAt: NOW + MINUTE }),
  "an old conversation": ({ conversations }) => conversations.commit({ ...TALK, dueAt: undefined, expiresAt: NOW }),
  "a provider's tokens": ({ providerTokens }) => providerTokens.saveTokens("alice", "sealed", NOW + 1),
  async "an interrupted operation"({ operations }) {
    await operations.proposeOperation("op", OWNER, "act", REVISION);
    const seen = { id: "op", owner: OWNER, action: "act", revision: REVISION, state: "proposed" } as const;
    await operations.claimOperation(seen, { operation_id: "op", revision: "r", approver: "user" }, NOW, NOW + 1);
  },
};

export function deploymentContract(replicas: Replicas) {
  test.each(Object.entries(WORK))("%s makes its Company overdue, and not before its time", async (_, leave) => {
    const [company, deployment] = [`https://${noise(20)}.example`, new DeploymentStore(replicas()[1])];
    await leave(new CompanyStore(replicas()[0], company));
    expect(await deployment.listOverdue(NOW)).not.toContain(company);
    expect((await deployment.listOverdue(NOW + 1)).filter((name) => name === company)).toHaveLength(1);
  });

  test("a Company with a Session is active", async () => {
    const [company, deployment] = [`https://${noise(20)}.example`, new DeploymentStore(replicas()[1])];
    expect(await deployment.listActive(10_000)).not.toContain(company);
    const { sessions } = new CompanyStore(replicas()[0], company);
    await sessions.enterSession({ clientId: "c", userId: "u", sid: "s" }, NOW, NOW + MINUTE);
    expect(await deployment.listActive(10_000)).toContain(company);
  });
}
