import { expect, test } from "vitest";
import { CONVERSATION_SUITES } from "../../src/check/company/suites/conversations/index.ts";
import { DEFECTS } from "./conversation-defects.ts";
import { ignoring, isStart, isStream, type Json } from "./conversation-spoilers.ts";
import { plantDefects, useLab } from "./planting.ts";
import { editing } from "./proxy.ts";

const lab = useLab();
const only = ["conversation", "events", "stream", "handoff", "direct-conversation"];

plantDefects(CONVERSATION_SUITES, DEFECTS, lab);

test("without a scenario it asks for no person, and closes each conversation that it starts", async () => {
  const [unclosed, routes] = [new Set<string>(), new Set<string | undefined>()];
  const report = await lab.check({ only, versions: ["0.1"], scenario: undefined }, async (sent, pass) => {
    const response = await pass();
    const [id = "", route] = sent.url.pathname.split("/").slice(-2);
    routes.add(route);
    if (response.ok && isStart(sent)) unclosed.add(((await response.clone().json()) as Json).conversation_id);
    if (response.ok && route === "close") unclosed.delete(id);
    return response;
  });
  expect(report.findings).toEqual([]);
  expect([routes.has("close"), routes.has("handoff"), unclosed.size]).toEqual([true, false, 0]);
});

test("a Company may answer a request for a stream with JSON", async () => {
  const { checks } = await lab.check({ only: ["stream"], versions: ["1.0"] }, ignoring(isStream, "accept"));
  expect(checks[1]).toMatchObject({ id: "stream.answer", status: "pass" });
  expect(new Set(checks.slice(2).map(({ detail }) => detail))).toEqual(new Set(["The Company does not stream."]));
});

test("a Company whose entry says signed_in is talked to signed in", async () => {
  const signedOut: unknown[] = [];
  const spoil = editing(
    (sent) => isStart(sent) || sent.url.pathname.endsWith("poppy.json"),
    ({ json }, sent) => {
      if (!isStart(sent)) json.agent.protocols[0].access = "signed_in";
      else if (!sent.headers.has("authorization")) signedOut.push(sent.json);
    },
  );
  const ids = ["start", "other-session", "other-user", "other-client", "signed-out"].map(
    (name) => `conversation.${name}`,
  );
  const { checks } = await lab.check({ only: ids, versions: ["1.0"] }, spoil);
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(signedOut).toEqual([]);
});
