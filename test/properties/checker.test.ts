import * as fc from "fast-check";
import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { approvalIn, exchangeOf } from "../../src/check/agent/exchange.ts";
import { jsonIn, readAnswer } from "../../src/check/company/kit/answers.ts";
import { Browser } from "../../src/check/company/kit/browser.ts";
import { messagesIn } from "../../src/check/company/kit/mcp.ts";
import { applyEdits, offsetBefore } from "../../src/check/file/edits.ts";
import { nodeAt, pointerOf, positionOf } from "../../src/check/file/places.ts";
import { firstForm } from "../../src/testing/forms.ts";
import { anyCase, forAll, joined, json, mutated, oneOf, text, upTo, word } from "./support.ts";

const url = new URL("https://www.shop.example/api/a");
const object = fc.dictionary(word, json, { maxKeys: 3, noNullPrototype: true });

test("an Agent's JWT and approval are read as sent, and damaged ones as objects still", () => {
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const seen = (dpop: string, approval: string) =>
    exchangeOf(new Request(url, { headers: { dpop, "poppy-approval": approval } }), url, approval, url.origin);
  const damaged = mutated(oneOf(`${part({ alg: "a" })}.${part({ a: [1] })}.a`, 'operation_id="a", revision=1'));
  return forAll([object, object, word, damaged], (header, claims, id, odd) => {
    const exchange = seen(`${part(header)}.${part(claims)}.a`, `operation_id="${id}", revision=2`);
    expect([exchange.proof?.header, exchange.proof?.claims]).toEqual([header, claims]);
    expect(approvalIn(exchange)).toEqual({ operation_id: id, revision: 2 });
    const { proof, json: body } = seen(odd, odd);
    for (const each of [proof?.header, proof?.claims, body, approvalIn(seen(odd, odd))])
      expect(Object.getPrototypeOf(each)).toBe(Object.prototype);
  });
});

test("a Company's answer gives its JSON, and its error from the body before a challenge", () =>
  forAll([json, word, mutated(oneOf('{"error":"a","b":[1e999,"\\ud800"]}'))], (value, error, odd) => {
    const headers = new Headers({ "www-authenticate": 'DPoP error="other"' });
    const read = (body: unknown) => readAnswer("GET", { headers, text: JSON.stringify(body) } as never);
    expect(read([value])).toMatchObject({ json: [value], error: "other" });
    expect(read({ error }).error).toBe(error);
    expect(JSON.stringify(jsonIn(odd) ?? 0)).not.toMatch(/null|\\ud800/);
  }));

test("an MCP stream gives its messages with any line ending, and whatever they hold", () =>
  forAll(
    [fc.array(fc.oneof(text, joined(..."a\u2028\u2029"))), oneOf("\n", "\r\n", "\r"), oneOf("data:", "data: ")],
    (all, end, field) => {
      const events = all.map((said) => [": a", `${field}[`, `${field}${JSON.stringify(said)}]`, "", ""].join(end));
      const headers = new Headers({ "content-type": "text/event-stream" });
      expect(messagesIn({ headers, text: events.join("") } as never).filter(Boolean)).toEqual(
        all.map((said) => [said]),
      );
    },
  ));

test("the checker's browser sends a cookie back where and while its attributes allow", () =>
  forAll(
    [word, anyCase("Domain"), oneOf(undefined, ".Shop.example", "hop.example"), oneOf(-1, 0, 60), oneOf(";", " ; ")],
    async (value, name, domain, age, gap) => {
      const line = [`a=${value}=`, `Max-Age=${age}`, ...(domain ? [`${name}=${domain}`] : [])].join(gap);
      const sent: unknown[] = [];
      const send = (request: { headers: { cookie?: string } }) => ({
        headers: new Headers(sent.push(request.headers.cookie) === 1 ? { "set-cookie": line } : {}),
      });
      const browser = new Browser({ send, policy: { check: (given: URL) => given } } as never);
      for (const each of [url, url, new URL("https://shop.example")]) await browser.fetch({ url: each });
      const kept = age > 0 && domain !== "hop.example" ? `a=${value}=` : undefined;
      expect(sent).toEqual([undefined, kept, domain && kept]);
    },
  ));

test("a place in a file is found by its path, and told as a pointer, a line and a column", () =>
  forAll([text, json, fc.array(joined(..."a é🍜")), oneOf("\n", "\r\n", "\r")], (name, value, lines, end) => {
    const tree = parseTree(JSON.stringify({ [name]: [0, value] })) as Node;
    expect(JSON.stringify(getNodeValue(nodeAt(tree, [name, 1])))).toBe(JSON.stringify(value));
    const [, token = "", index] = pointerOf([name, 1]).split("/");
    expect([token.replaceAll("~1", "/").replaceAll("~0", "~"), index]).toEqual([name, "1"]);
    const before = [...lines, "🍜a"].join(end);
    expect(positionOf(`${before}b`, before.length)).toEqual({ line: lines.length + 1, column: 3 });
  }));

test("a place in mended text is traced to where it was", () =>
  forAll([fc.array(fc.tuple(upTo(3), joined("x")))], (changes) => {
    const edits = changes.map(([length, content], index) => ({ offset: index * 5, length, content })).reverse();
    const mended = applyEdits("....#".repeat(changes.length), edits);
    expect([...mended.matchAll(/#/g)].map(({ index }) => offsetBefore(edits, index))).toEqual(
      changes.map((_, index) => index * 5 + 4),
    );
  }));

test("the test kit sends the first form alone, with only the scopes that were chosen", () => {
  const scopes = fc.uniqueArray(word).chain((all) => fc.tuple(fc.constant(all), fc.subarray(all)));
  const other = '<form action="/b"><input name="b"></form>';
  return forAll([scopes, mutated(oneOf(other), [...'<>"= /', ""])], ([all, chosen], odd) => {
    const boxes = all.map((scope) => `<input type="checkbox"\nname="scope" value="${scope}" checked>`).join("");
    const form = firstForm(`<input name="a"><form method="post" action="/a?b&amp;c">${boxes}</form>${odd}`, chosen);
    expect([form?.method, form?.action]).toEqual(["POST", "/a?b&c"]);
    expect([...(form?.fields ?? [])]).toEqual(chosen.map((scope) => ["scope", scope]));
    expect(firstForm(odd, undefined)?.method ?? "GET").toBe("GET");
  });
});
