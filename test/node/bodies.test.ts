import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import express, { type RequestHandler } from "express";
import { handler } from "papaver/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mountShop } from "./support.ts";

const behind = (parsers: RequestHandler[], limits = {}) =>
  mountShop((company) => express().use(...parsers, handler(company)), { limits });

const limit = "10mb";
const PARSERS: Record<string, RequestHandler[]> = {
  "no parser": [],
  "json and urlencoded": [express.json({ limit }), express.urlencoded({ extended: false })],
  "json and extended urlencoded": [express.json({ limit }), express.urlencoded({ extended: true })],
  raw: [express.raw({ type: "*/*", limit })],
  text: [express.text({ type: "*/*", limit })],
  "a parser that sets req.body without reading, as in Express 4": [
    (req, _res, next) => {
      req.body = {};
      next();
    },
  ],
};

describe.each(Object.entries(PARSERS))("behind %s", (_name, parsers) => {
  test("forms and JSON arrive as they were sent", async () => {
    const { user } = await behind(parsers);
    // The consent form repeats its field scope.
    expect((await user.signIn()).scope).toBe("orders:read orders:write");
    const json = { text: "餃子 & 🍜", extra: [1.5, null, { a: "" }] };
    expect(await user.call("POST /notes", { json })).toMatchObject({ status: 200, body: json });
  });

  test("a repeated OAuth parameter is still refused, and a bracketed name is still another", async () => {
    const { user } = await behind(parsers);
    await user.signIn();
    const twice = await user.refresh({ grant_type: ["refresh_token", "refresh_token"] });
    expect(twice.body.error_description).toContain("more than once");
    const bracketed = await user.refresh({ grant_type: undefined, "grant_type[a]": "refresh_token" });
    expect(bracketed.body.error_description).toContain("missing");
  });

  test("an oversized body gets the library's 413", async () => {
    const { user } = await behind(parsers, { bodyBytes: 1000 });
    const reply = await user.call("POST /notes", { json: { text: "a".repeat(4_000_000) } });
    expect(reply).toMatchObject({ status: 413, text: expect.stringContaining("limit bodyBytes") });
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("JSON that cannot be written again is refused, not changed", async () => {
    const { user, shop } = await behind(parsers);
    for (const extra of ["1e999", "[".repeat(40_000) + "]".repeat(40_000)]) {
      expect((await user.call("POST /notes", { body: `{"text":"a","extra":${extra}}` })).status).toBe(400);
    }
    expect(shop.ledger).toEqual([]);
  });
});

test("a body that the parser inflated arrives plain", async () => {
  const { user } = await behind([express.json()]);
  const reply = await user.call("POST /notes", {
    body: gzipSync('{"text":"a"}'),
    headers: { "content-encoding": "gzip" },
  });
  expect(reply).toMatchObject({ status: 200, body: { text: "a" } });
});

test("rawBody shows a duplicate member that the parser hides", async () => {
  const { user } = await behind([express.json({ verify: (req, _res, rawBody) => Object.assign(req, { rawBody }) })]);
  expect((await user.call("POST /notes", { body: '{"text":"a","text":"b"}' })).status).toBe(400);
  expect((await user.call("POST /notes", { body: '{"text":"a"}' })).status).toBe(200);
});

test("a middleware that swallows the body is named as the fault", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const { user } = await behind([(req, _res, next) => void text(req).then(() => next())]);
  expect((await user.call("POST /notes", { json: { text: "a" } })).status).toBe(500);
  expect(String(log.mock.calls[0])).toContain("Put Papaver's handler before it");
});

test.each(["close", "keep-alive"])("a client that reads only after sending too much gets 413 on %s", async (mode) => {
  const { site, user } = await mountShop(handler, { limits: { bodyBytes: 1000 } });
  const socket = connect(site.port, "127.0.0.1").pause();
  const size = 32 * 1024 * 1024;
  const { pathname } = new URL(user.company.issuer.token_endpoint);
  socket.write(`POST ${pathname} HTTP/1.1\r\nHost: a\r\nConnection: ${mode}\r\nTransfer-Encoding: chunked\r\n\r\n`);
  socket.write(`${size.toString(16)}\r\n${"a".repeat(size)}\r\n0\r\n\r\n`);
  await once(socket, "drain");
  if (mode === "keep-alive") socket.write("GET /next HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
  expect((await text(socket)).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(mode === "close" ? ["413"] : ["413", "404"]);
});

test("a client that leaves in the middle of its body is a refusal, not a fault", async () => {
  const { site, shop, user } = await mountShop(handler);
  const socket = connect(site.port, "127.0.0.1");
  const { pathname } = new URL(user.company.issuer.token_endpoint);
  socket.write(`POST ${pathname} HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nhalf`);
  await once(site.server, "request");
  socket.destroy();
  await vi.waitFor(() => expect(shop.events.at(-1)?.message).toContain("ended early"), 20_000);
});
