import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { checkCompany, htmlReport, junitReport, parseScenario, type Report, terminalReport } from "papaver/check";
import { describe, expect, onTestFinished, test } from "vitest";
import { jsonReport } from "../../src/check/reports/json.ts";
import { DOCUMENT, NASTY, STEERING } from "./peer.ts";
import { useLab } from "./planting.ts";
import type { Spoiler } from "./proxy.ts";

function expectHarmless(report: Report) {
  const [xml, html] = [junitReport(report, "x"), htmlReport(report, "x")];
  for (const text of [terminalReport(report, "x", { verbose: true }), jsonReport(report), xml, html])
    expect(text).not.toMatch(STEERING);
  expect(xml + html).not.toMatch(/<script|<img|\]\]>|\uffff/);
}

describe.each<[string, (response: ServerResponse) => unknown]>([
  ["hangs", () => {}],
  ["trickles", (response) => repeat(response, " ")],
  ["streams for ever", (response) => repeat(response, " ".repeat(2 ** 20))],
])("a Company that %s", (_, misbehave) => {
  async function check(servesDocument: boolean) {
    const server = createServer(({ url, headers }, response) => {
      if (!servesDocument || url !== "/.well-known/poppy.json") return misbehave(response);
      const document = JSON.stringify(DOCUMENT).replaceAll("https:", "http:");
      response.setHeader("content-type", "application/json");
      return response.end(document.replaceAll("shop.example", headers.host as string));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const target = `http://shop.localhost:${(server.address() as AddressInfo).port}`;
    const report = await checkCompany({ target, limits: { requestSeconds: 1 }, onError: expect.unreachable as never });
    expectHarmless(report);
    return report;
  }
  const message = expect.stringMatching(/within 1000 ms|more than \d+ bytes/);

  test("at discovery gets a finding", async () => {
    expect(await check(false)).toMatchObject({ ok: false, findings: [{ rule: "discovery.served", message }] });
  });

  test("at every later endpoint gets a finding", async () => {
    expect((await check(true)).findings).toContainEqual(
      expect.objectContaining({ rule: "run.answers-end", level: "error", message }),
    );
  });
});

function repeat(response: ServerResponse, chunk: string) {
  const timer = setInterval(() => response.writableNeedDrain || response.write(chunk), 10);
  response.on("close", () => clearInterval(timer));
}

describe("the lab, behind a proxy", () => {
  const scenario = parseScenario(readFileSync(new URL("../../examples/noodles.scenario.json", import.meta.url)));
  const lab = useLab({ scenario, limits: { requestSeconds: 2, runSeconds: 30 } });
  const ODD = [null, true, -1, 1e300, "", NASTY, "https://", "//", [], [null], [[]], {}, { length: 1e9 }, undefined];

  /** Replaces one value in some of the JSON answers. The choice follows from the seed and the request's path. */
  function mutating(seed: number, rate: number, values: unknown[]): Spoiler {
    const counts = new Map<string, number>();
    return async ({ url }, pass) => {
      const response = await pass();
      if (!response.headers.get("content-type")?.includes("json") || !response.body) return response;
      const path = url.pathname.replace(/[\w-]{20,}/g, "");
      counts.set(path, (counts.get(path) ?? 0) + 1);
      let state = [...`${seed}${path}${counts.get(path)}`].reduce(
        (sum, char) => (sum * 31 + char.charCodeAt(0)) >>> 0,
        7,
      );
      const random = () => {
        state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
        return (state >>> 0) / 2 ** 32;
      };
      const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)] as Item;
      // The well-known document stays whole, or most runs would end there.
      if (random() > rate || url.pathname.endsWith("/poppy.json")) return response;
      const root = { json: await response.json().catch(() => null) };
      const [holder, key] = pick(slotsIn(root));
      holder[key] = pick(values);
      const headers = [...response.headers].filter(([name]) => name !== "content-length");
      return new Response(JSON.stringify(root.json), { status: response.status, headers });
    };
  }

  function slotsIn(value: unknown): [Record<string, unknown>, string][] {
    if (typeof value !== "object" || value === null) return [];
    return Object.entries(value).flatMap(([key, inner]) => [[value as never, key], ...slotsIn(inner)]);
  }

  test.each([
    [1, "1.0"],
    [2, "0.1"],
  ])(
    "whose JSON is mutated (seed %i, version %s) makes no check throw",
    async (seed, version) => {
      const crashes: unknown[] = [];
      const options = { versions: [version], onError: (error: unknown) => crashes.push(error) };
      const report = await lab.check(options, mutating(seed + Number(process.env.FUZZ_SEED ?? 0), 0.3, ODD));
      expect(crashes).toEqual([]);
      expect(report.findings).not.toEqual([]);
      expectHarmless(report);
    },
    60_000,
  );

  test("that puts escapes and markup in its document and its errors gets findings, which show them as text", async () => {
    const report = await lab.check({ versions: ["1.0"] }, async ({ url }, pass) => {
      if (!url.pathname.endsWith("/poppy.json")) return Response.json({ error: NASTY }, { status: 400 });
      const document = await (await pass()).json();
      return Response.json({
        ...document,
        organization: { name: NASTY, domain: NASTY },
        extensions: { [NASTY]: NASTY },
      });
    });
    expect(report.ok).toBe(false);
    expect(htmlReport(report, "x")).toContain("&#60;/failure&#62;");
    expectHarmless(report);
  });
});
