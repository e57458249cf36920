import { createHash, X509Certificate } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { describeWith, findProgram } from "./programs.ts";

function findChromium() {
  const { CHROMIUM_PATH, PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROMIUM_PATH) return existsSync(CHROMIUM_PATH) ? CHROMIUM_PATH : undefined;
  const macOs = ["Chromium", "Google Chrome", "Microsoft Edge"];
  const windows = [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].flatMap((root) =>
    root ? ["Google/Chrome", "Microsoft/Edge"].map((name) => join(root, name, "Application")) : [],
  );
  return findProgram(
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge", ...macOs],
    [...macOs.map((name) => `/Applications/${name}.app/Contents/MacOS`), ...windows],
  );
}

const executablePath = findChromium();

/** A suite that calls {@link openPage}. */
export function describeWithChromium(name: string, suite: () => void) {
  describeWith("Chromium (or CHROMIUM_PATH)", executablePath, name, suite);
}

interface BrowserOptions {
  /** The path of a certificate to trust. */
  ca?: string | null;
  args?: string[];
}

const DISABLED_FEATURES = [
  // Even with no screen, each new window renders the address bar's popups, which costs more than most tests do.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI"],
  // This list replaces Playwright's, which keeps the browser from going online by itself
  ...[
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
  ],
  // and from behaving in ways that it cannot follow.
  ...["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "DestroyProfileOnBrowserClose"],
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "ThirdPartyStoragePartitioning"],
  ...["SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin"],
  ...["msForceBrowserSignIn", "msEdgeUpdateLaunchServicesPreferredVersion"],
];

/** For tests that share one. The caller closes it. */
export function launchBrowser({ ca, args = [] }: BrowserOptions = {}) {
  const trust = ca ? [`--ignore-certificate-errors-spki-list=${fingerprintOf(ca)}`] : [];
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${DISABLED_FEATURES}`, ...trust, ...args],
  });
}

/** A page in a browser of its own, closed when the current test ends. */
export async function openPage(options?: BrowserOptions) {
  const browser = await launchBrowser(options);
  onTestFinished(() => browser.close());
  return (await browser.newContext()).newPage();
}

function fingerprintOf(path: string) {
  const key = new X509Certificate(readFileSync(path)).publicKey.export({ type: "spki", format: "der" });
  return createHash("sha256").update(key).digest("base64");
}

async function violationsOn(page: Page) {
  // Loading axe into a page takes longer than running it, and so does describing all that passes.
  const loaded = await Promise.all(page.frames().map((frame) => frame.evaluate(() => "axe" in window)));
  const axe = new AxeBuilder({ page, axeSource: loaded.every(Boolean) ? ";" : undefined });
  return (
    await axe
      .options({ resultTypes: ["violations"] })
      .setLegacyMode()
      .analyze()
  ).violations;
}

/** Light at desktop width and dark at phone width: axe finds nothing, and nothing sticks out at the side. */
export async function expectAccessible(page: Page) {
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const violations = await violationsOn(page);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
