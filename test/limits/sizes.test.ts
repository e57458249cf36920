import { describe, expect, onTestFinished, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { Chat, eventually, messageOf } from "../conversations/support.ts";
import { localFetch, serve } from "../support/server.ts";
import { gzipBomb, MIB, padded, SERVERS, startCapped } from "./support.ts";

const product = await startCapped({ heapMib: 192, peakMib: 600 });
await product.command("holdTime", true);
const user = await product.visit();
const noteOf = (bytes: number) => `{"text":"${"a".repeat(bytes - 11)}"}`;
const chunkOf = (text: string) => `${text.length.toString(16)}\r\n${text}\r\n`;
const CHUNKED = { "transfer-encoding": "chunked" };

describe.for(SERVERS)("a body may have 1 MiB, at the %s server", (server) => {
  const post = async (headers: Record<string, string | number>) => {
    const request = await user.prepare("POST /notes", { body: "" });
    return product.dial(server).listen().send(request, headers);
  };
  const TOO_LARGE = /^HTTP\/1.1 413.*"invalid_request".*limit bodyBytes/s;

  test.for(["content-length", "chunked"])("with %s", async (framing) => {
    for (const [size, answer] of [
      [MIB, /^HTTP\/1.1 200/],
      [MIB + 1, TOO_LARGE],
    ] as const) {
      const wire = await post(framing === "chunked" ? CHUNKED : { "content-length": size });
      wire.socket.write(framing === "chunked" ? chunkOf(noteOf(size)) + chunkOf("") : noteOf(size));
      await eventually(() => expect(wire.heard).toMatch(answer));
    }
  });

  test("and one that announces a terabyte is refused before its first byte", async () => {
    const wire = await post({ "content-length": 10 ** 12 });
    await eventually(() => expect(wire.heard).toMatch(TOO_LARGE));
  });

  test("and one without end is refused and cut off", async () => {
    const wire = await post(CHUNKED);
    const chunk = Buffer.from(chunkOf("a".repeat(65_536)));
    const pour = () => wire.socket.write(chunk, (error) => error || setImmediate(pour));
    pour();
    await eventually(() => expect(wire.heard).toMatch(TOO_LARGE));
    await product.jump(5);
    await wire.closed;
  });

  test("and one in pieces of a byte takes no more memory", async () => {
    const before = await product.command("memory");
    const wire = await post(CHUNKED);
    await new Promise((resolve) => wire.socket.write([...noteOf(200_000)].map(chunkOf).join(""), resolve));
    await user.call("GET /menu");
    expect((await product.command("memory")).alive - before.alive).toBeLessThan(15);
    wire.socket.write(chunkOf(""));
    await expect.poll(() => wire.heard, { timeout: 20_000 }).toMatch(/^HTTP\/1.1 200/);
  });
});

test.for(["oauth/token", "oauth/revoke", "oauth/consent", "mcp", "conversations"])("so may one at %s", async (path) => {
  const reply = await user.send([`${product.origin}/poppy/${path}`, { method: "POST", body: noteOf(MIB + 1) }]);
  expect(reply).toMatchObject({ status: 413, text: expect.stringContaining("limit bodyBytes") });
});

test("JSON may be 64 levels deep", async () => {
  const nested = (depth: number) => ({ body: `{"text":"","extra":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}` });
  expect((await user.call("POST /notes", nested(64))).status).toBe(200);
  for (const depth of [65, 500_000]) {
    expectError(await user.call("POST /notes", nested(depth)), 400, "invalid_request", "limit jsonDepth");
  }
});

test("JSON may have 50,000 values", async () => {
  const withValues = (count: number) => ({ json: { text: "a, b", extra: Array(count - 1).fill(0) } });
  expect((await user.call("POST /notes", withValues(50_000))).status).toBe(200);
  for (const count of [50_001, 500_000]) {
    expectError(await user.call("POST /notes", withValues(count)), 400, "invalid_request", "limit jsonValues");
  }
});

describe("a JWT may have 16 KiB:", () => {
  /** Base64 skips one length in four, so the header is padded too. */
  async function ofLength(length: number, sign: (spoil: object) => Promise<string>) {
    const pad = (header: number, claims: number) =>
      sign({ header: { pad: "a".repeat(header) }, claims: { pad: "a".repeat(claims) } });
    const about = Math.floor((length - (await pad(0, 0)).length) * 0.75) - 3;
    for (let n = 0; n < 18; n++) {
      const jwt = await pad(n % 3, about + Math.floor(n / 3));
      if (jwt.length === length) return jwt;
    }
    throw new Error(`No padding gives ${length} bytes.`);
  }

  test("a Session JWT", async () => {
    const call = async (length: number) => {
      const jwt = await ofLength(length, (session) => user.sessionJwt("GET", `${user.company.api}/menu`, { session }));
      return user.call("GET /menu", { headers: { "poppy-session": jwt } });
    };
    expect((await call(16_384)).status).toBe(200);
    for (const length of [16_385, 60_000]) expectError(await call(length), 400, "invalid_session", "limit jwtBytes");
    expect((await call(70_000)).status).toBe(431);
  });

  test("a client assertion", async () => {
    const call = async (length: number) => {
      const client_assertion = await ofLength(length, (spoil) => user.agent.assertion(product.origin, spoil));
      return user.revoke({ token: "a", client_assertion });
    };
    expect((await call(16_384)).status).toBe(200);
    for (const length of [16_385, 1_000_000]) expectError(await call(length), 400, "invalid_client", "limit jwtBytes");
  });
});

/** An object whose JSON has this many bytes. */
const sized = (bytes: number) => ({ k: "x".repeat(bytes - 8) });

test.for([
  ["messageCharacters", (extra: number) => ({ text: "🍜".repeat(32_000 + extra) })],
  ["messageDataBytes", (extra: number) => ({ data: sized(64 * 1024 + extra) })],
  ["messageDataBytes", (extra: number) => ({ data: sized(1024), extensions: { e: sized(63 * 1024 - 6 + extra) } })],
  ["contextBytes", (extra: number) => ({ context: sized(16 * 1024 + extra) })],
] as const)("a message may reach %s, and not pass it", async ([limit, content]) => {
  const chat = new Chat(user);
  await chat.send(content(0));
  for (const extra of [1, 200_000]) {
    expectError(await chat.post("messages", { message: messageOf(content(extra)) }), 400, "invalid_request", limit);
  }
});

test("a conversation may have 10,000 events, and can still be closed", { timeout: 120_000 }, async () => {
  const chat = new Chat(user);
  await chat.ask("The first");
  await product.command("say", chat.id, 10_000 - (await chat.settled()).events.length - 1, "More");
  await chat.send("The last");
  const refused = await chat.post("messages", { message: messageOf("One too many") });
  expectError(refused, 400, "invalid_request", "limit conversationEvents");
  expect((await chat.read()).body.events).toHaveLength(100);
  expect((await chat.post("close")).status).toBe(202);
});

describe.for([
  ["/client.json", "metadata"],
  ["/jwks.json", "jwks"],
] as const)("an Agent's %s", ([path, name]) => {
  async function callWith(answer: (document: object) => Response) {
    const stranger = await product.visit();
    stranger.agent.routes.set(path, () => answer(stranger.agent[name]));
    return stranger.call("GET /menu");
  }

  test("may have 100 KB, however it is packed", async () => {
    expect((await callWith((document) => new Response(padded(document, 100_000)))).status).toBe(200);
    for (const answer of [(document: object) => new Response(padded(document, 100_001)), gzipBomb]) {
      expectError(await callWith(answer), 400, "invalid_session", "limit metadataBytes");
    }
  });
});

describe("at an Agent", () => {
  /** Connects to a Company whose document at `path` is replaced, and which lists only its OpenAPI description. */
  async function connectWith(path: string, answer: (document: object) => Response | Promise<Response>) {
    const site = await serve("site", (request) => {
      const { pathname } = new URL(request.url);
      const document = documents[pathname];
      if (!document) return new Response(null, { status: 404 });
      return pathname === path ? answer(document) : Response.json(document);
    });
    onTestFinished(site.close);
    const moved = async (from: string) => {
      const text = await (await localFetch(product.origin + from)).text();
      return JSON.parse(text.replaceAll(new URL(product.origin).host, new URL(site.origin).host));
    };
    const documents: Record<string, object> = {};
    const poppy = await moved(POPPY);
    documents[POPPY] = { ...poppy, apis: poppy.apis.filter(({ type }: { type: string }) => type === "openapi") };
    for (const from of [OPENAPI, "/.well-known/oauth-protected-resource", "/.well-known/oauth-authorization-server"]) {
      documents[from] = await moved(from);
    }
    return product.command("connect", new URL(site.origin).host);
  }
  const [POPPY, OPENAPI] = ["/.well-known/poppy.json", "/poppy/openapi.json"];

  test.for([
    [POPPY, 100_000, "metadataBytes"],
    [OPENAPI, 32 * MIB, "descriptionBytes"],
  ] as const)("%s may have %i bytes, however it is packed", async ([path, bytes, limit]) => {
    const fitting = await connectWith(path, (document) => new Response(padded(document, bytes)));
    expect(fitting).toEqual({ tools: expect.arrayContaining(["menu"]), problem: "" });
    for (const answer of [(document: object) => new Response(padded(document, bytes + 1)), gzipBomb]) {
      expect(await connectWith(path, answer)).toEqual({
        tools: [],
        problem: expect.stringContaining(`limit ${limit}`),
      });
    }
  });

  test.for([
    [POPPY, 5, "metadataSeconds"],
    [OPENAPI, 30, "requestSeconds"],
  ] as const)("%s may take %i s, however it is dribbled", async ([path, seconds, limit]) => {
    expect((await connectWith(path, dribbling(seconds - 1, true))).tools).toContain("menu");
    expect((await connectWith(path, dribbling(seconds, false))).problem).toContain(`limit ${limit}`);
  });
});

test.for([
  ["/client.json", "metadata"],
  ["/jwks.json", "jwks"],
] as const)("an Agent's %s may take 5 s, however it is dribbled", async ([path, name]) => {
  const [early, late] = [await product.visit(), await product.visit()];
  early.agent.routes.set(path, () => dribbling(4, true)(early.agent[name]));
  expect((await early.call("GET /menu")).status).toBe(200);
  late.agent.routes.set(path, () => dribbling(5, false)(late.agent[name]));
  expectError(await late.call("GET /menu"), 400, "invalid_session", "limit metadataSeconds");
});

/** Answers with a space for each second of the product's time, and then with the document or with silence. */
function dribbling(seconds: number, ends: boolean) {
  return (document: object) => {
    let passed = 0;
    async function pull(controller: ReadableStreamDefaultController) {
      if (passed++ < seconds) return product.jump(1).then(() => controller.enqueue(Buffer.from(" ")));
      if (!ends) return new Promise<void>(() => {});
      controller.enqueue(Buffer.from(JSON.stringify(document)));
      controller.close();
    }
    return new Response(new ReadableStream({ pull }));
  };
}
