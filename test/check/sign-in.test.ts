import { describe, expect, test } from "vitest";
import { Browser, firstForm } from "../../src/check/company/kit/browser.ts";
import { Probe } from "../../src/check/company/kit/probe.ts";
import { DEFAULT_LIMITS, type SignInPrompt } from "../../src/check/company/options.ts";
import { SIGN_IN_SUITES } from "../../src/check/company/suites/sign-in/index.ts";
import type { Report } from "../../src/check/report.ts";
import { plantDefects, useLab } from "./planting.ts";
import { editing, type Spoiler } from "./proxy.ts";
import { FLOW_DEFECTS } from "./sign-in/flows.ts";
import { isDeviceRequest, isRevocation } from "./sign-in/spoilers.ts";
import { TOKEN_DEFECTS } from "./sign-in/tokens.ts";

const lab = useLab();
const SUBJECTS = [
  ...new Set(SIGN_IN_SUITES.flatMap(({ checks }) => checks.map(({ id }) => id.split(".")[0] as string))),
];
const SIGNED_IN = ["refresh.issued", "refresh.any-session", "revocation.ends-refresh", "revocation.ends-access"];

const unpassed = ({ checks }: Report) => checks.filter(({ status }) => status !== "pass");

plantDefects(SIGN_IN_SUITES, { ...FLOW_DEFECTS, ...TOKEN_DEFECTS }, lab);

interface Manner {
  /** Laid over each form. */
  fields?: Record<string, string>;
  /** Stands for the browser's last step, to a loopback URI. */
  arrive?: (url: URL) => Promise<unknown>;
}

/** Someone who opens each link that they are given, and presses each page's first button. */
function person({ fields, arrive = fetch }: Manner = {}) {
  const prompts: SignInPrompt[] = [];
  const visits: Promise<unknown>[] = [];
  async function visit({ url }: SignInPrompt) {
    const probe = new Probe(new URL(lab.store()), DEFAULT_LIMITS);
    const browser = new Browser(probe, ({ hostname }) => hostname === "127.0.0.1");
    let page = await browser.open({ url });
    while (firstForm(page)) page = await browser.submit(page, fields);
    if (page.leftFor) await arrive(page.leftFor);
    await probe.close();
  }
  const onSignIn = (prompt: SignInPrompt) => {
    prompts.push(prompt);
    visits.push(visit(prompt));
  };
  return { prompts, onSignIn, done: () => Promise.all(visits) };
}

describe("signing in", () => {
  test("by forms, the lab passes in every version, and each sign-in is revoked", async () => {
    const held = new Set<string>();
    const ledger = editing(
      ({ form }) => form.has("grant_type") || form.has("token"),
      ({ json, status }, sent) => {
        if (status !== 200) return;
        held.delete(sent.form.get(isRevocation(sent) ? "token" : "refresh_token") ?? "");
        if (json?.refresh_token) held.add(json.refresh_token);
      },
    );
    const report = await lab.check({ only: SUBJECTS }, ledger);
    expect(unpassed(report)).toEqual([]);
    expect(new Set(report.checks.map(({ version }) => version)).size).toBe(5);
    expect(held.size).toBe(0);
  }, 90_000);

  test("with no sign-in, what needs none is checked, and no page's form is posted", async () => {
    const posted: string[] = [];
    const watch: Spoiler = (sent, pass) => {
      if (sent.headers.has("origin")) posted.push(sent.url.href);
      return pass();
    };
    const report = await lab.check({ only: SUBJECTS, signIn: undefined, versions: ["1.0"] }, watch);
    expect(report.findings).toEqual([]);
    expect(report.checks.filter(({ status }) => status === "pass").length).toBeGreaterThan(40);
    for (const { detail } of unpassed(report)) expect(detail).toContain("--sign-in");
    expect(posted).toEqual([]);
  });

  test("by forms, Device Sign-In is used where there is no Direct, with the code typed in", async () => {
    const deviceOnly = editing(/./, ({ json }) => {
      if (json?.grant_types_supported)
        json.grant_types_supported = json.grant_types_supported.filter((type: string) => type !== "authorization_code");
      delete json?.verification_uri_complete;
    });
    const report = await lab.check({ only: ["refresh.any-session", "direct.opens"], versions: ["1.0"] }, deviceOnly);
    expect(unpassed(report)).toMatchObject([{ id: "direct.opens", status: "skip" }]);
  });

  test("each request is pushed where the issuer says that it must be", async () => {
    const requiring = editing(/oauth-authorization-server/, ({ json }) =>
      Object.assign(json, { require_pushed_authorization_requests: true }),
    );
    const report = await lab.check(
      { only: ["direct", "scope.unknown", "dpop.unbound-label"], versions: ["1.0"] },
      requiring,
    );
    expect(unpassed(report)).toEqual([]);
  });

  test.each(["browser", "device"] as const)(
    "in %s mode, a person is asked twice for all five versions",
    async (signIn) => {
      const { prompts, onSignIn, done } = person();
      const report = await lab.check({ only: SUBJECTS, signIn, onSignIn });
      await done();
      expect(report.findings).toEqual([]);
      const signedIn = report.checks.filter(({ id }) => SIGNED_IN.includes(id.split("@")[0] as string));
      expect(signedIn.map(({ status }) => status)).toEqual(Array(20).fill("pass"));
      expect(prompts.map(({ userCode }) => userCode !== undefined)).toEqual(Array(2).fill(signIn === "device"));
    },
    90_000,
  );

  async function signInWith(manner: Manner) {
    const { onSignIn, done } = person(manner);
    const report = await lab.check({ only: ["refresh.issued"], versions: ["1.0"], signIn: "browser", onSignIn });
    await done();
    return report.checks.at(-1);
  }

  test("a redirect with another state ends nothing", async () => {
    const pages: [number, string][] = [];
    async function arrive(url: URL) {
      for (const each of [url.href.replace("state=", "state=x"), url]) {
        const answer = await fetch(each);
        pages.push([answer.status, await answer.text()]);
      }
    }
    expect(await signInWith({ arrive })).toMatchObject({ status: "pass" });
    expect(pages).toEqual([
      [400, expect.stringContaining("not the sign-in")],
      [200, expect.stringContaining("You can close this")],
    ]);
  });

  test("a redirect from another issuer is refused", async () => {
    const result = await signInWith({ arrive: (url) => fetch(url.href.replace("iss=", "iss=x")) });
    expect(result).toMatchObject({ status: "fail", detail: expect.stringContaining("iss") });
  });

  test("a decline is no fault of the Company's", async () => {
    expect(await signInWith({ fields: { decision: "deny" } })).toMatchObject({
      status: "skip",
      detail: "The sign-in was declined.",
    });
  });

  test("a device link on another host is shown to nobody", async () => {
    const { prompts, onSignIn } = person();
    const foreign = editing(isDeviceRequest, ({ json }) =>
      Object.assign(json, { verification_uri_complete: "https://bank.invalid/" }),
    );
    const report = await lab.check(
      { only: ["refresh.issued"], versions: ["1.0"], signIn: "device", onSignIn },
      foreign,
    );
    expect(unpassed(report)).toMatchObject([{ status: "fail", detail: expect.stringContaining("bank.invalid") }]);
    expect(prompts).toEqual([]);
  });
});
