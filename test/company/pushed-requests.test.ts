import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { hash, random } from "../support/raw-agent.ts";
import type { Fields, Page } from "../support/raw-browser.ts";
import { visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";
import { PUSH, pushedUrl, requestToPush } from "./sign-ins.ts";

async function pushed(overrides?: Partial<CompanyOptions>, changes?: Fields) {
  const visit = await visitShop({ ...PUBLIC, ...overrides });
  const { user } = visit;
  const { fields, redeeming } = requestToPush(user, changes);
  const reply = await user.post(PUSH, fields);
  user.browser.cookies.set("customer", "alice");
  const open = (more?: Record<string, string>) => user.browser.open(pushedUrl(user, reply.body.request_uri, more));
  return { ...visit, reply, redeeming, open };
}

function expectDeadLink(page: Page) {
  expect([page.status, page.leftFor]).toEqual([400, undefined]);
  expect(page.html).toContain("invalid_request_uri");
}

describe("a push", () => {
  test("gives a request_uri that leads to a code, with state and iss", async () => {
    const { user, reply, redeeming, open } = await pushed();
    const request_uri = expect.stringMatching(/^urn:ietf:params:oauth:request_uri:[\w-]{32,}$/);
    expect([reply.status, reply.body]).toEqual([201, { request_uri, expires_in: 60 }]);
    expect(reply.headers.get("cache-control")).toBe("no-store");
    const back = (await user.browser.submit(await open())).leftFor;
    expect(Object.fromEntries(back?.searchParams ?? [])).toMatchObject({ state: "the-state", iss: PUBLIC.origin });
    expect((await user.token(redeeming(back))).body.scope).toBe("orders:read orders:write");
  });

  test.for<[string, Fields, string]>([
    ["no assertion", { client_assertion: undefined }, "invalid_client"],
    ["the client_id of another", { client_id: "https://other.example/client.json" }, "invalid_client"],
    ["an unlisted redirect_uri (1.0/4.2-d)", { redirect_uri: "https://agent.example/other" }, "invalid_request"],
    ["no code_challenge (1.0/4.2-a)", { code_challenge: undefined }, "invalid_request"],
    ["the method plain", { code_challenge_method: "plain" }, "invalid_request"],
    ["another response_type", { response_type: "token" }, "unsupported_response_type"],
    ["no scope (1.0/4.7-i)", { scope: undefined }, "invalid_scope"],
    ["an unknown resource (1.0/4.5-l)", { resource: "https://other.example" }, "invalid_target"],
    ["a request_uri", { request_uri: "urn:ietf:params:oauth:request_uri:a" }, "invalid_request"],
  ])("with %s is refused, and stores no sign-in", async ([, changes, error]) => {
    const { storage, dump } = faultyStorage();
    const { user } = await visitShop({ ...PUBLIC, storage });
    expectError(await user.post(PUSH, { ...requestToPush(user).fields, ...changes }), 400, error);
    expect(await dump()).not.toHaveProperty("papaver_codes");
  });
});

describe("a request_uri", () => {
  test("makes the other parameters in the URL count for nothing", async () => {
    const { user, redeeming, open } = await pushed({}, { scope: "orders:read" });
    const page = await open({
      scope: "orders:write",
      state: "other",
      redirect_uri: "https://other.example/",
      code_challenge: hash(random()),
    });
    const back = (await user.browser.submit(page, { scope: ["orders:read", "orders:write"] })).leftFor;
    expect([back?.origin, back?.searchParams.get("state")]).toEqual([user.agent.origin, "the-state"]);
    expect((await user.token(redeeming(back))).body.scope).toBe("orders:read");
  });

  test("keeps the resources that were pushed", async () => {
    const { user, redeeming, open } = await pushed({}, { resource: `${PUBLIC.origin}/poppy/mcp` });
    expectError(await user.token(redeeming((await user.browser.submit(await open())).leftFor)), 400, "invalid_target");
  });

  test("expires unopened after its expires_in", async () => {
    const { shop, open } = await pushed();
    shop.advance(60);
    expectDeadLink(await open());
  });

  test("can be reloaded for ten minutes from its first opening, and no longer", async () => {
    const { shop, open } = await pushed();
    shop.advance(59);
    await open();
    shop.advance(599);
    expect((await open()).status).toBe(200);
    shop.advance(1);
    expectDeadLink(await open());
  });

  test.for(["allow", "deny"])("is used up by the answer %s", async (decision) => {
    const { user, open } = await pushed();
    const page = await open();
    const back = (await user.browser.submit(page, { decision })).leftFor;
    expect(back?.searchParams.has("code")).toBe(decision === "allow");
    expectDeadLink(await open());
    expectDeadLink(await user.browser.submit(page));
  });

  test("gives one code to ten answers at once", async () => {
    const { user, open } = await pushed();
    const page = await open();
    const answers = await times(10, () => user.browser.submit(page));
    expect(answers.filter((answer) => answer.leftFor?.searchParams.has("code"))).toHaveLength(1);
  });

  test("is refused under another client_id, and stays good for its own", async () => {
    const { shop, open } = await pushed();
    expectDeadLink(await open({ client_id: (await shop.agent({ name: "other" })).clientId }));
    expect((await open()).status).toBe(200);
  });

  test("is no code", async () => {
    const { user, reply, redeeming } = await pushed();
    expectError(await user.token({ ...redeeming(undefined), code: reply.body.request_uri }), 400, "invalid_grant");
  });

  test("that is a URL is not fetched", async () => {
    const { shop, open } = await pushed();
    expectDeadLink(await open({ request_uri: "https://agent.example/request.jwt" }));
    expect(shop.fetched).not.toContain("https://agent.example/request.jwt");
  });
});

test("where PAR is required, the metadata says so, and only a pushed request gets a page", async () => {
  const { user, open } = await pushed({ auth: { requirePar: true } });
  expect(user.company.issuer.require_pushed_authorization_requests).toBe(true);
  expect((await open()).status).toBe(200);
  expect((await user.browser.open(user.authorization().url)).leftFor?.searchParams.get("error")).toBe(
    "invalid_request",
  );
});
