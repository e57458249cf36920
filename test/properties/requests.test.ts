import * as fc from "fast-check";
import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readJwt } from "../../src/company/clients/jwt.ts";
import { Parameters } from "../../src/company/http/body.ts";
import { beginExchange } from "../../src/company/http/exchange.ts";
import { PathTemplate } from "../../src/company/http/path-template.ts";
import { newUserCode, spellUserCode } from "../../src/company/oauth/short-codes.ts";
import { siblingTest } from "../../src/gateway/upstream/siblings.ts";
import { parseDomain } from "../../src/lab/domain.ts";
import { parseOwnOrigin } from "../../src/net/policy.ts";
import { isSameRedirect, normalizeTarget } from "../../src/protocol/urls.ts";
import { readTarget } from "../../src/terminal/target.ts";
import { PUBLIC } from "../company/expectations.ts";
import { openDesk } from "../conversations/support.ts";
import { visitShop } from "../support/shop.ts";
import { forAll, json, mutated, NO_RATE_LIMITS, oneOf, orRefused, text, upTo, word } from "./support.ts";

const host = fc.array(word, { minLength: 1, maxLength: 3 }).map((labels) => `${labels.join(".")}.example`);
const port = fc.integer({ min: 1024, max: 65_535 });

describe("URLs", () => {
  test("a target is the same with needless escapes, a default port, a query or a fragment", () =>
    forAll([host, fc.stringMatching(/^a[\w.~-]*$/), fc.webQueryParameters()], (name, segment, query) => {
      const escaped = Buffer.from(segment).toString("hex").replace(/../g, "%$&");
      const url = new URL(`HTTPS://${name.toUpperCase()}:443/${escaped}%2f%25?${query}#a`);
      expect(normalizeTarget(url)).toBe(`https://${name}/${segment}%2F%25`);
    }));

  test("a redirect URI may differ from the listed one only in a loopback port", () => {
    const listed = oneOf("http://127.0.0.1/cb", "http://[::1]:7/cb?a", "http://localhost", "https://a.example/cb");
    const sent = listed.chain((uri) =>
      fc.tuple(fc.constant(uri), mutated(fc.constant(uri), [":9", "@", ".a", "/", "\\", "#", "1"])),
    );
    const portless = (uri: string) => Object.assign(new URL(uri), { port: "" }).href;
    return forAll(
      [sent],
      ([uri, other]) => {
        if (uri === other || !isSameRedirect(uri, other)) return;
        expect([uri.startsWith("http:"), portless(other)]).toEqual([true, portless(uri)]);
      },
      500,
    );
  });

  test("a domain is read alike as an origin, as a target and as the lab's", () =>
    forAll([host, port], (hostname, number) => {
      const [written, origin] = [`${hostname.toUpperCase()}:${number}`, `https://${hostname}:${number}`];
      expect(parseDomain(written)).toEqual({ hostname, port: number });
      expect(parseOwnOrigin(`https://${written}/`).origin).toBe(origin);
      for (const form of [` ${written} `, `${origin}/.well-known/poppy.json`])
        expect(readTarget(form).origins).toEqual([origin]);
    }));

  test("a damaged domain is refused, or is still no more than a host", () =>
    forAll(
      [mutated(host, [..."/@:?#\\ .-%[é"])],
      async (written) => {
        const own = await orRefused(() => parseOwnOrigin(`https://${written}`), "invalid_configuration");
        if (own) expect(own.href).toBe(`https://${own.host}/`);
        const target = await orRefused(() => readTarget(written), "invalid_argument");
        if (target) expect(new URL(target.origins[0] ?? "").host).toBe(target.host);
        const domain = parseDomain(written);
        if (domain) expect(domain.hostname).toBe(new URL(`https://${written}`).hostname);
      },
      300,
    ));
});

describe("a path template", () => {
  const template = fc.array(oneOf("a", "b", "{}"), { minLength: 1, maxLength: 3 });
  const named = (segments: string[]) => `/${segments.map((each, at) => each.replace("{}", `{p${at}}`)).join("/")}`;
  const patternOf = (path: string) => new RegExp(`^${path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);

  test("matches as the regular expression made from it", () =>
    forAll(
      [template, fc.array(oneOf("a", "b", "", "%2F"), { maxLength: 3 })],
      (segments, sent) => {
        const found = new PathTemplate(named(segments)).match(["", ...sent]);
        const expected = patternOf(named(segments)).exec(["", ...sent].join("/"));
        expect(found && Object.fromEntries(found)).toEqual(expected ? { ...expected.groups } : undefined);
      },
      500,
    ));

  test("of the gateway has a sibling where the filled path fits a rival that not every value fits", () =>
    forAll(
      [template, template, oneOf("a", "b", "c")],
      (own, rival, value) => {
        const fill = (text: string) => named(own).replace(/\{\w+\}/g, text);
        const pattern = patternOf(named(rival));
        const isSibling = siblingTest(named(own), [named(own), named(rival)]);
        expect(isSibling(fill(value.toUpperCase()))).toBe(pattern.test(fill(value)) && !pattern.test(fill("other")));
      },
      500,
    ));
});

test("a form gives a field's one value, takes an empty one for none, and refuses two", () =>
  forAll([fc.array(fc.tuple(oneOf("a", "b", "a b"), text), { maxLength: 4 })], (fields) => {
    const form = new Parameters(fields.map((pair) => pair.map(encodeURIComponent).join("=")).join("&"), "call");
    const values = fields.filter(([name, value]) => name === "a b" && value).map(([, value]) => value);
    if (values.length > 1) expect(() => form.optional("a b")).toThrow(/more than once/);
    else expect(form.optional("a b")).toBe(values[0]);
  }));

describe("an action's input", () => {
  const input = z.object({ id: z.string(), n: z.int(), flag: z.boolean(), list: z.array(z.number()), q: z.string() });
  const actions = [action({ name: "a", description: "A", http: "GET /a/{id}", input, run: (call) => call.input })];
  const number = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((each) => each + 0);

  test("comes from path and query with its types", async () => {
    const { user } = await visitShop({ ...PUBLIC, actions, limits: NO_RATE_LIMITS });
    await forAll(
      [text, fc.maxSafeInteger(), fc.boolean(), fc.array(number), text],
      async (rest, n, flag, list, q) => {
        const query = new URLSearchParams([
          ...Object.entries({ n, flag, q }),
          ...list.map((each) => ["list", each]),
        ] as string[][]);
        const reply = await user.call(`GET /a/x${encodeURIComponent(rest)}?${query}`);
        expect(reply.body).toEqual({ id: `x${rest}`, n, flag, list, q });
      },
      30,
    );
  });

  test("never holds another whole number than the one in the URL", async () => {
    const { user } = await visitShop({ ...PUBLIC, actions, limits: NO_RATE_LIMITS });
    await forAll(
      [fc.bigInt(-9n, 9n), oneOf(2n ** 53n, -(2n ** 53n), 2n ** 62n)],
      async (offset, base) => {
        const { status, body } = await user.call(`GET /a/x?n=${base + offset}&flag=true&q=`);
        if (status !== 400) expect(BigInt(body.n)).toBe(base + offset);
        if (Number.isSafeInteger(Number(base + offset))) expect(status).toBe(200);
      },
      30,
    );
  });
});

test("a cursor that is not exactly an event's ID is invalid", async () => {
  const { chat } = await openDesk(undefined, { limits: NO_RATE_LIMITS });
  const { cursor: start } = (await chat.start({ message: { author: { type: "agent" }, context: { a: 1 } } }, "?wait=0"))
    .body;
  await chat.ask("Hello");
  const ids: string[] = (await chat.settled()).events.map(({ id }: { id: string }) => id);
  await forAll(
    [mutated(oneOf(...ids, start), [..."019_-e\0"])],
    async (cursor) => {
      const { status, body } = await chat.read(`?cursor=${encodeURIComponent(cursor)}`);
      const isKnown = ids.includes(cursor) || cursor === ids[0]?.replace(/\d+/, "0");
      expect([status, body.error]).toEqual(isKnown ? [200, undefined] : [400, "invalid_cursor"]);
    },
    30,
  );
});

test("the caller's address is the one that the outermost trusted proxy saw, whatever the caller wrote", () =>
  forAll(
    [
      fc.string(),
      fc.array(fc.ipV4(), { minLength: 1, maxLength: 3 }),
      oneOf("$", "$:443", "[::ffff:$]:443", "::ffff:$"),
    ],
    (claimed, seen, form) => {
      const headers = { "x-forwarded-for": [claimed, ...seen.map((each) => form.replace("$", each))].join(", ") };
      const sourceWith = (trustProxy: number) => {
        const company = { settings: { origin: PUBLIC.origin, domains: new Map(), trustProxy }, trace: {} } as never;
        return beginExchange(
          company,
          new Request(PUBLIC.origin, { headers }),
          { address: "192.0.2.1" },
          { edition: {} as never },
        ).source;
      };
      expect([sourceWith(seen.length), sourceWith(0)]).toEqual([seen[0], "192.0.2.1"]);
    },
  ));

describe("a JWT", () => {
  const format = { name: "The JWT", algorithms: ["ES256"], type: "a+jwt", claims: z.object({ value: z.unknown() }) };
  const write = (...parts: unknown[]) =>
    `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".")}.AAAA`;

  test("gives its claims if its alg and typ are right, and only then", () =>
    forAll(
      [
        json,
        oneOf<unknown[]>("ES256", "ES256", "es256", "none", ["ES256"]),
        oneOf<unknown[]>("a+jwt", "Application/A+JWT", "JWT", 1, undefined),
      ],
      (value, alg, typ) => {
        const read = () => readJwt(write({ alg, typ }, { value }), format, 1e6).claims;
        if (alg === "ES256" && /a\+jwt/i.test(`${typ}`)) expect(read()).toEqual({ value });
        else expect(read).toThrow(/^The JWT's (alg|typ)/);
      },
    ));

  test("when damaged is refused by name, or has the claims that it spells", () =>
    forAll(
      [
        mutated(
          json.map((value) => write({ alg: "ES256", typ: "a+jwt" }, { value })),
          [...".=+A_ ", ""],
        ),
      ],
      (compact) => {
        let claims: unknown;
        try {
          claims = readJwt(compact, format, 1e6).claims;
        } catch (error) {
          return expect(Object(error).message).toMatch(/^The JWT/);
        }
        expect(claims).toEqual({
          value: JSON.parse(Buffer.from(compact.split(".")[1] ?? "", "base64url").toString()).value,
        });
      },
    ));
});

test("a user code is the same in any case, width and grouping", () =>
  forAll([oneOf("", " ", "-", "–"), upTo(255), upTo(255)], (gap, lower, wide) => {
    const code = newUserCode();
    const typed = [...code.replace("-", "")].map((letter, at) =>
      String.fromCharCode(letter.charCodeAt(0) + ((lower >> at) & 1) * 0x20 + ((wide >> at) & 1) * 0xfee0),
    );
    expect(spellUserCode(typed.join(gap))).toBe(code);
  }));
