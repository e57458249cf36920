/* What 0.1 leaves to RFC 7523, at a Company whose issuer also serves the stricter versions. */
import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { everySignIn, visitDraft } from "./company-v01-support.ts";
import { draftUser } from "./session-token-agent.ts";

test("a client assertion may list both the issuer and the endpoint, but nobody else", async () => {
  const { shop, user } = await visitDraft();
  const aud = [shop.origin, user.company.issuer.token_endpoint];
  expect((await user.start({}, { client: { claims: { aud } } })).status).toBe(200);
  for (const other of [[], [...aud, "https://other.example"]])
    expectError(await user.start({}, { client: { claims: { aud: other } } }), 401, "invalid_client");
});

test("a client assertion needs no iat in 0.1 alone, and is short-lived all the same", async () => {
  const { shop, agent, user } = await visitDraft();
  const lasting = (seconds: number) => ({ claims: { iat: undefined, exp: agent.now() + seconds } });
  expect((await user.start({}, { client: lasting(60) })).status).toBe(200);
  for (const seconds of [700, -100])
    expectError(await user.start({}, { client: lasting(seconds) }), 401, "invalid_client");
  const next = await draftUser(agent, shop.origin, "0.2");
  expectError(await next.start({}, { client: lasting(60) }), 401, "invalid_client", /iat/);
  const newer = await agent.visit(shop.origin);
  await newer.signIn();
  expectError(await newer.refresh({}, lasting(60)), 400, "invalid_client", /iat/);
});

test("0.1/4.4-c a request that only its client assertion shows to be of 0.1 hears of its real fault", async () => {
  const { user } = await visitDraft(everySignIn());
  const client = { claims: { aud: user.company.issuer.token_endpoint } };
  const device = (scope?: string) => user.oauth.post("device_authorization_endpoint", { scope }, client);
  for (const scope of [undefined, "nonsense", "poppy:read nonsense"])
    expectError(await device(scope), 400, "invalid_scope");
  for (const refresh_token of ["malformed", undefined])
    expectError(await user.refresh({ refresh_token, session_id: undefined }, { client }), 400, "invalid_grant");
  expect((await user.revoke("unknown", client)).status).toBe(200);
  expectError(await device("orders:read"), 400, "invalid_client");
});

test.each(["0.1", "0.2"])("a missing Account Token is invalid_grant in %s", async (version) => {
  const { user } = await visitDraft({}, version);
  expectError(await user.refresh({ refresh_token: undefined }), 400, "invalid_grant", /missing/);
});
