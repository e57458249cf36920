import * as fc from "fast-check";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Relay } from "../../src/company/conversations/relay.ts";
import { Parameters } from "../../src/company/http/body.ts";
import { introspect } from "../../src/company/oauth/introspection.ts";
import { issueTicket, readTicket } from "../../src/company/pages/tickets.ts";
import { type BadProof, verifyProof } from "../../src/company/tokens/dpop.ts";
import { maskMessage } from "../../src/lab/practice/traces/masks.ts";
import { localSecrets } from "../../src/local/secret.ts";
import { Keyring } from "../../src/protocol/keyring.ts";
import { describeFault, redact } from "../../src/protocol/redaction.ts";
import { forAll, joined, json, mutated, oneOf, orRefused, text, upTo, word } from "./support.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];
const keyring = new Keyring(OLD, "shop");
const url = new URL("https://shop.example/token");
const secret = fc.stringMatching(/^[A-Z][\w-]{41}\d$/);

/** Changes a value that exists only once the claim runs. */
const damage = fc
  .tuple(fc.oneof(upTo(9999), oneOf(-1)), upTo(2), oneOf(".", ".x", "=", " ", "A", "0", ""))
  .map(([place, cut, piece]) =>
    Object.assign(
      (valid: string) => {
        const at = place < 0 ? valid.length : place % valid.length;
        return valid.slice(0, at) + piece + valid.slice(at + cut);
      },
      { toString: () => JSON.stringify({ place, cut, piece }) },
    ),
  );

describe("the keyring", () => {
  const rotated = new Keyring([NEW, OLD], "shop");
  const strangers = [new Keyring(NEW, "shop"), new Keyring(OLD, "rival")];

  test("opens a value for its context and owner alone, and a damaged one never as another", () =>
    forAll(
      [text, json, damage],
      async (context, value, harm) => {
        const sealed = await keyring.seal(context, value);
        expect(await rotated.open(context, sealed)).toEqual(value);
        await expect(keyring.open(`${context} `, sealed)).rejects.toMatchObject({ code: "secret_mismatch" });
        for (const stranger of strangers)
          await expect(stranger.open(context, sealed)).rejects.toThrow(/another secret/);
        expect([value, undefined]).toContainEqual(
          await orRefused(() => keyring.open(context, harm(sealed)), "secret_mismatch"),
        );
      },
      50,
    ));

  test("takes one spelling of a signature, for one split of context and text", () =>
    forAll([text, text, damage], async (context, said, harm) => {
      const signature = await keyring.sign(context, ` ${said}`);
      expect(await rotated.verify(context, ` ${said}`, harm(signature))).toBe(harm(signature) === signature);
      expect(await rotated.verify(`${context} `, said, signature)).toBe(false);
    }));
});

test("PAPAVER_SECRET gives its secrets in order however they are set apart, and none if one is short", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const gap = oneOf(",", " , ", "\n", "\r\n", ",\n\n");
  const entries = fc.array(fc.tuple(fc.oneof(secret, secret, word), gap), { minLength: 1, maxLength: 3 });
  return forAll([oneOf("", "\ufeff", " "), entries], async (start, all) => {
    vi.stubEnv("PAPAVER_SECRET", start + all.flat().join(""));
    const secrets = all.map(([each]) => each);
    expect(await orRefused(() => localSecrets("unused"), "invalid_configuration")).toEqual(
      secrets.every((each) => each.length >= 32) ? secrets : undefined,
    );
  });
});

test("a ticket gives its subject, unchanged, to its form and account for 15 minutes", () =>
  forAll([oneOf("", "\ufeff"), text, damage, oneOf(0, 900_000, 900_001)], async (start, rest, harm, age) => {
    const at = (now: number) => ({ request: new Request(url), url, company: { keyring, clock: () => now } }) as never;
    const ticket = await issueTicket(at(0), "consent", { id: "sam" }, start + rest);
    const read = async (sent: string, form = "consent", id = "sam") => {
      const fields = new Parameters(`${new URLSearchParams({ ticket: sent })}`, "consent");
      return (await orRefused(() => readTicket(at(age), form, { id }, fields), "invalid_request"))?.subject;
    };
    expect(await read(ticket)).toBe(age <= 900_000 ? start + rest : undefined);
    expect(await read(ticket, "device")).toBeUndefined();
    expect(await read(ticket, "consent", "kim")).toBeUndefined();
    if (harm(ticket) !== ticket) expect(await read(harm(ticket))).toBeUndefined();
  }));

test("a DPoP nonce passes as it was given, within one period of its own", async () => {
  const { privateKey, publicKey } = await generateKeyPair("ES256");
  const header = { alg: "ES256", typ: "dpop+jwt", jwk: await exportJWK(publicKey) };
  let now = 0;
  const company = {
    keyring,
    clock: () => now,
    settings: { auth: { dpopNonces: true }, limits: { jwtBytes: 8000 } },
    store: { traffic: { useOnce: () => true } },
  };
  /** Gives the nonce that is asked for, or nothing if the proof passed. */
  async function prove(period: number, nonce?: string) {
    now = 1_900_000_080_000 + period * 120_000;
    const claims = { htm: "GET", htu: url.href, iat: now / 1000, jti: "a", nonce };
    const headers = { dpop: await new SignJWT(claims).setProtectedHeader(header).sign(privateKey) };
    return verifyProof({ company, url, request: new Request(url, { headers }) } as never).then(
      () => undefined,
      (error: BadProof) => error.headers?.["dpop-nonce"] ?? Promise.reject(error),
    );
  }
  const nonce = (await prove(0)) as string;
  await forAll(
    [oneOf(-2, -1, 0, 1, 2), damage],
    async (period, harm) => {
      expect(!(await prove(period, nonce))).toBe(Math.abs(period) <= 1);
      expect(!(await prove(0, harm(nonce)))).toBe(harm(nonce) === nonce);
    },
    40,
  );
});

describe("introspection's Basic header", () => {
  async function passes(introspectionSecret: string, authorization: string) {
    const company = {
      clock: Date.now,
      settings: { services: [{ introspectionSecret }], editions: [], limits: { bodyBytes: 99, bodySeconds: 30 } },
      store: { grants: { findAccessToken() {} } },
      limiter: { spend() {} },
    };
    const body = new URLSearchParams({ token: "a" });
    const request = new Request(url, { method: "POST", body, headers: { authorization } });
    return !!(await orRefused(() => introspect({ company, request } as never), "invalid_client"));
  }
  const basic = (pair: string, charset: BufferEncoding = "utf8") =>
    `Basic ${Buffer.from(pair, charset).toString("base64")}`;

  test("holds the secret plain in either charset or form-encoded, with nothing after it", () =>
    forAll(
      [word, joined(..."aB1 :+%&=é", "%41"), oneOf("&a", "a", " ")],
      async (id, tail, more) => {
        const kept = `s${tail}`;
        const encoded = `${new URLSearchParams({ a: kept })}`.slice(2);
        for (const header of [basic(`${id}:${kept}`), basic(`${id}:${kept}`, "latin1"), basic(`${id}:${encoded}`)])
          expect(await passes(kept, header)).toBe(true);
        expect(await passes(kept, basic(`${id}:${encoded}${more}`))).toBe(false);
      },
      40,
    ));

  test("when damaged is an invalid client, unless it still ends in the secret", () =>
    forAll([mutated(oneOf(basic(`api:${OLD}`)))], async (header) => {
      if (await passes(OLD, header)) expect(Buffer.from(header.trim().slice(6), "base64").toString()).toContain(OLD);
    }));
});

test("pieces cross between replicas whole and in order, each in a notice that PostgreSQL takes", () =>
  forAll(
    [fc.array(fc.tuple(text, oneOf(1, 90)), { maxLength: 3 })],
    async (runs) => {
      const pieces = runs.map(([unit, times]) => unit.repeat(times));
      const notices: string[] = [];
      const relay = new Relay(keyring, async (_, sealed) => void notices.push(sealed));
      for (const piece of [...pieces, "."]) relay.send("a", { message_id: "m", text: piece || "-" }, 0);
      await relay.flush("m");
      const whole = [...pieces, "."].map((piece) => piece || "-").join("");
      let heard = "";
      const ended = Promise.withResolvers<void>();
      for (const sealed of notices) {
        expect(sealed).toMatch(/^[\w.-]{1,7000}$/);
        relay.receive("b", sealed, () => ended.reject(new Error("It crossed to another conversation.")));
        relay.receive("a", sealed, (delta, offset) => {
          heard = heard.slice(0, offset).padEnd(offset) + delta.text;
          if (sealed === notices.at(-1)) ended.resolve();
        });
      }
      await ended.promise;
      expect(heard).toBe(whole);
    },
    20,
  ));

describe("masks", () => {
  const masked = (message: string) => maskMessage({ step: "token", ok: true, message } as never);

  test("hide a secret wherever a message quotes it, in a log and in a practice trace", () => {
    const places = oneOf("@", '"@"', "Bearer @", "token=@&a", "https://a.example/b?c=@", "/a/@.", "(/a#@)", "eyJa.@.b");
    return forAll([word, places, secret, oneOf(0, 1950, 1990)], (lead, place, value, padding) => {
      const message = `${lead} ${" ".repeat(padding)}${place.replace("@", value)} end`;
      for (const shown of [redact(message), masked(message), describeFault(new Error(message)).message]) {
        expect(shown.startsWith(lead)).toBe(true);
        expect(shown).not.toContain(value.slice(0, 8));
      }
    });
  });

  test("hide a short value in a query, a path or a URL's password", () =>
    forAll([word, upTo(9999)], (name, number) => {
      const value = `Q${number}`;
      expect(redact(`At postgres://${name}:${value}@db.example`)).toBe("At postgres://[masked]@db.example");
      expect(redact(`GET /a?${name}=${value} failed`)).toBe("GET /a?[masked] failed");
      expect(masked(`GET /a/${value}, "https://a.example/${value}?${name}=${value}"`)).toBe(
        'GET /a/{id}, "https://a.example/{id}"',
      );
    }));

  test("leave one line of a log, and nothing of what JSON.parse quotes", () =>
    forAll([text, text], (before, after) => {
      expect(redact(before)).not.toMatch(/[\p{Cc}\u2028\u2029]/u);
      try {
        JSON.parse(`[QQ${before}${after}`);
      } catch (error) {
        expect(describeFault(error).message).toBe("Unexpected token 'Q', not valid JSON");
      }
    }));
});
