import { BlockList } from "node:net";
import { MIMEType } from "node:util";
import { createParser } from "eventsource-parser";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allowedReuse } from "../../src/agent/tasks/listing.ts";
import { findAnswer } from "../../src/agent/tools/mcp/answers.ts";
import { cookieLines } from "../../src/check/company/suites/website/cookies.ts";
import { Cookie } from "../../src/company/http/cookies.ts";
import { presentedToken } from "../../src/company/tokens/access.ts";
import { isPublicAddress, networkOf } from "../../src/net/addresses.ts";
import { mediaType } from "../../src/net/bodies.ts";
import { DocumentCache } from "../../src/net/cache.ts";
import { parseChallenges } from "../../src/protocol/challenges.ts";
import { parseApprovalHeader, serializeApprovalHeader } from "../../src/protocol/operations.ts";
import { BadSignature, readSignatures, signatureBase } from "../../src/protocol/operator-signatures.ts";
import { parseScopes } from "../../src/protocol/scopes.ts";
import { parseRetryAfter } from "../../src/protocol/time.ts";
import { chooseVersion, parseExtensions, serializeExtensions } from "../../src/protocol/versions.ts";
import { anyCase, forAll, joined, json, mutated, oneOf, orRefused, text, upTo, word } from "./support.ts";

const space = oneOf("", " ", "\t ");
const quoted = (value: string) => `"${value.replace(/["\\]/g, "\\$&")}"`;
const pairs = fc.uniqueArray(fc.tuple(word, fc.string()), { selector: ([name]) => name, maxLength: 4 });
const requestWith = (headers: Record<string, string>) => {
  const url = new URL("https://shop.example/");
  return { url, request: new Request(url, { headers }) } as never;
};

test("challenges are read however they are spaced, and nothing after them takes one away", () =>
  forAll([fc.array(fc.tuple(word, pairs), { maxLength: 3 }), space, text], (challenges, gap, rest) => {
    const write = ([name, value]: string[]) => `${name?.toUpperCase()}${gap}=${gap}${quoted(value ?? "")}`;
    const header = challenges.map(([scheme, all]) => `${scheme} ${all.map(write).join(`${gap},${gap}`)}`).join(", ");
    const expected = challenges.map(([scheme, all]) => ({ scheme, parameters: new Map(all) }));
    expect(parseChallenges(header)).toEqual(expected);
    expect(parseChallenges(`${header}, Last a=1, ${rest}`).slice(0, expected.length)).toEqual(expected);
  }));

test("Authorization gives the token of a Bearer or DPoP scheme alone", () =>
  forAll([oneOf("Bearer", "DPoP", "Basic", "Bearers").chain(anyCase), upTo(3), word], async (scheme, gap, value) => {
    const found = await presentedToken(requestWith({ authorization: `${scheme} ${" ".repeat(gap)}${value}` }));
    const kind = scheme.toLowerCase();
    if (kind === "bearer" || kind === "dpop") expect(found).toMatchObject({ value, isDpop: kind === "dpop" });
    else expect(found).toBeUndefined();
  }));

test("the version chosen is the highest of an implemented major, or of an implemented draft", () =>
  forAll([fc.array(fc.tuple(upTo(2), upTo(12))), fc.array(joined("1", "01", ".", " ", "v"))], (offered, odd) => {
    const usable = offered.filter(([major, minor]) => major === 1 || (major === 0 && minor === 3));
    const [best] = usable.sort((a, b) => b[0] - a[0] || b[1] - a[1]);
    const names = [...offered.map((each) => each.join(".")), ...odd.map((each) => `0${each}`)];
    expect(chooseVersion(names, ["1.0", "0.3"])).toBe(best?.join("."));
  }));

test("extensions read back, and a header that does not parse declares none", () =>
  forAll([pairs], (all) => {
    const header = serializeExtensions(new Map(all));
    expect(parseExtensions(header)).toEqual(new Map(all));
    expect(parseExtensions(`${header}, "open`).size).toBe(0);
  }));

describe("Poppy-Approval", () => {
  const id = fc.stringMatching(/^[\w-]{1,30}$/);
  const approval = fc.record(
    {
      operation_id: id,
      revision: id,
      approver: oneOf("user", "agent"),
      approved_at: fc.nat(),
      input_type: fc.string(),
    },
    { requiredKeys: ["operation_id", "revision", "approver"] },
  );
  const read = (header: string) => parseApprovalHeader(header, (problem) => new RangeError(problem));

  test("reads back", () => forAll([approval], (sent) => expect(read(serializeApprovalHeader(sent))).toEqual(sent)));

  test("when damaged is refused, or names only what it holds", () =>
    forAll([mutated(approval.map(serializeApprovalHeader))], async (header) => {
      const found = await orRefused(() => read(header), RangeError);
      for (const name of found ? (["operation_id", "revision", "approver"] as const) : []) {
        expect(header).toContain(`${name}="${found?.[name]}"`);
      }
    }));
});

describe("an operator's signature", () => {
  const url = new URL("https://shop.example/a%20b?q=1");
  const VALUES = { "@method": "GET", "@authority": "shop.example", "@path": "/a%20b", "@query": "?q=1", note: "x, y" };
  const input = fc
    .tuple(fc.shuffledSubarray(Object.keys(VALUES)), fc.nat())
    .map(([names, created]) => `(${names.map(quoted).join(" ")});created=${created};tag="web-bot-auth"`);
  const basesOf = (written: string) => {
    const headers = new Headers({ note: "x, y", "signature-input": `one=${written}`, signature: "one=:AQID:" });
    return readSignatures(headers).map((each) =>
      Buffer.from(signatureBase({ method: "GET", url, headers }, each.input)).toString(),
    );
  };

  test("has the base of RFC 9421", () =>
    forAll([input], (written) => {
      const lines = [...written.matchAll(/[( ]"(.*?)"/g)].map(
        ([, name = ""]) => `"${name}": ${Object(VALUES)[name]}\n`,
      );
      expect(basesOf(written)).toEqual([`${lines.join("")}"@signature-params": ${written}`]);
    }));

  test("when damaged is at worst a bad signature", () =>
    forAll(
      [
        mutated(input, [
          ...' ;=()"?:.%@',
          ";req",
          ';key="a"',
          ";a=@1",
          ";a=1.0",
          ';a=%"%c3%a9"',
          ";a=@999999999999999",
        ]),
      ],
      (written) => orRefused(() => basesOf(written), BadSignature),
      500,
    ));
});

test("scopes are the distinct words, in order", () =>
  forAll([fc.uniqueArray(fc.stringMatching(/^[!#-[\]-~]+$/)), oneOf(" ", "  ")], (names, gap) =>
    expect(parseScopes(gap + [...names, ...names].join(gap))).toEqual(names),
  ));

describe("Retry-After", () => {
  const now = Date.UTC(2030, 0, 1);

  test("is the same wait in seconds and in each form of date", () =>
    forAll([upTo(300_000_000)], (seconds) => {
      const date = new Date(now + seconds * 1000);
      const [weekday, day = "", month, year = "", time] = date.toUTCString().replace(",", "").split(" ");
      const longDay = date.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
      const rfc850 = `${longDay}, ${day}-${month}-${year.slice(2)} ${time} GMT`;
      const asctime = `${weekday} ${month} ${day.replace(/^0/, " ")} ${time} ${year}`;
      for (const form of [`${seconds}`, date.toUTCString(), rfc850, asctime]) {
        expect(parseRetryAfter(form, now), form).toBe(seconds * 1000);
      }
    }));

  test("is never negative or NaN", () =>
    forAll([fc.oneof(text, mutated(oneOf("120", new Date(now).toUTCString())))], (value) =>
      expect(parseRetryAfter(value, now) ?? 0).toBeGreaterThanOrEqual(0),
    ));
});

test("a document is kept for max-age less its age, between a minute and a day", () => {
  const others = fc.shuffledSubarray(["public", "s-maxage=7", "x-max-age=9", "no-store"]);
  return forAll([upTo(200_000), upTo(500), others, anyCase("Max-Age")], async (maxAge, age, rest, name) => {
    let now = 0;
    const cache = new DocumentCache({ clock: () => now, maxEntries: 2, maxBytes: 10 });
    const headers = new Headers({ "cache-control": [...rest, `${name}=${maxAge}`].join(", "), age: `${age}` });
    await cache.get("key", async () => ({ value: 1, replies: [{ headers, text: "" } as never] }));
    now = 1000 * (rest.includes("no-store") ? 60 : Math.max(60, Math.min(86_400, maxAge) - age)) - 1;
    expect(cache.has("key")).toBe(true);
    now++;
    expect(cache.has("key")).toBe(false);
  });
});

describe("a task listing", () => {
  const reuse = (control: string, age: string) => allowedReuse(new Headers({ "cache-control": control, age }));

  test("is kept for max-age less its age, with no minimum, and for at most a day", () => {
    const others = fc.shuffledSubarray(["private", "s-maxage=7", "x-max-age=9", 'x="a, max-age=9"', "no-store"]);
    const forms = oneOf("@", '"@"');
    return forAll(
      [upTo(200_000), upTo(500), others, anyCase("Max-Age"), forms, oneOf("", ", 7")],
      (maxAge, age, rest, name, form, more) => {
        const control = [...rest, `${name}=${form.replace("@", `${maxAge}`)}`].join(", ");
        expect(reuse(control, `${age}${more}`)).toBe(
          rest.includes("no-store") ? 0 : 1000 * Math.max(0, Math.min(86_400, maxAge - age)),
        );
      },
    );
  });

  test("is kept between no time and a day whatever the headers hold", () => {
    const number = oneOf("60", "9".repeat(400));
    return forAll([mutated(number.map((each) => `max-age=${each}`)), mutated(number)], (control, age) => {
      expect(reuse(control, age)).toSatisfy((time: number) => time >= 0 && time <= 86_400_000);
    });
  });
});

test("a media type is what the WHATWG parser finds", () =>
  forAll([word.chain(anyCase), word, space, pairs], (type, subtype, gap, all) => {
    const header = [`${type}/${subtype}`, ...all.map(([name, value]) => `${name}=${quoted(value)}`)].join(`${gap};`);
    expect(mediaType(new Headers({ "content-type": header }))).toBe(new MIMEType(header).essence);
  }));

test("a cookie that the Company sets is understood by the checker, and found again among others", () =>
  forAll([word, text, upTo(100_000), fc.array(word)], (name, value, seconds, others) => {
    const cookie = new Cookie(name);
    const headers = new Headers({ "set-cookie": cookie.line(requestWith({}), value, seconds) });
    const [kept] = cookieLines({ headers } as never);
    expect(kept).toMatchObject({ name: `__Host-${name}`, seconds });
    expect([...(kept?.attributes.keys() ?? [])].sort()).toEqual(["httponly", "max-age", "path", "samesite", "secure"]);
    const jar = [...[name, ...others].map((other) => `${other}=1`), `${kept?.name}=${kept?.value}`];
    expect(cookie.read(requestWith({ cookie: jar.join("; ") }))).toBe(value);
  }));

test("an MCP answer in a stream is the one that a WHATWG parser finds", () =>
  forAll(
    [fc.array(json, { maxLength: 4 }), oneOf("\n", "\r\n", "\r"), oneOf("", " "), upTo(3)],
    (values, end, gap, id) => {
      const lines = values.flatMap((value, id) => [
        ": a comment",
        "event: message",
        ...JSON.stringify({ id, result: { value } }, null, 1)
          .split("\n")
          .map((line) => `data:${gap}${line}`),
        "",
      ]);
      const body = [...lines, ": the end"].join(end);
      const events: { result: unknown }[] = [];
      createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) }).feed(body);
      const headers = new Headers({ "content-type": "text/event-stream" });
      expect(findAnswer({ headers, body } as never, id, 64)?.result).toEqual(events[id]?.result);
    },
  ));

describe("an IP address", () => {
  const special = new BlockList();
  const BLOCKS =
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3";
  for (const block of BLOCKS.split(" ")) special.addSubnet(block.split("/")[0] ?? "", Number(block.split("/")[1]));
  const start = oneOf(
    "10.1",
    "100.63",
    "100.64",
    "100.127",
    "100.128",
    "172.15",
    "172.31",
    "172.32",
    "169.254",
    "192.168",
    "198.17",
    "198.19",
    "198.20",
    "223.255",
    "224.0",
    "127.9",
    "0.1",
    "9.9",
  );
  const v4 = fc.tuple(start, upTo(255), upTo(255)).map((parts) => parts.join("."));

  test("is public unless IANA sets its block aside, also when it is written inside IPv6", () =>
    forAll([v4, oneOf("", "::ffff:", "64:ff9b::")], (address, prefix) => {
      const written = prefix && new URL(`https://[${prefix}${address}]`).hostname.slice(1, -1);
      expect(isPublicAddress(written || address)).toBe(!special.check(address));
    }));

  test("of IPv6 is not public outside 2000::/3, and shares a network with its /64 alone", () => {
    const half = fc
      .array(oneOf("0", "1", "fe80", "fd00", "ff02", "4000"), { minLength: 4, maxLength: 4 })
      .map((parts) => parts.join(":"));
    return forAll([half, half, half], (a, b, c) => {
      expect(isPublicAddress(`${a}:${b}`)).toBe(false);
      expect(networkOf(`${a}:${b}`)).toBe(networkOf(new URL(`https://[${a}:${c}]`).hostname.slice(1, -1)));
      expect(networkOf(`${a}:${c}`) === networkOf(`${b}:${c}`)).toBe(a === b);
    });
  });

  test("that is damaged is public only if it still has a network", () =>
    forAll([mutated(fc.oneof(fc.ipV4Extended(), fc.ipV6()), [..."%.:0fx "])], (address) => {
      if (isPublicAddress(address)) expect(networkOf(address)).toBeDefined();
    }));
});
