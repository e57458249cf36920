import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { readPlan } from "../../src/gateway/config/read.ts";
import { loadApi } from "../../src/gateway/description/load.ts";
import { TooLarge } from "../../src/openapi/allowance.ts";
import { readDescription } from "../../src/openapi/description.ts";
import { References, Unusable } from "../../src/openapi/references.ts";
import { BadArguments, buildRequest } from "../../src/openapi/requests.ts";
import { FileParser } from "../../src/openapi/syntax.ts";
import { temporaryFolder } from "../cli/process.ts";
import { BOOKS, folderWith } from "../gateway/config-support.ts";
import { forAll, json, mutated, oneOf, orRefused, text, upTo, word } from "./support.ts";

const SERVER = "https://shop.example/v1";
const FILE = "https://shop.example/openapi.json";

function read(root: unknown) {
  const references = new References(FILE, root as never);
  references.explore();
  return readDescription(FILE, root as never, references);
}

/** The document with a few of its values, at any depth, replaced. */
function spoiled(document: object) {
  const odd = fc.oneof(
    json,
    oneOf<unknown[]>(
      null,
      [],
      {},
      [null],
      "__proto__",
      { $ref: "#" },
      { $ref: "#/paths" },
      { $ref: "#/%" },
      { toString: 1 },
    ),
  );
  return fc.array(fc.tuple(upTo(9999), odd), { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = JSON.parse(JSON.stringify(document));
    const placesIn = (node: unknown): [object, string][] =>
      typeof node === "object" && node
        ? Object.entries(node).flatMap(([key, inner]) => [[node, key] as [object, string], ...placesIn(inner)])
        : [];
    const places = placesIn(copy);
    for (const [at, value] of edits) {
      const [node, key] = places[at % places.length] as [object, string];
      Object.assign(node, { [key]: structuredClone(value) });
    }
    return copy;
  });
}

const list = { type: "array", items: { type: "string" } };
const FORM = "application/x-www-form-urlencoded";
const swaggerWith = (collectionFormat: string, consumes: string) => ({
  swagger: "2.0",
  host: "shop.example",
  basePath: "/v1",
  securityDefinitions: { oauth: { type: "oauth2", scopes: { a: "A" } } },
  paths: {
    "/a/{id}": {
      parameters: [{ name: "id", in: "path", required: true, type: "string" }],
      post: {
        consumes: [consumes],
        security: [{ oauth: ["a"] }],
        parameters: [
          { name: "tags", in: "query", ...list, collectionFormat },
          { name: "note", in: "formData", type: "string" },
        ],
        responses: { 200: { schema: list } },
      },
    },
  },
});

describe("YAML", () => {
  const written = fc.tuple(json, oneOf(-1, 1)).map(([value, flowLevel]) => [value, dump({ value }, { flowLevel })]);

  test("that another library wrote reads back", () =>
    forAll([written], async ([value, yaml]) => expect(await new FileParser().parse(yaml)).toEqual({ value })));

  test("that is damaged is at worst a syntax error", () =>
    forAll(
      [
        mutated(
          written.map(([, yaml]) => yaml),
          [..."\n\t:-[{}]'\"#|>?%", "&a ", "*a ", "<<: ", "!!int ", "---\n"],
        ),
      ],
      (yaml) => orRefused(() => new FileParser().parse(yaml), SyntaxError, TooLarge),
      200,
    ));
});

describe("an OpenAPI description", () => {
  test("has its references followed, whatever the names on the way", () =>
    forAll([text, text, word], (outer, inner, name) => {
      const tokens = [outer, inner].map((key) => encodeURIComponent(key.replaceAll("~", "~0").replaceAll("/", "~1")));
      const get = { parameters: [{ $ref: `#/x-parts/${tokens.join("/")}` }] };
      const parts = { [outer]: { [inner]: { name, in: "query", schema: { type: "string" } } } };
      const { endpoints } = read({ openapi: "3.1.0", paths: { "/a": { get } }, "x-parts": parts });
      expect(endpoints[0]?.parameters).toMatchObject([{ name, place: "query" }]);
    }));

  test("that is damaged is unusable, or gives endpoints whose requests stay on the server", () =>
    forAll(
      [spoiled(BOOKS)],
      async (root) => {
        for (const endpoint of (await orRefused(() => read(root), Unusable))?.endpoints ?? []) {
          const input = Object.fromEntries(endpoint.parameters.map(({ argument }) => [argument, "a"]));
          const request = await orRefused(() => buildRequest(endpoint, SERVER, input), BadArguments);
          if (request) expect(request.url.startsWith(`${SERVER}/`)).toBe(true);
        }
      },
      200,
    ));
});

describe("the gateway's description", () => {
  const loader = () => {
    const file = join(temporaryFolder(), "openapi.json");
    return (root: object) => {
      writeFileSync(file, JSON.stringify(root));
      return loadApi(file);
    };
  };

  test("in Swagger 2.0 gives requests from which a server reads the same values", () => {
    const load = loader();
    const formats = oneOf(["csv", ","], ["ssv", " "], ["tsv", "\t"], ["pipes", "|"], ["multi", ""]);
    return forAll(
      [formats, oneOf(FORM, "multipart/form-data"), text, fc.array(word, { minLength: 1 }), text],
      async ([format, mark], type, id, tags, note) => {
        const [operation] = (await load(swaggerWith(format, type))).operations;
        const build = () => buildRequest(operation as never, SERVER, { id, tags, note });
        if (["", ".", ".."].includes(id)) return expect(build).toThrow(BadArguments);
        const { url, ...init } = build();
        const { pathname, searchParams } = new URL(url);
        expect(pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", "a", id]);
        expect(searchParams.getAll("tags")).toEqual(mark ? [tags.join(mark)] : tags);
        expect(init.headers["content-type"]).toContain(type);
        // Node's reader of forms drops a byte order mark.
        if (!note.startsWith("\ufeff"))
          expect([...(await new Request(url, init).formData())]).toEqual([["note", note]]);
      },
    );
  });

  test("that is damaged is at worst a mistake of configuration", () => {
    const load = loader();
    return forAll(
      [fc.oneof(spoiled(BOOKS), spoiled(swaggerWith("csv", FORM)))],
      async (root) => {
        const api = await orRefused(() => load(root), "invalid_configuration");
        for (const operation of api?.operations ?? []) {
          expect(operation.name).toMatch(/^[\w-]+$/);
          expect(operation.inputSchema()).toMatchObject({ type: "object" });
          operation.outputSchema();
        }
      },
      60,
    );
  });
});

describe("the gateway's configuration", () => {
  const configWith = (header: string) => `origin: https://shop.example
openapi: openapi.json
upstream:
  url: https://api.shop.example/v1
  headers:
    x-key: ${JSON.stringify(header)}
operations:
  listBooks: {}
`;
  const reader = () => {
    const { file } = folderWith();
    return (yaml: string, env: Record<string, string>) => {
      writeFileSync(file, yaml);
      return readPlan(file, env);
    };
  };

  test("has each variable replaced once, and each escape kept", () => {
    const load = reader();
    const value = oneOf("a", "$&", "$'", `\${B}`, `$\${`, "}");
    return forAll(
      [fc.array(oneOf("A", "B", "escape", "x", "$x", "{", "}")), value, value],
      async (pieces, A, B) => {
        const spell = (forms: Record<string, string>) => `<${pieces.map((piece) => forms[piece] ?? piece).join("")}>`;
        const plan = await load(configWith(spell({ A: `\${A}`, B: `\${B}`, escape: `$\${` })), { A, B });
        expect(plan.upstream.headers["x-key"]).toBe(spell({ A, B, escape: "${" }));
      },
      50,
    );
  });

  test("that is damaged gets a list of mistakes, which holds no variable's value", () => {
    const load = reader();
    const pieces = [..."\n\t :-[{}]'\"#|?", "&a ", "*a ", "<<: ", `\${KEY}`, "__proto__"];
    return forAll(
      [mutated(fc.constant(configWith(`\${KEY}`)), pieces)],
      async (yaml) => {
        const error = await load(yaml, { KEY: "the-hidden-value" }).then(
          () => undefined,
          (thrown) => thrown,
        );
        if (error)
          expect(error).toMatchObject({
            code: "invalid_configuration",
            message: expect.not.stringContaining("hidden-value"),
          });
      },
      60,
    );
  });
});
