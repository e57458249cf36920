import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { CHANGE, MOVED, operationIn, SATURDAY } from "../company/proposals.ts";
import { echo } from "../conversations/support.ts";
import { inSession, toolCall } from "../mcp/support.ts";
import { random } from "../support/raw-agent.ts";
import { AgentBrowser, visitSite } from "../website/support.ts";
import { ALL, approvalV2, get, V2, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;
const BASE = `${origin}/poppy/v0.3`;
const TABLE = { json: { guests: 2 } };

describe("the document", () => {
  test("has one object for each extension, and no member of a later version", async () => {
    const { user } = await visitIn("0.3", {
      conversations: { description: "Orders.", agent: echo },
      website: "disabled",
    });
    const { poppy, issuer, api } = user.company;
    expect(poppy.extensions).toEqual({ ...V2, links: { version: "1" }, disclosures: { version: "1" } });
    expect(poppy.agent.protocols).toEqual([{ type: "poppy", endpoint: `${BASE}/conversations` }]);
    expect(Object.keys(poppy).sort()).toEqual([
      "agent",
      "apis",
      "auth",
      "extensions",
      "organization",
      "protocol_version",
    ]);
    expect([api, issuer.scopes_supported]).toEqual([`${BASE}/api`, ["orders:read", "orders:write"]]);
  });

  test("holds the skill index, and points to a public file of excluded tasks and to feedback", async () => {
    const stock = { type: "mcp", url: "https://api.example/mcp" } as const;
    const menu = { type: "openapi", url: `${origin}/poppy/openapi.json`, operation_id: "menu" } as const;
    const excluded = [
      { task: "Ask", alternative: { references: [menu] } },
      { task: "Count", alternative: { references: [{ ...stock, tool: "count" }] } },
    ];
    const skills = [{ name: "move", description: "Move a delivery.", instructions: "Call change_order." }];
    const reports: object[] = [];
    const tasks = { excluded, skills, feedback: (report: object) => void reports.push(report) };
    const { shop, user } = await visitIn("0.3", { tasks, apis: [{ ...stock, description: "Stock" }] });
    const { poppy } = user.company;
    expect(poppy).not.toHaveProperty("tasks");
    expect((await get(shop, poppy.excluded_tasks.url)).body).toEqual({
      tasks: [
        { task: "Ask", alternative: { references: [{ ...menu, url: `${BASE}/openapi.json` }] } },
        { task: "Count" },
      ],
    });
    const [{ url, digest }] = poppy.skill_index.skills;
    expect(digest).toBe(
      `sha256:${createHash("sha256")
        .update((await get(shop, url)).text)
        .digest("hex")}`,
    );
    const json = { task: "Pay", description: "With a gift card." };
    expect((await user.call(`POST ${poppy.feedback.endpoint}`, { json })).status).toBe(202);
    expect(reports).toEqual([json]);
  });
});

describe("a Session", () => {
  test.each([{ sub: random() }, { agent_id: "another" }])("refuses its sid with %j, and goes on", async (claims) => {
    const { user } = await visitIn("0.3");
    const { session } = (await user.call("GET /whoami")).body;
    expect(session.userId).toBe(user.userId);
    expectError(await user.call("GET /whoami", { session: { claims } }), 400, "invalid_session");
    expect((await user.call("GET /whoami")).body.session).toEqual(session);
  });

  test("ends when it is used for another account", async () => {
    const { user } = await visitIn("0.3");
    await user.signIn({ prompt: undefined });
    expect((await user.call("GET /orders")).status).toBe(200);
    user.browser.cookies.set("customer", "bob");
    await user.signIn();
    expectError(await user.call("GET /orders"), 400, "session_ended");
  });
});

describe("Operations v2", () => {
  test.each([{}, { operations: { version: "3" } }, { operations: 2 }, "operations"])(
    "is required in a challenge from an Agent that lists %j, whatever its headers say",
    async (extensions) => {
      const { user } = await visitIn("0.3", {}, extensions);
      const reply = await user.call("POST /tables", {
        ...TABLE,
        headers: { "poppy-extensions": '"operations";v="3"' },
      });
      expectError(reply, 403, "extension_required", /version 2 in the client metadata/);
      expect(reply.headers.get("www-authenticate")).toBe(
        ["Bearer", "DPoP"].map((scheme) => `${scheme} error="extension_required", extension="operations"`).join(", "),
      );
      const tool = await inSession(user, toolCall("reserve_table", TABLE.json));
      expect([tool.status, tool.result.isError, tool.challenge]).toEqual([200, true, null]);
    },
  );

  test("in client metadata declares nothing in 1.0", async () => {
    const { user } = await visitIn("1.0");
    expectError(
      await user.call("POST /tables", { ...TABLE, headers: { "poppy-extensions": undefined } }),
      403,
      "extension_required",
    );
  });

  test("always has a summary, and takes an approval as the User's whatever else it holds", async () => {
    const { shop, user } = await visitIn("0.3");
    const operation = operationIn(await user.call("POST /tables", TABLE));
    expect(operation.summary).toBe(
      "Reserve a table, signed in or not.\n\nGo ahead on these terms:\n- guests: 2\n- deposit: 200",
    );
    const done = await user.call("POST /tables", {
      ...TABLE,
      headers: approvalV2(operation, ', approver="agent", reference="r1", x=?1'),
    });
    expect(done.body.approval).toEqual({ approver: "user", witnessed: false });
    expect((await user.call("POST /tables", { ...TABLE, headers: approvalV2(operation) })).body).toEqual(done.body);
    expect(shop.ledger).toHaveLength(1);
  });

  test("is approved in MCP's _meta", async () => {
    const { shop, user } = await visitIn("0.3");
    const { result } = await inSession(user, toolCall("reserve_table", TABLE.json));
    const { operation_id, revision, summary } = result.structuredContent.operation;
    expect(result.content[0].text).toContain(summary);
    await inSession(
      user,
      toolCall("reserve_table", TABLE.json, { "personalagentprotocol.org/approval": { operation_id, revision } }),
    );
    expect(shop.ledger).toMatchObject([{ operationId: operation_id }]);
  });

  test("keeps a signed-out operation to its Session, and an account's to the account", async () => {
    const { shop, user } = await visitIn("0.3");
    const table = operationIn(await user.call("POST /tables", TABLE));
    user.sid = random();
    const again = operationIn(await user.call("POST /tables", { ...TABLE, headers: approvalV2(table) }));
    expect(again.operation_id).not.toBe(table.operation_id);
    expect(shop.ledger).toEqual([]);

    await user.signIn();
    const request = { json: SATURDAY, headers: approvalV2(operationIn(await user.call(CHANGE, { json: SATURDAY }))) };
    user.sid = random();
    expect(await user.call(CHANGE, request)).toMatchObject(MOVED);
  });

  test("gives a new revision for another request, and an ordinary error for a decline", async () => {
    const { shop, user } = await visitIn("0.3");
    await user.signIn();
    const first = operationIn(await user.call(CHANGE, { json: SATURDAY }));
    const json = { slot_id: "sunday" };
    const second = operationIn(await user.call(CHANGE, { json, headers: approvalV2(first) }));
    expect(second).toMatchObject({ operation_id: first.operation_id, summary: "Move the delivery to sunday." });
    expect(second.revision).not.toBe(first.revision);
    shop.hooks.decline = () => ({ reason: "Call us." });
    const declined = await user.call(CHANGE, { json, headers: approvalV2(second) });
    expect([declined.status, declined.body]).toEqual([
      403,
      { error: "approval_declined", error_description: "Call us." },
    ]);
    expect(shop.ledger).toEqual([]);
  });
});

describe("the website", () => {
  async function join(scope: string) {
    const { shop, agent } = await visitSite({}, ALL);
    agent.metadata.extensions = V2;
    const browser = new AgentBrowser(await agent.visit(origin, "0.3"));
    await browser.user.signIn({ scope });
    await browser.join();
    return { shop, browser };
  }

  test("is joined with any token, whose scopes it applies", async () => {
    const { browser } = await join("orders:read");
    expect(await browser.visitor()).toMatchObject({ account: "alice", scopes: ["orders:read"] });
    expect(await browser.move()).toMatchObject({
      status: 403,
      html: expect.stringContaining("the scopes orders:write. "),
    });
  });

  test("returns no operation, and sends the customer to confirm", async () => {
    const { shop, browser } = await join("orders:write");
    const page = await browser.move("saturday", { accept: "application/json" });
    expect([JSON.parse(page.html).error, page.headers.get("poppy-operation")]).toEqual(["confirmation_required", null]);
    expect([shop.ledger, shop.company.handles(`${BASE}/operations`)]).toEqual([[], false]);
  });

  test("cannot be joined if it applies no scopes", async () => {
    const { shop, agent } = await visitSite({ unscoped: true }, ALL);
    expect((await agent.discover(origin, "0.3")).poppy.web).toEqual({});
    expect(shop.company.handles(`${BASE}/browser-session/authorize`)).toBe(false);
  });

  test("forgets a join once 0.3 is no longer served", async () => {
    const { shop, browser } = await join("orders:write");
    shop.company = shop.replica({ versions: ["1.0"] });
    expect(await browser.visitor()).toEqual({ scopes: [], hasOwnLogin: false });
    expect(JSON.parse((await browser.move()).html)).toEqual({ status: "needs_login" });
  });

  test("signs an earlier join out once it stops applying scopes", async () => {
    const { shop, browser } = await join("orders:read");
    shop.company = shop.replica({ website: { logout: () => [], unscoped: true } });
    const { account, scopes } = await browser.visitor();
    expect([account, scopes]).toEqual([undefined, []]);
  });
});
