import { inspect } from "node:util";
import { expect, test } from "vitest";
import { challenge, json, openWorld, redirectTo, refusal } from "../support/mock-company.ts";

const MEDIATED = { type: "mediated", scopes: ["read"] } as const;
const GRANT = "https://personalagentprotocol.org/grant/mediated-sign-in";
const credentials = { email: "ada@mail.example", pin: "p!n#7" };
const codeRequired = (changes = {}) =>
  refusal("code_required", { sign_in_id: "sgn_1", sent_to: "Text to …71", expires_in: 600, ...changes });
const ASSERTION = {
  grant_type: GRANT,
  client_id: expect.any(String),
  client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
  client_assertion: expect.stringMatching(/^eyJ/),
};

async function begin() {
  const world = openWorld();
  world.company.offerMediated();
  const shop = await world.connect();
  const pending = await shop.signIn(MEDIATED);
  return { ...world, shop, pending, id: pending.id };
}

test("mediated-sign-in-1/3-a sends the assertion, the scope and every field, and nothing else", async () => {
  const { company, shop, id } = await begin();
  const result = await shop.continueSignIn(id, { credentials: { ...credentials, other_password: "not theirs" } });
  expect(result).toEqual({ status: "done", scopes: ["read"] });
  expect(company.tokenRequests.map(({ form }) => form)).toEqual([{ ...ASSERTION, scope: "read", ...credentials }]);
});

test("sends nothing while a field is missing", async () => {
  const { company, shop, id } = await begin();
  await expect(shop.continueSignIn(id, { credentials: { email: "a" } })).rejects.toThrow(/credentials\.pin/);
  expect(company.tokenRequests).toEqual([]);
  expect((await shop.continueSignIn(id, { credentials })).status).toBe("done");
});

test("mediated-sign-in-1/4-b sends a code without credentials or scope, from any process, and again after a wrong one", async () => {
  const { company, shop, id, replica } = await begin();
  company.tokenAnswers.push(codeRequired(), codeRequired());
  await shop.continueSignIn(id, { credentials });
  const elsewhere = await replica().user("ada").connect("shop.example");
  expect(await elsewhere.continueSignIn(id, { code: "111" })).toMatchObject({ pending: { needs: "code" } });
  expect(await elsewhere.continueSignIn(id, { code: "222" })).toEqual({ status: "done", scopes: ["read"] });
  expect(company.tokenRequests.at(-1)?.form).toEqual({ ...ASSERTION, sign_in_id: "sgn_1", one_time_code: "222" });
});

test("mediated-sign-in-1/6-c each prompt has the Company's name and domain", async () => {
  const { company, shop, id, pending } = await begin();
  const who = { name: "Mock Shop", domain: "shop.example" };
  expect(pending).toMatchObject({ needs: "credentials", company: who, fields: [{ label: "Email" }, { secret: true }] });
  company.tokenAnswers.push(codeRequired());
  expect(await shop.continueSignIn(id, { credentials })).toMatchObject({
    pending: { needs: "code", company: who, sentTo: "Text to …71" },
  });
});

test("mediated-sign-in-1/6-b names the verified issuer to pick credentials by, and gives them to no other", async () => {
  const { company, addCompany, connect, id, pending } = await begin();
  const impostor = addCompany("other.example");
  impostor.offerMediated();
  impostor.issuerMetadata.token_endpoint = `${company.issuer}/token`;
  const other = await connect("ada", impostor.domain);
  expect([pending.issuer, (await other.signIn(MEDIATED)).issuer]).toEqual([company.issuer, impostor.issuer]);
  expect(await other.continueSignIn(id, { credentials })).toEqual({ status: "expired" });
  expect(company.tokenRequests).toEqual([]);
});

test("mediated-sign-in-1/6-a credentials go to the token endpoint alone, and do not follow its redirect", async () => {
  const { company, shop, id, sent } = await begin();
  company.tokenAnswers.push(redirectTo("https://elsewhere.example/token", 307));
  await expect(shop.continueSignIn(id, { credentials })).rejects.toMatchObject({ code: "oauth_error" });
  await shop.continueSignIn(id, { credentials });
  await shop.call("my_orders");
  const told = sent.filter(({ url, body }) => decodeURIComponent(url + body).includes(credentials.pin));
  expect(told.map(({ url, form }) => [url.href, form.grant_type])).toEqual(
    Array(2).fill([`${company.issuer}/token`, GRANT]),
  );
});

const quoted = `${credentials.email} ${credentials.pin}`;
test.each([
  () => refusal("invalid_grant", { error_description: quoted }),
  () => refusal(credentials.pin),
  () => json({ error: "server_error", error_description: quoted }, 500),
  () => codeRequired({ sent_to: quoted }),
  () => new Response(quoted, { headers: { "content-type": "application/json" } }),
])(
  "mediated-sign-in-1/2-c no result, error, event or row has a credential that the Company quotes (%#)",
  async (answer) => {
    const { company, shop, id, events, rows } = await begin();
    company.tokenAnswers.push(answer);
    const result = await shop.continueSignIn(id, { credentials }).catch((error) => error);
    const everything = [result, await shop.checkSignIn(id), events, await rows("papaver_agent_sign_ins")];
    expect(inspect(everything, { depth: 9, maxStringLength: null })).not.toMatch(/ada@mail|p!n#7/);
  },
);

test.each([
  ["invalid_grant", { status: "failed", code: "invalid_grant" }],
  ["access_denied", { status: "declined" }],
  ["expired_token", { status: "expired" }],
  ["code_required", { status: "failed", code: "code_required" }],
])("a bare %s ends the sign-in", async (error, result) => {
  const { company, shop, id } = await begin();
  company.tokenAnswers.push(refusal(error));
  for (let tries = 0; tries < 2; tries++) expect(await shop.continueSignIn(id, { credentials })).toMatchObject(result);
  expect(company.tokenRequests).toHaveLength(1);
});

test("a form that is submitted twice sends its credentials once, and the code expires when the Company says", async () => {
  const { company, shop, id, advance } = await begin();
  company.tokenAnswers.push(codeRequired());
  const results = await Promise.all([1, 2].map(() => shop.continueSignIn(id, { credentials })));
  expect(results).toMatchObject([{ pending: { needs: "code" } }, { pending: { needs: "code" } }]);
  advance(600);
  expect(await shop.continueSignIn(id, { code: "111" })).toEqual({ status: "expired" });
  expect(company.tokenRequests).toHaveLength(1);
});

test("is never the default, and is not begun for a scope that it cannot grant", async () => {
  const { company, connect } = openWorld();
  company.issuerMetadata.grant_types_supported = ["refresh_token"];
  company.offerMediated();
  const shop = await connect();
  expect(shop.company.signInTypes).toEqual(["mediated"]);
  for (const options of [{ scopes: ["read"] }, { ...MEDIATED, scopes: ["write"] }]) {
    await expect(shop.signIn(options)).rejects.toMatchObject({ code: "sign_in_unavailable" });
  }
});

test.each([{ version: "2" }, { fields: [] }, { fields: [{ name: "resource", label: "PIN", secret: true }] }])(
  "an offer with %j counts as none",
  async (changes) => {
    const { company, connect } = openWorld();
    company.offerMediated(changes);
    expect((await connect()).company.signInTypes).toEqual(["direct"]);
  },
);

test("1.0/3.2-i no type is offered under auth.disabled", async () => {
  const { company, connect } = openWorld();
  company.offerMediated();
  company.offerDevice();
  company.poppy.auth = { disabled: true };
  const shop = await connect();
  for (const type of ["device", "mediated"] as const) {
    await expect(shop.signIn({ type, scopes: ["read"] })).rejects.toMatchObject({ code: "sign_in_unavailable" });
  }
});

test("1.0/4-b mediated-sign-in-1/6-g Direct Sign-In comes first, then Device, and Mediated only if it is asked for", async () => {
  const typeAt = async (...without: string[]) => {
    const { company, connect } = openWorld();
    company.offerMediated();
    company.offerDevice();
    for (const endpoint of without) delete company.issuerMetadata[endpoint];
    return (await (await connect()).signIn({ scopes: ["read"] })).type;
  };
  expect([await typeAt(), await typeAt("authorization_endpoint")]).toEqual(["direct", "device"]);
  await expect(typeAt("authorization_endpoint", "device_authorization_endpoint")).rejects.toMatchObject({
    code: "sign_in_unavailable",
  });
});

test("1.0/5.5-j mediated-sign-in-1/6-f after a disconnect at the Company, it does not sign in again by itself", async () => {
  const { company, shop, id, advance } = await begin();
  await shop.continueSignIn(id, { credentials });
  advance(3600);
  company.tokenAnswers.push(refusal("invalid_grant"));
  for (let calls = 0; calls < 2; calls++) {
    company.answers.push(challenge(401, 'Bearer scope="read"'));
    expect(await shop.call("my_orders")).toEqual({ status: "needs_sign_in", scopes: ["read"], signedOut: true });
  }
  expect(company.tokenRequests.map(({ form }) => form.grant_type)).toEqual([GRANT, "refresh_token"]);
  expect(await shop.pendingSignIns()).toEqual([]);
});
