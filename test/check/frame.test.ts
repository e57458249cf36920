import { decodeProtectedHeader, exportJWK, generateKeyPair, jwtVerify } from "jose";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import type { Check, Suite } from "../../src/check/company/check.ts";
import { Probe } from "../../src/check/company/kit/probe.ts";
import { newSession, send } from "../../src/check/company/kit/sessions.ts";
import { DEFAULT_LIMITS } from "../../src/check/company/options.ts";
import { SUITES } from "../../src/check/company/suites.ts";
import { quote } from "../../src/check/values.ts";
import { Failure, fail } from "../../src/check/verdicts.ts";
import { canonicalJson } from "../../src/protocol/json.ts";
import { checkPeer, DOCUMENT, type Peer, resultOf, transport, WELL_KNOWN } from "./peer.ts";

const ORDERS = "https://shop.example/orders";
const answer = (status: number, headers: Record<string, string> = {}) => new Response(null, { status, headers });

/** Has these checks run in place of the real ones, as `own.0`, `own.1` and so on. */
function useChecks(...runs: Check["run"][]) {
  const rule = { title: "It holds.", level: "error", requirements: [], versions: ["1.0"], fix: "Mend it." } as const;
  const suites = SUITES as Suite[];
  const real = suites.splice(0, Infinity, { checks: runs.map((run, index) => ({ ...rule, id: `own.${index}`, run })) });
  onTestFinished(() => void suites.splice(0, Infinity, ...real));
}

describe("discovery.served", () => {
  const redirect = (location: string) => answer(302, { location });
  test.each<[string, Peer, string]>([
    ["no file", () => answer(404), "answered 404"],
    ["a redirect to plain HTTP", () => redirect("http://shop.example/.well-known/poppy.json"), "not an HTTPS URL"],
    ["a redirect to a private address", () => redirect("https://10.0.0.1/.well-known/poppy.json"), "private"],
    ["redirects without end", () => redirect(WELL_KNOWN), "without end"],
    ["a rate limit that never lifts", () => answer(429, { "retry-after": "0" }), "kept answering 429"],
    ["a pause of a day", () => answer(429, { "retry-after": "86400" }), "longer pause"],
  ])("catches %s", async (_, peer, words) => {
    const { ok, version, findings, sent } = await checkPeer(peer);
    expect({ ok, version }).toEqual({ ok: false, version: null });
    expect(findings).toMatchObject([
      { rule: "discovery.served", message: expect.stringContaining(words), guide: "docs/reference/poppy-json.md" },
    ]);
    expect(new Set(sent.map(({ url }) => url))).toEqual(new Set([WELL_KNOWN]));
  });

  test("follows a redirect to another host", async () => {
    const there = "https://www.shop.example/.well-known/poppy.json";
    const peer: Peer = (url) => (url === there ? Response.json(DOCUMENT) : redirect(there));
    expect(await checkPeer(peer, { only: ["discovery.served"] })).toMatchObject({ ok: true, version: "1.0" });
  });
});

describe("a run never succeeds by checking nothing", () => {
  test.each([
    [{ only: ["sesion"] }, /No check or subject is named "sesion".* discovery/],
    [{ only: ["discovery.serve"] }, /discovery\.served/],
    [{ only: [] }, /selects nothing/],
    [{ versions: ["2.0"] }, /no version "2.0"/],
    [{ limits: { requests: 0 } }, /limits.requests/],
    [{ limits: { runSeconds: "5" } }, /limits.runSeconds/],
    [{ target: "http://shop.example" }, /Plain HTTP/],
    [{ target: "ftp://shop.example" }, /Give a domain/],
  ])("%j is refused", async (options, message) => {
    const refusal = { code: "invalid_configuration", message: expect.stringMatching(message) };
    await expect(checkPeer(undefined, options)).rejects.toMatchObject(refusal);
  });

  test("a version that is not on offer is an error, even beside one that is", async () => {
    useChecks(() => {});
    const { ok, findings } = await checkPeer(undefined, { versions: ["1.0", "0.1"] });
    expect(ok).toBe(false);
    expect(findings).toMatchObject([{ rule: "run.applicable", message: expect.stringContaining("of 0.1") }]);
  });

  test("so is a choice of checks that applies to no version on offer", async () => {
    useChecks(() => {});
    const { findings } = await checkPeer(() => Response.json({ protocol_version: "0.1" }));
    expect(findings).toMatchObject([{ rule: "run.applicable", level: "error" }]);
  });
});

describe("the report survives", () => {
  test("a check that throws", async () => {
    useChecks(
      () => JSON.parse("{"),
      () => {},
    );
    const report = await checkPeer();
    expect([resultOf(report, "own.0")?.status, resultOf(report, "own.1")?.status]).toEqual(["skip", "pass"]);
    expect(report.findings).toMatchObject([{ rule: "own.0", message: expect.stringContaining("checker itself") }]);
    expect(report.crashes).toEqual([expect.any(SyntaxError)]);
  });

  test("a check that waits for ever", async () => {
    useChecks(() => new Promise(() => {}));
    const report = await checkPeer(undefined, { limits: { runSeconds: 0.2, requestSeconds: 0.1 } });
    expect(resultOf(report, "own.0")).toMatchObject({ status: "skip", detail: expect.stringContaining("time limit") });
    expect(report).toMatchObject({ ok: false, findings: [{ rule: "run.complete" }] });
  });

  test("an answer with values that neither a URL nor canonical JSON can hold", async () => {
    useChecks(async ({ probe }) => canonicalJson((await probe.send({ url: ORDERS })).json));
    const odd = String.raw`{"\ud800": ["\udc00", 1e999]}`;
    const report = await checkPeer((url) => (url === ORDERS ? new Response(odd) : undefined));
    expect(resultOf(report, "own.0")?.detail).toBe('{"\uFFFD":["\uFFFD",1.7976931348623157e+308]}');
  });

  test("a Company that repeats its tokens, and shows none", async () => {
    const tokens = { access_token: "eyJhbGciOiJFUzI1NiJ9.e30.c2ln", refresh_token: `rt_${"Zx9".repeat(60)}` };
    useChecks(async ({ probe }) => {
      const { body } = await probe.send({ url: ORDERS });
      fail(
        Object.values(body)
          .map((token) => quote(`bad=${token}`))
          .join(),
      );
    });
    const report = await checkPeer((url) => (url === ORDERS ? Response.json(tokens) : undefined));
    expect(report.findings[0]?.message).toContain("bad=[hidden]");
    expect(JSON.stringify(report)).not.toMatch(/eyJ|Zx9/);
  });

  test("a flood of faults", async () => {
    useChecks(() => Promise.reject(new Failure(Array(5000).fill({ message: "It is wrong." }))));
    expect((await checkPeer()).findings).toHaveLength(100);
  });
});

test("the cap on requests holds when they are sent at once, and counts retries", async () => {
  useChecks(({ probe }) => Promise.all(Array.from({ length: 50 }, () => probe.send({ url: ORDERS }))));
  const limited: Peer = (url) => (url === ORDERS ? answer(429, { "retry-after": "0" }) : undefined);
  const report = await checkPeer(limited, { limits: { requests: 60 } });
  expect(report.sent).toHaveLength(60);
  expect(report).toMatchObject({ ok: false, findings: [{ rule: "run.complete" }] });
  expect(resultOf(report, "own.0")).toMatchObject({
    status: "skip",
    detail: expect.stringContaining("--max-requests"),
  });
});

describe("the probe, on a stand-in clock", () => {
  afterEach(() => void vi.useRealTimers());

  /** It gets these answers in order, and then 404s. `times` says in which second each request left. */
  function probeOf(answers: Response[], durationMs = DEFAULT_LIMITS.durationMs) {
    vi.useFakeTimers({ now: 1e12 });
    const { sent, network } = transport(() => answers.shift());
    const probe = new Probe(new URL(ORDERS), { ...DEFAULT_LIMITS, durationMs }, network);
    async function times(...urls: string[]) {
      const work = (async () => {
        for (const url of urls) await probe.send({ url });
      })();
      await Promise.all([work, vi.runAllTimersAsync()]);
      return sent.map(({ at }) => (at - 1e12) / 1000);
    }
    return { probe, times };
  }

  test.each([
    [{ "retry-after": "30" }, 30],
    [{ "retry-after": "Mon, 01 Jan 1990 00:00:20 GMT", date: "Mon, 01 Jan 1990 00:00:00 GMT" }, 20],
    [{ "retry-after": "soon" }, 1],
  ])("tries again after a 429 with %j", async (headers, seconds) => {
    expect(await probeOf([answer(429, headers)]).times(ORDERS)).toEqual([0, seconds]);
  });

  test("holds back other requests to that host too", async () => {
    const { probe, times } = probeOf([answer(429, { "retry-after": "30" })]);
    void probe.send({ url: ORDERS });
    await vi.advanceTimersByTimeAsync(1000);
    expect(await times(`${ORDERS}/1`)).toEqual([0, 30, 30]);
  });

  test("after a 503, waits before it asks that URL again", async () => {
    const { times } = probeOf([answer(503, { "retry-after": "5" })]);
    expect(await times(ORDERS, `${ORDERS}/1`, ORDERS)).toEqual([0, 0, 5]);
  });

  test("does not count the time that people take, even two at once, and then ends", async () => {
    const { probe } = probeOf([], 10_000);
    for (const wait of [60_000, 90_000]) void probe.whileWaiting(new Promise((done) => setTimeout(done, wait)));
    await vi.advanceTimersByTimeAsync(99_000);
    expect((await probe.send({ url: ORDERS })).status).toBe(404);
    await vi.advanceTimersByTimeAsync(2000);
    await expect(probe.send({ url: ORDERS })).rejects.toThrow("time limit");
  });
});

describe("a public Company", async () => {
  const clientId = "https://agent.example/client.json";
  const pairOf = async (alg: string) => {
    const { publicKey, privateKey } = await generateKeyPair(alg, { extractable: true });
    return { publicKey, open: (await exportJWK(publicKey)) as never, secret: (await exportJWK(privateKey)) as never };
  };
  const [ec, rsa, other] = await Promise.all([pairOf("ES256"), pairOf("PS384"), pairOf("ES256")]);
  const hosted: Peer = (url) => {
    const keys = Object.entries({ ec, rsa }).map(([kid, { open }]) => Object.assign({ kid }, open));
    if (url === clientId) return Response.json({ client_id: clientId, jwks_uri: "https://agent.example/keys" });
    return url === "https://agent.example/keys" ? Response.json({ keys }) : undefined;
  };
  const inSession: Check["run"] = async (visit) => send(await newSession(visit), { url: ORDERS });

  test("without an identity, a check that needs one says how to get it", async () => {
    useChecks(inSession);
    const report = await checkPeer();
    expect(resultOf(report, "own.0")).toMatchObject({ status: "skip", detail: expect.stringContaining("--client-id") });
    expect(report.sent.map(({ url }) => url)).not.toContain(ORDERS);
  });

  test.each([
    ["ec", ec.secret, ec],
    ["rsa", rsa.secret, rsa],
    ["ec", { keys: [other.secret, ec.secret] }, ec],
  ])("the user's key signs, under the name %s that is published for it", async (kid, key, { publicKey }) => {
    useChecks(inSession);
    const { sent } = await checkPeer(hosted, { identity: { clientId, key } });
    const { poppy_dlg } = decodeProtectedHeader(sent.at(-1)?.headers.get("poppy-session") ?? "");
    const delegation = await jwtVerify(poppy_dlg as string, publicKey, { issuer: clientId });
    expect(delegation.protectedHeader.kid).toBe(kid);
  });

  test.each([
    [{ clientId, key: ec.open }, "private"],
    [{ clientId, key: other.secret }, "not among the keys"],
    [{ clientId: "https://agent.example/missing", key: ec.secret }, "answered 404"],
    [{ clientId: "https://agent.example/keys", key: ec.secret }, "client_id is exactly"],
    [{ clientId: "https://agent.localhost/client.json", key: ec.secret }, "private address"],
  ])("a broken identity is the user's mistake, and not the Company's (%#)", async (identity, words) => {
    const refusal = { code: "invalid_configuration", message: expect.stringContaining(words) };
    await expect(checkPeer(hosted, { identity })).rejects.toMatchObject(refusal);
  });
});
