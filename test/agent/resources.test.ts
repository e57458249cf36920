import { expect, test } from "vitest";
import { having } from "../support/app.ts";
import { challenge, dropped, json, openWorld, refusal, tokensOf } from "../support/mock-company.ts";

const metadataUrl = (service: string) => service.replace("/api", "/.well-known/oauth-protected-resource/api");

/** A Company whose `my_orders` is at a service of its own, and whose `menu` is not. */
function openService(service = "https://orders.shop.example/api") {
  const world = openWorld();
  const { company } = world;
  const get = { operationId: "my_orders", security: [{ oauth: ["read"] }], servers: [{ url: service }] };
  company.description.paths = { ...Object(company.description.paths), "/orders": { get } };
  const publish = (resource = service) =>
    company.routes.set(metadataUrl(service), () => json({ resource, authorization_servers: [company.issuer] }));
  const fetches = () => world.sent.filter(({ url }) => url.href === metadataUrl(service)).length;
  const resources = () => company.tokenRequests.map(({ body }) => new URLSearchParams(body).getAll("resource"));
  return { ...world, service, publish, fetches, resources };
}

test("1.0/4.5-g fetches a service's metadata once, before the first call that is signed in", async () => {
  const { connect, signIn, sent, service, fetches } = openService();
  const shop = await connect();
  await shop.call("my_orders");
  await signIn(shop);
  expect(fetches()).toBe(0);
  await shop.call("my_orders");
  expect(sent.slice(-2).map(({ url }) => url.href)).toEqual([metadataUrl(service), `${service}/orders`]);
  await shop.call("my_orders");
  expect(fetches()).toBe(1);
});

test("1.0/4.5-i 1.0/4.5-j 1.0/4.5-o gets a token for the service, uses it only there, and renews each by itself", async () => {
  const { company, signedIn, publish, service, resources, advance } = openService();
  publish();
  const shop = await signedIn();
  for (const tool of ["my_orders", "menu", "my_orders"]) await shop.call(tool);
  advance(3600);
  for (const tool of ["menu", "my_orders"]) await shop.call(tool);
  expect(resources()).toEqual([[], [service], [], [service]]);
  expect(tokensOf(company.calls)).toEqual([2, 1, 2, 3, 4].map((number) => `Bearer access-token-${number}`));
  expect(company.tokenRequests.at(-1)?.form.refresh_token).toBe("refresh-token-3");
});

test.each(["https://other.example/api", "https://orders.shop.example/api/", "https://orders.shop.example"])(
  "1.0/4.5-h metadata with the resource %s counts as absent",
  async (resource) => {
    const { company, signedIn, publish, resources } = openService();
    publish(resource);
    await (await signedIn()).call("my_orders");
    expect([resources(), tokensOf(company.calls)]).toEqual([[[]], ["Bearer access-token-1"]]);
  },
);

test("a service's narrower token leaves the grant's scopes as they were", async () => {
  const { company, signedIn, publish } = openService();
  publish();
  const shop = await signedIn();
  company.tokenAnswers.push(() => json(company.tokens({ scope: "read" })));
  await shop.call("my_orders");
  expect(await shop.grantedScopes()).toEqual(["read", "write"]);
});

test("1.0/4.5-s after invalid_target that service is used signed out, and the others signed in", async () => {
  const { company, signedIn, publish } = openService();
  publish();
  const shop = await signedIn();
  company.tokenAnswers.push(refusal("invalid_target"));
  having("done", await shop.call("my_orders"));
  company.answers.push(challenge(401, 'Bearer scope="read"'));
  expect(having("failed", await shop.call("my_orders")).code).toBe("invalid_target");
  await shop.call("menu");
  expect(tokensOf(company.calls)).toEqual([null, null, "Bearer access-token-1"]);
  expect(company.tokenRequests).toHaveLength(2);
});

test("resource_metadata in a challenge renews stale metadata, from the service's own URL", async () => {
  const { company, signedIn, publish, sent } = openService();
  const shop = await signedIn();
  await shop.call("my_orders");
  publish();
  company.answers.push(challenge(401, 'Bearer error="invalid_token", resource_metadata="https://other.example/m"'));
  having("done", await shop.call("my_orders"));
  expect(tokensOf(company.calls)).toEqual([1, 1, 2].map((number) => `Bearer access-token-${number}`));
  expect(sent.map(({ url }) => url.host)).not.toContain("other.example");
});

test("an outage of the metadata is not remembered as its absence", async () => {
  const { company, signedIn, publish, service, resources, advance } = openService();
  company.routes.set(metadataUrl(service), dropped);
  const shop = await signedIn();
  having("done", await shop.call("my_orders"));
  publish();
  advance(5);
  await shop.call("my_orders");
  expect(resources()).toEqual([[], [service]]);
});

test("a host that is not trusted gets no token, whatever its own metadata says", async () => {
  const { agent, company, signedIn, publish, resources, service } = openService("https://provider.example/api");
  publish();
  const shop = await signedIn();
  company.answers.push(challenge(401, `Bearer resource_metadata="${metadataUrl(service)}"`));
  expect(having("failed", await shop.call("my_orders")).code).toBe("untrusted_server");
  expect([tokensOf(company.calls), resources()]).toEqual([[null], [[]]]);

  const trusting = await agent.user("ada").connect("shop.example", { trustedHosts: ["provider.example"] });
  await trusting.call("my_orders");
  expect([tokensOf(company.calls), resources()]).toEqual([
    [null, "Bearer access-token-2"],
    [[], [service]],
  ]);
});
