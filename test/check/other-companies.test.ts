/* The checker against sound Companies that are not the lab, where any error is a false finding or a fault of ours. */
import { type CheckCompanyOptions, checkCompany, type Report } from "papaver/check";
import type { CompanyOptions } from "papaver/company";
import { expect, test } from "vitest";
import { Browser, firstForm } from "../../src/check/company/kit/browser.ts";
import { Probe } from "../../src/check/company/kit/probe.ts";
import { DEFAULT_LIMITS } from "../../src/check/company/options.ts";
import { openShop } from "../support/shop.ts";

const NO_ACCOUNTS = { signIn: undefined, scopes: undefined };

/** Runs without a scenario. `actions` is how many of the shop's to keep: three need no account, and four no approval. */
async function check(company: Partial<CompanyOptions>, options: Partial<CheckCompanyOptions> = {}, actions = Infinity) {
  const shop = await openShop({ clock: Date.now });
  const served = shop.replica({ actions: shop.options.actions?.slice(0, actions), ...company });
  const revocations: number[] = [];
  shop.company = {
    ...served,
    async fetch(request, info) {
      const response = await served.fetch(request, info);
      if (request.url.includes("/revo")) revocations.push(response.status);
      return response;
    },
  };
  const crashes: unknown[] = [];
  const report = await checkCompany({
    target: shop.origin,
    signIn: "auto",
    onError: (error) => crashes.push(error),
    ...options,
  });
  expect({ crashes, effects: shop.ledger }).toEqual({ crashes: [], effects: [] });
  expect(JSON.stringify(report)).not.toContain("[hidden]");
  return { ...report, revocations };
}

function expectSound({ findings, checks }: Report, ...passed: string[]) {
  // The shop's own login page can be framed.
  expect(findings.filter(({ rule }) => !rule.startsWith("direct.framing"))).toEqual([]);
  expect(checks.filter(({ detail }) => detail.includes("which failed"))).toEqual([]);
  expect(checks.filter(({ status }) => status === "pass").map(({ id }) => id)).toEqual(expect.arrayContaining(passed));
}

test.each<[string, Partial<CompanyOptions>, string, number?]>([
  ["only a website", { ...NO_ACCOUNTS, website: {} }, "join.redirect", 0],
  ["no sign-in", NO_ACCOUNTS, "session.parallel", 3],
  ["only 0.1", { versions: ["0.1"] }, "proof.key-binding"],
  ["only 0.3", { versions: ["0.3"] }, "api.signed-in"],
  ["DPoP required, with nonces", { auth: { dpop: "required", dpopNonces: true } }, "dpop.key"],
  ["PAR required, another prefix and no Operations", { auth: { requirePar: true }, prefix: "/a/b" }, "par.required", 4],
])("a Company with %s gets no finding, and is not changed", async (_, company, passed, actions) => {
  expectSound(await check(company, {}, actions), passed);
});

/** Goes through the pages as a person would, and follows the last redirect. */
async function signInAt(url: string) {
  const probe = new Probe(new URL(url), DEFAULT_LIMITS);
  const browser = new Browser(probe, ({ hostname }) => hostname === "127.0.0.1");
  let page = await browser.open({ url });
  for (let pages = 0; pages < 4 && firstForm(page); pages++) page = await browser.submit(page);
  if (page.leftFor) await fetch(page.leftFor);
  await probe.close();
}

test.each(["browser", "device"] as const)("a person signs in once by %s, for all suites", async (signIn) => {
  const visits: Promise<void>[] = [];
  const company = { auth: { device: true }, lifetimes: { devicePoll: 1 } };
  const report = await check(company, { signIn, onSignIn: ({ url }) => visits.push(signInAt(url)) });
  expect(await Promise.all(visits)).toHaveLength(1);
  expectSound(report, "api.signed-in", "revocation.accepted");
});

test("a sign-in is revoked although no check of revocation was chosen", async () => {
  const report = await check({}, { only: ["api.signed-in"] });
  expectSound(report, "api.signed-in");
  expect(report.revocations).toEqual([200]);
});

test("sign-ins are revoked although the run reached its cap", async () => {
  const report = await check({}, { only: ["refresh"], limits: { requests: 25 } });
  expect(report).toMatchObject({ ok: false, findings: [{ rule: "run.complete" }] });
  expect(report.revocations).toContain(200);
});
