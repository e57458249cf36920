// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration writes its variables this way.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { defaultPlan } from "../../src/gateway/config/defaults.ts";
import { FILE_SHAPE, type Shape } from "../../src/gateway/config/json-schema.ts";
import { readPlan } from "../../src/gateway/config/read.ts";
import { ROOT } from "../cli/process.ts";
import { BOOKS, fitsEditorSchema, folderWith } from "./config-support.ts";

const HEAD = "openapi: openapi.json\n";
const SIGN_IN = `login: { issuer: "https://login.example", clientId: poppy }
scopes: { orders: { description: Your orders, changes: reversible, personalData: true } }
`;
const FULL = `${HEAD}name: Café 1984
origin: https://Agents.Fern.example/
versions: [1.0, 0.4]
database: state/gateway.db
listen:
  port: \${PORT}
upstream:
  headers: { X-Api-Key: "Key \${KEY}", x-shop: 007, x-plain: "$\${KEY}" }
login:
  issuer: https://login.example
  clientId: 12345
  device: \${DEVICE}
scopes:
  orders: &hints { description: Your orders, changes: reversible, personalData: true }
  unused: { <<: *hints, description: Nothing }
operations:
  listBooks:
  subscribe:
  getOrder: { scopes: [] }
  changeOrder: { scopes: [orders], quote: quoteOrder, lookup: getParcel }
  cancelOrder: { scopes: [orders], approval: false }
`;
const ENV = { PORT: "9000", KEY: "a: ${PORT} #b", DEVICE: "true" };

async function read(content: string | Buffer, env: Record<string, string> = {}) {
  const { file, folder } = folderWith();
  writeFileSync(file, content);
  return { folder, ...(await readPlan(file, env)) };
}

async function mistakesIn(content: string | Buffer, env: Record<string, string> = {}) {
  const error = await read(content, env).then(
    () => expect.unreachable("It was accepted."),
    (thrown) => thrown,
  );
  expect(error.code).toBe("invalid_configuration");
  const lines: string[] = error.message.split("\n").slice(1);
  return lines.map((line) => line.replace(/^.*?gateway\.yaml:/, ""));
}

describe("a sound file", () => {
  test("gives a plan with its variables, paths and defaults filled in", async () => {
    const plan = await read(FULL, ENV);
    expect(plan).toMatchObject({
      company: { name: "Café 1984", origin: "https://agents.fern.example", versions: ["1.0", "0.4"] },
      listen: { port: 9000, https: false },
      database: join(plan.folder, "state", "gateway.db"),
      upstream: { url: "http://127.0.0.1:3000/v1", identity: "signed-header" },
      login: { clientId: "12345", accountClaim: "sub", device: true },
    });
    expect(plan.upstream.headers).toEqual({ "x-api-key": "Key a: ${PORT} #b", "x-shop": "007", "x-plain": "${KEY}" });
    expect(Object.keys(plan.scopes)).toEqual(["orders"]);
    expect(plan.served.map(({ operation, scopes, approval }) => [operation.name, scopes, !!approval])).toEqual([
      ["listBooks", [], false],
      ["subscribe", [], true],
      ["getOrder", [], false],
      ["changeOrder", ["orders"], true],
      ["cancelOrder", ["orders"], false],
    ]);
    expect(plan.served[3]?.approval).toMatchObject({ quote: { name: "quoteOrder" }, lookup: { name: "getParcel" } });
  });

  test.each([
    ["a BOM and CRLF", Buffer.from(`\uFEFF${FULL.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\uFEFF${FULL}`, "utf16le")],
  ])("reads alike with %s", async (_, bytes) => {
    expect((await read(bytes, ENV)).company.name).toBe("Café 1984");
  });

  test("serves nothing that it does not list", async () => {
    expect((await read(HEAD)).served).toEqual([]);
  });

  test("passes the editor's schema as it is written, which a wrong one does not", () => {
    expect(fitsEditorSchema(FULL)).toBe(true);
    for (const wrong of ["nmae: x", "listen: { port: soon }", "versions: [2.0]"]) {
      expect(fitsEditorSchema(HEAD + wrong)).toBe(false);
    }
  });
});

describe("a mistake is reported once, with its place and fix", () => {
  const entry = (text: string) => `${SIGN_IN}operations:\n  ${text}`;
  test.each([
    ["listen:\n\tport: 1", /^3:1: .*spaces, not tabs/],
    ["upstream: { url: ${URL} }", /^2:\d+: .*put a variable in quotes/],
    ["name:\u00a0a\nmcp: all", /^2:1: .*no-break spaces/],
    ["```", /^2:1: .*Remove the lines with ```/],
    ["name: a\nname: b", /^3:1: "name" is already on line 2/],
    ["orgin: x", /^2:1: .*Did you mean "origin"/],
    ["port: 1", /^2:1: .*Indent it under listen/],
    ["listen: { prot: 1 }", /^2:11: .*Did you mean "port"/],
    ["listen: { port: soon }", /^2:11: listen.port must be a (whole )?number/],
    ["listen: { port: 70000 }", /^2:11: .*at most 65535/],
    ["listen: { port: 0 }", /^2:11: .*Give an origin/],
    ["origin: https://shop.example\nlisten: { https: true }", /^3:11: .*TLS proxy/],
    ["name: ${NAME}", /^2:1: .*variable NAME, which is not set/],
    ["name: ${NAME:-x}", /^2:1: .*broken variable/],
    ["name: &a [*a]", /^2:1: name must be text/],
    ["versions: [1.0, 2.0]", /^2:17: .*one of: 1.0, 0.4/],
    ["versions: [1.0, 1.0]", /^2:1: .*none twice/],
    ["origin: http://shop.example", /^2:1: origin must use HTTPS/],
    ["logoUrl: logo.png", /^2:1: logoUrl is not a URL/],
    ["database: mysql://db/shop", /^2:1: .*postgres:/],
    ["domains: { shop.localhost: serve }", /^2:12: .*Add login/],
    ["domains: { shop.localhost: proxy }", /^2:12: .*must be redirect, serve/],
    ["limits: { metadataSeconds: 100000 }", /^2:11: .*at most 86400/],
    ["upstream: { url: shop }", /^2:13: .*http:\/\/ or https/],
    ['upstream: { url: "http://localhost:8080/v1" }', /^2:13: .*own origin/],
    ["upstream: { identity: customer-token }", /^2:13: .*Add login/],
    ["upstream: { headers: { Idempotency-Key: a } }", /^2:24: .*reserved/],
    ["upstream: { headers: { Papaver_Identity: a } }", /^2:24: .*reserved/],
    ["upstream: { headers: { a: b, A: c } }", /^2:30: a is here twice/],
    ["login: { issuer: 'http://id.example', clientId: a }", /^2:10: login.issuer is not an HTTPS URL/],
    ["login: { issuer: 'https://id.example' }", /^2:1: login.clientId is missing/],
    ["login:\n  issuer: https://id.example\n  clientId: a\n  parameters: { state: a }", /^5:17: .*cannot set state/],
    ["scopes: { a b: { description: A, changes: none, personalData: true } }", /^2:11: .*without spaces/],
    [entry("listBoks: {}"), /^5:3: .*Did you mean "listBooks"/],
    [entry("GET /books: {}"), /^5:3: .*Call it "listBooks"/],
    [entry("getOrder:"), /^5:3: The description secures getOrder/],
    [entry("getOrder: { scopes: }"), /^5:15: The description secures getOrder/],
    [entry("getOrder: { scopes: [order] }"), /^5:24: .*Did you mean "orders"/],
    [entry("listBooks: { approval: true }"), /^5:16: listBooks is a read/],
    [entry("subscribe: { approval: no }"), /^5:16: .*true or false/],
    [entry("subscribe: { quote: subscribe }"), /^5:16: .*before the User approves/],
    [entry("subscribe: { quote: nothing }"), /^5:16: .*no operation "nothing"/],
    [entry("subscribe: { lookup: logIn }"), /^5:16: A lookup must be a read/],
    [entry("subscribe: { lookup: getParcel }"), /^5:3: The description secures getParcel/],
    [entry("subscribe: { approval: false, quote: listBooks }"), /^5:33: .*only for a write with approval/],
    [entry("cancelOrder: { scopes: [], quote: quoteOrder }"), /^5:30: quoteOrder needs address/],
    [entry("subscribe: { quote: paid }\n  paid:"), /^5:16: paid needs approval itself/],
    [entry("getOrder: { scopes: [orders] }").replace(/^login.*/, ""), /^5:15: .*Add login/],
  ])("%j", async (text, expected) => {
    expect(await mistakesIn(HEAD + text)).toEqual([expect.stringMatching(expected)]);
  });

  test("a missing description, one in the file's place, an empty file, and another encoding", async () => {
    expect(await mistakesIn(JSON.stringify(BOOKS))).toEqual([expect.stringContaining("papaver init --openapi")]);
    expect(await mistakesIn("\nopenapi: nowhere.yaml")).toEqual([expect.stringMatching(/^2:1: .*nowhere\.yaml/)]);
    expect(await mistakesIn("")).toEqual([expect.stringMatching(/^1:1: openapi is missing/)]);
    expect(await mistakesIn(Buffer.from(`${HEAD}name: Café`, "latin1"))).toEqual([
      expect.stringMatching(/^2:10.*UTF-8/),
    ]);
  });
});

test("mistakes of every kind come at once, in order, without those that only follow from them", async () => {
  const found = await mistakesIn(`${HEAD}origin: nowhere
login: { issuer: "\${ISSUER}", clientId: a }
scopes: { orders: { description: A, changes: some, personalData: true } }
operations:
  getOrder: { scopes: [orders], aproval: false }
  missing: {}`);
  expect(found.map((line) => Number.parseInt(line, 10))).toEqual([2, 3, 4, 6, 7]);
});

test.each([
  "origin: ${SECRET}",
  "mcp: ${SECRET}",
  "listen:\n  port: ${SECRET}",
  "database: mysql://a:${SECRET}@db",
  "upstream:\n  url: http://a:${SECRET}@api",
  'upstream: { headers: { a: "${SECRET}\\nb" } }',
  'operations: { subscribe: { quote: "${SECRET}" } }',
  "upstream: { headers: { a: *hunter2 } }",
  "name: !hunter2",
  "name: |hunter2",
  "listen: { host:hunter2 }",
])("no secret is in the report of %j", async (text) => {
  expect((await mistakesIn(HEAD + text, { SECRET: "hunter2" })).join()).not.toContain("hunter2");
});

describe("without a configuration", () => {
  test("the open reads are served, and nothing else", async () => {
    const plan = await defaultPlan({ openapi: folderWith().openapi, port: 9000 });
    expect(plan.served.map(({ operation }) => operation.name)).toEqual(["listBooks", "oldBooks", "stock"]);
    expect(plan).toMatchObject({ company: { name: "Fern Books", origin: "http://localhost:9000" }, login: undefined });
  });

  test("a description without a server needs --upstream", async () => {
    const { openapi } = folderWith({ ...BOOKS, servers: [] });
    await expect(defaultPlan({ openapi })).rejects.toThrow("--upstream");
  });
});

test("the reference names every key", () => {
  const keysOf = (shape: Shape): string[] => [
    ...Object.entries(shape.properties ?? {}).flatMap(([key, inner]) => [key, ...keysOf(inner as Shape)]),
    ...(shape.additionalProperties ? keysOf(shape.additionalProperties as Shape) : []),
  ];
  const page = readFileSync(join(ROOT, "docs", "reference", "gateway-config.md"), "utf8");
  expect(keysOf(FILE_SHAPE).filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});
