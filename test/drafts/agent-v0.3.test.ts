import type { BrowserPage, BrowserResponse } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { IMPATIENT } from "../agent/conversation-mock.ts";
import { messageOf, openMcpWorld, refused, stateless } from "../agent/mcp-servers.ts";
import { having } from "../support/app.ts";
import { challenge, dropped, json, openWorld, refusal, type Sent, tokensOf } from "../support/mock-company.ts";
import { alsoOffer, BY_USER, INPUT, open03, speak03 } from "./agent-mocks.ts";

const poppyHeaders = (sent?: Sent) => [...(sent?.headers.keys() ?? [])].filter((name) => name.startsWith("poppy-"));

describe("discovery and Sessions", () => {
  test("an API gets the Session header and nothing beside it", async () => {
    const { company, connect } = open03();
    const shop = await connect();
    having("done", await shop.call("menu"));
    expect(shop.company).toMatchObject({ version: "0.3", offersOperations: true });
    expect(poppyHeaders(company.calls[0])).toEqual(["poppy-session"]);
  });

  test("extensions are declared in the client metadata", async () => {
    const { agent } = open03();
    expect(await (await agent.fetch(new Request(agent.clientId))).json()).toHaveProperty("extensions", {
      operations: { version: "2" },
      links: { version: "1" },
      disclosures: { version: "1" },
    });
  });

  test("members of later versions mean nothing", async () => {
    const { company, connect, sent } = open03();
    company.poppy.web = { disabled: true, unscoped: true };
    company.poppy.tasks = { endpoint: "https://shop.example/tasks" };
    company.poppy.extensions = { operations: { version: "3" } };
    const shop = await connect();
    await shop.tasks();
    expect(shop.company).toMatchObject({ browsing: "ordinary", websiteIsUnscoped: false, offersOperations: false });
    expect(sent.map(({ url }) => url.pathname)).not.toContain("/tasks");
  });

  test("a page gets no Session header", async () => {
    const { connect, sent } = open03();
    await (await connect()).fetchPage("/help");
    expect([sent.at(-1)?.url.pathname, poppyHeaders(sent.at(-1))]).toEqual(["/help", []]);
  });

  test("a website that offers a join is read only by a browser that has joined", async () => {
    const { connect, company, sent } = open03();
    company.poppy.web = { browser_session_endpoint: `${company.origin}/join` };
    await expect((await connect()).fetchPage("/help")).rejects.toMatchObject({ code: "invalid_argument" });
    expect(sent.map(({ url }) => url.pathname)).not.toContain("/help");
  });

  test("each Agent ID has a sid of its own", async () => {
    const { company, agent } = open03();
    for (const as of ["travel", "food"]) await (await agent.user("ada").connect("shop.example", { as })).call("menu");
    expect(new Set(company.calls.map(({ claims }) => claims.sid)).size).toBe(2);
  });

  test("extension_required is read from a challenge", async () => {
    const { company, signedIn } = open03();
    const shop = await signedIn();
    company.answers.push(challenge(403, 'Bearer error="extension_required", extension="shop.example/wrap"'));
    expect(await shop.call("change_order", INPUT)).toMatchObject({
      status: "failed",
      code: "extension_required",
      body: { extension: "shop.example/wrap" },
    });
  });
});

describe("OAuth", () => {
  test("extension_required at the token endpoint is told, and does not end the sign-in", async () => {
    const { company, signedIn, advance } = open03();
    const shop = await signedIn();
    advance(3600);
    company.tokenAnswers.push(json({ error: "extension_required", extension: "shop.example/wrap" }, 403));
    expect(having("failed", await shop.call("my_orders")).message).toContain("extension_required");
    expect(await shop.grantedScopes()).toEqual(["read", "write"]);
  });

  test.each([
    ["0.3", "https://login.shop.example.de/device", true],
    ["0.3", "https://other.example/device", false],
    ["1.0", "https://login.shop.example.de/device", false],
  ])("in %s, a device link at %s is shown: %s", async (version, link, isShown) => {
    const { company, connect } = version === "0.3" ? open03() : openWorld();
    company.issuerMetadata.protected_resources = [company.origin, "https://shop.example.de", "urn:shop"];
    company.offerDevice({ verification_uri: link, verification_uri_complete: link });
    const started = (await connect()).signIn({ type: "device", scopes: ["read"] });
    if (isShown) expect((await started).url).toBe(link);
    else await expect(started).rejects.toMatchObject({ code: "sign_in_failed" });
  });

  test("Mediated Sign-In is found in an entry that is one object", async () => {
    const { company, connect } = open03();
    company.offerMediated();
    const extensions = Object(company.poppy.extensions);
    extensions["mediated-sign-in"] = extensions["mediated-sign-in"][0];
    expect((await connect()).company.signInTypes).toContain("mediated");
  });
});

describe("browser join", () => {
  const JOIN = "https://shop.example/join";
  const SCOPE = "poppy:browser-sign-in";

  function joinPage(): BrowserPage {
    const listeners = new Set<(response: BrowserResponse) => void>();
    function receive(method: string, status: number) {
      const response = {
        url: () => JOIN,
        status: () => status,
        headers: () => ({}),
        request: () => ({ method: () => method }),
      };
      for (const listener of listeners) listener(response);
      return response;
    }
    return {
      goto: async () => receive("GET", 200),
      evaluate: async (expression: string) =>
        expression.includes("submit")
          ? void receive("POST", 303)
          : { page: JOIN, action: JOIN, method: "post", code: "one-time" },
      waitForNavigation: async () => undefined,
      on: (_, listener) => listeners.add(listener),
      off: (_, listener) => listeners.delete(listener),
    };
  }

  test("needs no scope of its own, so none is named or asked for", async () => {
    const { company, connect, signIn } = open03();
    const authorized: Sent[] = [];
    company.poppy.web = { browser_session_endpoint: JOIN };
    company.routes.set(`${JOIN}/authorize`, (sent) => {
      authorized.push(sent);
      return new Response(null, { status: 204 });
    });
    const shop = await connect();
    expect(await shop.join(joinPage(), { signedIn: true })).toMatchObject({
      status: "needs_sign_in",
      scopes: [],
    });
    await expect(shop.signIn({ scopes: [SCOPE] })).rejects.toMatchObject({ code: "invalid_argument" });
    expect(new URL((await shop.signIn({ scopes: ["read", SCOPE] })).url).searchParams.get("scope")).toBe("read");
    await signIn(shop, ["read"]);
    expect(await shop.join(joinPage(), { signedIn: true })).toMatchObject({ status: "joined", signedIn: true });
    expect([tokensOf(authorized), poppyHeaders(authorized[0])]).toEqual([["Bearer access-token-1"], ["poppy-session"]]);
  });
});

describe("task coverage", () => {
  const FILE = "https://shop.example/lists/excluded.json";
  const FEEDBACK = "https://shop.example/api/feedback";
  const SKILL = "# Returns";

  async function coverage() {
    const digest = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from(SKILL))).toString("hex");
    const skill = { name: "returns", description: "Return it", type: "skill-md", url: "returns.md" };
    return {
      excluded_tasks: { url: FILE },
      feedback: { endpoint: FEEDBACK },
      skill_index: {
        $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
        skills: [{ ...skill, digest: `sha256:${digest}` }],
      },
    };
  }

  test("the excluded tasks are one public file for all Users", async () => {
    const { company, connect, signedIn, sent } = open03();
    const tasks = [{ task: "Close an account", alternative: { instructions: "Call us." } }];
    Object.assign(company.poppy, await coverage());
    company.routes.set(FILE, () => json({ tasks }));
    expect((await (await signedIn()).tasks()).excluded).toEqual(tasks);
    expect((await (await connect("bo")).tasks()).excluded).toEqual(tasks);
    const fetches = sent.filter(({ url }) => url.href === FILE);
    expect([fetches.map(poppyHeaders), tokensOf(fetches)]).toEqual([[[]], [null]]);
  });

  test("feedback and skills come from poppy.json, even if that file is missing", async () => {
    const { company, connect } = open03();
    Object.assign(company.poppy, await coverage());
    company.routes.set("https://shop.example/.well-known/returns.md", () => new Response(SKILL));
    const shop = await connect();
    const report = { task: "Pay by card", description: "No tool takes a card." };
    expect(await shop.readSkill("returns")).toMatchObject({ status: "done", skill: { instructions: SKILL } });
    company.answers.push(new Response(null, { status: 202 }));
    expect(await shop.sendFeedback(report)).toEqual({ status: "sent" });
    expect(company.calls.map((sent) => [sent.url.href, poppyHeaders(sent), JSON.parse(sent.body)])).toEqual([
      [FEEDBACK, ["poppy-session"], report],
    ]);
  });

  test("the skills of a listed document are relative to that one", async () => {
    const { company, agent } = openWorld();
    alsoOffer(company, "0.3", await coverage());
    company.routes.set("https://shop.example/0.3/returns.md", () => new Response(SKILL));
    const shop = await agent.user("ada").connect("shop.example", { version: "0.3" });
    expect(await shop.readSkill("returns")).toMatchObject({ status: "done" });
  });
});

describe("Operations v2", () => {
  async function withTerms(changes = {}, signedIn = true) {
    const world = open03(IMPATIENT);
    const shop = await (signedIn ? world.signedIn() : world.connect());
    world.company.answers.push(world.terms("r1", changes));
    return { ...world, shop, result: await shop.call("change_order", INPUT) };
  }

  test("a summary is enough, and the approval names only the operation and its revision", async () => {
    const { company, shop, result } = await withTerms({ terms: undefined });
    const { pending } = having("needs_approval", result);
    expect([pending.summary, pending.terms]).toEqual(["Move it.", {}]);
    having("done", await shop.approve(pending.id, { approver: "user", inputType: "tap" }));
    const [first, second] = company.calls;
    expect([second?.method, second?.url.href, second?.body]).toEqual([first?.method, first?.url.href, first?.body]);
    expect(second?.headers.get("poppy-approval")).toBe('operation_id="op1", revision="r1"');
  });

  test.each([undefined, " "])("terms with the summary %j are not offered to the User", async (summary) => {
    const { shop, result } = await withTerms({ summary });
    expect([having("failed", result).code, await shop.pendingApprovals()]).toEqual(["invalid_response", []]);
  });

  test("the Agent cannot approve, and takes no standing instruction", async () => {
    const { company, shop, result } = await withTerms();
    const { pending } = having("needs_approval", result);
    expect(await shop.approve(pending.id, { approver: "agent" })).toEqual(result);
    const instruction = { tool: "change_order", words: "Any", conditions: [{ path: "/fee", equals: "r1" }] };
    await expect(shop.instruct(instruction)).rejects.toThrow(/only the User approves/);
    expect(company.calls).toHaveLength(1);
  });

  test("a standing instruction from 1.0 approves nothing", async () => {
    const { company, signedIn, agent, terms } = openWorld();
    alsoOffer(company, "0.3", { apis: company.poppy.apis });
    const newer = await signedIn();
    await newer.instruct({ tool: "change_order", words: "Any", conditions: [{ path: "/fee", equals: "r1" }] });
    const shop = await agent.user("ada").connect("shop.example", { version: "0.3" });
    company.answers.push(terms());
    having("needs_approval", await shop.call("change_order", INPUT));
    expect([company.calls.length, await newer.instructions()]).toMatchObject([1, [{ uses: 0 }]]);
  });

  test("signed out, an approval whose answer was lost is not sent in another Session, where it would be a new request", async () => {
    const { company, shop, result, terms } = await withTerms({}, false);
    const { pending } = having("needs_approval", result);
    company.answers.push(dropped, refusal("session_ended"), terms("r2"));
    having("unknown", await shop.approve(pending.id, BY_USER));
    having("unknown", await shop.resume(pending.id));
    expect([company.calls.length, await shop.pendingApprovals()]).toEqual([3, []]);
  });

  test("signed out, an approval that its ended Session turned away gets new terms in the next", async () => {
    const { company, shop, result, terms } = await withTerms({}, false);
    company.answers.push(refusal("session_ended"), terms("r2"));
    const { pending } = having("needs_approval", result);
    expect(await shop.approve(pending.id, BY_USER)).toMatchObject({
      status: "needs_approval",
      previous: { id: pending.id },
    });
  });

  test("an MCP call carries the same two members", async () => {
    const world = openMcpWorld(stateless);
    speak03(world.company);
    const shop = await world.signedIn();
    const expires_at = new Date(world.now() + 900_000).toISOString();
    const operation = { operation_id: "op1", revision: "r1", summary: "Order gyoza.", expires_at };
    world.mcp.results.push(() => refused({ operation }));
    const { pending } = having("needs_approval", await shop.call("order", { dish: "gyoza" }));
    having("done", await shop.approve(pending.id, BY_USER));
    const last = world.mcp.requests.at(-1) as Sent;
    expect(messageOf(last).params._meta["personalagentprotocol.org/approval"]).toEqual({
      operation_id: "op1",
      revision: "r1",
    });
    expect(poppyHeaders(last)).toEqual(["poppy-session"]);
  });
});
