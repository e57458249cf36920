/* What 1.0 has and 0.3 has not, and the names that 0.3 had before it was frozen. */
import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { operationIn } from "../company/proposals.ts";
import { Chat, echo, messageOf, messagesOf } from "../conversations/support.ts";
import { random } from "../support/raw-agent.ts";
import { SCOPES } from "../support/shop.ts";
import { AgentBrowser, visitSite } from "../website/support.ts";
import { ALL, approvalV2, switchTo, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;
const conversations = { description: "Orders.", agent: echo };

describe("a Session JWT", () => {
  test("may be signed by a key that has signed for another User, in a Session of its own", async () => {
    const { agent, user } = await visitIn("0.3");
    const other = Object.assign(await agent.visit(origin, "0.3"), { key: user.key });
    const [first, second] = [await user.call("GET /whoami"), await other.call("GET /whoami")];
    expect([first.body.session.userId, second.body.session?.userId]).toEqual([user.userId, other.userId]);
    expect(first.body.session.id).not.toBe(second.body.session.id);
  });

  test("is refused with the names of the unfinished draft, and without its header", async () => {
    const { agent, user } = await visitIn("0.3");
    const header = { poppy_dlg: undefined, pap_dlg: await agent.delegation(user.key) };
    for (const options of [
      { session: { header } },
      { delegation: { header: { typ: "pap-delegation+jwt" } } },
      { headers: { "poppy-session": undefined } },
    ])
      expectError(await user.call("GET /whoami", options), 400, "invalid_session");
    expect((await user.call("GET /whoami")).status).toBe(200);
  });
});

describe("a page", () => {
  test.each([[["0.3"]], [ALL.versions]] as const)("needs no Session header where %j is served", async (versions) => {
    const { agent } = await visitSite({}, { versions });
    const response = await agent.fetch(`${origin}/`);
    expect([response.status, await response.json()]).toEqual([200, { scopes: [], hasOwnLogin: false }]);
  });

  test("is signed in by no token that comes with the header all the same", async () => {
    const { user } = await visitSite({}, { versions: ["0.3"] });
    await user.signIn();
    const { status, body } = await user.call(`GET ${origin}/`);
    expect([status, body.account, body.scopes]).toEqual([200, undefined, []]);
  });
});

describe("OAuth", () => {
  test.each([{}, { operations: { version: "1" } }])(
    "the token endpoint requires no extension of an Agent that lists %j",
    async (extensions) => {
      const { user } = await visitIn("0.3", {}, extensions);
      await user.signIn();
      expect((await user.refresh()).status).toBe(200);
      expect((await user.call("GET /orders")).status).toBe(200);
      expectError(await user.call("POST /tables", { json: { guests: 2 } }), 403, "extension_required");
    },
  );

  test("poppy:read and poppy:write are unknown scopes, and none stands for the Company's own", async () => {
    const { user } = await visitIn("0.3");
    for (const scope of ["poppy:read", "poppy:write"]) {
      const back = await user.browser.clickThrough(user.authorization({ scope }).url);
      expect(back.searchParams.get("error")).toBe("invalid_scope");
    }
  });

  test("a scope has the same description in poppy.json and in OpenAPI", async () => {
    const { poppy, openapi } = (await visitIn("0.3")).user.company;
    const described = Object.entries(SCOPES).map(([name, { description }]) => [name, description]);
    const flows = Object.values(openapi.components.securitySchemes).flatMap((scheme) => Object(scheme).flows ?? []);
    expect([poppy.auth.scopes, ...flows.map((flow) => flow.authorizationCode.scopes)]).toEqual(
      Array(2).fill(Object.fromEntries(described)),
    );
  });
});

describe("a conversation", () => {
  test("that began in 1.0 goes on without version_mismatch, and without the hints of 1.0", async () => {
    const { user } = await visitIn("1.0", { conversations });
    const chat = new Chat(user);
    await chat.send("Hi");
    await chat.ask({ text: "More", as_of_cursor: (await chat.settled()).cursor });
    expect((await chat.read()).text).toMatch(/as_of_request.*as_of_cursor/);

    const older = chat.as(await switchTo("0.3", user));
    expect((await older.read()).text).not.toMatch(/as_of_/);
    await older.send({ id: random(), text: "Again" });
    expect((await chat.said()).at(-1)).toBe("Re: Again");
  });

  test("takes an author of an unknown type for an AI", async () => {
    const authors: unknown[] = [];
    const { user } = await visitIn("0.3", {
      conversations: { ...conversations, agent: ({ message }) => void authors.push(message?.author) },
    });
    const { body } = await new Chat(user).start({ message: { id: "m1", ...messageOf("Hi", "robot") } }, "?wait=10");
    expect([messagesOf(body).length, authors]).toEqual([1, ["agent"]]);
  });
});

describe("Operations v2", () => {
  test("no revision has two summaries, even where the terms are the same", async () => {
    let summary = "Book it.";
    const book = action({
      name: "book",
      description: "Book a table.",
      http: "POST /bookings",
      input: z.object({}),
      propose: () => ({ summary, terms: { fee: 0 }, expiresAt: new Date("2999-01-01") }),
      run: () => ({}),
    });
    const { user } = await visitIn("0.3", { actions: [book] });
    const ask = async (headers = {}) => operationIn(await user.call("POST /bookings", { json: {}, headers }));
    const first = await ask();
    summary = "Book it, by the window.";
    const second = await ask();
    expect(second).toMatchObject({ summary, terms: first.terms, expires_at: first.expires_at });
    expect(second.revision).not.toBe(first.revision);
    expect(await ask(approvalV2({ ...first, revision: "unknown" }))).toEqual(first);
  });

  test("an earlier revision that has not expired gets the terms to approve again, and performs nothing", async () => {
    const { shop, user } = await visitIn("0.3");
    const ask = async (guests: number, headers = {}) =>
      operationIn(await user.call("POST /tables", { json: { guests }, headers }));
    const first = await ask(2);
    await ask(3, approvalV2(first));
    const again = await ask(2, approvalV2(first));
    expect(again).toMatchObject({ operation_id: first.operation_id, terms: first.terms });
    expect(again.revision).not.toBe(first.revision);
    expect(shop.ledger).toEqual([]);
  });
});

test("Browser Control and UCP are not listed, and a join ignores an Agent that lists them", async () => {
  const { agent } = await visitSite({}, ALL);
  agent.metadata.extensions = { "browser-control": { version: "1" }, ucp: { version: "1" } };
  const browser = new AgentBrowser(await agent.visit(origin, "0.3"));
  expect(browser.user.company.poppy.extensions).toEqual({ operations: { version: "2" } });
  await browser.join();
  expect((await browser.visitor()).session.userId).toBe(browser.user.userId);
});
