import { checkCompany } from "papaver/check";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { Chat, gate, listen } from "../conversations/support.ts";
import { describeWith } from "../support/programs.ts";
import { nginxProgram } from "./nginx.ts";
import { startProxied } from "./proxied.ts";
import { expectClean } from "./report.ts";

describeWith("nginx", nginxProgram, "two replicas behind the manual's nginx", () => {
  let site: Awaited<ReturnType<typeof startProxied>>;
  const visit = () => site.agent.visit(site.origin);
  beforeAll(async () => {
    site = await startProxied();
  });
  beforeEach(() => {
    site.deploy();
    site.arrivals.length = 0;
  });
  afterEach(() => expect(site.faults.splice(0)).toEqual([]));
  afterAll(() => site?.stop());

  test("the apex and www both pass the checker, signed in", { timeout: 120_000 }, async () => {
    const reports = await Promise.all(
      [site.origin, site.www].map((target) => checkCompany({ target, signIn: "auto" })),
    );
    for (const report of reports) expectClean(report, ["discovery", "session", "mcp", "conversation"]);
    expect(new Set(site.arrivals.map(({ replica }) => replica)).size).toBe(2);
  });

  test("www also passes with a document of its own", async () => {
    site.deploy({ domains: { [site.www]: "serve" } });
    const only = ["discovery", "resource", "issuer"];
    expectClean(await checkCompany({ target: site.www, only }), only);
  });

  test("an event arrives while its turn is still held", async () => {
    const held = gate();
    site.script = async (turn) => {
      await turn.say("One moment.");
      await held.pass();
      await turn.say("Done.");
    };
    const chat = new Chat(await visit());
    await chat.send("Hello");
    const stream = await listen(chat);
    await stream.until("One moment.");
    held.open();
    await expect.poll(stream.outline, { timeout: 8000 }).toContain("Done.");
  });

  test("a JWT of 16 KiB gets through", async () => {
    const user = await visit();
    const url = `${user.company.api}/menu`;
    const padded = (length: number) =>
      user.sessionJwt("GET", url, { session: { claims: { pad: "x".repeat(length) } } });
    const jwt = await padded(Math.floor(((16_384 - (await padded(0)).length) * 3) / 4) - 1);
    expect(jwt.length).toBeGreaterThan(16_380);
    expect((await user.call("GET /menu", { headers: { "poppy-session": jwt } })).status).toBe(200);
  });

  test("a body of 1 MiB gets through, and one byte more gets the Company's own refusal", async () => {
    const user = await visit();
    const length = 2 ** 20 - '{"text":""}'.length;
    const post = (size: number) => user.call("POST /notes/long", { json: { text: "x".repeat(size) } });
    expect((await post(length)).body).toEqual({ title: "long", length });
    expect(await post(length + 1)).toMatchObject({ status: 413, text: expect.stringContaining("bodyBytes") });
  });

  test("an encoded path arrives unchanged", async () => {
    const user = await visit();
    const target = "/notes/a%2Fb%20%25%3F%c3%a9%41+";
    expect((await user.call(`POST ${target}`, { json: { text: "" } })).body.title).toBe("a/b %?éA+");
    expect(site.arrivals.at(-1)?.url).toBe(`/poppy/api${target}`);
  });

  test("callers are told apart by their address, and not by an X-Forwarded-For of their own", async (context) => {
    site.deploy({ limits: { unverifiedRequests: 2 } });
    const user = await visit();
    async function fail(forged: string, from?: string) {
      const headers = { "poppy-session": "no JWT", "x-forwarded-for": forged };
      return (await site.fetch(...(await user.prepare("GET /menu", { headers })), from)).status;
    }
    expect([await fail("192.0.2.1"), await fail("192.0.2.2"), await fail("192.0.2.3")]).toEqual([400, 400, 429]);
    context.skip(process.platform === "darwin", "macOS has only one loopback address");
    expect(await fail("127.0.0.1", "127.0.0.2")).toBe(400);
  });

  // Last, because nginx then leaves a replica out for a while.
  test("a request whose replica dies is sent to no other, not even a PUT", async () => {
    site.dropsRequests = true;
    for (const method of ["PUT", "POST"]) {
      expect((await site.fetch(`${site.origin}/poppy/api/${method}`, { method })).status).toBe(502);
    }
    expect(site.arrivals.map(({ url }) => url)).toEqual(["/poppy/api/PUT", "/poppy/api/POST"]);
  });
});
