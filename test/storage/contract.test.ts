import { beforeAll, describe } from "vitest";
import { type Database, databaseOf } from "../../src/storage/database.ts";
import { describeEachDatabase } from "../support/databases.ts";
import { adminContract } from "./contract/admin.ts";
import { heldGrantContract, signInContract } from "./contract/agent-accounts.ts";
import { approvalContract } from "./contract/agent-approvals.ts";
import { heldConversationContract } from "./contract/agent-conversations.ts";
import { keyContract, linkContract } from "./contract/agent-identity.ts";
import { heldSessionTokenContract } from "./contract/agent-session-tokens.ts";
import { conversationContract } from "./contract/conversations.ts";
import { deploymentContract } from "./contract/deployment.ts";
import { grantContract } from "./contract/grants.ts";
import { migrationContract } from "./contract/migrations.ts";
import { operationContract } from "./contract/operations.ts";
import { planContract } from "./contract/plans.ts";
import { providerTokenContract } from "./contract/provider-tokens.ts";
import { rotationContract } from "./contract/rotation.ts";
import { sessionTokenContract } from "./contract/session-tokens.ts";
import { sessionContract } from "./contract/sessions.ts";
import { pendingSignInContract } from "./contract/sign-ins.ts";
import { trafficContract } from "./contract/traffic.ts";

describeEachDatabase((create) => {
  let handles: [Database, Database];
  const replicas = () => handles;
  beforeAll(async () => {
    const open = await create();
    handles = [databaseOf(open()), databaseOf(open())];
  });

  describe("migrations", () => migrationContract(create));
  describe("traffic", () => trafficContract(replicas));
  describe("Sessions", () => sessionContract(replicas));
  describe("Session Tokens", () => sessionTokenContract(replicas));
  describe("grants", () => grantContract(replicas));
  describe("sign-ins", () => pendingSignInContract(replicas));
  describe("a provider's tokens", () => providerTokenContract(replicas));
  describe("a new secret", () => rotationContract(replicas));
  describe("operations", () => operationContract(replicas));
  describe("conversations", () => conversationContract(replicas));
  describe("admin", () => adminContract(replicas));
  describe("many Companies", () => deploymentContract(replicas));
  describe("an Agent's keys", () => keyContract(replicas));
  describe("an Agent's links", () => linkContract(replicas));
  describe("an Agent's Session Tokens", () => heldSessionTokenContract(replicas));
  describe("an Agent's sign-ins", () => signInContract(replicas));
  describe("an Agent's grants", () => heldGrantContract(replicas));
  describe("an Agent's approvals", () => approvalContract(replicas));
  describe("an Agent's conversations", () => heldConversationContract(replicas));
});

planContract();
