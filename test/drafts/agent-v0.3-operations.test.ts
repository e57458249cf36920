/* What Operations v2 leaves undefined, or puts otherwise than v3. */
import type { BrowserPage, BrowserResponse } from "papaver/agent";
import { expect, test } from "vitest";
import { having } from "../support/app.ts";
import { json, openWorld } from "../support/mock-company.ts";
import { BY_USER, INPUT, open03 } from "./agent-mocks.ts";

async function withTerms() {
  const world = open03();
  const shop = await world.signedIn();
  world.company.answers.push(world.terms());
  return { ...world, shop, pending: having("needs_approval", await shop.call("change_order", INPUT)).pending };
}

test("a new summary of the same terms is put to the User again, with the Company's name", async () => {
  const { company, shop, pending, terms } = await withTerms();
  const summary = "Move it, and leave it at the door.";
  company.answers.push(terms("r2", { summary, terms: pending.terms }));
  const next = having("needs_approval", await shop.approve(pending.id, BY_USER)).pending;
  expect(next).toMatchObject({ company: { name: "Mock Shop" }, summary, terms: pending.terms });
  expect(company.calls).toHaveLength(2);
  having("done", await shop.approve(next.id, BY_USER));
  expect(company.calls[2]?.headers.get("poppy-approval")).toBe('operation_id="op1", revision="r2"');
});

test("approval_declined, which only v3 defines, is still a decline", async () => {
  const { company, shop, pending } = await withTerms();
  company.answers.push(json({ error: "approval_declined", error_description: "Call us." }, 403));
  having("declined", await shop.approve(pending.id, BY_USER));
  expect([await shop.pendingApprovals(), await shop.unknownCalls()]).toEqual([[], []]);
});

test("extension_required in a JSON body is taken like the challenge", async () => {
  const { company, shop, pending } = await withTerms();
  company.answers.push(json({ error: "extension_required", extension: "operations" }, 403));
  expect(having("failed", await shop.approve(pending.id, BY_USER)).code).toBe("extension_required");
});

test.each([
  ["0.3", 0],
  ["1.0", 1],
])("in %s, a page with Poppy-Operation causes %i requests to the entry's endpoint", async (version, count) => {
  const { company, connect, sent, terms } = version === "0.3" ? open03() : openWorld();
  const [join, endpoint] = ["https://shop.example/join", "https://shop.example/operations"];
  company.poppy.web = { browser_session_endpoint: join };
  company.poppy.extensions = {
    operations: version === "0.3" ? { version: "2", endpoint } : [{ version: "3", endpoint }],
  };
  company.routes.set(`${join}/authorize`, () => new Response(null, { status: 204 })).set(endpoint, () => terms());

  const listeners = new Set<(response: BrowserResponse) => void>();
  function receive(url: string, status: number, headers: Record<string, string> = {}) {
    const request = () => ({ method: () => (status === 200 ? "GET" : "POST") });
    const response = { url: () => url, status: () => status, headers: () => headers, request };
    for (const listener of listeners) listener(response);
    return response;
  }
  const form = { page: join, action: join, method: "post", code: "one-time" };
  const page: BrowserPage = {
    goto: async () => receive(join, 200),
    evaluate: async (script: string) => (script.includes("submit") ? void receive(join, 303) : form),
    waitForNavigation: async () => undefined,
    on: (_, listener) => listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
  };

  const shop = await connect();
  const joined = await shop.join(page);
  if (joined.status !== "joined") return expect.unreachable(joined.status);
  receive("https://shop.example/orders", 403, { "poppy-operation": `sid="${sent.at(-1)?.claims.sid}", ref="op1.r1"` });
  await joined.browser.check();
  expect(sent.filter(({ url }) => url.href === endpoint)).toHaveLength(count);
  expect(await shop.pendingApprovals()).toHaveLength(count);
});
