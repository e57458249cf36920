import { once } from "node:events";
import { get, IncomingMessage, request, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import express from "express";
import session from "express-session";
import { createAgent } from "papaver/agent";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { SECRET } from "../support/shop.ts";
import { listen, mountShop } from "./support.ts";

/** A role that answers every path. */
const answering = (answer: (request: Request, info: object) => Response) =>
  handler({ handles: () => true, fetch: async (request, info) => answer(request, info) });

async function open(port: number) {
  const [response] = await once(get({ host: "127.0.0.1", port, agent: false }), "response");
  return response as IncomingMessage;
}

describe("requests", () => {
  test("another path goes on with its body unread, or gets 404 if there is nowhere to go", async () => {
    const { site } = await mountShop((company) =>
      express().use(handler(company), express.json(), (req, res) => res.json(req.body)),
    );
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: '{"a":1}' };
    expect(await (await localFetch(`${site.origin}/echo`, init)).json()).toEqual({ a: 1 });
    expect((await localFetch(`${(await mountShop(handler)).site.origin}/echo`, init)).status).toBe(404);
  });

  test("it works under mount paths", async () => {
    const { user } = await mountShop((company) => express().use(["/poppy", "/.well-known"], handler(company)));
    await user.signIn();
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("a Company's further domain is told apart by Host", async () => {
    const { site } = await mountShop(handler, { domains: { "other.localhost": "redirect" } });
    const discover = (host: string) => site.raw("GET /.well-known/poppy.json HTTP/1.1", `Host: ${host}`);
    expect(await discover("other.localhost")).toContain(`location: ${site.origin}/.well-known/poppy.json`);
    expect(await discover("not a host")).toMatch("HTTP/1.1 200 ");
  });

  test("the role is given Node's request and the address", async () => {
    const answer = vi.fn(() => new Response());
    await localFetch((await listen(answering(answer))).origin);
    expect(answer).toHaveBeenCalledWith(expect.any(Request), {
      address: "127.0.0.1",
      original: expect.any(IncomingMessage),
    });
  });

  test("an Agent's currentUser sees what earlier middleware put on the request", async () => {
    const { site } = await mountShop(handler);
    const app = await listen();
    const storage = sqlite(":memory:");
    const currentUser = (req: express.Request) => req.res?.locals.user;
    const agent = createAgent({
      origin: `http://app.localhost:${app.port}`,
      name: "App",
      secret: SECRET,
      storage,
      currentUser,
    });
    onTestFinished(() => agent.close().then(() => storage.close()));
    const login: express.RequestHandler = (_req, res, next) => {
      res.locals.user = "u1";
      next();
    };
    app.server.on("request", express().use(login, handler(agent)));

    const shop = await agent.user("u1").connect(new URL(site.origin).host);
    const browser = new RawBrowser();
    let page = await browser.open((await shop.signIn({ scopes: ["orders:read"] })).url);
    if (page.leftFor) page = await browser.open(page.leftFor);
    await browser.open((await browser.submit(page)).leftFor ?? "");
    expect(await shop.call("my_orders")).toMatchObject({ status: "done" });
  });

  test.each([
    ["GET /a?b HTTP/1.1", "Host: Other.Example:8080", "http://other.example:8080/a?b"],
    ["GET /a HTTP/1.1", "Host: other.example:443", "https://other.example/a"],
    ["GET /a HTTP/1.1", "Host: [::1]:80", "http://[::1]/a"],
    ["GET /a HTTP/1.0", "Accept: */*", "http://unknown.invalid/a"],
    ["GET /a HTTP/1.1", "Host: b.example/poppy?", "http://unknown.invalid/a"],
    ["GET /a HTTP/1.1", "Host: me@b.example", "http://unknown.invalid/a"],
    ["GET /a HTTP/1.1", "Host: b.example:99999", "http://unknown.invalid/a"],
    ["GET //b.example/a HTTP/1.1", "Host: a.example", "http://a.example//b.example/a"],
    ["GET /%zz%00 HTTP/1.1", "Host: a.example", "http://a.example/%zz%00"],
    ["GET http://me:pw@b.example/a HTTP/1.1", "Host: a.example", "http://b.example/a"],
  ])("%s with %s is %s", async (line, header, url) => {
    const site = await listen(answering((request) => new Response(null, { headers: { url: request.url } })));
    expect(await site.raw(line, header)).toContain(`\r\nurl: ${url}\r\n`);
  });

  test.each([
    ["OPTIONS * HTTP/1.1", "Accept: */*", 404],
    ["TRACE /.well-known/poppy.json HTTP/1.1", "Accept: */*", 501],
    ["PROPFIND /.well-known/poppy.json HTTP/1.1", "Accept: */*", 405],
    ["GET /.well-known/poppy.json HTTP/1.1", "Set-Cookie: 餃子", 200],
  ])("%s with %s gets %i", async (line, header, status) => {
    const { site } = await mountShop(handler);
    expect(await site.raw(line, `Host: ${new URL(site.origin).host}`, header)).toMatch(`HTTP/1.1 ${status} `);
  });

  test("a GET may have a body", async () => {
    const { port } = await listen(answering(() => new Response("ok")));
    const sent = request({ host: "127.0.0.1", port, agent: false, headers: { "content-length": 3 } }).end("abc");
    expect(await text((await once(sent, "response"))[0])).toBe("ok");
  });
});

describe("responses", () => {
  test("each cookie has its own line, beside those of the site and of express-session", async () => {
    const ours = ["a=1; Expires=Wed, 21 Oct 2099 07:28:00 GMT", "b=2"];
    const app = express().use(
      session({ secret: "the site's own", resave: false, saveUninitialized: true }),
      (_req, res, next) => {
        res.cookie("site", "3").vary("origin");
        next();
      },
      answering(
        () =>
          new Response("ok", {
            headers: [...ours.map((line): [string, string] => ["set-cookie", line]), ["vary", "accept"]],
          }),
      ),
    );
    const response = await open((await listen(app)).port);
    expect(response.headers["set-cookie"]).toEqual([
      "site=3; Path=/",
      ...ours,
      expect.stringMatching(/^connect\.sid=/),
    ]);
    expect(response.headers.vary).toBe("origin, accept");
    expect(await text(response)).toBe("ok");
  });

  test("a stream's headers and chunks leave as they come, and it is cancelled when the client leaves", async () => {
    const [started, cancelled] = [Promise.withResolvers<ReadableStreamDefaultController>(), Promise.withResolvers()];
    let seen: Request | undefined;
    const site = await listen(
      answering((request) => {
        seen = request;
        return new Response(new ReadableStream({ start: started.resolve, cancel: cancelled.resolve }));
      }),
    );
    const response = await open(site.port);
    (await started.promise).enqueue(Buffer.from("data: 1\n\n"));
    expect(String(await once(response, "data"))).toBe("data: 1\n\n");
    expect(seen?.signal.aborted).toBe(false);
    response.destroy();
    await cancelled.promise;
    expect(seen?.signal.aborted).toBe(true);
  });

  test("a stream is read no faster than the client reads", async () => {
    const [chunk, total] = [new Uint8Array(1024 * 1024), 128];
    let pulled = 0;
    const pull = (controller: ReadableStreamDefaultController) =>
      pulled++ < total ? controller.enqueue(chunk) : controller.close();
    const site = await listen(answering(() => new Response(new ReadableStream({ pull }))));
    const response = await open(site.port);
    for (let turn = 0; turn < 200; turn++) await setImmediate();
    expect(pulled).toBeLessThan(total / 2);
    let received = 0;
    for await (const bytes of response) received += bytes.length;
    expect(received).toBe(total * chunk.length);
  });

  test("a stream is cancelled for HEAD, and for a client that left before the answer", async () => {
    const cancel = vi.fn();
    const site = await listen();
    const serve = answering(() => new Response(new ReadableStream({ cancel })));
    site.server.once("request", serve);
    expect(await site.raw("HEAD / HTTP/1.1", "Host: a")).toMatch("HTTP/1.1 200 ");
    expect(cancel).toHaveBeenCalledTimes(1);

    const client = get({ host: "127.0.0.1", port: site.port, agent: false }).on("error", () => {});
    const [req, res] = (await once(site.server, "request")) as [IncomingMessage, ServerResponse];
    client.destroy();
    await once(res, "close");
    serve(req, res);
    await vi.waitFor(() => expect(cancel).toHaveBeenCalledTimes(2), 20_000);
  });

  test("a stream that fails cuts the response off", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const started = Promise.withResolvers<ReadableStreamDefaultController>();
    const response = await open(
      (await listen(answering(() => new Response(new ReadableStream({ start: started.resolve }))))).port,
    );
    (await started.promise).error(new Error("broken"));
    await expect(text(response)).rejects.toThrow("aborted");
    expect(String(log.mock.calls)).toContain("broken");
  });
});
