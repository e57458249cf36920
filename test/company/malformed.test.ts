import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { approvalOf, replyOf } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";
import { operationIn } from "./proposals.ts";

const NOTE = '{"text":"a note"}';

describe("a JSON body", () => {
  test.for<[string, BodyInit, RegExp]>([
    ["is cut short", '{"text":', /not valid JSON/],
    ["goes on after its end", '{"text":""}{}', /not valid JSON/],
    ["is null", "null", /JSON object/],
    ["is a list", "[]", /JSON object/],
    ["is empty", "", /text/],
    ["is not UTF-8", Buffer.from('{"text":"\xff"}', "latin1"), /UTF-8/],
    ["is UTF-16", Buffer.from('{"text":""}', "utf16le"), /JSON/],
    ["has a raw NUL", '{"text":"\0"}', /not valid JSON/],
    ["has a lone surrogate", '{"text":"\\ud800"}', /surrogate/],
    ["has a lone surrogate in a name", '{"text":"","\\udc00":1}', /surrogate/],
    ["repeats a member", '{"text":"a","te\\u0078t":"b"}', /repeats/],
    ["has a number that overflows", '{"text":"","extra":1e999}', /too large/],
    ["has its input only under __proto__", '{"__proto__":{"text":""}}', /text/],
  ])("that %s is refused, and nothing runs", async ([, body, says]) => {
    const { shop, user } = await visitShop();
    expectError(await user.call("POST /notes", { body }), 400, "invalid_request", says);
    expect(shop.ledger).toEqual([]);
  });

  test.for(["text/plain", "", ";", "application/json, text/html", "application/x-www-form-urlencoded", undefined])(
    "with the Content-Type %j gets 415",
    async (type) => {
      const { user } = await visitShop();
      const reply = await user.call("POST /notes", {
        body: Buffer.from(NOTE),
        headers: { "content-type": type },
      });
      expectError(reply, 415, "invalid_request", /Content-Type/);
    },
  );

  test("may have a Content-Type with parameters, and a byte order mark", async () => {
    const { user } = await visitShop();
    const headers = { "content-type": 'Application/JSON ; charset="utf-8"' };
    expect((await user.call("POST /notes", { body: `\ufeff${NOTE}`, headers })).status).toBe(200);
  });

  test("with an escaped NUL and __proto__ is stored and approved like any other", async () => {
    const { user } = await visitShop();
    const body = (value: number) => `{"guests":2,"\\u0000":"\\u0000","__proto__":{"polluted":${value}}}`;
    const first = operationIn(await user.call("POST /tables", { body: body(1) }));
    const second = operationIn(await user.call("POST /tables", { body: body(2), headers: approvalOf(first) }));
    expect((await user.call("POST /tables", { body: body(2), headers: approvalOf(second) })).status).toBe(200);
    expect({}).not.toHaveProperty("polluted");
  });

  test.for([1000, 200_000])("with %i mistakes gets a short answer", async (rowLength) => {
    const input = z.object({ rows: z.array(z.array(z.string())) });
    const { user } = await visitShop({
      actions: [action({ name: "a", description: "A", http: "POST /a", input, run() {} })],
    });
    const reply = await user.call("POST /a", { json: { rows: [Array(rowLength).fill(1)] } });
    expectError(reply, 400, "invalid_request");
    expect(reply.text.length).toBeLessThan(5000);
  });

  test("that breaks off is refused", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    const [url, init] = await user.prepare("POST /notes");
    const body = new ReadableStream({ pull: (controller) => controller.error(new Error("reset")) });
    expectError(
      await replyOf(await shop.fetch(url, { ...init, body, duplex: "half" } as never)),
      400,
      "invalid_request",
    );
  });
});

describe.for(["token_endpoint", "revocation_endpoint"])("a form at the %s", (endpoint) => {
  const FORM = "application/x-www-form-urlencoded";
  test.for<[string, string, BodyInit]>([
    ["is JSON", "application/json", "{}"],
    ["is multipart", "multipart/form-data; boundary=", "--"],
    ["has a broken Content-Type", '/;;="', "a=1"],
    ["is not UTF-8", FORM, Buffer.from([0xff])],
  ])("that %s gets invalid_request", async ([, type, body]) => {
    const { user } = await visitShop();
    const init = { method: "POST", headers: { "content-type": type }, body };
    expectError(await user.send([user.company.issuer[endpoint], init]), 400, "invalid_request");
  });

  test("cannot be sent with GET", async () => {
    const { user } = await visitShop();
    const reply = await user.send([user.company.issuer[endpoint], {}]);
    expect([reply.status, reply.headers.get("allow")]).toEqual([405, "POST"]);
  });
});

test.for([
  "https://shop.example//",
  "https://shop.example/%",
  "https://shop.example/poppy/api/menu/",
  "https://shop.example/poppy/api/menu%00",
  "https://shop.example/poppy/api/orders/",
  "https://shop.example/poppy%2Fapi/menu",
  "https://shop.example/poppy/api/__proto__",
  "https://shop.example//shop.example/poppy/api/menu",
  "urn:[",
  "urn:.other.example/poppy/api/menu",
])("there is nothing at %s", async (url) => {
  const { shop } = await visitShop(PUBLIC);
  expectError(await replyOf(await shop.company.fetch(new Request(url))), 404, "not_found");
});
