import { decodeProtectedHeader } from "jose";
import { type Agent, createAgent } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { challenge, json, openWorld, redirectTo, refusal, type Sent, tokensOf } from "../support/mock-company.ts";
import { SECRET } from "../support/shop.ts";

describe("Agent IDs", () => {
  test("1.0/5.1-f are stable, differ by Company, User and agent, and each has its own Session", async () => {
    const { agent, company, addCompany, replica, signedIn } = openWorld();
    const other = addCompany("other.example");
    await (await signedIn()).call("menu");
    const visits = [
      [agent, "ada", "travel"],
      [replica(), "ada", "travel"],
      [agent, "ada", "food"],
      [agent, "bo", "travel"],
    ] as const;
    for (const [each, user, as] of visits) await (await each.user(user).connect("shop.example", { as })).call("menu");
    await (await agent.user("ada").connect(other.domain, { as: "travel" })).call("menu");

    const [plain, first, again, food, ...rest] = [...company.calls, ...other.calls].map(({ claims }) => claims);
    expect(plain).not.toHaveProperty("agent_id");
    expect(again).toMatchObject({ agent_id: first?.agent_id, sid: first?.sid, sub: plain?.sub });
    expect(new Set([first, food, ...rest].map((claims) => claims?.agent_id)).size).toBe(4);
    expect(new Set([plain, first, food].map((claims) => claims?.sid)).size).toBe(3);
    expect(tokensOf(company.calls.slice(0, 4))).toEqual(Array(4).fill("Bearer access-token-1"));
  });

  test("1.0/5.1-g follow from nothing: the same names and secret give another in another database", async () => {
    const ids = [];
    for (const { agent, company } of [openWorld(), openWorld()]) {
      await (await agent.user("ada").connect("shop.example", { as: "adas-travel" })).call("menu");
      ids.push(company.calls[0]?.claims.agent_id);
    }
    expect(ids[0]).not.toBe(ids[1]);
    expect(ids[0]).toMatch(/^agt_[\w-]{22}$/);
  });
});

describe("an anonymous connection", () => {
  test("1.0/5.1-d has a User ID and a key of its own, which are stored nowhere", async () => {
    const { agent, company, rows } = openWorld();
    const open = () => agent.user("ada").connect("shop.example", { anonymous: true });
    const [one, two] = [await open(), await open()];
    company.answers.push(json({}), json({}), refusal("session_ended"));
    for (const shop of [one, two, one]) await shop.call("menu");
    const [first, other, ended, renewed] = company.calls.map(({ claims, jwtHeader }) => [
      claims.sub,
      claims.sid,
      jwtHeader.kid,
    ]);
    expect(ended).toEqual(first);
    expect(other?.filter((id) => first?.includes(id))).toEqual([]);
    expect(renewed?.map((id) => first?.includes(id))).toEqual([true, false, true]);
    expect(await rows("papaver_agent_links", "papaver_agent_domains", "papaver_agent_sessions")).toBe("[[],[],[]]");
  });

  test("1.0/5.1-e 1.0/5.4-b sends no token although the User has one, and cannot get one", async () => {
    const { agent, company, connect, signedIn } = openWorld();
    company.offerMediated();
    await signedIn();
    const { id } = await (await connect()).signIn({ type: "mediated", scopes: ["read"] });
    const shop = await agent.user("ada").connect("shop.example", { anonymous: true });
    await expect(shop.signIn({ scopes: ["read"] })).rejects.toMatchObject({ code: "sign_in_unavailable" });
    expect(await shop.continueSignIn(id, { credentials: { email: "a", pin: "1" } })).toEqual({ status: "expired" });
    company.answers.push(challenge(401, 'Bearer scope="read"'));
    expect(await shop.call("my_orders")).toMatchObject({ status: "failed", code: "sign_in_unavailable" });
    expect(tokensOf(company.calls)).toEqual([null]);
  });

  test("leaves no terms behind after a day, where a User's own stay", async () => {
    const { agent, company, connect, terms, advance, rows } = openWorld();
    const [own, shop] = [await connect(), await agent.user("ada").connect("shop.example", { anonymous: true })];
    company.answers.push(terms(), terms());
    for (const each of [own, shop]) await each.call("change_order", { id: "1" });
    await agent.maintain();
    expect(await shop.pendingApprovals()).toHaveLength(1);
    expect(await rows("papaver_agent_approvals")).not.toContain(company.calls[1]?.claims.sub);
    advance(86_401);
    await agent.maintain();
    expect(JSON.parse(await rows("papaver_agent_approvals"))[0]).toHaveLength(1);
    expect(await own.pendingApprovals()).toHaveLength(1);
  });
});

describe("a page", () => {
  const pagesIn = (sent: Sent[]) => sent.map(({ url, jwt }) => [url.href, jwt && decodeProtectedHeader(jwt).typ]);
  const SIGNED = "poppy-session+jwt";

  test("1.0/5.2-k 1.0/5.2-l is fetched in the Session, but never with a token", async () => {
    const { company, signedIn, sent } = openWorld();
    company.routes.set(
      `${company.origin}/help`,
      ({ jwt }) => new Response(`Hello ${jwt}`, { headers: { "content-type": "text/html" } }),
    );
    const shop = await signedIn();
    await shop.call("menu");
    const page = await shop.fetchPage("/help?q=1");
    expect(page).toEqual({
      url: `${company.origin}/help?q=1`,
      status: 200,
      contentType: "text/html",
      text: "Hello [secret]",
    });
    expect(sent.at(-1)?.claims).toMatchObject({ sid: company.calls[0]?.claims.sid, htu: `${company.origin}/help` });
    expect([sent.at(-1)?.claims.ath, tokensOf(sent.slice(-1))]).toEqual([undefined, [null]]);
  });

  test("1.0/5.2-m after a redirect it is signed anew on the same host, and not at all on another", async () => {
    const { company, connect, sent } = openWorld();
    const [a, b, c] = [`${company.origin}/a`, `${company.origin}/b`, "https://www.shop.example/c"];
    company.routes.set(a, () => redirectTo("/b")).set(b, () => redirectTo(c));
    expect(await (await connect()).fetchPage(a)).toMatchObject({ url: c, status: 404 });
    expect(pagesIn(sent.slice(-3))).toEqual([
      [a, SIGNED],
      [b, SIGNED],
      [c, ""],
    ]);
    expect([sent.at(-2)?.claims.htu, sent.at(-1)?.headers.get("poppy-version")]).toEqual([b, null]);
  });

  test("is fetched without the header only after invalid_session", async () => {
    const { company, connect, sent } = openWorld();
    const [url, answers] = [
      `${company.origin}/a`,
      [refusal("session_ended"), refusal("invalid_session"), refusal("invalid_session")],
    ];
    company.routes.set(url, () => answers.shift() ?? json({}));
    expect((await (await connect()).fetchPage(url)).status).toBe(400);
    expect(pagesIn(sent.slice(-3))).toEqual([
      [url, SIGNED],
      [url, SIGNED],
      [url, ""],
    ]);
    expect(sent.at(-2)?.claims.sid).not.toBe(sent.at(-3)?.claims.sid);
  });

  test("documents get no header, other sites are refused, and a Retry-After holds", async () => {
    const { company, connect, sent } = openWorld();
    const shop = await connect();
    for (const path of ["/.well-known/poppy.json", "/openapi.json"]) await shop.fetchPage(path);
    expect(sent.slice(-2).map(({ jwt }) => jwt)).toEqual(["", ""]);
    await expect(shop.fetchPage("//other.example/")).rejects.toMatchObject({ code: "invalid_argument" });
    company.routes.set(`${company.origin}/a`, () => json({}, 429, { "retry-after": "60" }));
    expect([(await shop.fetchPage("/a")).status, (await shop.fetchPage("/a")).status]).toEqual([429, 429]);
    expect(sent.filter(({ url }) => url.pathname === "/a")).toHaveLength(1);
  });
});

describe("key rotation", () => {
  async function published(agent: Agent): Promise<string[]> {
    const response = await agent.fetch(new Request(agent.clientId.replace("client.json", "jwks.json")));
    return (await response.json()).keys.map(({ kid }: { kid: string }) => kid);
  }

  function openKeys() {
    const world = openWorld();
    async function signerOf(agent: Agent) {
      await (await agent.user("ada").connect("shop.example")).call("menu");
      return decodeProtectedHeader(String(world.company.calls.at(-1)?.jwtHeader.poppy_dlg)).kid;
    }
    return { ...world, signerOf, other: world.replica() };
  }

  test("a new key is published at once, signs once caches have it, and ousts the old after its delegations", async () => {
    const { agent, other, signerOf, advance, rows } = openKeys();
    const old = await signerOf(other);
    await agent.rotateKeys();
    const [, next] = await published(other);
    advance(599);
    expect([await signerOf(agent), await signerOf(other)]).toEqual([old, old]);
    advance(11);
    expect([await signerOf(agent), await signerOf(other)]).toEqual([next, next]);
    advance(4 * 3600);
    await agent.maintain();
    expect(await published(other)).toEqual([old, next]);
    advance(120);
    expect(await published(other)).toEqual([next]);
    await agent.maintain();
    expect(await rows("papaver_agent_keys")).not.toContain(old);
  });

  test("after a leak, every earlier key goes at once", async () => {
    const { agent, other, signerOf, advance } = openKeys();
    await signerOf(other);
    await agent.rotateKeys();
    const before = await published(agent);
    await agent.rotateKeys({ immediately: true });
    const signer = await signerOf(agent);
    expect([await published(other), before.includes(signer ?? "")]).toEqual([[signer], false]);
    advance(10);
    expect(await signerOf(other)).toBe(signer);
  });

  test("maintain reseals the keys under the first secret", async () => {
    const { agent, replica, signerOf } = openKeys();
    const [signer, secret] = [await signerOf(agent), "another secret of at least 32 characters"];
    await expect(signerOf(replica({ secret }))).rejects.toMatchObject({ code: "secret_mismatch" });
    await replica({ secret: [secret, SECRET] }).maintain();
    expect(await signerOf(replica({ secret }))).toBe(signer);
  });
});

describe("in an app", () => {
  test("its paths sit under the prefix", async () => {
    const { agent, connect, signIn, options } = openWorld({ prefix: "/x/y" });
    expect(agent.clientId).toBe("https://agent.example/x/y/client.json");
    expect(["/x/y/callback", "/poppy/agent/callback"].map(agent.handles)).toEqual([true, false]);
    expect((await signIn(await connect())).status).toBe(200);
    for (const prefix of ["x", "/x/", "/", "/../x", "/x?y"])
      expect(() => createAgent({ ...options, prefix })).toThrow(/prefix/);
  });

  test("currentUser gets the framework's own request", async () => {
    const { connect, redirectFor, options } = openWorld();
    const agent = createAgent({ ...options, currentUser: (request: { userId: string }) => request.userId });
    const request = new Request(redirectFor((await (await connect()).signIn({ scopes: ["read"] })).url));
    expect((await agent.fetch(request, { original: { userId: "bo" } })).status).toBe(403);
    expect((await agent.fetch(request, { original: { userId: "ada" } })).status).toBe(200);
    await agent.close();
  });

  test("1.0/5.3-q operator signatures cover the Session header and the token, and go nowhere else", async () => {
    const directory = "https://agent.example/.well-known/http-message-signatures-directory";
    const { agent, company, signedIn, sent } = openWorld({ operatorSignatures: true });
    const shop = await signedIn();
    await shop.call("my_orders");
    await shop.fetchPage("/");
    expect(company.calls[0]?.headers.get("signature-input")).toMatch(/^(?=.*"poppy-session")(?=.*"authorization")/);
    expect(sent.map(({ headers }) => headers.has("signature"))).toEqual(sent.map(({ jwt }) => !!jwt));
    expect([(await agent.fetch(new Request(directory))).status, openWorld().agent.handles(directory)]).toEqual([
      200,
      false,
    ]);
  });

  test("discovery is traced when it fetches, and once for each User", async () => {
    const { connect, events, advance } = openWorld();
    for (const user of ["ada", "ada", "bo", "bo"]) await connect(user);
    advance(300);
    await connect("bo");
    const traced = events
      .filter(({ step }) => step === "discovery")
      .map(({ user, details }) => [user, details?.cached]);
    expect(traced).toEqual([
      ["ada", false],
      ["bo", true],
      ["bo", false],
    ]);
  });
});

test("1.0/3.4-r a Company that serves 1.0 gets only the headers and claims that 1.0 defines", async () => {
  const { agent, company, signedIn } = openWorld();
  company.offerDpop();
  await signedIn();
  await (await agent.user("ada").connect("shop.example", { as: "travel" })).call("my_orders");
  const [call] = company.calls;
  const headers = [...(call?.headers.keys() ?? [])].filter((name) => name !== "accept");
  expect(headers).toEqual(["authorization", "dpop", "poppy-extensions", "poppy-session", "poppy-version"]);
  expect(Object.keys(call?.jwtHeader ?? {}).sort()).toEqual(["alg", "kid", "poppy_dlg", "typ"]);
  expect(
    Object.keys(call?.claims ?? {})
      .sort()
      .join(" "),
  ).toBe("agent_id ath aud htm htu iat iss jti sid sub");
});
