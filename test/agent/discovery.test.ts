import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { dropped, json, type MockCompany, openWorld, redirectTo } from "../support/mock-company.ts";

const WELL_KNOWN = "https://shop.example/.well-known/poppy.json";
const DOMAIN_METADATA = "https://shop.example/.well-known/oauth-protected-resource";
const ISSUER_METADATA = "https://auth.shop.example/.well-known/oauth-authorization-server";

describe("the document", () => {
  test("1.0/3.3-k 1.0/3.3-i 1.0/7-a describes the Company, whatever unknown things it lists", async () => {
    const { company, connect } = openWorld();
    Object.assign(company.poppy, { mood: "fine", extensions: { "shop.example/gifts": [{ version: "1" }], odd: 7 } });
    (company.poppy.apis as unknown[]).unshift({ type: "graphql", url: "https://shop.example/graphql" });
    const shop = await connect();
    expect(shop.company).toMatchObject({
      domain: "shop.example",
      name: "Mock Shop",
      version: "1.0",
      signInTypes: ["direct"],
    });
    expect(shop.tools.map(({ name }) => name)).toEqual(["menu", "my_orders", "change_order"]);
    expect(shop.warnings).toEqual([]);
  });

  test.each(["SHOP.example", " shop.example ", "https://shop.example/", WELL_KNOWN, "shop.example:443"])(
    "is found from %j",
    async (typed) => {
      expect((await openWorld().connect("ada", typed)).company.domain).toBe("shop.example");
    },
  );

  test.each(["", "shop.example/orders", "a b", "ada@shop.example"])("%j is no domain", async (typed) => {
    await expect(openWorld().connect("ada", typed)).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test("1.0/3-b is followed to another host, for which it then speaks", async () => {
    const { company, connect } = openWorld();
    company.routes.set("https://www.old.example/.well-known/poppy.json", () => redirectTo(WELL_KNOWN, 301));
    expect((await connect("ada", "www.old.example")).company.domain).toBe("shop.example");
  });

  test.each([
    ["1.0/3-d 1.0/3-i plain HTTP", "http://shop.example/.well-known/poppy.json"],
    ["1.0/3-m a private address", "https://10.0.0.1/.well-known/poppy.json"],
    ["1.0/3-m localhost", "https://shop.localhost/.well-known/poppy.json"],
    ["1.0/3.1-g another port", "https://shop.example:8443/.well-known/poppy.json"],
  ])("%s is not fetched after a redirect", async (_, location) => {
    const { company, connect, sent } = openWorld();
    company.routes.set(WELL_KNOWN, () => redirectTo(location));
    await expect(connect()).rejects.toMatchObject({ code: "url_refused" });
    expect(sent).toHaveLength(1);
  });

  test("1.0/3.1-g a Company on another port is used only if we were configured to", async () => {
    await expect(openWorld().connect("ada", "shop.example:8443")).rejects.toMatchObject({ code: "url_refused" });
    const world = openWorld({ network: { dangerouslyAllowPrivateHosts: ["staging.example"] } });
    world.addCompany("staging.example:8443", "https://auth.example");
    expect((await world.connect("ada", "staging.example:8443")).company.domain).toBe("staging.example:8443");
  });

  test.each(["/uploads/poppy.json", "/.well-known/poppy.json?v=1", "/.well-known/poppy.json/"])(
    "1.0/3-e is refused at %s",
    async (path) => {
      const { company, connect } = openWorld();
      company.routes.set(`https://shop.example${path.split("?")[0]}`, () => json(company.poppy));
      company.routes.set("https://old.example/.well-known/poppy.json", () => redirectTo(`https://shop.example${path}`));
      await expect(connect("ada", "old.example")).rejects.toThrow(/exactly \/.well-known\/poppy.json with no query/);
    },
  );

  test.each(["other.example", "www.shop.example", "shop.example.", "shop.example:443"])(
    "1.0/3-f 1.0/3.1-d cannot speak for %s",
    async (domain) => {
      const { company, connect } = openWorld();
      company.poppy.organization = { name: "Mock Shop", domain };
      await expect(connect()).rejects.toMatchObject({
        code: "discovery_failed",
        message: expect.stringContaining("served by shop.example"),
      });
    },
  );

  test("1.0/3.1-d may write its domain in any case", async () => {
    const { company, connect } = openWorld();
    company.poppy.organization = { name: "Mock Shop", domain: "Shop.EXAMPLE" };
    expect((await connect()).company.domain).toBe("shop.example");
  });

  test.each([
    ["nothing", () => new Response(null, { status: 404 }), "not_a_company", /publishes no/],
    ["an app's page", () => new Response("<!doctype html>"), "discovery_failed", /is HTML/],
    [
      "no organization",
      () => json({ protocol_version: "1.0", web: {} }),
      "discovery_failed",
      /organization is missing/,
    ],
    ["too much", () => new Response(" ".repeat(100_001)), "discovery_failed", /limit metadataBytes/],
    ["a loop", () => redirectTo(WELL_KNOWN), "discovery_failed", /more than 5 times/],
  ])("says what is wrong when the domain serves %s", async (_, answer, code, message) => {
    const { company, connect } = openWorld();
    company.routes.set(WELL_KNOWN, answer);
    await expect(connect()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test.each([
    ["a byte order mark", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("is read when it was saved with %s", async (_, save) => {
    const { company, connect } = openWorld();
    company.routes.set(WELL_KNOWN, () => new Response(save(JSON.stringify(company.poppy, null, 2))));
    expect((await connect()).company.name).toBe("Mock Shop");
  });

  test("is fetched once for all Users, and again when it is stale", async () => {
    const { connect, sent, advance } = openWorld();
    const fetches = () => sent.filter(({ url }) => url.href === WELL_KNOWN).length;
    await Promise.all([connect("ada"), connect("bo"), connect("cy")]);
    expect(fetches()).toBe(1);
    advance(301);
    await connect();
    expect(fetches()).toBe(2);
  });

  test("1.0/4.7-b 1.0/4.7-d 1.0/4.7-e gives scopes their descriptions and hints, and the gravest where in doubt", async () => {
    const { company, connect } = openWorld();
    company.issuerMetadata.scopes_supported = ["bare"];
    company.poppy.auth = {
      scopes: { read: "From poppy.json" },
      scope_hints: {
        read: { changes: "none", personal_data: false, mood: 1 },
        write: { changes: "mild", personal_data: false },
      },
    };
    expect((await connect()).company.scopes).toEqual([
      { name: "bare", description: undefined, changes: "irreversible", personalData: true },
      { name: "read", description: "From poppy.json", changes: "none", personalData: false },
      { name: "write", description: "Change orders", changes: "irreversible", personalData: false },
    ]);
  });
});

describe("the issuer", () => {
  const audienceAfter = async (change: (company: MockCompany) => unknown) => {
    const { company, connect } = openWorld();
    change(company);
    await (await connect()).call("menu");
    return company.calls[0]?.claims.aud;
  };

  test.each<[string, (company: MockCompany) => unknown]>([
    ["answers 404", ({ routes }) => routes.delete(DOMAIN_METADATA)],
    ["lists no server", ({ domainMetadata }) => Object.assign(domainMetadata, { authorization_servers: [] })],
    ["has no list", ({ domainMetadata }) => Object.assign(domainMetadata, { authorization_servers: undefined })],
  ])("1.0/3.2-d is absent if the domain's metadata %s", async (_, change) => {
    expect(await audienceAfter(change)).toBe("https://shop.example");
  });

  test("1.0/3.2-g is the sole listed server, or among several the one in auth.issuer", async () => {
    expect(await audienceAfter(() => {})).toBe("https://auth.shop.example");
    const several = await audienceAfter(({ domainMetadata, poppy, issuer }) => {
      domainMetadata.authorization_servers = ["https://staff.shop.example", issuer];
      poppy.auth = { issuer };
    });
    expect(several).toBe("https://auth.shop.example");
  });

  const metadata = (changes: object) => (company: MockCompany) => Object.assign(company.issuerMetadata, changes);
  test.each<[string, (company: MockCompany) => unknown, RegExp]>([
    [
      "1.0/3.2-e the domain's metadata answers 500",
      ({ routes }) => routes.set(DOMAIN_METADATA, () => json({}, 500)),
      /status 500/,
    ],
    [
      "1.0/3.2-e the domain's metadata is a page",
      ({ routes }) => routes.set(DOMAIN_METADATA, () => new Response("<html>")),
      /HTML/,
    ],
    [
      "1.0/3.2-e the domain's metadata does not answer",
      ({ routes }) => routes.set(DOMAIN_METADATA, dropped),
      /hang up/,
    ],
    ["1.0/3.2-e the issuer has no metadata", ({ routes }) => routes.delete(ISSUER_METADATA), /status 404/],
    [
      "the resource is another",
      ({ domainMetadata }) => Object.assign(domainMetadata, { resource: "https://shop.example/" }),
      /must have the resource/,
    ],
    [
      "1.0/3.2-d auth.issuer is set, and the domain has no metadata",
      ({ routes, poppy, issuer }) => routes.delete(DOMAIN_METADATA) && Object.assign(poppy, { auth: { issuer } }),
      /does not list/,
    ],
    [
      "auth.issuer is not listed",
      ({ poppy }) => Object.assign(poppy, { auth: { issuer: "https://else.example" } }),
      /does not list/,
    ],
    [
      "1.0/3.2-g several are listed, and none is named",
      ({ domainMetadata, issuer }) =>
        Object.assign(domainMetadata, { authorization_servers: [issuer, "https://b.example"] }),
      /several/,
    ],
    [
      "1.0/3.2-z it calls itself by another spelling",
      metadata({ issuer: "https://auth.shop.example/" }),
      /to the character/,
    ],
    [
      "1.0/3.2-aa it does not list the domain",
      metadata({ protected_resources: ["https://shop.example/mcp"] }),
      /protected_resources/,
    ],
    [
      "1.0/3-i its token endpoint is plain HTTP",
      metadata({ token_endpoint: "http://auth.shop.example/token" }),
      /token_endpoint/,
    ],
    ["it has no revocation endpoint", metadata({ revocation_endpoint: undefined }), /revocation_endpoint is missing/],
  ])("stops discovery if %s", async (_, change, message) => {
    await expect(audienceAfter(change)).rejects.toThrow(message);
  });

  test("1.0/3.2-f is not dropped when its metadata later fails", async () => {
    const { company, connect, advance } = openWorld();
    await connect();
    advance(301);
    company.routes.set(DOMAIN_METADATA, () => json({}, 503));
    await expect(connect()).rejects.toMatchObject({ code: "discovery_failed" });
  });

  test.each(["https://auth.host.example/shop-a", "https://auth.host.example/shop-a/"])(
    "is found at RFC 8414's URL for %s",
    async (issuer) => {
      const { addCompany, connect } = openWorld();
      const hosted = addCompany("hosted.example", issuer);
      await (await connect("ada", "hosted.example")).call("menu");
      expect(hosted.calls[0]?.claims.aud).toBe(issuer);
    },
  );

  test("1.0/3.2-n a changed identifier gets a new User ID and Session, and none of the old tokens", async () => {
    const { company, connect, advance, signedIn } = openWorld();
    await (await signedIn()).call("menu");
    company.routes.delete(DOMAIN_METADATA);
    advance(301);
    await (await connect()).call("menu");
    const [before, after] = company.calls;
    expect(after?.claims.sub).not.toBe(before?.claims.sub);
    expect(after?.claims.sid).not.toBe(before?.claims.sid);
    expect(after?.headers.has("authorization")).toBe(false);
  });

  test("1.0/3.2-p 1.0/3.2-t its domains share User ID, Session and tokens, and each keeps its own APIs", async () => {
    const { company, addCompany, connect, signedIn } = openWorld();
    const abroad = addCompany("shop.example.de", company.issuer);
    abroad.issuerMetadata.protected_resources = [company.origin, abroad.origin];
    await (await signedIn()).call("my_orders");
    await (await connect("ada", abroad.domain)).call("my_orders");
    const { sub, sid } = company.calls[0]?.claims ?? {};
    expect(abroad.calls[0]?.claims).toMatchObject({ sub, sid, htu: "https://shop.example.de/api/orders" });
    expect(abroad.calls[0]?.headers.get("authorization")).toBe("Bearer access-token-1");
  });
});

describe("versions", () => {
  const offer = (company: MockCompany, version: string, url: string, stated = version) => {
    const document = { ...company.poppy, protocol_version: stated, supported_versions: undefined };
    company.poppy.supported_versions = { ...(company.poppy.supported_versions as object), [version]: url };
    company.routes.set(url, () => json(document));
  };

  test("1.0/3.4-g 1.0/3.4-i takes the newest compatible document, and still declares its own version", async () => {
    const { company, connect } = openWorld();
    company.poppy.protocol_version = "0.3";
    for (const version of ["1.0", "1.10", "1.2", "2.0"])
      offer(company, version, `https://shop.example/v/${version}.json`);
    const shop = await connect();
    await shop.call("menu");
    expect(shop.company.version).toBe("1.10");
    expect(company.calls[0]?.headers.get("poppy-version")).toBe("1.0");
  });

  test("1.0/3.4-h uses no document if none is compatible", async () => {
    const { company, connect } = openWorld();
    company.poppy.protocol_version = "2.0";
    await expect(connect()).rejects.toMatchObject({
      code: "version_unsupported",
      message: expect.stringContaining("speaks 2.0"),
    });
  });

  test.each<[string, (company: MockCompany) => unknown, RegExp]>([
    [
      "1.0/3.4-b on another host",
      (company) => offer(company, "1.1", "https://cdn.shop.example/1.1.json"),
      /not its own/,
    ],
    [
      "1.0/3.4-e that states another version",
      (company) => offer(company, "1.1", "https://shop.example/1.1.json", "1.2"),
      /another/,
    ],
    [
      "1.0/3.4-c behind a redirect",
      (company) => {
        offer(company, "1.1", "https://shop.example/real.json");
        offer(company, "1.1", "https://shop.example/1.1.json");
        company.routes.set("https://shop.example/1.1.json", () => redirectTo("/real.json"));
      },
      /redirects/,
    ],
  ])("refuses a version document %s", async (_, change, message) => {
    const { company, connect } = openWorld();
    change(company);
    await expect(connect()).rejects.toThrow(message);
  });

  test("1.0/3.4-p after version_unsupported it looks again, and stops if the choice is the same", async () => {
    const { company, connect, sent } = openWorld();
    const shop = await connect();
    company.answers.push(json({ error: "version_unsupported" }, 400));
    expect(having("failed", await shop.call("menu")).code).toBe("version_unsupported");
    expect(sent.filter(({ url }) => url.href === WELL_KNOWN)).toHaveLength(2);
    expect(company.calls).toHaveLength(1);
  });

  test("1.0/3.4-p if the choice has changed, it sends once more in a new Session", async () => {
    const { company, connect } = openWorld();
    const shop = await connect();
    company.poppy.protocol_version = "1.1";
    company.answers.push(json({ error: "version_unsupported" }, 400), json({ error: "version_unsupported" }, 400));
    having("failed", await shop.call("menu"));
    expect(new Set(company.calls.map(({ claims }) => claims.sid)).size).toBe(2);
    expect(company.calls).toHaveLength(2);
  });

  test("1.0/3.3-g 1.0/3.4-j 1.0/3.4-l operations-3/2-e declares only listed extensions, and changes them only with the Session", async () => {
    const { company, connect, advance } = openWorld();
    await (await connect()).call("menu");
    company.poppy.extensions = { operations: [{ version: "2" }] };
    advance(301);
    await (await connect()).call("menu");
    expect(company.calls.map(({ headers }) => headers.get("poppy-extensions"))).toEqual(['"operations";v="3"', null]);
    expect(company.calls[1]?.claims.sid).not.toBe(company.calls[0]?.claims.sid);
  });
});
