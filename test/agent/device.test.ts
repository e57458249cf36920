import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { dropped, json, openWorld, refusal } from "../support/mock-company.ts";

const DEVICE = { type: "device", scopes: ["read"] } as const;

async function begin(changes = {}) {
  const world = openWorld();
  const requests = world.company.offerDevice(changes);
  const shop = await world.connect();
  const pending = await shop.signIn(DEVICE);
  const elsewhere = await world.replica().user("ada").connect("shop.example");

  /** Lets time pass while two processes check every second, and gives the seconds at which the issuer was polled. */
  async function pollsWithin(seconds: number) {
    const times: number[] = [];
    for (let second = 0; second <= seconds; second++, world.advance(1)) {
      const before = world.company.tokenRequests.length;
      await Promise.all([shop, elsewhere].map((each) => each.checkSignIn(pending.id)));
      times.push(...world.company.tokenRequests.slice(before).map(() => second));
    }
    return times;
  }
  return { ...world, requests, shop, elsewhere, pending, pollsWithin };
}

test("1.0/4.3-e 1.0/4.3-g gives the link and the code with the Company's name and domain, and never the device code", async () => {
  const { company, shop, pending, advance, events, rows } = await begin();
  expect(pending).toEqual({
    type: "device",
    id: expect.any(String),
    company: { name: "Mock Shop", domain: "shop.example" },
    url: "https://auth.shop.example/device?user_code=WDJB-MJHT",
    typedUrl: "https://auth.shop.example/device",
    userCode: "WDJB-MJHT",
    scopes: ["read"],
    expiresAt: expect.any(String),
  });
  const stored = await rows("papaver_agent_sign_ins");
  company.tokenAnswers.push(refusal("invalid_grant", { error_description: "No the-device-code here" }));
  advance(5);
  const result = await shop.checkSignIn(pending.id);
  expect(result).toMatchObject({ status: "failed", code: "invalid_grant" });
  expect(JSON.stringify([stored, result, events])).not.toContain("the-device-code");
});

test("1.0/4.3-c sends a new assertion with the request and with each poll", async () => {
  const { company, requests, elsewhere, pending, pollsWithin } = await begin();
  company.tokenAnswers.push(refusal("authorization_pending"));
  await pollsWithin(10);
  const forms = [...requests, ...company.tokenRequests].map(({ form }) => form);
  const poll = { grant_type: "urn:ietf:params:oauth:grant-type:device_code", device_code: "the-device-code" };
  expect(forms).toMatchObject([{ scope: "read" }, poll, poll]);
  expect(new Set(forms.map((form) => decodeJwt(form.client_assertion ?? "").jti)).size).toBe(3);
  expect(await elsewhere.waitForSignIn(pending.id)).toEqual({ status: "done", scopes: ["read"] });
  expect(await elsewhere.grantedScopes()).toEqual(["read"]);
});

test("1.0/4.3-d two processes poll once an interval between them, five seconds slower for good after slow_down", async () => {
  const { company, pollsWithin } = await begin({ interval: 2 });
  company.tokenAnswers.push(
    ...["authorization_pending", "slow_down", "authorization_pending"].map((code) => refusal(code)),
  );
  expect(await pollsWithin(30)).toEqual([2, 4, 11, 18]);
});

test("polls more slowly after an outage, and not before a Retry-After", async () => {
  const { company, pollsWithin } = await begin({ interval: 1 });
  company.tokenAnswers.push(dropped, json({}, 429, { "retry-after": "9" }));
  expect(await pollsWithin(15)).toEqual([1, 3, 12]);
});

test.each([
  ["access_denied", "declined"],
  ["expired_token", "expired"],
  ["unauthorized_client", "failed"],
])("1.0/4.3-d stops after %s", async (error, status) => {
  const { company, shop, pending, pollsWithin } = await begin();
  company.tokenAnswers.push(refusal(error));
  expect(await pollsWithin(12)).toEqual([5]);
  expect(await shop.checkSignIn(pending.id)).toMatchObject({ status });
});

test("1.0/4.3-d stops once the code has expired", async () => {
  const { shop, pending, pollsWithin } = await begin({ expires_in: 4 });
  expect([await pollsWithin(6), await shop.checkSignIn(pending.id)]).toEqual([[], { status: "expired" }]);
});

test.each([
  { verification_uri: "https://other.example/device" },
  { verification_uri: "https://evilshop.example/device" },
  { verification_uri: "http://shop.example/device" },
  { verification_uri_complete: "https://shop.example.other.example/device" },
  { verification_uri_complete: "javascript://shop.example/%0aalert(1)" },
])("1.0/4.3-f shows nothing of %j", async (link) => {
  await expect(begin(link)).rejects.toMatchObject({ code: "sign_in_failed" });
});

test("takes a link on a subdomain of an issuer that is hosted elsewhere", async () => {
  const { addCompany, connect } = openWorld();
  const link = { verification_uri: "https://go.host.example/d", verification_uri_complete: undefined };
  addCompany("other.example", "https://host.example/other").offerDevice(link);
  expect((await (await connect("ada", "other.example")).signIn(DEVICE)).url).toBe("https://go.host.example/d");
});

test("tokens that arrive after the User rejected the sign-in are revoked, and never used", async () => {
  const { company, shop, elsewhere, pending, advance } = await begin();
  company.tokenAnswers.push(async () => {
    await elsewhere.rejectSignIn(pending.id);
    return json(company.tokens());
  });
  advance(5);
  expect([await shop.checkSignIn(pending.id), await shop.grantedScopes()]).toEqual([{ status: "declined" }, []]);
  expect(company.revocations.map(({ form }) => form.token)).toEqual(["refresh-token-1"]);
});

test("is the default only where Direct Sign-In is not offered", async () => {
  const { company, addCompany, connect } = openWorld();
  const other = addCompany("other.example");
  other.issuerMetadata.grant_types_supported = ["refresh_token"];
  for (const each of [company, other]) each.offerDevice();
  expect((await (await connect()).signIn({ scopes: ["read"] })).type).toBe("direct");
  expect((await (await connect("ada", other.domain)).signIn({ scopes: ["read"] })).type).toBe("device");
});

test.each([
  ["unauthorized_client", "sign_in_unavailable"],
  ["invalid_scope", "sign_in_failed"],
])("%s at the start throws %s", async (error, code) => {
  const { company, connect } = openWorld();
  company.offerDevice({}, [refusal(error)]);
  await expect((await connect()).signIn(DEVICE)).rejects.toMatchObject({ code });
});

test("a sign-out ends it, even if the User had approved", async () => {
  const { company, shop, pending, advance } = await begin();
  await shop.signOut();
  advance(5);
  expect(await shop.checkSignIn(pending.id)).toEqual({ status: "expired" });
  expect([company.tokenRequests, await shop.grantedScopes()]).toEqual([[], []]);
});

test("a scope granted before, which this type cannot grant, is left out", async () => {
  const { company, connect, signIn } = openWorld();
  company.offerDevice();
  const endpoint = String(company.issuerMetadata.device_authorization_endpoint);
  const start = company.routes.get(endpoint);
  company.routes.set(endpoint, (sent) =>
    start && sent.form.scope === "read" ? start(sent) : json({ error: "invalid_scope" }, 400),
  );
  const shop = await connect();
  await signIn(shop, ["write"]);
  expect((await shop.signIn(DEVICE)).scopes).toEqual(["read"]);
});
