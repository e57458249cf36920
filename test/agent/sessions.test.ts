import { createHash } from "node:crypto";
import { calculateJwkThumbprint, createLocalJWKSet, decodeJwt, importJWK, type JWK, jwtVerify } from "jose";
import { createAgent } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { dropped, json, openWorld, redirectTo, type Sent, type World } from "../support/mock-company.ts";

const documentAt = async ({ agent }: World, url: string) => (await agent.fetch(new Request(url))).json();
const delegationOf = (sent?: Sent) => decodeJwt(String(sent?.jwtHeader.poppy_dlg));

describe("the Agent's identity", () => {
  test("1.0/3-h 1.0/4.1-a 1.0/4.1-b 1.0/4.1-c 1.0/4.1-d 1.0/4.1-e is served at its client_id, with public keys only", async () => {
    const world = openWorld();
    const metadata = await documentAt(world, world.agent.clientId);
    expect(metadata).toMatchObject({
      client_id: world.agent.clientId,
      client_name: "Helper",
      token_endpoint_auth_method: "private_key_jwt",
      token_endpoint_auth_methods_supported: ["private_key_jwt"],
    });
    for (const url of [metadata.client_id, metadata.jwks_uri, ...metadata.redirect_uris]) {
      expect(url).toMatch(/^https:\/\/agent\.example\//);
    }
    const { keys } = await documentAt(world, metadata.jwks_uri);
    expect(keys.map((key: JWK) => Object.keys(key).sort())).toEqual([["alg", "crv", "kid", "kty", "use", "x", "y"]]);
  });

  test("replicas that start together make one key between them", async () => {
    const { agent, replica } = openWorld();
    const request = new Request(agent.clientId.replace("client.json", "jwks.json"));
    const sets = await Promise.all(
      [agent, replica(), replica()].map(async (each) => (await each.fetch(request)).text()),
    );
    expect(new Set(sets).size).toBe(1);
  });

  test("serves only its own paths", async () => {
    const { agent } = openWorld();
    expect([agent.handles(agent.clientId), agent.handles("/poppy/agent/callback?a=1"), agent.handles("/")]).toEqual([
      true,
      true,
      false,
    ]);
    expect((await agent.fetch(new Request("https://agent.example/"))).status).toBe(404);
    expect((await agent.fetch(new Request(agent.clientId, { method: "POST" }))).status).toBe(405);
  });

  test.each([
    [{ origin: "http://agent.example" }, /must use HTTPS/],
    [{ origin: "https://agent.example/app" }, /scheme and host/],
    [{ secret: "short" }, /at least 32/],
    [{ name: " " }, /name must/],
    [{ storage: {} }, /sqlite\(\)/],
    [{ limits: { waitSecond: 1 } }, /limits.waitSecond does not exist/],
  ])("refuses the options %j, and names the fix", (mistake, message) => {
    expect(() => createAgent({ ...openWorld().options, ...mistake } as never)).toThrow(message);
  });

  test("says so when the secret is not the one that sealed its key, and works once both are listed", async () => {
    const { connect, replica, options } = openWorld();
    await (await connect()).call("menu");
    const secret = "another secret of more than thirty-two characters";
    const call = async (secret: string | string[]) =>
      (await replica({ secret }).user("ada").connect("shop.example")).call("menu");
    await expect(call(secret)).rejects.toMatchObject({ code: "secret_mismatch" });
    having("done", await call([secret, options.secret as string]));
  });
});

describe("the Session header", () => {
  test("1.0/5.2-a 1.0/5.2-d 1.0/5.2-e 1.0/5.2-h 1.0/5.2-q 1.0/5.2-r 1.0/5.2-s 1.0/5.2-t passes the checks of the text", async () => {
    const world = openWorld();
    await (await world.connect()).call("menu");
    const [sent] = world.company.calls as [Sent];
    const { jwks_uri, client_id } = await documentAt(world, world.agent.clientId);

    const keys = createLocalJWKSet(await documentAt(world, jwks_uri));
    const { payload, protectedHeader } = await jwtVerify<{ cnf: { jwk: JWK } }>(
      String(sent.jwtHeader.poppy_dlg),
      keys,
      { issuer: client_id },
    );
    expect(protectedHeader).toEqual({ typ: "poppy-delegation+jwt", alg: "ES256", kid: expect.any(String) });
    expect(Object.keys(payload).sort()).toEqual(["cnf", "exp", "iat", "iss", "jti"]);
    expect(Object.keys(payload.cnf.jwk).sort()).toEqual(["crv", "kty", "x", "y"]);
    expect(Number(payload.exp) - Number(payload.iat)).toBeLessThanOrEqual(86_400);

    const session = await jwtVerify(sent.jwt, await importJWK(payload.cnf.jwk, "ES256"));
    expect(session.protectedHeader).toMatchObject({
      typ: "poppy-session+jwt",
      alg: "ES256",
      kid: await calculateJwkThumbprint(payload.cnf.jwk),
    });
    expect(session.payload).toEqual({
      iss: client_id,
      aud: "https://auth.shop.example",
      sid: expect.stringMatching(/^[\w-]{22,256}$/),
      sub: expect.any(String),
      htm: "GET",
      htu: "https://shop.example/api/menu",
      iat: Math.floor(world.now() / 1000),
      jti: expect.stringMatching(/.{22}/),
    });
  });

  test("1.0/4.5-a 1.0/5.2-h 1.0/5.6-c covers the access token, which travels in Authorization alone", async () => {
    const { company, signedIn } = openWorld();
    await (await signedIn()).call("my_orders");
    const [sent] = company.calls;
    expect(sent?.headers.get("authorization")).toBe("Bearer access-token-1");
    expect(sent?.claims.ath).toBe(createHash("sha256").update("access-token-1").digest("base64url"));
    expect(sent?.url.href).toBe("https://shop.example/api/orders");
  });

  test("1.0/5.2-b 1.0/3.4-m goes to no document and no OAuth endpoint", async () => {
    const { sent, signedIn } = openWorld();
    const shop = await signedIn();
    await shop.call("menu");
    await shop.signOut();
    const marked = sent.filter(({ headers }) => [...headers.keys()].some((name) => name.startsWith("poppy-")));
    expect(marked.map(({ url }) => url.pathname)).toEqual(["/api/menu"]);
  });

  test("1.0/5.1-a 1.0/5.2-c 1.0/5.2-i is new for each request, under one User ID and Session in every process", async () => {
    const { company, connect, replica } = openWorld();
    const shop = await connect();
    await Promise.all([shop.call("menu"), shop.call("menu")]);
    await (await replica().user("ada").connect("shop.example")).call("menu");
    const distinct = (claim: string) => new Set(company.calls.map(({ claims }) => claims[claim])).size;
    expect([distinct("jti"), distinct("sub"), distinct("sid")]).toEqual([3, 1, 1]);
  });

  test("1.0/5.1-b 1.0/5.2-g 1.0/5.2-y shares no ID or key between Users or Companies", async () => {
    const { company, addCompany, connect } = openWorld();
    const other = addCompany("other.example");
    for (const [user, domain] of [
      ["ada", "shop.example"],
      ["bo", "shop.example"],
      ["ada", "other.example"],
    ]) {
      await (await connect(user, domain)).call("menu");
    }
    const marks = [...company.calls, ...other.calls].flatMap((sent) => [
      sent.claims.sub,
      sent.claims.sid,
      sent.jwtHeader.kid,
      delegationOf(sent).jti,
    ]);
    expect(new Set(marks).size).toBe(12);
  });

  test("1.0/5.1-c 1.0/5.2-f has a User ID and a sid that do not follow from the user's own ID and the secret", async () => {
    const [one, two] = [openWorld(), openWorld()];
    for (const { connect } of [one, two]) await (await connect("ada@mail.example")).call("menu");
    const [a, b] = [one.company.calls[0]?.claims, two.company.calls[0]?.claims];
    expect(a?.sub).not.toBe(b?.sub);
    expect(a?.sid).not.toBe(b?.sid);
  });

  test("1.0/5.2-u is never signed under an expired delegation", async () => {
    const { company, connect, advance } = openWorld();
    const shop = await connect();
    for (let hours = 0; hours < 30; hours++, advance(3600)) await shop.call("menu");
    for (const sent of company.calls) expect(delegationOf(sent).exp).toBeGreaterThan(Number(sent.claims.iat) + 60);
  });
});

describe("answers to a Session", () => {
  const ended = () => json({ error: "session_ended" }, 400);

  test("1.0/5.5-b session_ended starts a new Session, and leaves the token alone", async () => {
    const { company, signedIn } = openWorld();
    const shop = await signedIn();
    company.answers.push(ended());
    having("done", await shop.call("my_orders"));
    await shop.call("my_orders");
    const [first, second, third] = company.calls.map(({ claims }) => claims.sid);
    expect([second === first, third === second]).toEqual([false, true]);
    expect(company.tokenRequests).toHaveLength(1);
  });

  test("1.0/5.5-c a second session_ended is the end", async () => {
    const { company, connect } = openWorld();
    company.answers.push(ended(), ended());
    expect(having("failed", await (await connect()).call("menu")).code).toBe("session_ended");
    expect(company.calls).toHaveLength(2);
  });

  test("1.0/7-p 1.0/5.6-b invalid_session is not retried, with or without the header, and is no token error", async () => {
    const { company, signedIn } = openWorld();
    const shop = await signedIn();
    company.answers.push(json({ error: "invalid_session", error_description: "wrong htu" }, 400));
    expect(await shop.call("my_orders")).toMatchObject({
      status: "failed",
      code: "invalid_session",
      message: "wrong htu",
    });
    expect([company.calls.length, company.tokenRequests.length]).toEqual([1, 1]);
    expect(await shop.grantedScopes()).toEqual(["read", "write"]);
  });

  test("1.0/3-k a redirect gets nothing", async () => {
    const { company, signedIn, sent } = openWorld();
    const shop = await signedIn();
    company.answers.push(redirectTo("https://elsewhere.example/api/orders", 307));
    expect(having("failed", await shop.call("my_orders")).message).toMatch(/redirected/);
    expect(sent.at(-1)?.url.host).toBe("shop.example");
  });

  test("1.0/5.6-f a short Retry-After is waited out", async () => {
    const { company, connect } = openWorld();
    const times: number[] = [];
    const at = (response: Response) => () => {
      times.push(performance.now());
      return response;
    };
    company.answers.push(at(json({}, 429, { "retry-after": "1" })), at(json({})));
    having("done", await (await connect()).call("menu"));
    expect(Number(times[1]) - Number(times[0])).toBeGreaterThanOrEqual(1000);
  });

  test("1.0/5.6-f a long Retry-After is reported, and holds back later calls too", async () => {
    const { company, connect, advance } = openWorld();
    const shop = await connect();
    company.answers.push(json({}, 429, { "retry-after": "120" }));
    expect(await shop.call("menu")).toMatchObject({ status: "failed", code: "rate_limited", retryAfterSeconds: 120 });
    advance(60);
    expect(await shop.call("menu")).toMatchObject({ status: "failed", code: "rate_limited", retryAfterSeconds: 60 });
    expect(company.calls).toHaveLength(1);
    advance(60);
    having("done", await shop.call("menu"));
  });

  test("Retry-After: 0 makes no endless loop", async () => {
    const { company, connect } = openWorld();
    company.answers.push(...Array.from({ length: 100 }, () => json({}, 429, { "retry-after": "0" })));
    having("failed", await (await connect()).call("menu"));
    expect(company.calls.length).toBeLessThan(15);
  });

  test("a read is tried again after a dropped connection, and then fails rather than being unknown", async () => {
    const { company, connect } = openWorld();
    const shop = await connect();
    company.answers.push(dropped);
    having("done", await shop.call("menu"));
    company.answers.push(dropped, dropped, dropped);
    expect(having("failed", await shop.call("menu")).code).toBe("connection_lost");
  });

  test("1.0/10.2-a no result or trace event holds a secret, even if the Company quotes it", async () => {
    const { company, signedIn, events, advance } = openWorld();
    const shop = await signedIn();
    const quote = (status: number) => (sent: Sent) =>
      json({ message: `Got ${sent.jwt} ${sent.headers.get("authorization")}` }, status);
    company.answers.push(quote(200), quote(422));
    const results = [await shop.call("my_orders"), await shop.call("my_orders")];
    advance(3600);
    company.tokenAnswers.push(({ form }) =>
      json({ error: "invalid_client", error_description: form.refresh_token }, 401),
    );
    results.push(await shop.call("my_orders"));
    expect(results.map(({ status }) => status)).toEqual(["done", "failed", "failed"]);
    expect(JSON.stringify([results, events])).not.toMatch(/access-token-|refresh-token-|the-one-time-code|eyJ/);
  });
});

describe("where tokens go", () => {
  async function callAt(server: string, prepare: (world: World) => unknown = () => {}, trustedHosts?: string[]) {
    const world = openWorld();
    world.company.description.servers = [{ url: server }];
    prepare(world);
    await world.signedIn();
    const shop = await world.agent.user("ada").connect("shop.example", { trustedHosts });
    world.company.answers.push(({ headers }) => (headers.has("authorization") ? json({}) : json({}, 401)));
    return { result: await shop.call("my_orders"), calls: world.company.calls };
  }

  test("not to a host that only the description names", async () => {
    for (const server of [
      "https://vendor.example/api",
      "https://evilshop.example/api",
      "https://shop.example:8443/api",
    ]) {
      const { result, calls } = await callAt(server);
      expect(result).toMatchObject({ status: "failed", code: "untrusted_server" });
      expect(calls.map(({ headers }) => headers.has("authorization"))).toEqual([false]);
    }
  });

  test("to a subdomain, to a host that the issuer lists, and to one that the app trusts", async () => {
    const listed = ({ company }: World) =>
      (company.issuerMetadata.protected_resources as string[]).push("https://vendor.example/api");
    having("done", (await callAt("https://api.shop.example/api")).result);
    having("done", (await callAt("https://vendor.example/api", listed)).result);
    having("done", (await callAt("https://vendor.example/api", undefined, ["vendor.example"])).result);
  });

  test.each(["http://shop.example/api", "https://127.0.0.1/api", "https://[::ffff:10.0.0.1]/api"])(
    "1.0/3-i 1.0/3-m %s gives no tool",
    async (url) => {
      const { company, connect } = openWorld();
      company.description.servers = [{ url }];
      const shop = await connect();
      expect(shop.tools).toEqual([]);
      await expect(shop.call("menu")).rejects.toMatchObject({
        code: "unknown_tool",
        message: expect.stringMatching(/none of its servers/),
      });
    },
  );
});
