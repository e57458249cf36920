import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFile, fixFile } from "../../src/check/file/index.ts";
import { FILE_RULES } from "../../src/check/file/rules/index.ts";
import { VERSIONS } from "../../src/check/versions.ts";
import { DOCUMENT_DEFECTS, plant } from "./document-defects.ts";

const read = (...path: string[]) => readFileSync(join(import.meta.dirname, ...path));
const options = { domain: "shop.example" };
const smallest = (version = "1.0", domain = "shop.example") => ({
  protocol_version: version,
  organization: { name: "Shop", domain },
  web: {},
});
const rulesOf = (content: string | Uint8Array, given = options) =>
  checkFile(content, given).findings.map(({ rule }) => rule);
const fixed = (content: string | Uint8Array) => Buffer.from(fixFile(content, options).bytes).toString();

describe("rules", () => {
  test.each(Object.entries(DOCUMENT_DEFECTS))("%s points at its defect", (rule, defects) => {
    for (const defect of [defects].flat()) {
      const { findings } = checkFile(plant(defect, smallest(defect.version)), options);
      expect(findings).toContainEqual(
        expect.objectContaining({ rule, pointer: defect.pointer, line: expect.any(Number) }),
      );
    }
  });

  test.each(VERSIONS)("the smallest file of %s passes every rule", (version) => {
    const { checks } = checkFile(JSON.stringify(smallest(version)), options);
    expect(new Set(checks.map(({ status }) => status))).toEqual(new Set(["pass"]));
  });

  test.each([
    ["shop.example/gift-wrap", []],
    ["shop.example:gift_wrap", []],
    ["gift-wrap", ["document.extension-names"]],
    ["gift/wrap.v2", ["document.extension-names"]],
  ])("an extension's name must only begin with a domain: %s", (name, broken) => {
    expect(rulesOf(JSON.stringify({ ...smallest(), extensions: { [name]: [{ version: "1" }] } }))).toEqual(broken);
  });

  const cases: { file: string; domain: string; valid: boolean; pointer: string | null }[] = JSON.parse(
    read("poppy-json", "cases.json").toString(),
  );
  test.each(cases)("$file gets its verdict", ({ file, domain, valid, pointer }) => {
    const { ok, findings } = checkFile(read("poppy-json", file), { domain });
    expect(ok).toBe(valid);
    if (valid) expect(findings).toEqual([]);
    else expect(findings).toContainEqual(expect.objectContaining({ level: "error", pointer }));
  });

  test.each([
    ["1.0", "SHOP.example", "shop.example", true],
    ["1.0", "shop.example", "www.shop.example", false],
    ["1.0", "shop.example", "shop.example:8443", false],
    ["1.0", "shop.example:8443", "shop.example:8443", true],
    ["1.0", "shop.example:443", "shop.example", false],
    ["0.4", "shop.example", "shop.example:8443", true],
    ["0.3", "shop.localhost:4400", "shop.localhost:4400", true],
    ["0.2", "shop.example", "www.shop.example", false],
    ["0.1", "shop.example", "www.shop.example", true],
    ["0.1", "www.shop.example", "shop.example", true],
    ["0.1", "shop.example", "eu.shop.example", false],
  ])("1.0/3.1-c 0.1/3.1-b: in %s, %s served by %s: %s", (version, stated, domain, ok) => {
    expect(checkFile(JSON.stringify(smallest(version, stated)), { domain }).ok).toBe(ok);
  });

  test.each([
    ["shop.localhost:4400", "shop.localhost:4400", []],
    ["http://shop.localhost:4400", "shop.localhost:4400", []],
    ["https://shop.localhost:4400", "shop.localhost:4400", ["document.https"]],
    ["shop.example", "shop.example", ["document.https"]],
  ])("plain HTTP in a file that is served by %s", (domain, host, broken) => {
    const document = { ...smallest("1.0", host), web: { browser_session_endpoint: `http://${host}/join` } };
    expect(rulesOf(JSON.stringify(document), { domain })).toEqual(broken);
  });

  test("without a domain, the hosts are not compared", () => {
    const skipped = checkFile(JSON.stringify(smallest())).checks.filter(({ status }) => status === "skip");
    expect(skipped).toMatchObject([{ id: "document.domain-match", detail: expect.stringContaining("--domain") }]);
    expect(() => checkFile("{}", { domain: "my shop" })).toThrow("Give a domain");
  });

  test("a later 1.x may have members and extensions that 1.0 lacks", () => {
    const report = checkFile(
      JSON.stringify({ ...smallest("1.7"), payments: {}, extensions: { codes: [{ version: "1" }] } }),
    );
    expect(report).toMatchObject({ version: "1.7", findings: [] });
  });

  test("a finding has its place in the file as it was saved", () => {
    const text = `// Ours\r\n{ protocol_version: "1.0", web: {},\r\n  organization: {name: "🍜", domain: 7},\r\n  "apis": [{"type": "mcp", "endpoint": "x", "description": "y"}] }`;
    const found = (rule: string) => checkFile(text).findings.find((each) => each.rule === rule);
    expect(found("document.domain")).toMatchObject({
      line: 3,
      column: 29,
      section: "1.0 §3.1",
      guide: "docs/reference/poppy-json.md#organization",
    });
    expect(found("document.api-url")).toMatchObject({
      line: 4,
      column: 12,
      message: 'apis[0].url is missing, though "endpoint" is there.',
    });
    expect(found("document.spelling")?.message).toContain('Did you mean "url"?');
  });
});

const CLEAN = `{\n  "protocol_version": "1.0",\n  "organization": { "name": "Café l’Or // #1", "domain": "shop.example" },\n  "web": {}\n}\n`;
const utf16 = (text: string) => Buffer.from(text, "utf16le");

describe("files as people save them", () => {
  test.each([
    ["a byte order mark", `\ufeff${CLEAN}`, "file.bom"],
    ["UTF-16LE", utf16(`\ufeff${CLEAN}`), "file.encoding"],
    ["UTF-16LE with no mark", utf16(CLEAN), "file.encoding"],
    ["UTF-16BE", utf16(`\ufeff${CLEAN}`).swap16(), "file.encoding"],
    ["UTF-16BE with no mark", utf16(CLEAN).swap16(), "file.encoding"],
    ["Windows-1252", Buffer.from(CLEAN.replace("’", "\x92"), "latin1"), "file.encoding"],
    ["a trailing comma", CLEAN.replace("{}", "{},"), "file.commas"],
    ["curly quotes", CLEAN.replace(/"(.*?)"/g, "“$1”"), "file.quotes"],
    ["one curly quote", CLEAN.replace('"name"', '"name”'), "file.quotes"],
    ["single quotes", CLEAN.replaceAll('"', "'"), "file.quotes"],
    ["bare names", CLEAN.replace(/"(\w+)":/g, "$1:"), "file.quotes"],
    ["non-breaking spaces", CLEAN.replaceAll("  ", "\u00a0\u00a0"), "file.spaces"],
    ["a zero-width space", `\u200b${CLEAN}`, "file.spaces"],
    ["a fence", `\`\`\`json\n${CLEAN}\`\`\`\n`, "file.fence"],
    ["a number for a version", CLEAN.replace('"1.0"', "1.0"), "document.version"],
  ])("%s is named, and fixed to the byte", (_name, content, rule) => {
    const { ok, findings } = checkFile(content, options);
    expect([ok, ...new Set(findings.map((each) => each.rule))]).toEqual([rule === "file.bom", rule]);
    expect(fixed(content)).toBe(CLEAN);
    expect(fixFile(content, options).applied).toEqual(findings);
  });

  test("line endings are no finding, and are kept", () => {
    const text = CLEAN.replaceAll("\n", "\r\n");
    expect(rulesOf(text)).toEqual([]);
    expect(fixed(`\ufeff${text}`)).toBe(text);
  });

  test("comments move into a member", () => {
    const text = `// Ask "Ops"\n${CLEAN.replace("{}", "{} /* soon */")}`;
    expect(fixed(text)).toBe(CLEAN.replace("{", '{\n  "$comment": ["// Ask \\"Ops\\"", "/* soon */"],'));
    expect(rulesOf(fixed(text))).toEqual([]);
  });

  test("one fix uncovers the next", () => {
    const text = `{protocolVersion: 1.0, organization: {name: 'Jo\\'s "Shop"', domain: 'https://shop.example/'}, web: {Disabled: 'false'}, extensions: {links: {version: 1}}}`;
    expect(JSON.parse(fixed(text))).toEqual({
      protocol_version: "1.0",
      organization: { name: `Jo's "Shop"`, domain: "shop.example" },
      web: { disabled: false },
      extensions: { links: [{ version: "1" }] },
    });
  });

  test.each([
    ["nothing", " \n", "empty"],
    ["a page", "\n<html></html>", "HTML"],
    ["rich text", "{\\rtf1 x}", "RTF"],
    ["an archive", Buffer.from([0x1f, 0x8b, 8, 0, 0]), "binary"],
    ["YAML", "protocol_version: '1.0'\n", "does not begin with {"],
    ["half a file", CLEAN.slice(0, -3), "closing }"],
    ["a missing comma", CLEAN.replace('"1.0",', "'1.0'"), "comma is missing"],
    ["words around a fence", `Here it is:\n\`\`\`\n${CLEAN}\`\`\``, "words around it"],
    [
      "another code page",
      Buffer.from(CLEAN.replace("Café l’Or", "\xcc\xe0\xe3\xe0\xe7\xe8\xed"), "latin1"),
      "not UTF-8",
    ],
    ["damaged UTF-8", Buffer.from(CLEAN).map((byte) => (byte === 0xa9 ? 0x20 : byte)), "not UTF-8"],
    ["too much", " ".repeat(1_000_001), "more than 1000000 bytes"],
    ["deep lists", "[".repeat(900_000), "levels deep"],
    ["brackets that do not pair", "[},".repeat(12_000), "levels deep"],
    ["too many values", JSON.stringify(Array(30_000).fill(1)), "more than 25000 values"],
    ["endless quotes", "“a".repeat(200_000), "does not begin with {"],
  ])("%s is refused with the cause, and left as it is", (_name, content, cause) => {
    const { ok, findings } = checkFile(content, options);
    expect(ok).toBe(false);
    expect(findings[0]).toMatchObject({ pointer: null, message: expect.stringContaining(cause) });
    const { bytes, applied } = fixFile(content, options);
    expect([Buffer.from(content).equals(bytes), applied]).toEqual([true, []]);
  });

  test("checking goes on past a missing comma", () => {
    expect(rulesOf(CLEAN.replace('"1.0",', '"1.0"').replace("{}", "[]"))).toEqual(["file.json", "document.web"]);
  });

  test("a long run of one mistake is counted, not listed", () => {
    const { findings } = checkFile(JSON.stringify({ ...smallest(), apis: Array(20_000).fill(1) }), options);
    expect(findings).toHaveLength(20);
    expect(findings.at(-1)?.message).toContain("19980 more");
  });
});

describe("any input", () => {
  const settings = { seed: 1, numRuns: 400 };
  const full = read("poppy-json", "v02-every-section.json").toString();
  const piece = fc.constantFrom(
    ..."\"'“”,:{}[]\\\n\t\u00a0\u001b#",
    "//",
    "/*",
    "*/",
    "```\n",
    "",
    "1",
    '"__proto__":{},',
  );
  const damaged = fc
    .array(fc.tuple(fc.nat(full.length), fc.nat(2), piece), { maxLength: 3 })
    .map((cuts) => cuts.reduce((text, [at, length, put]) => text.slice(0, at) + put + text.slice(at + length), full));

  test("has a syntax error exactly when JSON.parse fails, and a fix is JSON that needs no other", () => {
    const parses = (text: string) =>
      checkFile(text).findings.every(({ rule, level }) => level !== "error" || !rule.startsWith("file."));
    fc.assert(
      fc.property(damaged, (text) => {
        if (parses(text)) JSON.parse(text);
        else expect(() => JSON.parse(text)).toThrow();
        const { bytes, applied } = fixFile(text);
        if (applied.length > 0) JSON.parse(Buffer.from(bytes).toString());
        expect(fixFile(bytes)).toEqual({ bytes, applied: [] });
      }),
      settings,
    );
  });

  test("of any shape gives findings that are fit to print", () => {
    const key = fc.constantFrom(
      "auth",
      "apis",
      "agent",
      "protocols",
      "web",
      "extensions",
      "operations",
      "version",
      "scopes",
      "direct",
      "organization",
      "domain",
      "supported_versions",
      "__proto__",
      "\u001b[2J",
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 0, stringUnit: "binary" }),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(key, tie("value"), { maxKeys: 4 }),
      ),
    }));
    fc.assert(
      fc.property(fc.constantFrom(...VERSIONS), fc.dictionary(key, value), (version, members) => {
        const { findings } = checkFile(JSON.stringify({ ...smallest(version), ...members }), options);
        for (const { message, fix } of findings) expect(message + fix).not.toMatch(/\p{Cc}/u);
      }),
      settings,
    );
  });
});

describe("the guide", () => {
  const guide = read("..", "..", "docs", "reference", "poppy-json.md").toString();

  test("has the heading that each rule links to", () => {
    const anchors = [...guide.matchAll(/^#+ (.+)$/gm)].map(([, title = ""]) =>
      title.toLowerCase().replaceAll(" ", "-"),
    );
    expect(FILE_RULES.filter(({ anchor }) => !anchors.includes(anchor))).toEqual([]);
  });

  test("has starter files with no finding", () => {
    const blocks = [...guide.matchAll(/```json\n(.+?)```/gs)].map(([, json = ""]) => json);
    const reports = blocks
      .filter((json) => JSON.parse(json).protocol_version)
      .map((json) => checkFile(json, { domain: "fernbooks.example" }));
    expect(reports.map(({ version }) => version)).toEqual(["1.0", "1.0", "0.1"]);
    expect(reports.flatMap(({ findings }) => findings)).toEqual([]);
  });
});
