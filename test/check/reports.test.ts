import { describe, expect, test } from "vitest";
import type { CheckResult, Finding, Report } from "../../src/check/report.ts";
import { htmlReport } from "../../src/check/reports/html.ts";
import { jsonReport } from "../../src/check/reports/json.ts";
import { junitReport } from "../../src/check/reports/junit.ts";
import { terminalReport } from "../../src/check/reports/terminal.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { NASTY, STEERING } from "./peer.ts";

const UNLOCK = "It needs a sign-in. Add --sign-in browser, device or auto.";

function check(id: string, status: CheckResult["status"], detail = "It holds."): CheckResult {
  return { id, title: "It holds.", version: id.split("@")[1] ?? "1.0", requirements: ["a"], status, detail };
}

function finding(rule: string, level: Finding["level"], message: string, more: Partial<Finding> = {}): Finding {
  return { rule, level, message, pointer: null, fix: `Mend ${level}s.`, section: "1.0 §5.3", ...more };
}

const place = { pointer: "/organization/name", line: 4, column: 12, guide: "/pkg/docs/reference/poppy-json.md#name" };
const mixed: Report = {
  ok: false,
  version: "1.0",
  findings: [
    finding("document.name", "warning", "The name is long.", place),
    finding("session.replay", "error", "In 1.0, GET https://shop.example/orders answered 200."),
    finding("session.replay@0.4", "error", "In 0.4, GET https://shop.example/v0.4/orders answered 200."),
    finding("session.replay@0.3", "error", "GET https://shop.example/v0.3/orders answered 500."),
  ],
  checks: [
    check("discovery.served", "pass"),
    check("document.name", "warn"),
    ...["", "@0.4", "@0.3"].map((version) => check(`session.replay${version}`, "fail")),
    ...["a", "b", "b@0.4"].map((name) => check(`token.${name}`, "skip", UNLOCK)),
  ],
};

const hostile: Report = {
  ok: false,
  version: NASTY,
  findings: (["error", "warning"] as const).map((level) =>
    finding(NASTY, level, NASTY + "w".repeat(300), {
      pointer: NASTY,
      fix: NASTY,
      section: NASTY,
      guide: `/${NASTY}.md`,
    }),
  ),
  checks: (["pass", "fail", "warn", "skip"] as const).map((status) => ({
    ...check(NASTY, status, NASTY),
    title: NASTY,
  })),
};

describe("the terminal", () => {
  test("gives errors first, each once, then skips by reason, then the counts", () => {
    expect(terminalReport(mixed, "poppy.json")).toBe(`poppy.json (Poppy 1.0, 0.4, 0.3)

error session.replay (1.0 §5.3; in 1.0, 0.4)
  In 1.0, GET https://shop.example/orders answered 200.
  Fix    Mend errors.

error session.replay (1.0 §5.3; in 0.3)
  GET https://shop.example/v0.3/orders answered 500.
  Fix    Mend errors.

warning document.name (1.0 §5.3; in 1.0)
  The name is long.
  At     poppy.json:4:12 /organization/name
  Fix    Mend warnings.
  Guide  /pkg/docs/reference/poppy-json.md#name

3 skipped: ${UNLOCK}
  token.a, token.b

  discovery  1 passed
  document   0 passed, 1 warned
  session    0 passed, 3 failed
  token      0 passed, 3 skipped

Failed, with 2 errors. 8 checks: 1 passed, 3 failed, 1 warned, 3 skipped.
`);
  });

  test("keeps apart two findings of one check that differ only in a URL", () => {
    const findings = ["a", "b"].map((path) => finding("run.x", "error", `https://shop.example/${path} hung.`));
    expect(terminalReport({ ...mixed, findings }, "shop.example")).toMatch(/\/a hung.*\/b hung/s);
  });

  test("has colour, and every check, only when asked", () => {
    expect(terminalReport(mixed, "x", { colour: true })).toContain("\x1b[31merror");
    expect(terminalReport(mixed, "x", { verbose: true })).toContain("  pass discovery.served It holds.");
  });
});

test.each([terminalReport, htmlReport])("a skipped check is not a pass in %o", (write) => {
  const of = (...checks: CheckResult[]) => write({ ok: true, version: "1.0", findings: [], checks }, "x");
  expect(of(check("a.a", "pass"))).toContain("Every check passed.");
  expect(of(check("a.a", "pass"), check("a.b", "skip"))).toMatch(/1 check could not be tried.*1 passed, 1 skipped/s);
  expect(of(check("a.b", "skip"))).toContain("Nothing could be checked.");
});

test("no report lets a peer's text steer a terminal, and JSON keeps that text whole", () => {
  const text = terminalReport(hostile, NASTY, { verbose: true }) + terminalReport(hostile, NASTY);
  for (const written of [text, jsonReport(hostile), junitReport(hostile, NASTY), htmlReport(hostile, NASTY)])
    expect(written).not.toMatch(STEERING);
  expect(JSON.parse(jsonReport(hostile))).toEqual(hostile);
});

describeWithChromium("in a browser", () => {
  test("the page is accessible, fetches nothing and shows a peer's markup as text; the XML is well-formed", async () => {
    const page = await openPage();
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    const census = (xml: string) =>
      page.evaluate((text) => {
        const parsed = new DOMParser().parseFromString(text, "application/xml");
        const counts = ["parsererror", "testcase", "failure", "skipped"].map(
          (name) => parsed.querySelectorAll(name).length,
        );
        return [counts, ["tests", "failures", "skipped"].map((name) => parsed.documentElement.getAttribute(name))].join(
          " ",
        );
      }, xml);
    expect(await census(junitReport(mixed, "x"))).toBe("0,8,3,3 8,3,3");
    expect(await census(junitReport(hostile, NASTY))).toBe("0,4,1,1 4,1,1");

    for (const report of [mixed, hostile]) {
      await page.setContent(htmlReport(report, report === mixed ? "shop.example" : NASTY));
      for (const summary of await page.locator("summary").all()) await summary.click();
      await expectAccessible(page);
      expect(await page.locator("script, img, link").count()).toBe(0);
    }
    expect(await page.locator("h1").textContent()).toContain("<script>alert(1)</script>");
    expect(fetched).toEqual([]);
  }, 90_000);
});
