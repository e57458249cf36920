import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkFile } from "../../src/check/file/index.ts";
import { VERSIONS } from "../../src/check/versions.ts";
import { documentOf } from "../../src/cli/init/document.ts";
import { papaver, temporaryFolder } from "./process.ts";

const SHOP = ["--name", "Shop", "--domain", "shop.example"];
const init = (out: string, ...args: string[]) => papaver(["init", "--out", out, ...args]).ended;

test.each(VERSIONS)("a file of %s with every channel has no finding", (protocol) => {
  const at = (path: string) => `https://shop.example/${path}`;
  const channels = { api: at("api"), mcp: at("mcp"), agent: at("desk"), join: at("join"), issuer: at("id") };
  const document = documentOf({ protocol, name: "Shop", domain: "shop.example", ...channels, scope: { buy: "Buy" } });
  expect(Object.keys(document)).toEqual(["protocol_version", "organization", "auth", "agent", "apis", "web"]);
  expect(checkFile(JSON.stringify(document), { domain: "shop.example" })).toMatchObject({
    version: protocol,
    findings: [],
  });
});

test("flags write the file, in a new folder too, and it says what comes next", async () => {
  const out = join(temporaryFolder(), ".well-known", "poppy.json");
  const { status, stdout } = await init(out, "--name", "Shop", "--domain", "https://Shop.example/");
  expect([status, stdout]).toEqual([0, expect.stringContaining("papaver check shop.example")]);
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual({
    protocol_version: "1.0",
    organization: { name: "Shop", domain: "shop.example" },
    web: {},
  });
});

test("a file is replaced only with --force", async () => {
  const out = join(temporaryFolder(), "poppy.json");
  writeFileSync(out, "mine");
  expect(await init(out, ...SHOP)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(readFileSync(out, "utf8")).toBe("mine");
  const { stdout } = await init(out, ...SHOP, "--force", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, file: out, document: JSON.parse(readFileSync(out, "utf8")) });
});

test.each([
  [["--name", "Shop"], "Give --name and --domain"],
  [["--name", "Shop", "--domain", "my shop"], "no host name"],
  [[...SHOP, "--mcp", "http://shop.example/mcp"], "only HTTPS"],
  [[...SHOP, "--protocol", "0.1", "--mcp", "https://shop.example/mcp"], "Give --issuer"],
  [[...SHOP, "--scope", "buy"], "orders:read=See your orders"],
])("%j is wrong usage, and writes nothing", async (args, message) => {
  const out = join(temporaryFolder(), "poppy.json");
  const { status, stdout } = await init(out, ...args, "--json");
  expect([status, JSON.parse(stdout), existsSync(out)]).toEqual([
    2,
    { ok: false, error: expect.stringContaining(message) },
    false,
  ]);
});
