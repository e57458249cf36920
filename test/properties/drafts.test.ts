import * as fc from "fast-check";
import { parse } from "node-html-parser";
import { describe, expect, test } from "vitest";
import { judgeOperation, readProposal } from "../../src/agent/drafts/operations-v1/wire.ts";
import { conversations as agentOf02 } from "../../src/agent/drafts/session-tokens/conversations.ts";
import { readDocument as read02, scopesIn } from "../../src/agent/drafts/session-tokens/document.ts";
import { readTokenError } from "../../src/agent/drafts/session-tokens/errors.ts";
import { readReply } from "../../src/agent/drafts/shared/errors.ts";
import { conversations as agentOf03 } from "../../src/agent/drafts/v0.3/conversations.ts";
import { readDocument as read03 } from "../../src/agent/drafts/v0.3/document.ts";
import { operations as operationsOf03 } from "../../src/agent/drafts/v0.3/operations.ts";
import { CONVERSATIONS as companyOf02 } from "../../src/company/drafts/session-tokens/conversations.ts";
import { withSummary } from "../../src/company/drafts/shared/summaries.ts";
import { CONVERSATIONS as companyOf03 } from "../../src/company/drafts/v0.3/conversations.ts";
import { showTerms } from "../../src/company/pages/terms.ts";
import { forAll, json, oneOf, orRefused, text, upTo, word } from "./support.ts";

const overWire = (value: unknown) => JSON.parse(JSON.stringify(value));
const said = text.map((inner) => `a${inner}z`);
const object = fc.dictionary(word, json, { maxKeys: 3, noNullPrototype: true });
const pairs = oneOf([agentOf02, companyOf02] as const, [agentOf03, companyOf03] as const);

/** The value with one member, at any depth, replaced by any JSON. */
function damaged(valid: object) {
  const paths = (value: unknown): string[][] =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([name, member]) =>
      [[], ...paths(member)].map((rest) => [name, ...rest]),
    );
  return fc.tuple(oneOf(...paths(valid)), json).map(([path, value]) => {
    const copy = overWire(valid);
    path.slice(0, -1).reduce((holder, name) => holder[name], copy)[path.at(-1) as string] = value;
    return copy;
  });
}

describe("a draft's conversation", () => {
  test("gives the Company the message that the Agent wrote", () =>
    forAll([pairs, word, oneOf("agent", "human"), said, object], ([agent, company], id, type, words, data) => {
      const message = { author: { type }, text: words, data };
      expect(company.fromBody("messages", overWire(agent.writeRequest({ id, message })))).toMatchObject({
        id,
        message,
      });
    }));

  test("gives the Agent the message and the state that the Company wrote", () =>
    forAll(
      [pairs, word, oneOf("agent", "human"), said, oneOf("idle", "working", "queued", "closed")],
      ([agent, company], id, type, words, status) => {
        const message = { id, role: "company", author: { type }, text: words };
        const event = company.toEvent({ type: "message", message } as never, { extensions: new Map() } as never);
        const handoff = status === "queued" ? "pending" : "none";
        const state = { working: status === "working", closed: status === "closed", handoff, responder: type };
        const page = { events: [{ ...event, id }], has_more: false, ...company.toState(state as never) };
        expect(agent.readPage(overWire(page))).toMatchObject({ ...state, events: [{ id, message }] });
      },
    ));

  test("that is damaged is an invalid request, or no page, or one whose events have IDs", () => {
    const message = { id: "m", role: "company", sender: "agent", author: { type: "agent" }, text: "a", data: {} };
    const events = [
      { id: "a", type: "message", message },
      { id: "b", type: "state", status: "idle" },
    ];
    return forAll(
      [pairs, damaged({ message }), damaged({ events, status: "idle", has_more: false })],
      async ([agent, company], body, page) => {
        await orRefused(() => company.fromBody("start", body), "invalid_request");
        for (const { id } of agent.readPage(page)?.events ?? []) expect(id).toMatch(/^[\w-]+$/);
      },
      200,
    );
  });
});

describe("a draft's poppy.json", () => {
  test("offers the scopes of each type of sign-in that can be read", () =>
    forAll([fc.array(word), fc.array(word), fc.integer()], (direct, device, odd) => {
      const auth = { direct: { scopes: [...direct, "a b"] }, device: { scopes: device }, mediated: { scopes: odd } };
      const scopes = [...new Set([...direct, ...device])];
      expect(scopesIn({ auth })).toEqual(scopes);
      expect(Object.keys(Object(read02({ auth }).auth).scopes)).toEqual(scopes);
    }));

  test("is read whatever is damaged, without the members of later versions", () => {
    const auth = { issuer: "a", direct: { scopes: ["a"] }, custom_scopes: { a: "A" } };
    return forAll([damaged({ auth, web: {}, tasks: {}, extensions: { a: {}, b: [{}] } })], (published) => {
      for (const document of [read02(published), read03(published)]) {
        expect(document).not.toHaveProperty("tasks");
        expect(Object.values(Object(document.extensions)).every(Array.isArray)).toBe(true);
      }
    });
  });
});

test("a draft's error is read from a challenge or from the body, and a damaged one changes no status", () =>
  forAll([fc.uniqueArray(word, { minLength: 1 }), fc.boolean(), object], (scopes, isInBody, odd) => {
    const reply = (members: object, challenge: string) =>
      ({ status: 403, members, headers: new Headers({ "www-authenticate": challenge }) }) as never;
    const [error, scope] = ["insufficient_scope", scopes.join(" ")];
    const sent = isInBody ? reply({ error, scope }, "") : reply(odd, `DPoP error="${error}", scope="${scope}"`);
    expect(readTokenError(sent).challenge).toMatchObject({ error, scopes });
    expect(readTokenError(reply({ error, scope: odd }, "")).challenge.scopes).toEqual([]);
    const { members } = readReply(reply({}, `DPoP error="extension_required", extension="${scope}"`));
    expect(members).toEqual({ error: "extension_required", extension: scopes.length === 1 ? scope : undefined });
  }));

describe("a draft's operation", () => {
  const expires_at = "2030-03-01T10:00:00Z";

  test("keeps its summary and terms, and needs the User unless it clearly says otherwise", () =>
    forAll([word, upTo(99), said, object, json], (operation_id, revision, summary, terms, required) => {
      const expected = { operation_id, revision: `${revision}`, summary, terms, expires_at };
      expect(operationsOf03.read(expected)).toMatchObject(expected);
      expect(operationsOf03.read({ ...expected, summary: " \n" })).toBeUndefined();
      expect(
        readProposal({ ...expected, revision, state: "proposed", user_approval_required: required }),
      ).toMatchObject({
        ...expected,
        needsUser: required !== false && required !== null,
      });
    }));

  test("is done only if its state says so, whatever else is damaged", () => {
    const rest = { operation_id: "a", confirmation: {}, result: { summary: "a", data: { error: "a" } } };
    const given = oneOf("succeeded", "failed", "cancelled", "expired", "in_progress").chain((state) =>
      damaged({ ...rest, state }),
    );
    return forAll([given], (operation) => {
      const verdict = judgeOperation({} as never, operation);
      if (operation.operation_id !== "a" && !verdict) return;
      expect(Object(verdict).result?.status === "done").toBe(operation.state === "succeeded");
    });
  });
});

describe("a summary", () => {
  const shown = async (summary: string) => {
    const page = parse(String(await showTerms({ summary, terms: {} })));
    page.querySelector("details")?.remove();
    return page;
  };

  test("has the paragraphs and list items that were written", () =>
    forAll(
      [
        fc.array(fc.tuple(word, fc.array(word, { maxLength: 3 })), { minLength: 1 }),
        oneOf("\n", "\r\n"),
        oneOf("-", " *", "+ "),
      ],
      async (blocks, end, mark) => {
        const lines = blocks.map(([lead, items]) => [lead, ...items.map((item) => `${mark} ${item}`)].join(end));
        const page = await shown(lines.join(`${end} ${end}`));
        expect(page.querySelectorAll("p, li").map((each) => [each.tagName, each.text.trim()])).toEqual(
          blocks.flatMap(([lead, items]) => [["P", lead], ...items.map((item) => ["LI", item])]),
        );
      },
    ));

  test("of any text loses only marks, and makes no other element", () =>
    forAll([said], async (summary) => {
      const page = await shown(summary);
      for (const { tagName } of page.querySelectorAll("*")) expect(tagName).toMatch(/^(P|UL|LI|EM|STRONG)$/);
      expect(page.text.replace(/[\s*+\\-]/g, "")).toBe(summary.replace(/[\s*+\\-]/g, ""));
    }));

  test("that is made from terms has one item for each, whatever they hold", () =>
    forAll(
      [fc.array(fc.oneof(said, oneOf("a\n- b", "a\u2028- b", "a\u2029- b")), { minLength: 1, maxLength: 3 })],
      async (values) => {
        const page = await shown(withSummary({ terms: { note: values } }).summary);
        expect(page.querySelectorAll("li").map((item) => JSON.parse(item.text.replace(/^note \d: /, "")))).toEqual(
          values,
        );
      },
    ));
});
