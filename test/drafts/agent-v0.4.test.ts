import { expect, test } from "vitest";
import { ENDPOINT, ok, openDesk, says, textsIn } from "../agent/conversation-mock.ts";
import { having } from "../support/app.ts";
import { json, type MockCompany, openWorld, refusal } from "../support/mock-company.ts";
import { INPUT, versionsOf } from "./agent-mocks.ts";

function speak04(company: MockCompany) {
  company.poppy.protocol_version = "0.4";
  company.poppy.agent = { protocols: [{ type: "poppy", endpoint: ENDPOINT }] };
}

function open04() {
  const world = openWorld();
  speak04(world.company);
  return world;
}

test("declares 0.4 and Operations v3, and may approve as the Agent", async () => {
  const { company, signedIn, terms } = open04();
  const shop = await signedIn();
  company.answers.push(terms());
  const { pending } = having("needs_approval", await shop.call("change_order", INPUT));
  having("done", await shop.approve(pending.id, { approver: "agent" }));
  expect(versionsOf(company.calls)).toEqual(["0.4", "0.4"]);
  expect(company.calls[1]?.headers.get("poppy-extensions")).toBe('"operations";v="3"');
  expect(company.calls[1]?.headers.get("poppy-approval")).toContain('approver="agent"');
});

test("a later minor version of 0 is not compatible", async () => {
  const { company, connect } = openWorld();
  company.poppy.protocol_version = "0.5";
  await expect(connect()).rejects.toMatchObject({ code: "version_unsupported" });
});

test("a page gets the Session header, with 0.4", async () => {
  const { connect, sent } = open04();
  await (await connect()).fetchPage("/help");
  expect([sent.at(-1)?.claims.htu, versionsOf(sent.slice(-1))]).toEqual(["https://shop.example/help", ["0.4"]]);
});

test("converses with an entry that has no description", async () => {
  const { shop, desk, exchange } = await openDesk({}, speak04);
  expect(textsIn(await exchange(says("Hi")))).toEqual(["Hi"]);
  expect([shop.companyAgent()?.description, versionsOf([...desk.posts, ...desk.reads])]).toEqual(["", ["0.4", "0.4"]]);
});

test("never sends null in a context", async () => {
  const { chat, desk } = await openDesk({}, speak04);
  expect(await chat.send({ context: { locale: null } })).toMatchObject({ status: "failed", code: "not_in_version" });
  ok(await chat.send({ context: { locale: "fr" } }));
  expect(desk.bodies.map(({ message }) => message.context)).toEqual([{ locale: "fr" }]);
});

test("reads an unknown value with the fallback of 1.0", async () => {
  const { desk, exchange } = await openDesk({}, speak04);
  desk.state.handoff = "ringing";
  expect((await exchange()).state.handoff).toBe("pending");
});

test("asks for consent, and uses PAR only where the issuer lists it", async () => {
  const { company, connect, follow, advance } = open04();
  const plain = await (await connect()).signIn({ scopes: ["read"] });
  expect(new URL(plain.url).searchParams.get("prompt")).toBe("consent");
  const pushes = company.offerPar();
  advance(301);
  await follow((await (await connect()).signIn({ scopes: ["read"] })).url);
  expect(pushes.map(({ form }) => form.prompt)).toEqual(["consent"]);
});

test("a service that the sign-in does not cover gets no token, and the sign-in stays", async () => {
  const { company, signedIn } = open04();
  const resource = "https://shop.example/api";
  company.routes.set("https://shop.example/.well-known/oauth-protected-resource/api", () => json({ resource }));
  const shop = await signedIn();
  company.tokenAnswers.push(refusal("invalid_target"));
  company.answers.push(json({}, 401));
  expect(having("failed", await shop.call("my_orders")).code).toBe("invalid_target");
  expect(company.tokenRequests[1]?.form).toMatchObject({ grant_type: "refresh_token", resource });
  expect(company.calls[0]?.headers.has("authorization")).toBe(false);
  expect(await shop.grantedScopes()).toEqual(["read", "write"]);
});
