import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { CHANGE, MOVED, operationIn, SATURDAY } from "../company/proposals.ts";
import { Chat, echo } from "../conversations/support.ts";
import { inSession, mcpUrlOf, toolCall } from "../mcp/support.ts";
import { approvalOf, makeKey, type RawUser, random, replyOf, signJwt } from "../support/raw-agent.ts";
import { openShop } from "../support/shop.ts";
import { AgentBrowser, approveWaiting, visitSite } from "../website/support.ts";
import { ALL, get, switchTo, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;
const WELL_KNOWN = "/.well-known/poppy.json";
const PAIRS = ALL.versions.flatMap((one) =>
  ALL.versions.flatMap((other) => (one === other ? [] : [[one, other] as const])),
);
const API = { type: "openapi", url: "https://api.example/openapi.json", description: "Stock" } as const;

describe("discovery", () => {
  test("serves only 1.0 by default", async () => {
    const shop = await openShop(PUBLIC);
    expect((await get(shop, origin + WELL_KNOWN)).body).not.toHaveProperty("supported_versions");
    for (const path of ["v0.4/api/menu", "v0.3/api/menu", "v0.3/poppy.json"])
      expect((await get(shop, `${origin}/poppy/${path}`)).status).toBe(404);
  });

  test.each([
    ["shop.example", "0.4", ["1.0", "0.3"]],
    ["plain.example", "0.4", ["1.0", "0.3"]],
    ["old.example", "0.3", ["0.4", "1.0"]],
  ])("at %s the document is %s, and points to the others on that host", async (host, version, others) => {
    const domains = { "plain.example": "serve", "old.example": { version: "0.3" } } as const;
    const shop = await openShop({ ...PUBLIC, versions: ["0.4", "1.0", "0.3"], domains });
    const { body } = await get(shop, `https://${host}${WELL_KNOWN}`);
    expect([body.protocol_version, Object.keys(body.supported_versions)]).toEqual([version, others]);
    for (const other of others) {
      const url = body.supported_versions[other];
      const listed = await get(shop, url);
      expect([new URL(url).host, listed.status]).toEqual([host, 200]);
      expect(listed.body).toMatchObject({
        protocol_version: other,
        organization: { domain: host },
        auth: { issuer: origin },
      });
      expect(listed.body).not.toHaveProperty("supported_versions");
    }
  });

  test("without 1.0, its resources are neither served nor given tokens", async () => {
    const { shop, user } = await visitIn("0.3", { versions: ["0.3"] });
    expect((await user.call("GET /menu")).status).toBe(200);
    for (const path of ["api/menu", "openapi.json", "mcp", "poppy.json"])
      expect((await get(shop, `${origin}/poppy/${path}`)).status).toBe(404);
    await user.signIn();
    expectError(await user.refresh({ resource: `${origin}/poppy/mcp` }), 400, "invalid_target");
  });

  test.each([
    [{ versions: [] }, /versions must name/],
    [{ versions: "1.0" }, /versions must name/],
    [{ versions: ["1.0", "1.0"] }, /none twice/],
    [{ versions: ["1.0", "0.9"] }, /"1.0", "0.4", "0.3"/],
    [{ domains: { "old.example": { version: "0.3" } } }, /version of old.example/],
    [{ domains: { "old.example": { mode: "redirect", version: "1.0" } } }, /domains maps/],
    [{ apis: [{ ...API, versions: ["0.4"] }] }, /versions of https:\/\/api.example/],
    [{ ...ALL, apis: [{ ...API, versions: ["1.0", "0.3"] }] }, /0.3 name no version/],
    [{ ...ALL, actions: [], apis: [API], website: "disabled" }, /another way in for each version/],
    [{ ...ALL, auth: { requirePar: true } }, /Agents of 0.4 cannot push/],
  ])("refuses the configuration %j", async (options, message) => {
    const shop = await openShop(PUBLIC);
    expect(() => shop.replica(options as Partial<CompanyOptions>)).toThrow(message);
  });
});

describe("across versions", () => {
  test.each(PAIRS)("a Session JWT of %s gains nothing at %s, nor does its sid or MCP token", async (one, another) => {
    const { user } = await visitIn(one);
    const other = await switchTo(another, user);
    const session = await user.sessionJwt("GET", `${user.company.api}/whoami`);
    expectError(
      await other.call("GET /whoami", { headers: { "poppy-session": session } }),
      400,
      "invalid_session",
      /htu/,
    );
    const [first, second] = [await user.call("GET /whoami"), await other.call("GET /whoami")];
    expect(first.body.session.id).not.toBe(second.body.session.id);

    await user.signIn();
    await user.refresh({ resource: mcpUrlOf(user) });
    expect((await inSession(user, toolCall("my_orders"))).status).toBe(200);
    expectError(await inSession(await switchTo(another, user), toolCall("my_orders")), 401, "invalid_token");
  });

  test.each(PAIRS)("an operation approved through %s is not performed again through %s", async (one, another) => {
    const { shop, user } = await visitIn(one);
    await user.signIn();
    const other = await switchTo(another, user);
    expect((await other.refresh()).status).toBe(200);
    const request = { json: SATURDAY, headers: approvalOf(operationIn(await user.call(CHANGE, { json: SATURDAY }))) };
    expect(await user.call(CHANGE, request)).toMatchObject(MOVED);
    expect(await other.call(CHANGE, request)).toMatchObject(MOVED);

    user.accessToken = other.accessToken = undefined;
    const json = { guests: 2 };
    const headers = approvalOf(operationIn(await user.call("POST /tables", { json })));
    expect((await user.call("POST /tables", { json, headers })).status).toBe(200);
    await other.call("POST /tables", { json, headers });
    expect(shop.ledger.map(({ action }) => action)).toEqual(["change_order", "reserve_table"]);
  });

  test.each([
    ["1.0", "0.4"],
    ["1.0", "0.3"],
    ["1.0", undefined],
    ["0.4", "1.0"],
    ["0.4", "0.3"],
    ["0.4", undefined],
  ])("an endpoint of %s refuses Poppy-Version %s", async (version, sent) => {
    const { user } = await visitIn(version);
    expectError(
      await user.call("GET /menu", { headers: { "poppy-version": sent } }),
      400,
      "version_unsupported",
      version,
    );
  });

  test.each([
    [["1.0"], 400],
    [["1.0", "0.4"], 200],
    [["0.3"], 200],
  ] as const)(
    "serving %j, a refresh with a new DPoP key gets %i, and one with none is refused",
    async (versions, status) => {
      const { agent, user } = await visitIn(versions[0], { versions });
      const htu = user.company.issuer.token_endpoint;
      async function withNewKey(fields: Record<string, string>) {
        const key = await makeKey();
        const claims = { htm: "POST", htu, iat: agent.now(), jti: random() };
        const dpop = await signJwt(key, { typ: "dpop+jwt", jwk: key.jwk }, claims);
        return user.send([htu, { method: "POST", headers: { dpop }, body: await user.authenticated(fields) }]);
      }
      const code = await user.authorize();
      const { refresh_token } = (await withNewKey({ ...code, redirect_uri: agent.redirectUri })).body;
      expectError(await user.refresh({ refresh_token }), 400, "invalid_grant");
      expect((await withNewKey({ grant_type: "refresh_token", refresh_token })).status).toBe(status);
    },
  );
});

describe("the Company's other APIs", () => {
  const old = { ...API, url: "https://old-api.example/openapi.json", versions: ["0.3"] } as const;

  test("are listed, and guarded, for the versions that can share their URL", async () => {
    const { shop, user } = await visitIn("1.0", { apis: [API, old] });
    async function verdict(caller: RawUser, api?: string) {
      const request = new Request(...(await caller.prepare(`GET ${new URL("/stock", api ?? origin)}`)));
      const verified = await shop.company.verify(request, { api });
      return verified.ok || (await replyOf(verified.response)).body.error;
    }
    for (const version of ALL.versions) {
      const caller = await switchTo(version, user);
      const { url } = version === "0.3" ? old : API;
      expect(caller.company.poppy.apis.slice(2)).toEqual([{ ...API, url }]);
      expect(await verdict(caller, url)).toBe(true);
      for (const shared of [undefined, API.url])
        expect(await verdict(caller, shared)).toBe(version === "0.3" ? "version_unsupported" : true);
    }
  });

  test("belong to 0.3 where nothing else is served", async () => {
    const { shop, user } = await visitIn("0.3", { versions: ["0.3"], apis: [API] });
    expect(user.company.poppy.apis.at(-1)).toEqual(API);
    expect((await shop.company.verify(new Request(...(await user.prepare(`GET ${origin}/stock`))))).ok).toBe(true);
  });
});

describe("0.4", () => {
  const conversations = { description: "Orders.", agent: echo };

  test("has conversations under its own URL, with no description", async () => {
    const { shop, user } = await visitIn("0.4", { conversations });
    const entry = { type: "poppy", endpoint: `${origin}/poppy/v0.4/conversations` };
    expect(user.company.poppy.agent.protocols).toEqual([entry]);
    await user.signIn();
    const chat = new Chat(user);
    const { operation_id, revision } = await chat.propose();
    await chat.ask({ extensions: { operations: { approval: { operation_id, revision, approver: "agent" } } } });
    expect(shop.ledger).toMatchObject([{ operationId: operation_id }]);
  });

  test("signs in without prompt or PAR", async () => {
    const { user } = await visitIn("0.4");
    await user.signIn({ prompt: undefined });
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("joins a browser and approves its operation", async () => {
    const { shop, agent } = await visitSite({}, ALL);
    const user = await agent.visit(origin, "0.4");
    const browser = new AgentBrowser(user);
    expect(browser.endpoint).toBe(`${origin}/poppy/v0.4/browser-session`);
    expect(user.company.poppy.extensions.operations).toEqual([
      { version: "3", endpoint: `${origin}/poppy/v0.4/operations` },
    ]);
    await user.signIn();
    await browser.join();
    await approveWaiting(user, await browser.move());
    await browser.move();
    expect(shop.ledger).toHaveLength(1);
  });

  test("lists tasks whose alternatives name its own APIs", async () => {
    const reference = { type: "mcp", url: `${origin}/poppy/mcp`, tool: "menu" } as const;
    const { user } = await visitIn("0.4", {
      tasks: { excluded: [{ task: "Ask", alternative: { references: [reference] } }] },
    });
    const { body } = await user.call(`GET ${user.company.poppy.tasks.endpoint}`);
    expect(body.excluded_tasks[0].alternative.references).toEqual([{ ...reference, url: `${origin}/poppy/v0.4/mcp` }]);
  });
});
