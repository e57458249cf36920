import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Suite } from "../../src/check/company/check.ts";
import type { CheckCompanyOptions } from "../../src/check/company/options.ts";
import { checkCompany } from "../../src/check/company/run.ts";
import type { Version } from "../../src/check/versions.ts";
import { type Lab, startLab } from "../../src/lab/lab.ts";
import { proxy, type Spoiler } from "./proxy.ts";

/** A proxy that spoils one thing. By default it is tried in the newest version that the check knows. */
export type Defect = Spoiler | { spoil: Spoiler; version?: Version; options?: Partial<CheckCompanyOptions> };

export const inVersions = (spoil: Spoiler, ...versions: Version[]): Defect[] =>
  versions.map((version) => ({ spoil, version }));

const passOn: Spoiler = (_, pass) => pass();

/** One lab for a test file, over HTTPS, where it conforms. `check` runs against its noodle bar, signed in. */
export function useLab(defaults: Partial<CheckCompanyOptions> = {}, { isOneVisitor = false } = {}) {
  const home = mkdtempSync(join(tmpdir(), "papaver-check-"));
  const faults: unknown[] = [];
  let lab: Lab;
  let visitor: string | undefined;
  beforeAll(async () => {
    // The checker and the lab find the local authority there.
    process.env.PAPAVER_HOME = home;
    lab = await startLab({ home, port: 0, https: true, db: ":memory:", onError: (error) => faults.push(error) });
    if (!isOneVisitor) return;
    const login = await proxy(passOn)(`${store()}/login`, { method: "POST" });
    visitor = login.headers
      .getSetCookie()
      .find((line) => line.includes("visitor="))
      ?.split(";")[0];
  });
  afterAll(async () => {
    await lab.close();
    rmSync(home, { recursive: true });
    expect(faults).toEqual([]);
  });
  const store = () => lab.info.stores.noodles as string;
  /** With `isOneVisitor`, every login opens the same copy of the store. */
  function network(spoil = isOneVisitor ? passOn : undefined) {
    if (!spoil) return undefined;
    const dangerouslyFetch = proxy((sent, pass) => {
      if (visitor && sent.url.pathname === "/login") sent.headers.set("cookie", visitor);
      return spoil(sent, pass);
    });
    return { dangerouslyFetch };
  }
  const check = (options: Partial<CheckCompanyOptions> = {}, spoil?: Spoiler) =>
    checkCompany({
      target: store(),
      signIn: "auto",
      scenario: { reachStaff: true },
      onError: (error) => faults.push(error),
      network: network(spoil),
      ...defaults,
      ...options,
    });
  return { store, network, check };
}

/** Holds that each of these checks fails when its defect is planted. lab.test.ts holds that each passes without. */
export function plantDefects(suites: readonly Suite[], defects: Record<string, Defect | Defect[]>, lab = useLab()) {
  const checks = suites.flatMap((suite) => suite.checks);

  test("each check has a defect", () => {
    expect(Object.keys(defects).sort()).toEqual(checks.map(({ id }) => id).sort());
  });

  test.each(checks.map((check) => [check.id, check] as const))("%s catches its defect", async (id, check) => {
    for (const defect of [defects[id] ?? []].flat()) {
      const {
        spoil,
        version = check.versions[0] as Version,
        options,
      } = typeof defect === "function" ? { spoil: defect } : defect;
      const report = await lab.check({ only: [id], versions: [version], ...options }, spoil);
      const result = report.checks.find((each) => each.id.split("@")[0] === id);
      expect(result, result?.detail).toMatchObject({ version, status: check.level === "error" ? "fail" : "warn" });
      // A spoiler that throws looks like a lost connection, which would fail any check.
      expect(result?.detail).not.toMatch(/The request to \S+ failed/);
      expect(report.findings.map(({ rule }) => rule)).toContain(result?.id);
    }
  });
}
